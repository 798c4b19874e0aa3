//! The table for what [`packed`](super::packed) cannot hold: positions without keys, which are
//! compared whole, and large scores.

use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::bounds::Bounds;

const SHARDS: usize = 64;

struct Entry<K> {
    key: K,
    bounds: Bounds,
    /// The logarithm of the number of nodes that the bounds took to find.
    work: u8,
}

pub(super) struct Roomy<K> {
    shards: Box<[Mutex<HashTable<Entry<K>>>]>,
    /// The most entries in a shard.
    capacity: usize,
}

fn hash(key: &impl Hash) -> u64 {
    FixedState::default().hash_one(key)
}

impl<K: Clone + Eq + Hash> Roomy<K> {
    /// A table that stays within about `bytes`, not counting what keys hold on the heap.
    pub(super) fn new(bytes: usize) -> Self {
        // A hash table may be less than half full.
        let capacity = (bytes / (2 * SHARDS * size_of::<Entry<K>>())).max(1);
        Self { shards: (0..SHARDS).map(|_| Mutex::default()).collect(), capacity }
    }

    #[inline]
    fn shard(&self, hash: u64) -> MutexGuard<'_, HashTable<Entry<K>>> {
        // The shard's own table uses the bits at either end.
        self.shards[(hash >> 40) as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub(super) fn read(&self, key: &K) -> Bounds {
        let hash = hash(key);
        self.shard(hash).find(hash, |e| e.key == *key).map_or(Bounds::NONE, |entry| entry.bounds)
    }

    /// Adds bounds that took so many nodes to find. Returns whether the key is new.
    pub(super) fn learn(&self, key: &K, news: Bounds, nodes: u64) -> bool {
        let (own_hash, work) = (hash(key), (nodes | 1).ilog2() as u8);
        let mut shard = self.shard(own_hash);
        if let Some(entry) = shard.find_mut(own_hash, |entry| entry.key == *key) {
            (entry.bounds, entry.work) = (entry.bounds.and(news), entry.work.max(work));
            return false;
        }
        if shard.len() >= self.capacity {
            forget_cheaper_half(&mut shard);
        }
        let entry = Entry { key: key.clone(), bounds: news, work };
        shard.insert_unique(own_hash, entry, |entry| hash(&entry.key));
        true
    }
}

#[cold]
fn forget_cheaper_half<K>(shard: &mut HashTable<Entry<K>>) {
    let mut works: Vec<u8> = shard.iter().map(|entry| entry.work).collect();
    let (cheaper, &mut median, _) = works.select_nth_unstable(shard.len() / 2);
    let mut ties = 1 + cheaper.iter().filter(|&&work| work == median).count();
    shard.retain(|entry| {
        let is_tie = entry.work == median && ties > 0;
        ties -= usize::from(is_tie);
        entry.work >= median && !is_tie
    });
}
