//! The compact table: bounds on small scores in 8 bytes a position, shared without locks.
//!
//! ```text
//! 63                               16 15     10 9       4 3    0
//! | the low 48 bits of the scrambled key |  low   |  high  | work |
//! ```
//!
//! Scrambling is one to one, and its high 16 bits or more choose the bucket, so an entry holds a
//! one-word key exactly. A longer key is known by a 128-bit fingerprint, whose other half is in a
//! second word. Each word is written whole, so a race can lose a bound but not make a false one.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use memmap2::MmapMut;
use strategic_core::{Error, ErrorKind, Result};

use super::bounds::Bounds;
use crate::table::prefetch;

const WAYS: usize = 4;
/// An entry leaves this many bits of its key to the bucket's number.
const PAYLOAD_BITS: u32 = 16;
const MIN_BUCKETS: usize = 1 << PAYLOAD_BITS;
const PAYLOAD: u64 = (1 << PAYLOAD_BITS) - 1;
const LOW: u64 = 63 << 10;
const HIGH: u64 = 63 << 4;
const WORK: u64 = 15;
/// The bounds `low` and `-high` are stored as this much more. 0 is no bound.
const BIAS: i64 = 32;

/// Whether a bound fits in an entry.
#[inline]
pub(super) fn fits(bound: i64) -> bool {
    bound.abs() < BIAS
}

/// A one-to-one mix of a key's bits.
#[inline]
pub(super) fn scramble(key: u64) -> u64 {
    (key ^ key >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// The memory of a table whose entries have `WORDS` words.
pub(super) struct Packed<const WORDS: usize>(MmapMut);

type Bucket<const WORDS: usize> = [[AtomicU64; WORDS]; WAYS];

/// A [`Packed`] table that is open to threads.
#[derive(Clone, Copy)]
pub(super) struct Buckets<'t, const WORDS: usize> {
    /// A power of two of them.
    buckets: &'t [Bucket<WORDS>],
    shift: u32,
}

impl<const WORDS: usize> Packed<WORDS> {
    pub(super) fn new() -> Result<Self> {
        Self::with_bytes(MIN_BUCKETS * size_of::<Bucket<WORDS>>()).map_err(|error| {
            Error::new(ErrorKind::Limit, format!("there is no memory for a table: {error}"))
        })
    }

    /// The system provides the pages as they are touched.
    fn with_bytes(bytes: usize) -> std::io::Result<Self> {
        let pages = MmapMut::map_anon(bytes)?;
        // Without huge pages, which are only advice, most look-ups also miss the TLB.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(Self(pages))
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.len()
    }

    pub(super) fn entries(&self) -> usize {
        self.bytes() / size_of::<[u64; WORDS]>()
    }

    pub(super) fn open(&mut self) -> Buckets<'_, WORDS> {
        #[expect(unsafe_code, reason = "the crate that does this safely was 4% of a clean build")]
        // SAFETY: any bytes are valid atomic integers, and the borrow of them is exclusive.
        let ([], buckets, []) = (unsafe { self.0.align_to_mut::<Bucket<WORDS>>() }) else {
            unreachable!("pages hold whole buckets")
        };
        Buckets { shift: u64::BITS - buckets.len().ilog2(), buckets }
    }

    /// Makes it `factor` times as large, a power of two, unless the system has no memory for that.
    pub(super) fn grow(&mut self, factor: usize, threads: usize) -> bool {
        const PIECE: usize = MIN_BUCKETS / 4;
        let Ok(mut larger) = Self::with_bytes(self.bytes() * factor) else { return false };
        let (old, new, next) = (self.open(), larger.open(), AtomicUsize::new(0));
        let copy = || {
            let firsts = std::iter::repeat_with(|| next.fetch_add(PIECE, Relaxed));
            for first in firsts.take_while(|&first| first < old.buckets.len()) {
                (first..first + PIECE).for_each(|number| old.copy_bucket(number, new));
            }
        };
        crate::team::on_threads(threads, &copy);
        *self = larger;
        true
    }
}

