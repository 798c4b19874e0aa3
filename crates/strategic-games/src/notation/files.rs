//! A user's own game: `@FILE`, or its rules in the notation itself, as in `lua:"…"`. Numbers for a
//! script may follow a colon.

use std::path::Path;
use std::time::{Duration, Instant};

use strategic_core::{Error, ErrorKind, Result};

use super::parser::Parser;
use super::tokens::like;
use super::{Atom, Files};
use crate::file_game::{FileGame, Format};

const EXAMPLE: &str = "@game.lua";

/// The most files in one game. Each script has memory of its own, and is run as it is read.
const MAX_FILES: usize = 16;

/// In untrusted text, no more of them are read once they have taken this long.
const MAX_READING: Duration = Duration::from_secs(2);

/// `"@" PATH [":" NUMBERS]`, with the cursor after the `@` at `start`.
pub(super) fn named(parser: &mut Parser<'_>, start: usize) -> Result<Atom> {
    let path = parser.cursor.path(EXAMPLE)?;
    if parser.files == Files::Refuse {
        let error = parser.cursor.error(start, "a file cannot be named here");
        return Err(error.with_help("give the rules themselves, as in `lua:\"return {…}\"`"));
    }
    count_file(parser, start)?;
    // A bare path runs on over the numbers.
    let split = path.rsplit_once(':').and_then(|(path, numbers)| {
        let numbers =
            numbers.split(',').map(|number| number.trim().parse::<i64>().ok()?.try_into().ok());
        Some((path, numbers.collect::<Option<Vec<u64>>>()?))
    });
    let (path, arguments) = match split.filter(|_| !Path::new(&path).exists()) {
        Some(split) => split,
        None => (path.as_str(), arguments(parser)?),
    };
    FileGame::load(Path::new(path), &arguments).map(Atom::from)
}

/// `QUOTED [":" NUMBERS]`
pub(super) fn embedded(parser: &mut Parser<'_>, format: Format, example: &str) -> Result<Atom> {
    count_file(parser, parser.cursor.offset())?;
    let source = parser.cursor.quoted()?;
    let missing = || parser.cursor.expected("the rules in double quotes").with_help(like(example));
    let (source, file) =
        (source.ok_or_else(missing)?, format!("the embedded {} file", format.name()));
    if parser.files == Files::Refuse && parser.reading > MAX_READING {
        let cause = format!("its scripts take over {MAX_READING:?} to start, which is the limit");
        return Err(Error::new(ErrorKind::Limit, cause)
            .because(strategic_core::Reason::GameSize)
            .with_help("keep their top levels light"));
    }
    let (arguments, begun) = (arguments(parser)?, Instant::now());
    let game = FileGame::read(format, &source, &arguments, &file)?;
    parser.reading += begun.elapsed();
    Ok(game.into())
}

fn arguments(parser: &mut Parser<'_>) -> Result<Vec<u64>> {
    match parser.cursor.eat(":") {
        true => parser.cursor.numbers("a number for the script", "@game.lua:3,5"),
        false => Ok(Vec::new()),
    }
}

fn count_file(parser: &mut Parser<'_>, start: usize) -> Result<()> {
    parser.file_games += 1;
    if parser.file_games <= MAX_FILES {
        return Ok(());
    }
    let cause = format!("the game is made of over {MAX_FILES} files, which is the limit");
    Err(parser
        .cursor
        .error(start, cause)
        .because(strategic_core::Reason::GameSize)
        .with_help("write one script for the whole game"))
}
