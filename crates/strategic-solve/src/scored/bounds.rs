//! What is known of a position's value.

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

    /// What an answer to "at least `least`?" says: see [`answer`](Self::answer).
    #[inline]
    pub(super) fn from_answer(bound: i64, least: i64) -> Self {
        if bound >= least {
            Self { low: bound, ..Self::NONE }
        } else {
            Self { high: bound, ..Self::NONE }
        }
    }

    /// What these bounds add to the `widest`, in words.
    pub(super) fn describe(self, widest: Self) -> Option<String> {
        let Self { low, high } = self;
        match (low > widest.low, high < widest.high) {
            _ if low == high => Some(format!("the score is {low}")),
            (true, true) => Some(format!("the score is from {low} to {high}")),
            (true, false) => Some(format!("the score is at least {low}")),
            (false, is_bounded) => is_bounded.then(|| format!("the score is at most {high}")),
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
