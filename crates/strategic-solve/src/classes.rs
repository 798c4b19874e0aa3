//! What is known of each class of parts, in 20 bytes: the 128-bit fingerprint of its canonical key,
//! and 32 bits of [`Knowledge`].
//!
//! The table is probed linearly, so a look costs one wait for memory. Threads read and insert
//! through a shared reference. An entry's fingerprint is written once, before the `Release` store
//! that makes the entry visible. Growth needs the table alone, and is by a third of one shard at a
//! time, so the table is always over 70% full and never exists twice. A shard that may not grow
//! forgets the third of its classes that took the least work.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};

use itertools::iproduct;
use strategic_core::Key;

use crate::table::{Cull, Full, prefetch};
use strategic_core::system::MemoryLimit;

const SHARDS: usize = 32;
/// These bits of a fingerprint's second word choose the shard, so an entry has its work there.
const WORK: u32 = SHARDS as u32 - 1;
/// The values of an entry's `known` that are no knowledge.
const EMPTY: u32 = 0;
const CLAIMED: u32 = u32::MAX;

/// A third of one shard goes at a time, so this is the whole table 32 times over. A search that needs
/// more is mostly finding the same things again, and may never end.
pub(crate) const MAX_CULLS: usize = SHARDS * 3 * 32;

/// What a search knows of a class. Its bits are 0 for nothing, and are never `u32::MAX`.
pub(crate) trait Knowledge: Copy {
    fn from_bits(bits: u32) -> Self;
    fn bits(self) -> u32;
    /// Both together.
    fn and(self, other: Self) -> Self;
}

/// Where a probe starts in a shard of that size.
#[inline]
fn home(hash: u32, size: usize) -> usize {
    ((u64::from(hash) * size as u64) >> 32) as usize
}

/// How many entries of a shard of that size may be taken.
#[inline]
fn capacity(size: usize) -> usize {
    size * 5 / 6
}

/// The next size of shard number `number`. Shards start at different sizes, so that they grow at
/// different times. While they are small, time matters more than memory.
fn grown(size: usize, number: usize) -> usize {
    match size {
        0 => SHARDS + number,
        1..0x1000 => size * 2,
        _ => size + size / 3,
    }
}

/// Stands for a canonical key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fingerprint([u32; 4]);

impl Fingerprint {
    #[inline]
    pub(crate) fn of(key: &Key) -> Self {
        crate::table::fingerprint(key).into()
    }
}

impl From<u128> for Fingerprint {
    #[inline]
    fn from(fingerprint: u128) -> Self {
        Self([0, 32, 64, 96].map(|shift| (fingerprint >> shift) as u32))
    }
}

#[derive(Default)]
struct Entry {
    fingerprint: [AtomicU32; 4],
    known: AtomicU32,
}

impl Entry {
    #[inline]
    fn holds(&self, Fingerprint(words): Fingerprint) -> bool {
        let mut words = self.fingerprint.iter().zip(words).zip([0, WORK, 0, 0]);
        words.all(|((own, word), work)| own.load(Relaxed) | work == word | work)
    }

    fn is_taken(&self) -> bool {
        !matches!(self.known.load(Acquire), EMPTY | CLAIMED)
    }

    fn record(&self, shard: usize) -> [u8; RECORD] {
        let [a, b, c, d] = self.fingerprint.each_ref().map(|word| word.load(Relaxed));
        let words = [a, b & !WORK | shard as u32, c, d, self.known.load(Relaxed)];
        let mut record = [self.work(); RECORD];
        record[..RECORD - 1].copy_from_slice(words.map(u32::to_le_bytes).as_flattened());
        record
    }

    fn work(&self) -> u8 {
        (self.fingerprint[1].load(Relaxed) & WORK) as u8
    }
}

/// On a cache line of its own, so that threads do not fight over a neighbour's count.
#[derive(Default)]
#[repr(align(64))]
struct Count(AtomicUsize);

#[derive(Default)]
struct Shard {
    entries: Box<[Entry]>,
    /// Entries taken or about to be. It stays below their number, so every probe ends.
    taken: Count,
}

impl Shard {
    #[inline]
    fn home(&self, fingerprint: Fingerprint) -> usize {
        home(fingerprint.0[0], self.entries.len())
    }

    #[inline]
    fn probe(&self, fingerprint: Fingerprint) -> impl Iterator<Item = &Entry> {
        let (before, after) = self.entries.split_at(self.home(fingerprint));
        after.iter().chain(before)
    }

    fn capacity(&self) -> usize {
        capacity(self.entries.len())
    }
}

#[derive(Default)]
pub(crate) struct Classes([Shard; SHARDS]);

impl Classes {
    #[inline]
    fn shard(fingerprint: Fingerprint) -> usize {
        fingerprint.0[1] as usize % SHARDS
    }

    #[inline]
    pub(crate) fn prefetch(&self, fingerprint: Fingerprint) {
        let shard = &self.0[Self::shard(fingerprint)];
        let home = shard.home(fingerprint);
        [0, 3, 6]
            .into_iter()
            .filter_map(|ahead| shard.entries.get(home + ahead))
            .for_each(prefetch);
    }

