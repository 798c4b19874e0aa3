//! What the searches' tables have in common.

use hashbrown::{HashMap, HashTable};
use strategic_core::{Game, Key};

use strategic_core::system::MemoryLimit;

/// What a position is remembered by. Either way it is compared whole, never by a hash.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Class<P> {
    /// All the positions with this key.
    Keyed(Key),
    /// One that has none.
    Alone(P),
}

impl<P: Clone> Class<P> {
    /// That of a position.
    pub fn of<G: Game<Position = P>>(game: &G, at: &P) -> Self {
        Self::by(at, |key| game.canonical(at, key))
    }

    pub(crate) fn by(at: &P, canonical: impl FnOnce(&mut Key) -> bool) -> Self {
        let mut key = Key::new();
        if canonical(&mut key) { Self::Keyed(key) } else { Self::Alone(at.clone()) }
    }
}

/// A memo table that takes isomorphic positions for one where the game can tell.
pub(crate) type Table<P, V> = HashMap<Class<P>, V>;

/// The logarithm of the work that a fact took to find, by which the cheapest are forgotten first.
#[inline]
pub(crate) fn work(steps: u64) -> u8 {
    (steps | 1).ilog2() as u8
}

/// The shard that a position belongs to must grow, or forget, first.
pub(crate) struct Full;

/// Which of a full table's entries go.
pub(crate) struct Cull {
    /// All with less work than this, and so many of those with just this.
    work: u8,
    ties: usize,
}

impl Cull {
    pub(crate) const NONE: Self = Self { work: 0, ties: 0 };

    /// The cheapest third of the entries with these works.
    pub(crate) fn third_of(works: impl Iterator<Item = u8>) -> Self {
        let mut counts = [0_usize; 256];
        works.for_each(|work| counts[usize::from(work)] += 1);
        let mut cull = Self { work: 0, ties: counts.iter().sum::<usize>().div_ceil(3) };
        while cull.ties > counts[usize::from(cull.work)] {
            cull = Self { work: cull.work + 1, ties: cull.ties - counts[usize::from(cull.work)] };
        }
        cull
    }

    /// Whether the next entry stays.
    pub(crate) fn spares(&mut self, work: u8) -> bool {
        let is_tie = work == self.work && self.ties > 0;
        self.ties -= usize::from(is_tie);
        work >= self.work && !is_tie
    }
}

/// Drops entries if a hash table is full and may not grow, so that one more fits. True if it did.
#[inline]
pub(crate) fn free_a_slot<T>(
    table: &mut HashTable<T>,
    limit: &MemoryLimit,
    work: fn(&T) -> u8,
    hash: impl Fn(&T) -> u64,
) -> bool {
    #[cold]
    fn forget<T>(table: &mut HashTable<T>, work: fn(&T) -> u8, hash: impl Fn(&T) -> u64) {
        let mut cull = Cull::third_of(table.iter().map(work));
        // Removal in place would leave marks that count as entries, and the table would grow after all.
        let kept: Vec<T> = table.drain().filter(|entry| cull.spares(work(entry))).collect();
        for entry in kept {
            table.insert_unique(hash(&entry), entry, &hash);
        }
    }
    let is_full = table.len() == table.capacity() && !limit.allows(2 * table.allocation_size());
    is_full.then(|| forget(table, work, hash)).is_some()
}

/// The places of these weights, the lightest first and otherwise in order. A sort is slow to compile,
/// so the searches share this one.
pub(crate) fn lightest_first(weights: Vec<u32>) -> impl Iterator<Item = usize> {
    let mut order: Vec<u64> =
        (0..).zip(weights).map(|(place, weight)| u64::from(weight) << 32 | place).collect();
    order.sort_unstable();
    order.into_iter().map(|entry| entry as u32 as usize)
}

/// 128 bits that stand for a key too long to store.
#[inline]
pub(crate) fn fingerprint(key: &Key) -> u128 {
    twox_hash::XxHash3_128::oneshot(bytemuck::cast_slice(key.words()))
}

/// Starts loading what is seldom in the processor's caches.
#[inline]
pub(crate) fn prefetch<T>(thing: &T) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "waiting for memory was a third of a search's time")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(thing).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = thing;
}
