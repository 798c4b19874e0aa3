//! Who wins a partizan game.

use std::cmp::Ordering;
use std::fmt;

use strategic_core::partizan::Side;

/// Who wins a partizan game, with either player moving first. It displays as `L`, `R`, `N` or `P`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OutcomeClass {
    /// Left wins, whoever starts. The value is positive.
    Left,
    /// Right wins, whoever starts. The value is negative.
    Right,
    /// The next player wins. The value is confused with 0.
    Next,
    /// The previous player wins. The value is 0.
    Previous,
}

impl OutcomeClass {
    /// The class of a value that compares so with 0.
    pub(crate) fn of(sign: Option<Ordering>) -> Self {
        match sign {
            Some(Ordering::Greater) => Self::Left,
            Some(Ordering::Less) => Self::Right,
            Some(Ordering::Equal) => Self::Previous,
            None => Self::Next,
        }
    }

    /// Whether `side` wins by moving first.
    pub fn is_won_by_starting(self, side: Side) -> bool {
        matches!(
            (self, side),
            (Self::Next, _) | (Self::Left, Side::Left) | (Self::Right, Side::Right)
        )
    }
}

impl fmt::Display for OutcomeClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["L", "R", "N", "P"][*self as usize])
    }
}
