//! A user's own game: `@FILE`, or its rules in the notation itself, as in `lua:"…"`. Numbers for a
//! script may follow a colon.

use std::path::Path;
use std::time::Duration;

use strategic_core::cursor::{Cursor, like};
use strategic_core::game::Packed;
use strategic_core::system::Instant;
use strategic_core::{Error, ErrorKind, Game, Result};
use strategic_games::view::View;
use strategic_games::{Atom, Convention, Entry, Sharing};
use strategic_scripts::{FileGame, Format, Request, Traits};

use crate::expr::Leaf;
use crate::limits::{Files, Options, Usage};

const EXAMPLE: &str = "@game.lua";

const GENERAL_SUM: Convention = Convention {
    name: "not constant-sum",
    meaning: "the payoffs are ignored",
    flipped: "the payoffs are ignored",
    ..Convention::NORMAL
};

/// The most files in one game. Each script has memory of its own, and is run as it is read.
const MAX_FILES: usize = 16;

/// In untrusted text, no more of them are read once they have taken this long.
const MAX_READING: Duration = Duration::from_secs(2);

/// `"@" PATH [":" NUMBERS]`, with the cursor after the `@` at `start`.
#[inline]
pub(crate) fn named(cursor: &mut Cursor<'_>, usage: &mut Usage, start: usize) -> Result<Leaf> {
    let path = cursor.path(EXAMPLE)?;
    if usage.options.files == Files::Refuse {
        let error = cursor.error(start, "a file cannot be named here");
        return Err(error.with_help("give the rules themselves, as in `lua:\"return {…}\"`"));
    }
    count_file(cursor, usage, start)?;
    // A bare path runs on over the numbers.
    let split = path.rsplit_once(':').and_then(|(path, numbers)| {
        let numbers =
            numbers.split(',').map(|number| number.trim().parse::<i64>().ok()?.try_into().ok());
        Some((path, numbers.collect::<Option<Vec<u64>>>()?))
    });
    let (path, arguments) = match split.filter(|_| !Path::new(&path).exists()) {
        Some(split) => split,
        None => (path.as_str(), arguments(cursor)?),
    };
    FileGame::load(Path::new(path), &request(usage, &arguments)).map(leaf)
}

/// `QUOTED [":" NUMBERS]`
#[inline]
pub(crate) fn embedded(cursor: &mut Cursor<'_>, usage: &mut Usage, entry: &Entry) -> Result<Leaf> {
    let format = Format::ALL.into_iter().find(|format| format.name() == entry.name);
    let (format, example) = (format.expect("the catalog's other games are formats"), entry.example);
    count_file(cursor, usage, cursor.offset())?;
    let source = cursor.quoted()?;
    let missing = || cursor.expected("the rules in double quotes").with_help(like(example));
    let (source, file) =
        (source.ok_or_else(missing)?, format!("the embedded {} file", format.name()));
    if usage.options.files == Files::Refuse && usage.reading > MAX_READING {
        let cause = format!("its scripts take over {MAX_READING:?} to start, which is the limit");
        return Err(Error::new(ErrorKind::Limit, cause)
            .because(strategic_core::Reason::GameSize)
            .with_help("keep their top levels light"));
    }
    let (arguments, begun) = (arguments(cursor)?, Instant::now());
    let game = FileGame::read(format, &source, &request(usage, &arguments), &file)?;
    usage.reading += begun.elapsed();
    Ok(leaf(game))
}

fn request<'r>(usage: &'r Usage, arguments: &'r [u64]) -> Request<'r> {
    let Options { ignores_payoffs, ref watchdog, .. } = usage.options;
    Request { arguments, ignores_payoffs, watchdog }
}

fn arguments(cursor: &mut Cursor<'_>) -> Result<Vec<u64>> {
    match cursor.eat(":") {
        true => cursor.numbers("a number for the script", "@game.lua:3,5"),
        false => Ok(Vec::new()),
    }
}

fn count_file(cursor: &Cursor<'_>, usage: &mut Usage, start: usize) -> Result<()> {
    usage.file_games += 1;
    if usage.file_games <= MAX_FILES {
        return Ok(());
    }
    let cause = format!("the game is made of over {MAX_FILES} files, which is the limit");
    Err(cursor
        .error(start, cause)
        .because(strategic_core::Reason::GameSize)
        .with_help("write one script for the whole game"))
}

#[inline]
fn leaf(file: FileGame) -> Leaf {
    let Traits { is_impartial, is_normal, has_values, players, .. } = file.traits();
    let convention = match (has_values, is_normal) {
        (false, _) => GENERAL_SUM,
        (_, true) => Convention::NORMAL,
        (_, false) => Convention::SCORED,
    };
    let without_nimbers = (!is_impartial).then_some("a game that is not declared impartial");
    let mut atom =
        Atom::drawn_by(file.clone(), Packed::<1>, Sharing::Keys(&file.name()), |game, at| {
            View::Text(game.show(at).unwrap_or_default())
        });
    if file.format() == Format::Lua {
        atom.game = atom.game.scripted();
    }
    // Endless play is a draw.
    let convention =
        Convention { players, has_draws: !is_impartial, without_nimbers, ..convention };
    Leaf { atom: atom.with(convention), file: Some(Box::new(file)), graph: None }
}
