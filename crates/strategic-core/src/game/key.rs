//! Exact keys for classes of isomorphic positions.

use smallvec::SmallVec;

/// The words that [`Game::canonical`](super::Game::canonical) writes. Keys are equal when their
/// words are.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(SmallVec<[u64; 2]>);

impl Key {
    /// A key with no words yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Appends a word.
    #[inline]
    pub fn push(&mut self, word: u64) {
        self.0.push(word);
    }

    /// Appends several words.
    #[inline]
    pub fn extend_from_slice(&mut self, words: &[u64]) {
        self.0.extend_from_slice(words);
    }

    /// The words so far.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.0
    }

    /// Removes every word, and keeps the memory.
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl Extend<u64> for Key {
    #[inline]
    fn extend<I: IntoIterator<Item = u64>>(&mut self, words: I) {
        self.0.extend(words);
    }
}
