//! The arithmetic that counting needs.

/// What a [`Tally`] computes with.
pub(crate) trait Natural: Clone {
    fn plus(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;
}
