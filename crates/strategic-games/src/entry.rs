//! What the registry holds of a game.

use std::fmt::Display;

use itertools::Itertools;
use strategic_core::Result;
use strategic_core::cursor::Cursor;
use strategic_graph::NamedGraph;

use crate::atom::Atom;

/// A game or a combinator.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// Its name in the canonical spelling.
    pub name: &'static str,
    /// Its other names.
    pub aliases: &'static [&'static str],
    /// How it is written, with capitals for what varies.
    pub notation: &'static str,
    /// Its rules, in a sentence or two.
    pub rules: &'static str,
    /// What more there is to say of how it is written. It may be empty.
    pub notes: &'static str,
    /// A legal first move of the example.
    pub example_move: &'static str,
    /// A game, in the canonical spelling.
    pub example: &'static str,
    /// How what follows its name is read.
    pub syntax: Syntax,
}

impl Entry {
    /// Its name and its aliases.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.name].into_iter().chain(self.aliases.iter().copied())
    }
}

/// `1`, `1 or 3`, `1, 3 or 4`, for rules in words. A long list is cut short.
pub(crate) fn either(items: &[impl Display]) -> String {
    match items {
        [first @ .., last] if first.len() > 30 => {
            format!("{}, … or {last}", first[..30].iter().join(", "))
        }
        [first @ .., last] if !first.is_empty() => format!("{} or {last}", first.iter().join(", ")),
        _ => items.iter().join(""),
    }
}

/// The most letters in a word of a list.
pub const MAX_LETTERS: usize = 32;

/// How a game's arguments are read.
#[derive(Clone, Copy, Debug)]
pub enum Syntax {
    /// By this function, from after the name and its colon. It is given the entry's example, to quote
    /// in errors.
    Text(fn(&mut Cursor<'_>, &str) -> Result<Atom>),
    /// As a graph, in any of the ways that the notation has. This function makes the game on it.
    Graph(fn(&NamedGraph) -> Atom),
    /// As a number, which errors call by this name, and then a graph.
    NumberAndGraph(&'static str, fn(u64, &NamedGraph) -> Result<Atom>),
    /// As a list of words, and perhaps a second. The first is not empty, and all the words are in lower case and of one
    /// length, up to [`MAX_LETTERS`].
    Words(fn(&[String], &[String]) -> Atom),
    /// By the notation itself: the entry is a combinator, or a format of users' files.
    Notation,
}
