//! A user's own game: `@FILE`, or its rules in the notation itself, as in `lua:"…"`. A script's arguments
//! may follow a colon, and its graph the word `on`.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use strategic_core::cursor::{Cursor, is_in_word, like};
use strategic_core::game::Packed;
use strategic_core::system::Instant;
use strategic_core::{Error, ErrorKind, Game, Player, Result};
use strategic_games::view::View;
use strategic_games::{Atom, Convention, Entry, Sharing};
use strategic_graph::NamedGraph;
use strategic_scripts::{
    Argument, Arguments, Board, FileGame, Format, PartizanScript, Request, Source, Traits,
};

use crate::catalog::UNSEEN;
use crate::expr::{Leaf, Leaves};
use crate::graphs::{self, Found};
use crate::limits::{Files, Options, Usage};

const EXAMPLE: &str = "@game.lua";

const GENERAL_SUM: Convention = Convention {
    name: "not constant-sum",
    meaning: "the payoffs are ignored",
    flipped: "the payoffs are ignored",
    ..Convention::NORMAL
};

const WITH_POINTS: Convention = Convention {
    meaning: "moves may collect points",
    flipped: "the points and each end's score are negated",
    ..Convention::SCORED
};

/// The most files in one game. Each script has memory of its own, and is run as it is read.
const MAX_FILES: usize = 16;

/// In untrusted text, no more of them are read once they have taken this long.
const MAX_READING: Duration = Duration::from_secs(2);

/// `"@" PATH ARGUMENTS`, with the cursor after the `@` at `start`.
#[inline]
pub(crate) fn named(cursor: &mut Cursor<'_>, usage: &mut Usage, start: usize) -> Result<Leaves> {
    if usage.options.files == Files::Refuse {
        cursor.path(EXAMPLE)?;
        let error = cursor.error(start, "a file cannot be named here");
        return Err(error.with_help("give the rules themselves, as in `lua:\"return {…}\"`"));
    }
    let path = match cursor.peek_path().and_then(path_end) {
        Some(end) => cursor.take(end).to_owned(),
        None => cursor.path(EXAMPLE)?,
    };
    count_file(cursor, usage, start)?;
    let Options { sources, watchdog, .. } = &usage.options;
    games(
        sources.get((None, path), |path| Source::load(Path::new(&path), watchdog))?,
        cursor,
        usage,
    )
}

/// Where a bare path ends, if it has run on over a script's arguments. A file's name may have a colon or
/// `on` in it, so it is the longest that exists. If none does, the error names the likeliest.
fn path_end(text: &str) -> Option<usize> {
    let is_on = |rest: &str| {
        let word =
            rest.trim_start().split_at_checked(2).filter(|_| rest.starts_with(char::is_whitespace));
        word.is_some_and(|(word, rest)| {
            word.eq_ignore_ascii_case("on") && rest.starts_with(char::is_whitespace)
        })
    };
    let is_end = |&end: &usize| end > 0 && (text[end..].starts_with(':') || is_on(&text[end..]));
    let ends = || text.char_indices().map(|(end, _)| end).filter(is_end);
    let exists = |path: &Path| path == "-" || path.exists() && !path.is_dir();
    let has_extension = |&end: &usize| Format::named_by(Path::new(&text[..end])).is_some();
    if Path::new(text).exists() {
        return None;
    }
    ends().rfind(|&end| exists(Path::new(&text[..end]))).or_else(|| ends().find(has_extension))
}

/// `QUOTED ARGUMENTS`
#[inline]
pub(crate) fn embedded(
    cursor: &mut Cursor<'_>,
    usage: &mut Usage,
    entry: &Entry,
) -> Result<Leaves> {
    let format = Format::ALL.into_iter().find(|format| format.name() == entry.name);
    let (format, example) = (format.expect("the catalog's other games are formats"), entry.example);
    count_file(cursor, usage, cursor.offset())?;
    let text = cursor.quoted()?;
    let missing = || cursor.expected("the rules in double quotes").with_help(like(example));
    let name = (Some(format), text.ok_or_else(missing)?);
    let source = usage.options.sources.get(name, |text| Ok(Source::embedded(format, text)))?;
    if usage.options.files == Files::Refuse && usage.reading > MAX_READING {
        let cause = format!("its scripts take over {MAX_READING:?} to start, which is the limit");
        return Err(Error::new(ErrorKind::Limit, cause)
            .because(strategic_core::Reason::GameSize)
            .with_help("keep their top levels light"));
    }
    let begun = Instant::now();
    games(source, cursor, usage).inspect(|_| usage.reading += begun.elapsed())
}

