//! What keeps a textbook recursion safe: room on the stack, and an end to cycles.
//!
//! Invariant: after a failure no position has a move, so the recursion unwinds at once. What it
//! returns then, the memory included, is dropped for the error.

use std::cell::{Cell, OnceCell, RefCell};

use strategic_core::game::{check_fault, plus_points};
use strategic_core::stack::deep;
use strategic_core::{Error, Game, Result, Score};

use crate::trail::Landmarks;

/// A game, and the line of play that a recursion is on.
pub(super) struct Guarded<'g, G: Game> {
    game: &'g G,
    depth: Cell<usize>,
    landmarks: RefCell<Landmarks<G::Position>>,
    failure: OnceCell<Error>,
}

impl<'g, G: Game> Guarded<'g, G> {
    pub(super) fn run<T>(game: &'g G, search: impl FnOnce(&Self) -> T) -> Result<T> {
        let landmarks = RefCell::new(Landmarks::START);
        let guarded = Self { game, depth: Cell::new(0), landmarks, failure: OnceCell::new() };
        let found = search(&guarded);
        check_fault(game)?;
        guarded.failure.into_inner().map_or(Ok(found), Err)
    }

    pub(super) fn moves(&self, at: &G::Position) -> impl Iterator<Item = G::Move> {
        self.game.moves(at).take_while(|_| self.failure.get().is_none())
    }

    pub(super) fn score(&self, at: &G::Position) -> Score {
        // The rules need not score a position that only seems to have no move.
        if self.failure.get().is_some() { Score::DRAW } else { self.game.score(at) }
    }

    /// What a move gets its maker, if the position after it is worth `reply` to the other.
    pub(super) fn worth(&self, at: &G::Position, mv: &G::Move, reply: Score) -> Score {
        plus_points(-reply, self.game.points(at, mv)).unwrap_or_else(|error| {
            self.failure.get_or_init(|| error);
            Score::DRAW
        })
    }

    /// Runs `search` on the position after a move.
    pub(super) fn after<T>(
        &self,
        at: &G::Position,
        mv: &G::Move,
        search: impl FnOnce(&G::Position) -> T,
    ) -> T {
        let (next, depth) = (self.game.play(at, mv), self.depth.get());
        let reached = self.landmarks.borrow_mut().reach(depth + 1, &next);
        if let Err(error) = reached.and_then(|()| check_fault(self.game)) {
            self.failure.get_or_init(|| error);
        }
        self.depth.set(depth + 1);
        let found = deep(|| search(&next));
        self.depth.set(depth);
        found
    }
}
