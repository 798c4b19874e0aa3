//! What is known of parts that have no canonical key. Each is kept whole, since a game's own
//! `Hash` may be lossy.
//!
//! The table is probed linearly and grows as that of the classes does. An entry of which nothing is
//! known is empty, whatever part it holds.

use std::hash::{BuildHasher, Hash};
use std::hint::select_unpredictable;

use foldhash::quality::FixedState;

use super::classes::{SHARDS, grown, home, room};
use super::{Known, prefetch};

/// Nine parts in ten lie among this many entries from where their probe starts.
const NEAR: usize = 4;

struct Shard<P> {
    entries: Vec<(P, Known)>,
    taken: usize,
}

pub(super) struct Keyless<P>([Shard<P>; SHARDS]);

#[inline]
pub(super) fn hash(part: &impl Hash) -> u64 {
    FixedState::default().hash_one(part)
}

impl<P: Eq> Shard<P> {
    /// Where the part is, or would go. The shard must have entries.
    #[inline]
    fn place(&self, hash: u64, part: &P) -> usize {
        let mut place = home((hash >> 32) as u32, self.entries.len());
        while self.entries[place].0 != *part && self.entries[place].1 != Known::NOTHING {
            place = if place + 1 == self.entries.len() { 0 } else { place + 1 };
        }
        place
    }
}

impl<P: Clone + Eq + Hash> Keyless<P> {
    pub(super) fn new() -> Self {
        Self(std::array::from_fn(|_| Shard { entries: Vec::new(), taken: 0 }))
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        let entries = &self.0[hash as usize % SHARDS].entries;
        let home = home((hash >> 32) as u32, entries.len());
        [home, home + NEAR - 1].into_iter().filter_map(|i| entries.get(i)).for_each(prefetch);
    }

    #[inline]
    pub(super) fn read(&self, part: &P) -> Known {
        self.read_hashed(hash(part), part)
    }

    #[inline]
    pub(super) fn read_hashed(&self, hash: u64, part: &P) -> Known {
        let shard = &self.0[hash as usize % SHARDS];
        let home = home((hash >> 32) as u32, shard.entries.len());
        // Which of the first few entries it is cannot be predicted, so that takes no branch.
        let near = shard.entries.get(home..home + NEAR).unwrap_or_default().iter();
        let own = |(other, known): &(P, Known)| select_unpredictable(other == part, known.0, 0);
        match near.fold(0, |found, entry| found | own(entry)) {
            0 if !shard.entries.is_empty() => shard.entries[shard.place(hash, part)].1,
            found => Known(found),
        }
    }

    /// Adds to what is known, and says whether the part is new. `news` must not be nothing.
    pub(super) fn learn(&mut self, part: &P, news: Known) -> bool {
        let own = hash(part);
        let number = own as usize % SHARDS;
        let shard = &mut self.0[number];
        if shard.taken >= room(shard.entries.len()) {
            let empty = vec![(part.clone(), Known::NOTHING); grown(shard.entries.len(), number)];
            let old = std::mem::replace(&mut shard.entries, empty);
            for entry in old.into_iter().filter(|entry| entry.1 != Known::NOTHING) {
                let place = shard.place(hash(&entry.0), &entry.0);
                shard.entries[place] = entry;
            }
        }
        let place = shard.place(own, part);
        let known = shard.entries[place].1;
        shard.entries[place] = (part.clone(), known.and(news));
        shard.taken += usize::from(known == Known::NOTHING);
        known == Known::NOTHING
    }
}