/// `[":" ARGUMENT ("," ARGUMENT)*] ["on" GRAPH]`. There is a game for each graph.
#[inline]
fn games(source: Arc<Source>, cursor: &mut Cursor<'_>, usage: &mut Usage) -> Result<Leaves> {
    let mut values = Vec::new();
    while if values.is_empty() { cursor.eat(":") } else { cursor.eat(",") || cursor.at_number() } {
        values.push(argument(cursor)?);
    }
    let graphs = cursor.eat_name("on").then(|| graphs::read(cursor, usage, "@game.lua on "));
    let (first, others) = graphs.transpose()?.unzip();
    let Options { ignores_payoffs, watchdog, .. } = usage.options.clone();
    let is_unseen = usage.is_unseen;
    let game = move |found: Option<Found>| {
        let (graph, reading) = found.unzip();
        let arguments = &Arguments { values: values.clone(), graph: graph.map(board) };
        let game =
            source.game(&Request { arguments, ignores_payoffs, is_unseen, watchdog: &watchdog })?;
        Ok(Leaf { graph: reading.flatten().map(Box::new), ..leaf(game)? })
    };
    let first = game(first)?;
    Ok((first, others.flatten().map(|it| Box::new(it.map(move |found| game(Some(found?)))) as _)))
}

fn board(NamedGraph { graph, name }: NamedGraph) -> Board {
    let neighbours = (0..graph.order()).map(|vertex| graph.neighbours(vertex).to_vec()).collect();
    Board { name, labels: graph.labels().to_vec(), neighbours }
}

/// An integer, a word or quoted text. What is written like any other number is refused.
fn argument(cursor: &mut Cursor<'_>) -> Result<Argument> {
    const EXAMPLE: &str = "@game.lua:-7,abba,\"two words\"";
    if let Some(text) = cursor.quoted()? {
        return cursor.count_item().map(|()| Argument::Text(text));
    }
    let unsigned = cursor.rest().strip_prefix(['-', '−', '+']).unwrap_or(cursor.rest());
    let digits = &unsigned[..unsigned.find(|c| !is_in_word(c)).unwrap_or(unsigned.len())];
    if digits.starts_with(|c: char| c.is_ascii_digit())
        && digits.ends_with(|c: char| c.is_ascii_digit())
        && digits.chars().all(|c| c.is_ascii_digit() || ".^_/eE".contains(c))
    {
        let sign = cursor.take(cursor.rest().len() - unsigned.len());
        let size = cursor.number("a number for the script", EXAMPLE)? as i64;
        return Ok(Argument::Integer(if matches!(sign, "" | "+") { size } else { -size }));
    }
    cursor.count_item()?;
    match cursor.take_while(|c| is_in_word(c) && c != '"') {
        "" => Err(cursor.expected("an argument for the script").with_help(like(EXAMPLE))),
        word => Ok(Argument::Text(word.to_owned())),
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

/// One player's puzzle in a tree.
#[inline]
pub(crate) fn unseen(file: FileGame, player: Player) -> Result<Leaf> {
    let name =
        format!("unseen({}{})", file.name(), if player == Player::First { "" } else { "; second" });
    let is_one = file.traits().players.is_some_and(|[first, _]| first.ends_with('1'))
        == (player == Player::First);
    let remark = Some(if is_one { "for Player 1" } else { "for Player 2" });
    let atom = Atom { remark, ..Atom::hidden(file.puzzle(player, name)?) };
    Ok(Leaf { atom, entry: Some(&UNSEEN), file: Some(Box::new(file)), graph: None })
}

#[inline]
fn leaf(file: FileGame) -> Result<Leaf> {
    let kind = file.identity().to_string();
    if file.traits().is_hidden && file.format() == Format::Lua {
        let atom = Atom::hidden(file.puzzle(Player::First, file.name())?);
        return Ok(Leaf {
            file: Some(Box::new(file)),
            ..Atom { game: atom.game.scripted(), ..atom }.into()
        });
    }
    if file.traits().is_partizan {
        let view =
            |game: &PartizanScript, at: &u32| View::Text(game.0.show(at).unwrap_or_default());
        let atom = Atom::partizan(PartizanScript(file.clone()), ["Left", "Right"], view);
        return Ok(Leaf {
            atom: Atom { game: atom.game.scripted(), ..atom }.extending(&kind, [0; 2]),
            entry: None,
            file: Some(Box::new(file)),
            graph: None,
        });
    }
    let Traits { is_impartial, is_normal, has_values, has_points, players, .. } = file.traits();
    let convention = match (has_values, is_normal) {
        (false, _) => GENERAL_SUM,
        (_, true) => Convention::NORMAL,
        (_, false) if has_points => WITH_POINTS,
        (_, false) => Convention::SCORED,
    };
    let without_nimbers = (!is_impartial).then_some("a game that is not declared impartial");
    let mut atom =
        Atom::drawn_by(file.clone(), Packed::<1>, Sharing::Keys(&file.name()), |game, at| {
            View::Text(game.show(at).unwrap_or_default())
        });
    if file.format() == Format::Lua {
        atom.game = atom.game.scripted().extending(&kind, [0; 2]);
    }
    // Endless play is a draw.
    let convention =
        Convention { players, has_draws: !is_impartial, without_nimbers, ..convention };
    Ok(Leaf { atom: atom.with(convention), entry: None, file: Some(Box::new(file)), graph: None })
}
