//! The table for bounds that are too large for the compact tables.

use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::bounds::Bounds;
use crate::table::free_a_slot;
use strategic_core::system::MemoryLimit;

const SHARDS: usize = 64;

struct Entry<K> {
    key: K,
    bounds: Bounds,
    /// The logarithm of the number of nodes that the bounds took to find.
    work: u8,
}

pub(super) struct Hashed<K> {
    shards: Box<[Mutex<HashTable<Entry<K>>>]>,
    limit: MemoryLimit,
}

fn hash(key: &impl Hash) -> u64 {
    FixedState::default().hash_one(key)
}

impl<K: Clone + Eq + Hash> Hashed<K> {
    pub(super) fn new(limit: &MemoryLimit) -> Self {
        Self { shards: (0..SHARDS).map(|_| Mutex::default()).collect(), limit: limit.clone() }
    }

    /// Each key, with its bounds and their work.
    pub(super) fn entries(&self) -> impl Iterator<Item = (K, Bounds, u8)> {
        self.shards.iter().flat_map(|shard| {
            let shard = shard.lock().unwrap_or_else(PoisonError::into_inner);
            Vec::from_iter(shard.iter().map(|entry| (entry.key.clone(), entry.bounds, entry.work)))
        })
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
        let (own_hash, work) = (hash(key), crate::table::work(nodes));
        let mut shard = self.shard(own_hash);
        if let Some(entry) = shard.find_mut(own_hash, |entry| entry.key == *key) {
            (entry.bounds, entry.work) = (entry.bounds.and(news), entry.work.max(work));
            return false;
        }
        free_a_slot(&mut shard, &self.limit, |entry| entry.work, |entry| hash(&entry.key));
        let entry = Entry { key: key.clone(), bounds: news, work };
        shard.insert_unique(own_hash, entry, |entry| hash(&entry.key));
        true
    }
}
