//! What sums and sequences share: moves that name their operand.

use std::fmt;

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

pub(super) fn parts_of<G: Game>(game: &G, at: &G::Position) -> std::vec::IntoIter<G::Position> {
    let mut parts = Vec::new();
    game.parts(at, &mut parts);
    parts.into_iter()
}

/// The first fault among the operands. One that is not impartial is a fault too: its scores
/// would otherwise be dropped in silence.
pub(super) fn fault_of<G: Game>(operands: &[G]) -> Option<String> {
    operands.iter().find_map(|game| {
        game.fault().or_else(|| {
            (!game.impartial()).then(|| {
                format!(
                    "sums and sequences take normal-play impartial games, and `{}` is not declared impartial",
                    crate::text::clipped(&game.name())
                )
            })
        })
    })
}
