//! One game of the registry or from a file, with its arguments.

use strategic_core::cursor::{Cursor, is_in_word, nearest};
use strategic_core::text::clipped;
use strategic_core::{Error, Player, Result};
use strategic_games::{Atom, Syntax};
use strategic_graph::{NamedGraph, Reading};
use strategic_scripts::{FileGame, Format};

use crate::catalog::{AFTER, Entry, MISERE, NEG, RIGHT, UNSEEN, WITHIN, with_formats};
use crate::expr::{Leaf, Leaves, Stream};
use crate::limits::Usage;
use crate::{files, graphs, words};

const SEE_GAMES: &str = "`strategic games` lists the games";

/// What makes games. The parser gets it as a value and does not name it, so that the games are compiled
/// only in a program that parses one.
pub(crate) struct Readers {
    registry: &'static [Entry],
    named: fn(&mut Cursor<'_>, &mut Usage, usize) -> Result<Leaves>,
    embedded: fn(&mut Cursor<'_>, &mut Usage, &Entry) -> Result<Leaves>,
    pub(crate) unseen: fn(FileGame, Player) -> Result<Leaf>,
}

pub(crate) const READERS: Readers = Readers {
    registry: strategic_games::GAMES,
    named: files::named,
    embedded: files::embedded,
    unseen: files::unseen,
};

/// `"@" PATH | "%" NUMBER | NAME [":"] ARGUMENTS`. It gives the game, the games on a file's other graphs if it
/// has more, and the offset of the arguments.
pub(crate) fn read_atom(
    cursor: &mut Cursor<'_>,
    readers: &Readers,
    usage: &mut Usage,
) -> Result<(Leaf, Option<Stream<Leaf>>, usize)> {
    let start = cursor.offset();
    if cursor.eat("@") {
        return (readers.named)(cursor, usage, start).map(|(first, others)| (first, others, start));
    }
    if !usage.options.guests.is_empty() && cursor.eat("%") {
        let guest = usage.options.guests.get(cursor.number("a number", "%0")? as usize);
        return Ok((
            guest.ok_or_else(|| no_game(cursor, readers.registry))?.clone().into(),
            None,
            start,
        ));
    }
    let names = with_formats(readers.registry)
        .flat_map(|entry| entry.names().map(move |name| (name, entry)));
    let entry = cursor.choose(names).ok_or_else(|| no_game(cursor, readers.registry))?;
    cursor.eat(":");
    let start = cursor.offset();
    let games = match entry.syntax {
        Syntax::Text(read) => read(cursor, entry.example)
            .map(|atom| (Leaf { entry: Some(entry), ..atom.into() }, None)),
        Syntax::Graph(play_on) => {
            on_graphs(cursor, usage, (entry, ""), move |graph| Ok(play_on(graph)))
        }
        Syntax::NumberAndGraph(what, play_on) => {
            cursor.number(what, entry.example).and_then(|number| {
                cursor.eat(":");
                on_graphs(cursor, usage, (entry, &format!("{number}:")), move |graph| {
                    play_on(number, graph)
                })
            })
        }
        Syntax::Words(play_with) => {
            words::read(cursor, &usage.options, entry.example).map(|[first, second]| {
                (Leaf { entry: Some(entry), ..play_with(&first, &second).into() }, None)
            })
        }
        Syntax::Notation => (readers.embedded)(cursor, usage, entry),
    };
    // What a game's constructor refuses has no place yet.
    let locate =
        |error: Error| if error.place().is_some() { error } else { cursor.locate(start, error) };
    games.map(|(first, others)| (first, others, start)).map_err(locate)
}

/// The game on each graph. `before` is what is written between the game's name and the graph.
fn on_graphs(
    cursor: &mut Cursor<'_>,
    usage: &mut Usage,
    (entry, before): (&'static Entry, &str),
    play_on: impl Fn(&NamedGraph) -> Result<Atom> + Send + 'static,
) -> Result<Leaves> {
    let (first, others) = graphs::read(cursor, usage, &format!("{}:{before}", entry.name))?;
    let leaf = move |(graph, reading): (NamedGraph, Option<Reading>)| {
        Ok(Leaf { entry: Some(entry), graph: reading.map(Box::new), ..play_on(&graph)?.into() })
    };
    Ok((leaf(first)?, others.map(|it| Box::new(it.map(move |found| leaf(found?))) as _)))
}

/// Why no game starts here.
fn no_game(cursor: &Cursor<'_>, registry: &[Entry]) -> Error {
    let start = cursor.offset();
    let Some(word) = cursor.peek_word() else {
        let help =
            match cursor.rest().starts_with(|c: char| c.is_ascii_digit() || "{^-".contains(c)) {
                true if start > 0 => "write a value as a game, like `short:\"1/2\"`".to_owned(),
                _ => format!("write one like `{}`; {SEE_GAMES}", registry[0].example),
            };
        return cursor.expected("a game").with_help(help);
    };
    let written = cursor.peek_while(is_in_word);
    if Format::ALL
        .iter()
        .any(|format| written.to_lowercase().ends_with(&format!(".{}", format.name())))
    {
        let help = format!("a file's path starts with `@`: `@{}`", clipped(written));
        return cursor.expected("a game").with_help(help);
    }
    let entries = with_formats(registry).chain([&MISERE, &AFTER, &NEG, &RIGHT, &WITHIN, &UNSEEN]);
    let names = entries.flat_map(|entry| entry.names().map(move |name| (name, entry)));
    let help = match (nearest(word, names), graphs::example_of(word)) {
        (_, Some(example)) => format!("that is a graph: write it like `node-kayles:{example}`"),
        (Some(entry), _) => {
            format!("did you mean `{}`, as in `{}`?", entry.name, entry.example)
        }
        (None, None) => SEE_GAMES.to_owned(),
    };
    cursor.error(start, format!("there is no game `{}`", clipped(word))).with_help(help)
}
