//! What one thread last knew of its recent parts. A canonical key costs many times what a look
//! here does.
//!
//! A line holds the whole part, so a hit is never wrong. Lines are overwritten freely.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use super::{Known, prefetch};

/// Up to this many lines the cache grows to hold all that it is given.
const EAGER_LINES: usize = 1 << 17;
/// Beyond, it is kept small beside the store.
const INSERTIONS_PER_LINE: usize = 64;

pub(super) struct Cache<P> {
    /// None, or a power of two.
    lines: Vec<(P, Known)>,
    /// How many more insertions it takes before it grows.
    until_growth: usize,
    max_bytes: usize,
}

impl<P: Clone + Eq + Hash> Cache<P> {
    pub(super) fn new(max_bytes: usize) -> Self {
        Self { lines: Vec::new(), until_growth: 0, max_bytes }
    }

    #[inline]
    fn place(&self, part: &P) -> usize {
        FixedState::default().hash_one(part) as usize & self.lines.len().wrapping_sub(1)
    }

    #[inline]
    pub(super) fn prefetch(&self, part: &P) {
        self.lines.get(self.place(part)).into_iter().for_each(prefetch);
    }

    #[inline]
    pub(super) fn get(&self, part: &P) -> Known {
        let Some((own, known)) = self.lines.get(self.place(part)) else { return Known::NOTHING };
        std::hint::select_unpredictable(own == part, *known, Known::NOTHING)
    }

    #[inline]
    pub(super) fn insert(&mut self, part: &P, known: Known) {
        if self.until_growth == 0 {
            self.grow(part);
        }
        self.until_growth -= 1;
        let place = self.place(part);
        self.lines[place] = (part.clone(), known);
    }

    /// Doubles the lines. Each old one is copied to both places where it might belong.
    #[cold]
    fn grow(&mut self, any: &P) {
        if self.lines.is_empty() {
            self.lines.resize(128, (any.clone(), Known::NOTHING));
        } else if 2 * size_of_val(&self.lines[..]) > self.max_bytes {
            return self.until_growth = usize::MAX;
        }
        self.lines.extend_from_within(..);
        let size = self.lines.len();
        self.until_growth = if size < EAGER_LINES { size / 4 } else { size * INSERTIONS_PER_LINE };
    }
}
