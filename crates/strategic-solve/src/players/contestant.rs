//! What every player is.

use strategic_core::{Error, ErrorKind, Game, Result};

use crate::Strategy;

/// What a player does at its turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice<M> {
    /// It makes this move.
    Move(M),
    /// It takes back its last move, and the reply to that.
    Undo,
    /// It leaves the game unfinished.
    Stop,
}

/// A player in a [`Match`](super::Match). Any closure from a position to a move is one, and so is a [`Strategy`].
pub trait Contestant<G: Game> {
    /// Its choice at a position that has a move. `history` holds both players' moves from the start.
    fn choose(&mut self, at: &G::Position, history: &[G::Move]) -> Result<Choice<G::Move>>;

    /// Whether its moves come from the rules themselves. A huge heap has too many to look through.
    #[doc(hidden)]
    fn is_trusted(&self) -> bool {
        false
    }
}

impl<G: Game, F: FnMut(&G::Position) -> G::Move> Contestant<G> for F {
    fn choose(&mut self, at: &G::Position, _: &[G::Move]) -> Result<Choice<G::Move>> {
        Ok(Choice::Move(self(at)))
    }
}

/// It fails if it is given the other player's seat.
impl<G: Game> Contestant<G> for Strategy<'_, G> {
    fn choose(&mut self, _: &G::Position, history: &[G::Move]) -> Result<Choice<G::Move>> {
        self.move_after(history)?.map(Choice::Move).ok_or_else(game_over)
    }
}

pub(super) fn game_over() -> Error {
    Error::new(ErrorKind::Input, "the game is over, so there is no move to make")
}
