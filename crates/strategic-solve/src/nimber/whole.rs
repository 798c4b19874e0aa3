//! What is known of positions that are kept whole: those with no key, and those of an exhaustive pass.
//!
//! A position that is a small integer can be its own index. That needs no hash and no comparison, and
//! keeps options near each other in memory.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use strategic_core::game::Position;

use super::Known;
use crate::Limits;
use crate::flat::{Digest, Flat};
use crate::plain_keys::number;
use crate::table::Full;

/// The most positions that are their own index. The system provides the pages as they are touched.
const MAX_INDEXED: usize = 1 << 24;

pub(super) struct Whole<P> {
    /// Empty until an exhaustive pass begins, since a search that visits few positions would waste it.
    indexed: Box<[AtomicU32]>,
    others: Flat<P>,
}

impl<P> Default for Whole<P> {
    fn default() -> Self {
        Self { indexed: Box::default(), others: Flat::default() }
    }
}

impl<P: Position> Whole<P> {
    /// Whether [`index`](Self::index) would be of use for a pass from this position.
    pub(super) fn would_index(&self, at: &P) -> bool {
        self.indexed.is_empty() && number(at).is_some_and(|number| number < MAX_INDEXED as u64)
    }

    #[inline]
    pub(super) fn is_indexed(&self) -> bool {
        !self.indexed.is_empty()
    }

    /// From now on, small integers are their own index. What was known of them is forgotten.
    pub(super) fn index(&mut self, limits: &Limits) {
        if self.indexed.is_empty() {
            let length = MAX_INDEXED.min(limits.memory.table_bytes() / 16).max(1);
            self.indexed = bytemuck::try_zeroed_slice_box(length).unwrap_or_default();
        }
    }

    #[inline(always)]
    fn entry(&self, at: &P) -> Option<&AtomicU32> {
        self.indexed.get(usize::try_from(number(at)?).ok()?)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, at: &P) {
        if self.entry(at).is_none() {
            self.others.prefetch(Digest::of(at));
            self.others.prefetch_cell(Digest::of(at));
        }
    }

    #[inline(always)]
    pub(super) fn read(&self, at: &P) -> Known {
        match self.entry(at) {
            Some(entry) => Known(entry.load(Relaxed)),
            None => Known(self.others.read(Digest::of(at), at) as u32),
        }
    }

    /// Adds to what is known, and says whether the position is new.
    #[inline]
    pub(super) fn learn(&self, at: &P, news: Known, work: u8) -> Result<bool, Full> {
        let Some(entry) = self.entry(at) else {
            let add = |known| Known(known as u32).and(news).0.into();
            return self.others.learn(Digest::of(at), at, work, add);
        };
        // A race may lose the other thread's news, which costs only time.
        let known = Known(entry.load(Relaxed));
        entry.store(known.and(news).0, Relaxed);
        Ok(known == Known::NOTHING)
    }

    /// [`Flat::make_room`].
    pub(super) fn make_room(&mut self, at: &P, limits: &Limits) -> bool {
        self.others.make_room(Digest::of(at), limits)
    }
}
