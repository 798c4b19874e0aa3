//! What is known of parts that have no canonical key. Each is kept whole, since a game's own
//! `Hash` may be lossy.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::Known;
use crate::table::free_a_slot;
use strategic_core::system::MemoryLimit;

const SHARDS: usize = 32;

/// Each part, what is known of it, and the work that took.
pub(super) struct Keyless<P>([HashTable<(P, Known, u8)>; SHARDS]);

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
        let found = self.0[shard(hash)].find(hash, |(other, ..)| other == part);
        found.map_or(Known::NOTHING, |&(_, known, _)| known)
    }

    /// Forgets some parts, if there is no room for this one, and says whether it did.
    #[inline]
    pub(super) fn free_a_slot(&mut self, part: &P, limit: &MemoryLimit) -> bool {
        free_a_slot(&mut self.0[shard(hash(part))], limit, |entry| entry.2, |entry| hash(&entry.0))
    }

    /// Adds to what is known, and says whether the part is new.
    pub(super) fn learn(&mut self, part: &P, news: Known, work: u8) -> bool {
        let own = hash(part);
        let entry =
            self.0[shard(own)].entry(own, |(other, ..)| other == part, |(other, ..)| hash(other));
        let (_, known, most) =
            entry.or_insert_with(|| (part.clone(), Known::NOTHING, 0)).into_mut();
        *most = work.max(*most);
        std::mem::replace(known, known.and(news)) == Known::NOTHING
    }
}