impl<const WORDS: usize> Buckets<'_, WORDS> {
    #[inline]
    fn bucket(&self, key: u64) -> &Bucket<WORDS> {
        &self.buckets[(key >> self.shift) as usize]
    }

    /// The whole scrambled key of an entry in bucket `number`.
    fn key_of(&self, number: usize, entry: &[AtomicU64; WORDS]) -> [u64; WORDS] {
        let mut key = entry.each_ref().map(|word| word.load(Relaxed));
        key[0] =
            (number as u64) << self.shift & !(u64::MAX >> PAYLOAD_BITS) | key[0] >> PAYLOAD_BITS;
        key
    }

    /// Copies a bucket's entries into a larger table. No other bucket leads to the same ones there,
    /// so they have room.
    fn copy_bucket(&self, number: usize, larger: Self) {
        for entry in self.buckets[number].iter().filter(|entry| entry[0].load(Relaxed) != 0) {
            let bucket = larger.bucket(self.key_of(number, entry)[0]);
            let room = bucket.iter().find(|entry| entry[0].load(Relaxed) == 0);
            for (to, from) in room.into_iter().flatten().zip(entry) {
                to.store(from.load(Relaxed), Relaxed);
            }
        }
    }

    /// Each key, with its bounds and about how many nodes they took. Other threads may be writing, so
    /// the bounds are read as a search reads them.
    pub(super) fn entries(&self) -> impl Iterator<Item = ([u64; WORDS], Bounds, u64)> {
        self.buckets.iter().enumerate().flat_map(move |(number, bucket)| {
            bucket.iter().filter_map(move |entry| {
                let work = (entry[0].load(Relaxed) & WORK).checked_sub(1)?;
                let key = self.key_of(number, entry);
                Some((key, self.read(key), 1 << (2 * work)))
            })
        })
    }

    #[inline]
    pub(super) fn prefetch(&self, key: [u64; WORDS]) {
        prefetch(self.bucket(key[0]));
    }

    /// The entry's first word, if it is this key's.
    #[inline]
    fn holding(entry: &[AtomicU64; WORDS], key: [u64; WORDS]) -> Option<u64> {
        let first = entry[0].load(Relaxed);
        let rest = (1..WORDS).all(|i| entry[i].load(Relaxed) == key[i]);
        (first & !PAYLOAD == key[0] << PAYLOAD_BITS && rest).then_some(first)
    }

    #[inline]
    pub(super) fn read(&self, key: [u64; WORDS]) -> Bounds {
        let entries = self.bucket(key[0]).iter();
        let word = entries.fold(0, |found, entry| Self::holding(entry, key).unwrap_or(found));
        let decode = |field: u64| match (word & field) >> field.trailing_zeros() {
            0 => -Bounds::INFINITY,
            code => code as i64 - BIAS,
        };
        Bounds { low: decode(LOW), high: -decode(HIGH) }
    }

    /// Adds bounds that took so many nodes to find, in place of the bucket's cheapest entry if the
    /// key is new. Returns whether it is.
    #[inline]
    pub(super) fn learn(&self, key: [u64; WORDS], news: Bounds, nodes: u64) -> bool {
        let encode = |bound: i64, field: u64| {
            if fits(bound) { ((bound + BIAS) as u64) << field.trailing_zeros() } else { 0 }
        };
        let work = u64::from((nodes | 1).ilog2() / 2 + 1).min(WORK);
        let (low, high) = (encode(news.low, LOW), encode(-news.high, HIGH));
        let entries = self.bucket(key[0]);
        if let Some((entry, old)) = entries.iter().find_map(|e| Some((e, Self::holding(e, key)?))) {
            let payload = low.max(old & LOW) | high.max(old & HIGH) | work.max(old & WORK);
            entry[0].store(old & !PAYLOAD | payload, Relaxed);
            return false;
        }
        let cheapest = entries.iter().min_by_key(|entry| entry[0].load(Relaxed) & WORK);
        let entry = cheapest.expect("a bucket has an entry");
        (1..WORDS).for_each(|i| entry[i].store(key[i], Relaxed));
        entry[0].store(key[0] << PAYLOAD_BITS | low | high | work, Relaxed);
        true
    }
}
