//! The table for positions that have no key. Each is kept whole, since a game's own `Hash` may be
//! lossy, and in the table itself. Most look-ups find nothing, and read only an array of one-byte tags,
//! which is small enough for the processor's caches.
//!
//! Threads share it without locks. A cell is claimed by its tag, and its position is then written
//! once. A race can store a position twice, which loses some knowledge and makes none false.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock};

use foldhash::fast::FixedState;
use strategic_core::system::MemoryLimit;

use crate::limits::Limits;
use crate::table::{Cull, Full, prefetch};

pub(crate) const SHARDS: usize = 16;
const MIN_CELLS: usize = 64;
/// Only one cell in so many is counted, so that threads seldom write to the count.
const SAMPLE: usize = 8;
/// A shard of fewer bytes grows fourfold, and is not worth a thread.
const SMALL: usize = 1 << 19;

/// A cell's word is its fact, and above that the work that it took.
pub(crate) const FACT_BITS: u32 = 56;
const FACT: u64 = (1 << FACT_BITS) - 1;

struct Cell<P> {
    word: AtomicU64,
    position: OnceLock<P>,
}

/// On a cache line of its own, so that counting does not disturb the threads that look up.
#[derive(Default)]
#[repr(align(64))]
struct Count(AtomicUsize);

struct Shard<P> {
    /// For each cell, 0 while it is free, and then some bits of its position's hash.
    tags: Box<[AtomicU8]>,
    cells: Box<[Cell<P>]>,
    /// About how many are taken.
    taken: Count,
}

/// A fact about each position. It is 0 where nothing is known.
pub(crate) struct Flat<P>([Shard<P>; SHARDS]);

/// Says where a position belongs.
#[derive(Clone, Copy, Default)]
pub(crate) struct Digest(u64);

impl Digest {
    #[inline]
    pub(crate) fn of(position: &impl Hash) -> Self {
        Self(FixedState::default().hash_one(position))
    }

    #[inline]
    fn shard(self) -> usize {
        self.0 as usize % SHARDS
    }

    #[inline]
    fn tag(self) -> u8 {
        ((self.0 >> 4) as u8).max(1)
    }

    /// Homes keep their order when a shard grows, so it is copied in one sweep.
    #[inline]
    fn home(self, cells: usize) -> usize {
        ((u128::from(self.0) * cells as u128) >> 64) as usize
    }
}

impl<P> Default for Flat<P> {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Shard {
            tags: Box::default(),
            cells: Box::default(),
            taken: Count::default(),
        }))
    }
}

impl<P: Clone + Eq + Hash + Send> Flat<P> {
    #[inline]
    pub(crate) fn prefetch(&self, digest: Digest) {
        let tags = &self.0[digest.shard()].tags;
        tags.get(digest.home(tags.len())).into_iter().for_each(prefetch);
    }

    /// The same for a position that is about to be stored.
    #[inline]
    pub(crate) fn prefetch_cell(&self, digest: Digest) {
        let cells = &self.0[digest.shard()].cells;
        cells.get(digest.home(cells.len())).into_iter().for_each(prefetch);
    }

    #[inline]
    pub(crate) fn read(&self, digest: Digest, position: &P) -> u64 {
        let Shard { tags, cells, .. } = &self.0[digest.shard()];
        let mut place = digest.home(tags.len());
        for _ in 0..tags.len() {
            match tags[place].load(Relaxed) {
                0 => break,
                tag if tag == digest.tag() && cells[place].position.get() == Some(position) => {
                    return cells[place].word.load(Relaxed) & FACT;
                }
                _ => place = if place + 1 == tags.len() { 0 } else { place + 1 },
            }
        }
        0
    }

