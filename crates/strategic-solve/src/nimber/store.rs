//! All that the threads of one search have learnt.
//!
//! A part with a canonical key belongs to a class, which takes 20 bytes in an arena (the key's
//! 128-bit fingerprint, and a [`Known`]) and about 8 in an index. Entries never move, so a thread
//! that has a class's number reads and writes it without a lock. A part with no key is kept whole,
//! since a game's own `Hash` may be lossy.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use foldhash::fast::FixedState;
use hashbrown::hash_table::Entry::{Occupied, Vacant};
use hashbrown::{HashMap, HashTable};
use strategic_core::{Error, ErrorKind, Key, Result};

use super::Known;

const FAN: usize = 1 << 10;
const MAX_CLASSES: usize = FAN * FAN * FAN;
const SHARDS: usize = 32;

/// Where a part's knowledge is kept: a class's number, or [`Slot::ALONE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Slot(pub(super) u32);

impl Slot {
    /// Under the part itself.
    pub(super) const ALONE: Self = Self(u32::MAX);
}

/// Every access is `Relaxed`: each value of `known` is true on its own, and the fingerprint is
/// touched only under its shard's lock.
#[derive(Default)]
struct Class {
    fingerprint: [AtomicU32; 4],
    known: AtomicU32,
}

impl Class {
    fn fingerprint(&self) -> [u32; 4] {
        self.fingerprint.each_ref().map(|word| word.load(Relaxed))
    }
}

/// `FAN` things, made when the first is needed.
type Block<T> = OnceLock<Box<[T; FAN]>>;

#[inline]
fn open<T: Default>(block: &Block<T>) -> &[T; FAN] {
    block.get_or_init(|| {
        let things: Box<[T]> = std::iter::repeat_with(T::default).take(FAN).collect();
        things.try_into().unwrap_or_else(|_| unreachable!("there are FAN of them"))
    })
}

/// Each on a cache line of its own, so that threads do not fight over neighbours.
#[derive(Default)]
#[repr(align(64))]
struct Shard<T>(Mutex<T>);

/// Locks the shard for a hash. Shards get unequal shares, so they double at different times and
/// the whole grows smoothly.
#[inline]
fn lock<T>(shards: &[Shard<T>; SHARDS], hash: u32) -> MutexGuard<'_, T> {
    let shard = (hash as usize % SHARDS).max(hash as usize / SHARDS % SHARDS);
    shards[shard].0.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct Store<P> {
    arena: Block<Block<Block<Class>>>,
    classes: AtomicU32,
    index: Box<[Shard<HashTable<u32>>; SHARDS]>,
    alone: Box<[Shard<HashMap<P, Known>>; SHARDS]>,
}

impl<P: Clone + Eq + Hash> Store<P> {
    pub(super) fn new() -> Self {
        let (arena, classes, index, alone) = Default::default();
        Self { arena, classes, index, alone }
    }

    #[inline]
    fn class(&self, number: u32) -> &Class {
        let number = number as usize;
        &open(&open(&open(&self.arena)[number / FAN / FAN % FAN])[number / FAN % FAN])[number % FAN]
    }

    /// The slot of the class with this key, which is made if it is new.
    #[inline]
    pub(super) fn slot(&self, key: &Key) -> Result<Slot> {
        let fingerprint = twox_hash::XxHash3_128::oneshot(bytemuck::cast_slice(key.words()));
        let fingerprint: [u32; 4] = bytemuck::cast(fingerprint);
        let hash = |words: [u32; 4]| u64::from(words[0]) << 32 | u64::from(words[1]);
        let stored = |&number: &u32| self.class(number).fingerprint();
        let mut index = lock(&self.index, fingerprint[2]);
        match index.entry(hash(fingerprint), |n| stored(n) == fingerprint, |n| hash(stored(n))) {
            Occupied(entry) => Ok(Slot(*entry.get())),
            Vacant(entry) => {
                let number = self.classes.fetch_add(1, Relaxed);
                if number as usize >= MAX_CLASSES {
                    let cause =
                        format!("the search has met {MAX_CLASSES} positions, which is the limit");
                    return Err(Error::new(ErrorKind::Limit, cause));
                }
                let words = self.class(number).fingerprint.iter().zip(fingerprint);
                words.for_each(|(word, value)| word.store(value, Relaxed));
                entry.insert(number);
                Ok(Slot(number))
            }
        }
    }

    #[inline]
    pub(super) fn read(&self, slot: Slot, part: &P) -> Known {
        if slot == Slot::ALONE {
            return self.alone(part).get(part).copied().unwrap_or_default();
        }
        Known(self.class(slot.0).known.load(Relaxed))
    }

    /// Adds to what is known, and returns what was known before.
    #[inline]
    pub(super) fn learn(&self, slot: Slot, part: &P, news: Known) -> Known {
        if slot == Slot::ALONE {
            let mut shard = self.alone(part);
            let known = shard.entry(part.clone()).or_default();
            return std::mem::replace(known, known.and(news));
        }
        let add = |known| Some(Known(known).and(news).0);
        let (Ok(before) | Err(before)) =
            self.class(slot.0).known.fetch_update(Relaxed, Relaxed, add);
        Known(before)
    }

    #[inline]
    fn alone(&self, part: &P) -> MutexGuard<'_, HashMap<P, Known>> {
        lock(&self.alone, FixedState::default().hash_one(part) as u32)
    }
}
