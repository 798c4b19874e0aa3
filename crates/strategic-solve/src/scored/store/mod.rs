//! What a search has learnt of positions with keys: which table holds what, and when they grow.

mod records;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use strategic_core::{Key, Result};

use super::bounds::Bounds;
use super::hashed::Hashed;
use super::packed::{Buckets, Packed, fits, scramble};
use crate::table::fingerprint;
use strategic_core::system::MemoryLimit;

/// Stands for a canonical key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Slot {
    Short([u64; 1]),
    Long([u64; 2]),
}

impl Slot {
    #[inline(always)]
    pub(super) fn of(key: &Key) -> Self {
        match key.words() {
            &[word] => Self::Short([scramble(word)]),
            _ => Self::Long(bytemuck::cast(fingerprint(key))),
        }
    }
}

/// A packed table, and how many keys it may still be given before it should grow.
struct Growing<const WORDS: usize> {
    table: Packed<WORDS>,
    given: AtomicUsize,
    capacity: usize,
}

impl<const WORDS: usize> Growing<WORDS> {
    fn new() -> Result<Self> {
        let table = Packed::new()?;
        Ok(Self { capacity: table.entries() / 2, table, given: AtomicUsize::new(0) })
    }

    fn grow_if_due(&mut self, limit: &MemoryLimit, threads: usize) {
        if *self.given.get_mut() > self.capacity {
            let factor =
                [4, 2].into_iter().find(|factor| limit.allows(self.table.bytes() * factor));
            let has_grown = factor.is_some_and(|factor| self.table.grow(factor, threads));
            self.capacity = if has_grown { self.table.entries() / 2 } else { usize::MAX };
        }
    }
}

pub(super) struct Store {
    short: Growing<1>,
    long: Growing<2>,
    rest: Rest,
    limit: MemoryLimit,
}

struct Rest {
    /// Bounds too large for the packed tables, and whether there has been one.
    large: Hashed<Slot>,
    has_large: AtomicBool,
    /// Whether the limit allows even the smallest packed table. If not, no bound fits one.
    may_pack: bool,
}

/// One thread's way to a [`Store`].
pub(super) struct Memory<'s> {
    short: Buckets<'s, 1>,
    long: Buckets<'s, 2>,
    rest: &'s Rest,
    /// For each packed table, its count of keys and its capacity.
    fill: [(&'s AtomicUsize, usize); 2],
    /// The new keys that are not yet reported: short, long and other.
    fresh: [usize; 3],
}

impl Store {
    pub(super) fn new(limit: &MemoryLimit) -> Result<Self> {
        let large = Hashed::new(limit);
        let (short, long) = (Growing::new()?, Growing::new()?);
        let may_pack = short.table.bytes() <= limit.table_bytes();
        let rest = Rest { large, has_large: AtomicBool::new(false), may_pack };
        Ok(Self { short, long, rest, limit: limit.clone() })
    }

    /// Grows the tables that should, on so many threads, and opens them.
    pub(super) fn open(&mut self, threads: usize) -> Memory<'_> {
        let Self { short, long, rest, limit } = self;
        short.grow_if_due(limit, threads);
        long.grow_if_due(limit, threads);
        let fill = [(&short.given, short.capacity), (&long.given, long.capacity)];
        Memory { short: short.table.open(), long: long.table.open(), rest, fill, fresh: [0; 3] }
    }
}

impl Memory<'_> {
    /// The way for another thread.
    pub(super) fn share(&self) -> Self {
        Self { fresh: [0; 3], ..*self }
    }

    #[inline]
    pub(super) fn prefetch(&self, slot: Slot) {
        match slot {
            Slot::Short(key) => self.short.prefetch(key),
            Slot::Long(key) => self.long.prefetch(key),
        }
    }

    #[inline(always)]
    pub(super) fn read(&self, slot: Slot) -> Bounds {
        match slot {
            Slot::Short(key) if !self.rest.has_large.load(Relaxed) => self.short.read(key),
            _ => self.read_any(slot),
        }
    }

    fn read_any(&self, slot: Slot) -> Bounds {
        let small = match slot {
            Slot::Short(key) => self.short.read(key),
            Slot::Long(key) => self.long.read(key),
        };
        if self.rest.has_large.load(Relaxed) {
            small.and(self.rest.large.read(&slot))
        } else {
            small
        }
    }

    /// Stores an answer to "at least `least`?" that took so many nodes to find.
    pub(super) fn learn(&mut self, slot: Slot, bound: i64, least: i64, nodes: u64) {
        let (news, fits) = (Bounds::from_answer(bound, least), fits(bound) && self.rest.may_pack);
        let (table, is_new) = match slot {
            Slot::Short(key) if fits => (0, self.short.learn(key, news, nodes)),
            Slot::Long(key) if fits => (1, self.long.learn(key, news, nodes)),
            _ => {
                self.rest.has_large.store(true, Relaxed);
                (2, self.rest.large.learn(&slot, news, nodes))
            }
        };
        self.fresh[table] += usize::from(is_new);
    }

    /// Counts a new position that has no key, and so is stored elsewhere.
    pub(super) fn count_keyless(&mut self) {
        self.fresh[2] += 1;
    }

    /// How many keys were new since the last report, and whether a table should now grow.
    pub(super) fn report(&mut self) -> (u64, bool) {
        let fresh = std::mem::take(&mut self.fresh);
        let mut must_grow = false;
        for ((given, capacity), fresh) in self.fill.into_iter().zip(fresh).filter(|&(_, n)| n > 0) {
            must_grow |= given.fetch_add(fresh, Relaxed) + fresh > capacity;
        }
        (fresh.iter().sum::<usize>() as u64, must_grow)
    }
}