    #[inline]
    pub(crate) fn read<K: Knowledge>(&self, fingerprint: Fingerprint) -> K {
        for entry in self.0[Self::shard(fingerprint)].probe(fingerprint) {
            match entry.known.load(Acquire) {
                EMPTY => break,
                known if entry.holds(fingerprint) && known != CLAIMED => {
                    return K::from_bits(known);
                }
                _ => {}
            }
        }
        K::from_bits(EMPTY)
    }

    /// Adds to what is known, and says whether the class is new. `news` must not be nothing.
    #[inline]
    pub(crate) fn learn<K: Knowledge>(
        &self,
        fingerprint: Fingerprint,
        news: K,
        work: u8,
    ) -> Result<bool, Full> {
        let mut words = fingerprint.0;
        words[1] = words[1] & !WORK | u32::from(work).min(WORK);
        let shard = &self.0[Self::shard(fingerprint)];
        for entry in shard.probe(fingerprint) {
            if entry.known.load(Relaxed) == EMPTY {
                if shard.taken.0.fetch_add(1, Relaxed) >= shard.capacity() {
                    break;
                }
                if entry.known.compare_exchange(EMPTY, CLAIMED, Relaxed, Relaxed).is_ok() {
                    entry
                        .fingerprint
                        .iter()
                        .zip(words)
                        .for_each(|(own, word)| own.store(word, Relaxed));
                    entry.known.store(news.bits(), Release);
                    return Ok(true);
                }
            }
            while entry.known.load(Acquire) == CLAIMED {
                std::hint::spin_loop();
            }
            if entry.holds(fingerprint) {
                entry.fingerprint[1]
                    .store(words[1].max(entry.fingerprint[1].load(Relaxed)), Relaxed);
                let add = |known| Some(K::from_bits(known).and(news).bits());
                return Ok(entry.known.fetch_update(Release, Acquire, add).is_err());
            }
        }
        Err(Full)
    }

    /// Frees a slot where `learn` found none, unless another thread has. True if an entry was dropped.
    #[cold]
    pub(crate) fn free_a_slot(&mut self, fingerprint: Fingerprint, limit: &MemoryLimit) -> bool {
        let number = Self::shard(fingerprint);
        let shard = &mut self.0[number];
        if *shard.taken.0.get_mut() < shard.capacity() {
            return false;
        }
        let (mut size, mut cull) = (grown(shard.entries.len(), number), Cull::NONE);
        let must_forget = !limit.allows(size * size_of::<Entry>());
        if must_forget {
            size = shard.entries.len();
            cull = Cull::third_of(
                shard.entries.iter().filter(|entry| entry.is_taken()).map(Entry::work),
            );
        }
        let old =
            std::mem::replace(&mut shard.entries, (0..size).map(|_| Entry::default()).collect());
        let mut taken = 0;
        for entry in old.into_iter().filter(|entry| entry.is_taken() && cull.spares(entry.work())) {
            let mut place = shard
                .home(Fingerprint(entry.fingerprint.each_ref().map(|word| word.load(Relaxed))));
            while *shard.entries[place].known.get_mut() != EMPTY {
                place = if place + 1 == size { 0 } else { place + 1 };
            }
            shard.entries[place] = entry;
            taken += 1;
        }
        *shard.taken.0.get_mut() = taken;
        must_forget
    }

    /// Each class as a checkpoint has it: its fingerprint, what is known, and its work.
    ///
    /// They come a few at a time, from all over the table. In its own order they would crowd into one
    /// end of the smaller table that reads them back, which takes quadratic time.
    pub(crate) fn records(&self) -> impl Iterator<Item = [u8; RECORD]> {
        const BLOCK: usize = 8;
        let blocks = |shard: &Shard| shard.entries.len().div_ceil(BLOCK).next_power_of_two();
        let most = self.0.iter().map(blocks).max().unwrap_or(1);
        iproduct!(0..most, 0..SHARDS).flat_map(move |(i, number)| {
            let block = i.reverse_bits().unbounded_shr(usize::BITS - most.ilog2());
            let entries = self.0[number].entries.chunks(BLOCK).nth(block).unwrap_or_default();
            entries.iter().filter(|entry| entry.is_taken()).map(move |entry| entry.record(number))
        })
    }
}

const RECORD: usize = 21;

/// The inverse of [`Classes::records`].
pub(crate) fn from_records<K: Knowledge>(
    bytes: &[u8],
) -> impl Iterator<Item = (Fingerprint, K, u8)> {
    bytes.as_chunks::<RECORD>().0.iter().filter_map(|record| {
        let [a, b, c, d, known] =
            std::array::from_fn(|i| u32::from_le_bytes(record.as_chunks().0[i]));
        (!matches!(known, EMPTY | CLAIMED)).then_some((
            Fingerprint([a, b, c, d]),
            K::from_bits(known),
            record[RECORD - 1],
        ))
    })
}
