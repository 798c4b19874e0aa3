//! The folds of a [`Strategic`] as its users call them: with no limits, and so without errors.

use std::fmt;

use num_bigint::BigUint;

use super::{Forest, History, Selection, Strategic};
use crate::count::as_exact;
use crate::{Count, Result, Watchdog};

/// Without limits, a fold fails only on a mistake in the program.
fn certain<R>(result: Result<R>) -> R {
    result.unwrap_or_else(|error| panic!("cannot fold this program: {error}"))
}

/// # Folds
/// Strategies are *reduced*, and come in the order of `ListT []`: by S's choice, and after a
/// response lexicographically, the last reply varying fastest. No fold overflows the stack,
/// however deep the tree. A fold panics if it finds that a [`recursive`](super::recursive) key
/// leads back to itself.
impl<'a, T, L> Strategic<'a, T, L>
where
    T: Clone + Send + Sync + 'a,
    L: Clone + Send + Sync + 'a,
{
    fn forest(&self) -> Forest<'a, T, L> {
        Forest::new(self, Watchdog::default(), u64::MAX)
    }

    /// The strategies in order. Each is found when it is asked for, so there may be endlessly many.
    pub fn strategies(&self) -> Strategies<'a, T, L> {
        Strategies { forest: self.forest(), next: BigUint::ZERO }
    }

    /// The list of lists that the tree denotes: for each strategy, the results of its plays.
    pub fn to_lists(&self) -> Vec<Vec<T>> {
        self.strategies().map(|strategy| strategy.plays().map(Play::into_value).collect()).collect()
    }

    /// The number of strategies, without listing them.
    pub fn count(&self) -> Count {
        certain(self.forest().count())
    }

    /// Strategy number `index`, from 0, without listing those before it. `None` if there are not
    /// so many, or if `index` is not exact.
    ///
    /// Each subtree that it passes keeps a count of at most the size of `index`, so a huge index in
    /// a very deep tree takes much memory.
    pub fn nth(&self, index: impl Into<Count>) -> Option<Strategy<'a, T, L>> {
        let index = as_exact(&index.into())?.clone();
        certain(self.forest().nth_within(index, u64::MAX)).map(Strategy)
    }

    /// The smallest strategy: the first of those with the fewest log entries (one that several
    /// plays share counts once), and among those the fewest plays.
    pub fn smallest(&self) -> Option<Strategy<'a, T, L>> {
        certain(self.forest().smallest()).map(Strategy)
    }

    /// Strategies drawn uniformly and independently, without end unless there is none. The same
    /// seed gives the same ones.
    ///
    /// # Errors
    /// If the number of strategies is too large to be [exact](Count::is_exact), or if those of all
    /// subtrees together would take over 2 GB.
    pub fn samples(
        &self,
        seed: u64,
    ) -> Result<impl Iterator<Item = Strategy<'a, T, L>> + use<'a, T, L>> {
        Ok(self.forest().samples(seed)?.map(|selection| Strategy(certain(selection))))
    }
}

/// The iterator of [`Strategic::strategies`]. Skipping strategies takes no time for each.
pub struct Strategies<'a, T, L = ()> {
    forest: Forest<'a, T, L>,
    next: BigUint,
}

impl<'a, T, L> Iterator for Strategies<'a, T, L> {
    type Item = Strategy<'a, T, L>;

    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        let index = &self.next + skipped;
        self.next = &index + 1_u8;
        certain(self.forest.nth_within(index, u64::MAX)).map(Strategy)
    }
}

/// One way for S to make all its choices in a [`Strategic`].
pub struct Strategy<'a, T, L = ()>(Selection<'a, T, L>);

impl<'a, T: Clone, L: Clone> Strategy<'a, T, L> {
    /// Every way that P can play against it, in order, each found when it is asked for.
    pub fn plays(&self) -> impl Iterator<Item = Play<T, L>> + use<'a, T, L> {
        self.0.walk().plays().map(certain).map(|(history, value)| Play { history, value })
    }

    /// Its place among the strategies, from 0: the inverse of [`Strategic::nth`].
    ///
    /// # Errors
    /// For the [smallest](Strategic::smallest) strategy, if the number of strategies is too large
    /// to be [exact](Count::is_exact).
    pub fn index(&self) -> Result<Count> {
        self.0.index()
    }
}

/// One way for P to play against a [`Strategy`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play<T, L = ()> {
    history: History<L>,
    value: T,
}

impl<T, L> Play<T, L> {
    /// What was logged on the way.
    pub fn history(&self) -> &History<L> {
        &self.history
    }

    /// The result.
    pub fn value(&self) -> &T {
        &self.value
    }

    /// The result, without the history.
    pub fn into_value(self) -> T {
        self.value
    }
}

impl<T, L> Clone for Strategy<'_, T, L> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T, L> fmt::Debug for Strategy<'_, T, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Strategy").finish_non_exhaustive()
    }
}

impl<T, L> fmt::Debug for Strategies<'_, T, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Strategies").field("next", &self.next).finish_non_exhaustive()
    }
}
