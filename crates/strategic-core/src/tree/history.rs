//! The log entries of one play.

use std::fmt;
use std::sync::Arc;

/// What was logged along a play, oldest first. Cloning is cheap, and the histories of a
/// strategy's plays share their common beginnings.
#[derive(PartialEq, Eq)]
pub struct History<L>(im::Vector<Arc<L>>);

impl<L> History<L> {
    /// The number of entries.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether nothing was logged.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Entry number `index`, from 0.
    pub fn get(&self, index: usize) -> Option<&L> {
        self.0.get(index).map(Arc::as_ref)
    }

    /// The entries, oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &L> + ExactSizeIterator {
        self.0.iter().map(Arc::as_ref)
    }

    /// A copy of the entries.
    pub fn to_vec(&self) -> Vec<L>
    where
        L: Clone,
    {
        self.iter().cloned().collect()
    }

    pub(super) fn push(&mut self, entry: L) {
        self.0.push_back(Arc::new(entry));
    }

    pub(super) fn truncate(&mut self, length: usize) {
        // Each entry is removed once, so this is cheaper than splitting the vector.
        while self.0.len() > length {
            self.0.pop_back();
        }
    }
}

impl<L> Default for History<L> {
    fn default() -> Self {
        Self(im::Vector::new())
    }
}

impl<L> Clone for History<L> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<L: fmt::Debug> fmt::Debug for History<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
