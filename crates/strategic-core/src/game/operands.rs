//! What sums and sequences share: their operands, and moves that name one.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::Game;

/// A move in one operand of a sum or a sequence. It is spelled `2:h1=0`, counting from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numbered<M> {
    operand: usize,
    mv: M,
}

impl<M> Numbered<M> {
    /// The move `mv` in operand number `operand`, counting from 0.
    pub fn new(operand: usize, mv: M) -> Self {
        Self { operand, mv }
    }

    /// Which operand it moves in, from 0.
    pub fn operand(&self) -> usize {
        self.operand
    }

    /// The move in that operand.
    pub fn inner(&self) -> &M {
        &self.mv
    }
}

impl<M: fmt::Display> fmt::Display for Numbered<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.operand + 1, self.mv)
    }
}

/// [`Game::revised_parts`], as a list.
pub fn parts_of<G: Game>(game: &G, revision: u32, at: &G::Position) -> Vec<G::Position> {
    let mut parts = Vec::new();
    game.revised_parts(revision, at, &mut parts);
    parts
}

/// The games of a sum or a sequence.
#[derive(Clone, Debug)]
pub(super) struct Operands<G> {
    games: Arc<[G]>,
    /// Among parsed games, those that can have a fault. A search asks at every position, and must
    /// not go through a long compound each time.
    fallible: Vec<usize>,
}

impl<G> std::ops::Deref for Operands<G> {
    type Target = [G];

    fn deref(&self) -> &[G] {
        &self.games
    }
}

impl<G: Game> Operands<G> {
    pub(super) fn new(first: G, rest: impl IntoIterator<Item = G>) -> Self {
        let games: Arc<[G]> = std::iter::once(first).chain(rest).collect();
        let is_safe = |game: &G| game.erased().is_some_and(|it| !it.has_script() && it.impartial());
        let fallible = games.iter().positions(|game| G::HAS_ERASED && !is_safe(game)).collect();
        Self { games, fallible }
    }

    /// The first fault. An operand that is not impartial is a fault too: its scores would otherwise
    /// be dropped in silence.
    pub(super) fn fault(&self) -> Option<String> {
        let fault = |game: &G| {
            game.fault().or_else(|| {
                (!game.impartial()).then(|| {
                    format!(
                        "sums and sequences take normal-play impartial games, and `{}` is not declared impartial",
                        crate::text::clipped(&game.name())
                    )
                })
            })
        };
        if G::HAS_ERASED {
            self.fallible.iter().find_map(|&operand| fault(&self.games[operand]))
        } else {
            self.games.iter().find_map(fault)
        }
    }
}
