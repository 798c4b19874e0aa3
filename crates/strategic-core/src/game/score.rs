//! Scores, outcomes and the two players.

use std::fmt;
use std::ops::Neg;

/// What a position is worth to the player to move: an exact integer, positive for a win.
///
/// A game with fractional payoffs scales them to integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i64);

impl Score {
    /// A plain win: 1.
    pub const WIN: Self = Self(1);
    /// A draw: 0.
    pub const DRAW: Self = Self(0);
    /// A plain loss: −1.
    pub const LOSS: Self = Self(-1);

    /// The score of that many points.
    ///
    /// # Panics
    /// If `points` is beyond ±2^62, where bounds on a score could no longer be negated.
    #[inline]
    pub const fn new(points: i64) -> Self {
        assert!(points.unsigned_abs() <= 1 << 62, "a score must lie within ±2^62");
        Self(points)
    }

    /// The number of points.
    #[inline]
    pub const fn get(self) -> i64 {
        self.0
    }

    /// Whether this is a win, a draw or a loss.
    pub const fn outcome(self) -> Outcome {
        match self.0 {
            1.. => Outcome::Win,
            0 => Outcome::Draw,
            _ => Outcome::Loss,
        }
    }
}

/// The other player's score.
impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How a game ends for the player to move, if both play their best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The other player can force a win.
    Loss,
    /// Neither can force a win.
    Draw,
    /// The player to move can force a win.
    Win,
}

/// The other player's outcome.
impl Neg for Outcome {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// The player who moves at the start.
    First,
    /// The player who replies.
    Second,
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::First => "first",
            Self::Second => "second",
        })
    }
}