    /// Replaces a position's fact by what `add` makes of it, and says whether the position is new.
    #[inline]
    pub(crate) fn learn(
        &self,
        digest: Digest,
        position: &P,
        work: u8,
        add: impl Fn(u64) -> u64,
    ) -> Result<bool, Full> {
        let (shard, work) = (&self.0[digest.shard()], u64::from(work) << FACT_BITS);
        let added = |word: u64| work.max(word & !FACT) | add(word & FACT);
        let home = digest.home(shard.cells.len());
        for place in (home..shard.cells.len()).chain(0..home) {
            let (tag, cell) = (&shard.tags[place], &shard.cells[place]);
            if tag.load(Relaxed) == 0 {
                if shard.is_fuller_than(FULL) {
                    break;
                }
                if tag.compare_exchange(0, digest.tag(), Relaxed, Relaxed).is_ok() {
                    cell.word.store(added(0), Relaxed);
                    cell.position.get_or_init(|| position.clone());
                    if place.is_multiple_of(SAMPLE) {
                        shard.taken.0.fetch_add(SAMPLE, Relaxed);
                    }
                    return Ok(true);
                }
            }
            if tag.load(Relaxed) == digest.tag() && cell.position.get() == Some(position) {
                let update = cell.word.fetch_update(Relaxed, Relaxed, |word| Some(added(word)));
                return Ok(update.is_err());
            }
        }
        Err(Full)
    }

    /// Makes room where `learn` found none, unless another thread has. True if it forgot to do so.
    #[cold]
    pub(crate) fn make_room(&mut self, digest: Digest, limits: &Limits) -> bool {
        let own = &self.0[digest.shard()];
        if !own.is_fuller_than(FULL) {
            return false;
        }
        // The shards fill at the same rate, so those that soon would be full share the threads now.
        let (bytes, is_due) = (own.bytes(), |shard: &Shard<P>| shard.is_fuller_than(FULL - 1));
        let due = self.0.iter().filter(|shard| is_due(shard)).map(Shard::bytes).sum::<usize>();
        if bytes < SMALL || !limits.memory.allows(2 * due) {
            return self.0[digest.shard()].grow_or_forget(&limits.memory);
        }
        let shards = Mutex::new(self.0.iter_mut().filter(|shard| is_due(shard)));
        let grow = || {
            while let Some(shard) = shards.lock().ok().and_then(|mut shards| shards.next()) {
                shard.rebuild(2 * shard.cells.len(), Cull::NONE);
            }
        };
        crate::team::on_threads(limits.threads.get().min(SHARDS), &grow);
        false
    }
}

/// A shard is full when so many sixteenths of it are taken.
const FULL: usize = 11;

fn work_of(word: u64) -> u8 {
    (word >> FACT_BITS) as u8
}

impl<P: Hash> Shard<P> {
    fn bytes(&self) -> usize {
        size_of_val(&*self.cells) + self.tags.len()
    }

    #[inline]
    fn is_fuller_than(&self, sixteenths: usize) -> bool {
        16 * self.taken.0.load(Relaxed) >= sixteenths * self.cells.len()
    }

    /// True if it forgot.
    fn grow_or_forget(&mut self, limit: &MemoryLimit) -> bool {
        let (cells, bytes) = (self.cells.len(), self.bytes());
        let quarters = [if bytes < SMALL { 16 } else { 8 }, 8, 5];
        if let Some(quarters) = quarters.into_iter().find(|it| limit.allows(bytes * it / 4)) {
            self.rebuild(MIN_CELLS.max(cells * quarters / 4), Cull::NONE);
            return false;
        }
        let taken = self.cells.iter().filter(|cell| cell.position.get().is_some());
        self.rebuild(cells, Cull::third_of(taken.map(|cell| work_of(cell.word.load(Relaxed)))));
        true
    }

    fn rebuild(&mut self, length: usize, mut cull: Cull) {
        let free = |_| Cell { word: AtomicU64::new(0), position: OnceLock::new() };
        let old = std::mem::replace(&mut self.cells, (0..length).map(free).collect());
        self.tags = (0..length).map(|_| AtomicU8::new(0)).collect();
        let mut taken = 0;
        for mut cell in old {
            let work = work_of(*cell.word.get_mut());
            let Some(position) = cell.position.get().filter(|_| cull.spares(work)) else {
                continue;
            };
            let digest = Digest::of(position);
            let mut place = digest.home(length);
            while *self.tags[place].get_mut() != 0 {
                place = if place + 1 == length { 0 } else { place + 1 };
            }
            (self.tags[place], self.cells[place]) = (digest.tag().into(), cell);
            taken += if place.is_multiple_of(SAMPLE) { SAMPLE } else { 0 };
        }
        self.taken = Count(taken.into());
    }
}
