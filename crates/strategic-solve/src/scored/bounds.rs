//! What is known of a position's value.

use std::ops::RangeInclusive;

use strategic_core::Score;

/// The least and the most that a position can be worth to its mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub(super) low: i64,
    pub(super) high: i64,
}

impl Bounds {
    /// Beyond every score.
    pub(super) const INFINITY: i64 = (1 << 62) + 1;
    pub(super) const NONE: Self = Self { low: -Self::INFINITY, high: Self::INFINITY };

    #[inline]
    pub(super) fn exactly(value: Score) -> Self {
        Self { low: value.get(), high: value.get() }
    }

    /// What an answer to "at least `least`?" says: see [`answer`](Self::answer).
    #[inline]
    pub(super) fn from_answer(bound: i64, least: i64) -> Self {
        if bound >= least {
            Self { low: bound, ..Self::NONE }
        } else {
            Self { high: bound, ..Self::NONE }
        }
    }

    /// Both together.
    #[inline]
    pub(super) fn and(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// A lower bound that is at least `least`, or an upper bound that is below it.
    #[inline]
    pub(super) fn answer(self, least: i64) -> Option<i64> {
        if self.low >= least { Some(self.low) } else { (self.high < least).then_some(self.high) }
    }
}

impl From<RangeInclusive<Score>> for Bounds {
    #[inline]
    fn from(range: RangeInclusive<Score>) -> Self {
        Self { low: range.start().get(), high: range.end().get() }
    }
}
