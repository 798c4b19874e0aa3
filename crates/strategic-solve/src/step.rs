//! A move with its label and its position.

use std::fmt;
use std::sync::Arc;

use strategic_core::{Game, Score};

/// A move, and the position that it reaches.
pub struct Step<G: Game>(Arc<Made<G>>);

struct Made<G: Game> {
    label: String,
    mv: G::Move,
    reached: G::Position,
    rank: usize,
    points: Score,
}

impl<G: Game> Step<G> {
    pub(crate) fn new(game: &G, at: &G::Position, rank: usize, label: String, mv: G::Move) -> Self {
        let (reached, points) = (game.play(at, &mv), game.points(at, &mv));
        Self(Arc::new(Made { label, mv, reached, rank, points }))
    }

    /// The move's place among its position's moves, from 0.
    pub(crate) fn rank(&self) -> usize {
        self.0.rank
    }

    /// The move as a proof spells it: its text, with `#2`, `#3` where that repeats.
    pub fn label(&self) -> &str {
        &self.0.label
    }

    /// The move.
    pub fn mv(&self) -> &G::Move {
        &self.0.mv
    }

    /// What its maker collects by it.
    pub fn points(&self) -> Score {
        self.0.points
    }

    /// The position after it.
    pub fn position(&self) -> &G::Position {
        &self.0.reached
    }
}

impl<G: Game> Clone for Step<G> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<G: Game> fmt::Debug for Step<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Step").field(&self.label()).finish()
    }
}
