//! What is known of parts that have no canonical key. Each is kept whole, since a game's own
//! `Hash` may be lossy.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::Known;

const SHARDS: usize = 32;

pub(super) struct Keyless<P>([HashTable<(P, Known)>; SHARDS]);

#[inline]
fn hash(part: &impl Hash) -> u64 {
    FixedState::default().hash_one(part)
}

/// Shards get unequal shares, so they double at different times and the whole grows smoothly.
#[inline]
fn shard(hash: u64) -> usize {
    ((hash >> 40) as usize % SHARDS).max((hash >> 48) as usize % SHARDS)
}

impl<P: Clone + Eq + Hash> Keyless<P> {
    pub(super) fn new() -> Self {
        Self(Default::default())
    }

    #[inline]
    pub(super) fn read(&self, part: &P) -> Known {
        let hash = hash(part);
        let found = self.0[shard(hash)].find(hash, |(other, _)| other == part);
        found.map_or(Known::NOTHING, |&(_, known)| known)
    }

    /// Adds to what is known, and says whether the part is new.
    pub(super) fn learn(&mut self, part: &P, news: Known) -> bool {
        let own = hash(part);
        let entry =
            self.0[shard(own)].entry(own, |(other, _)| other == part, |(other, _)| hash(other));
        let (_, known) = entry.or_insert_with(|| (part.clone(), Known::NOTHING)).into_mut();
        std::mem::replace(known, known.and(news)) == Known::NOTHING
    }
}
