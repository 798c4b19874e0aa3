//! The one record of the `theorem` form.

use std::fmt;

use serde::Deserialize;

/// The theorem that says who wins at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Theorem {
    /// Bouton's rule for Nim in misère play.
    Bouton,
    /// Wythoff's description of the lost pairs of his game.
    Wythoff,
    /// `MiserePeriod(start, period)`: in a subtraction game in misère play, each single heap from
    /// `start` on has the outcome of the heap `period` larger.
    MiserePeriod(u64, u64),
}

/// As a file spells it.
impl fmt::Display for Theorem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}
