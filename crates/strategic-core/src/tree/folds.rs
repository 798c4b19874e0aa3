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
/// These methods run the program. Strategies are *reduced*: a strategy says nothing about positions
/// that S's own earlier choices rule out. They come in the order of `ListT []`. Where S chooses,
/// the order follows S's options. Where P responds, it is lexicographic, with the answer to P's
/// last reply varying fastest.
///
/// No fold overflows the stack, however deep the tree. A fold panics if it finds that a
/// [`recursive`](super::recursive) key leads back to itself.
impl<'a, T, L> Strategic<'a, T, L>
where
    T: Clone + Send + Sync + 'a,
    L: Clone + Send + Sync + 'a,
{
    fn forest(&self) -> Forest<'a, T, L> {
        Forest::new(self, Watchdog::default(), u64::MAX)
    }

    /// The strategies in order. Each is computed only when it is asked for, so this works even if
    /// there are infinitely many.
    pub fn strategies(&self) -> Strategies<'a, T, L> {
        Strategies { forest: self.forest(), next: BigUint::ZERO }
    }

    /// The whole list of lists: for each strategy, the results of its plays.
    pub fn to_lists(&self) -> Vec<Vec<T>> {
        self.strategies().map(|strategy| strategy.plays().map(Play::into_value).collect()).collect()
    }

    /// The number of strategies, without listing them.
    pub fn count(&self) -> Count {
        certain(self.forest().count())
    }

    /// Strategy number `index`, counting from 0, found without listing the earlier ones. `None` if
    /// there is no such strategy, or if `index` is an approximate [`Count`].
    ///
    /// A count as large as `index` may be stored for each subtree on the way, so a huge index in a
    /// very deep tree takes a lot of memory.
    pub fn nth(&self, index: impl Into<Count>) -> Option<Strategy<'a, T, L>> {
        let index = as_exact(&index.into())?.clone();
        certain(self.forest().nth_within(index, u64::MAX)).map(Strategy)
    }

    /// The strategy with the fewest log entries, where an entry that several plays share counts
    /// once. Ties go to the strategy with the fewest plays, and then to the earliest. `None` if
    /// there is no strategy.
    pub fn smallest(&self) -> Option<Strategy<'a, T, L>> {
        certain(self.forest().smallest()).map(Strategy)
    }

    /// An endless iterator of strategies, drawn uniformly and independently at random. It is empty
    /// if there is no strategy. The same seed gives the same strategies.
    ///
    /// # Errors
    /// If the number of strategies is too large to be [exact](Count::is_exact), or if storing the
    /// counts of all subtrees would take more than 2 GB.
    pub fn samples(
        &self,
        seed: u64,
    ) -> Result<impl Iterator<Item = Strategy<'a, T, L>> + use<'a, T, L>> {
        Ok(self.forest().samples(seed)?.map(|selection| Strategy(certain(selection))))
    }
}

/// The iterator that [`Strategic::strategies`] returns. Its `nth` jumps to a strategy without
/// building the ones that it skips.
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
    /// Every way that P can play against this strategy, in order. Each play is computed only when
    /// it is asked for.
    pub fn plays(&self) -> impl Iterator<Item = Play<T, L>> + use<'a, T, L> {
        self.0.walk().plays().map(certain).map(|(history, value)| Play { history, value })
    }

    /// This strategy's number, counting from 0: the inverse of [`Strategic::nth`].
    ///
    /// # Errors
    /// If this strategy came from [`smallest`](Strategic::smallest), and the number of strategies
    /// is too large to be [exact](Count::is_exact).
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
    /// The entries that were logged during this play.
    pub fn history(&self) -> &History<L> {
        &self.history
    }

    /// The result of this play.
    pub fn value(&self) -> &T {
        &self.value
    }

    /// Takes the result of this play, and drops the history.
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
