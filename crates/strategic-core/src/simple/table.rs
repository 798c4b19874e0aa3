//! Functions on a finite set, written out. No argument occurs twice in a table.

use std::fmt;

use itertools::Itertools;

/// A function from `B` to `C`, as a table: S's next choice for each play of P so far.
///
/// It displays as `{3 → 1, 4 → 2}`, and its `Debug` form is a map's.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Table<B, C>(Vec<(B, C)>);

impl<B, C> Table<B, C> {
    pub(super) fn new(entries: impl IntoIterator<Item = (B, C)>) -> Self {
        Self(entries.into_iter().collect())
    }

    /// The value at `argument`, or `None` if the function is not defined there.
    pub fn apply(&self, argument: &B) -> Option<&C>
    where
        B: PartialEq,
    {
        self.iter().find_map(|(b, c)| (b == argument).then_some(c))
    }

    /// Each argument and its value, in the order of the game's plays.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&B, &C)> + ExactSizeIterator {
        self.0.iter().map(|(b, c)| (b, c))
    }

    /// The entries, if the table's arguments are exactly those of `domain`, in order.
    pub(super) fn over(self, mut domain: impl Iterator<Item = B>) -> Option<Vec<(B, C)>>
    where
        B: PartialEq,
    {
        let agrees = self.iter().all(|(b, _)| domain.next().as_ref() == Some(b));
        (agrees && domain.next().is_none()).then_some(self.0)
    }
}

impl<B: fmt::Display, C: fmt::Display> fmt::Display for Table<B, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{{{}}}", self.iter().map(|(b, c)| format!("{b} → {c}")).join(", ")))
    }
}

impl<B: fmt::Debug, C: fmt::Debug> fmt::Debug for Table<B, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
