//! One thread's memory of which class each recent part belongs to. A canonical key costs many
//! times what a look here does.
//!
//! A line holds the whole part, so a hit is never wrong. Lines are overwritten freely.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use super::{Known, Slot};

/// Up to this many lines the cache grows to hold all that it is given.
const EAGER_LINES: usize = 1 << 18;
/// Beyond, it is kept small beside the store.
const INSERTIONS_PER_LINE: usize = 16;

#[derive(Clone)]
pub(super) struct Line<P> {
    part: P,
    /// [`Slot::ALONE`] for a part that is not in the store.
    pub(super) slot: Slot,
    /// What was known at the last look.
    pub(super) known: Known,
}

impl<P> Line<P> {
    fn is_empty(&self) -> bool {
        self.slot == Slot::ALONE && self.known == Known::NOTHING
    }
}

pub(super) struct Cache<P> {
    /// None, or a power of two.
    lines: Vec<Line<P>>,
    insertions: usize,
}

impl<P: Clone + Eq + Hash> Cache<P> {
    pub(super) fn new() -> Self {
        Self { lines: Vec::new(), insertions: 0 }
    }

    #[inline]
    fn place(&self, part: &P) -> usize {
        FixedState::default().hash_one(part) as usize & self.lines.len().wrapping_sub(1)
    }

    #[inline]
    pub(super) fn get(&mut self, part: &P) -> Option<&mut Line<P>> {
        let place = self.place(part);
        self.lines.get_mut(place).filter(|line| line.part == *part && !line.is_empty())
    }

    #[inline]
    pub(super) fn insert(&mut self, part: &P, slot: Slot, known: Known) {
        self.insertions += 1;
        let (size, insertions) = (self.lines.len(), self.insertions);
        if (size < EAGER_LINES && insertions > size / 2) || insertions > INSERTIONS_PER_LINE * size
        {
            self.grow(part);
        }
        let place = self.place(part);
        self.lines[place] = Line { part: part.clone(), slot, known };
    }

    /// Doubles the lines. Each old one is copied to both places where it might belong.
    #[cold]
    fn grow(&mut self, any: &P) {
        if self.lines.is_empty() {
            let empty = Line { part: any.clone(), slot: Slot::ALONE, known: Known::NOTHING };
            self.lines.resize(128, empty);
        }
        self.lines.extend_from_within(..);
    }
}
