//! The facts that have been admitted, found by the whole position or by its exact key.
//!
//! Invariant: a slot holds only what was admitted of one position, or of positions with equal
//! keys. A hash says where to look, and never that two things are equal.

use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashMap, HashSet, HashTable};
use strategic_core::game::{Position, Rules};
use strategic_core::{Error, ErrorKind, Key, Result};

use super::Budget;

/// The most lines in the cache. More would save keys, and lose as much in waiting for memory.
const MAX_LINES: usize = 1 << 18;

/// An index into the arena, where a [`Known`] is.
type Slot = u32;

/// With the top bit set, a nimber. Otherwise a bit for each nimber below 63 that is ruled out.
type Known = u64;
const HAS: Known = 1 << 63;

/// What has been admitted of one part.
#[derive(Clone, Copy)]
pub(super) struct Found(Slot, Known);

impl Found {
    #[inline]
    pub(super) fn nimber(self) -> Option<u64> {
        self.1.checked_sub(HAS)
    }
}

pub(super) struct Facts<P: Position> {
    /// Each slot's `Known`, and after that of a key, its words.
    arena: Vec<u64>,
    by_position: HashMap<P, Slot>,
    by_key: HashTable<Keyed>,
    /// The nimbers from 63 up that are ruled out.
    high: HashSet<(Slot, u64)>,
    /// The positions lately found by key. Its length is a power of two.
    cache: Vec<Option<(P, Found)>>,
    hasher: DefaultHashBuilder,
    key: Key,
}

/// A key in the arena.
#[derive(Clone, Copy)]
struct Keyed {
    slot: Slot,
    length: u32,
    hash: u32,
}

impl Keyed {
    #[inline]
    fn is(self, words: &[u64], arena: &[u64]) -> bool {
        self.length as usize == words.len()
            && arena[self.slot as usize + 1..][..words.len()].iter().eq(words)
    }
}

/// The table looks at both ends of a hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl<P: Position> Facts<P> {
    pub(super) fn new() -> Self {
        let (arena, by_position, by_key, high, hasher, key) = Default::default();
        Self { arena, by_position, by_key, high, cache: vec![None; 64], hasher, key }
    }

    /// What has been admitted of this very position or, if `by_key`, of any with its key.
    #[inline]
    pub(super) fn find(&mut self, game: &dyn Rules<P>, part: &P, by_key: bool) -> Option<Found> {
        if !by_key {
            return self.by_position.get(part).map(|&slot| self.read(slot));
        }
        let line = self.line(part);
        if let Some((cached, found)) = &mut self.cache[line]
            && cached == part
        {
            if found.nimber().is_none() {
                found.1 = self.arena[found.0 as usize];
            }
            return Some(*found);
        }
        let slot = match self.write_key(game, part) {
            Some(hash) => {
                let is_it = |keyed: &Keyed| keyed.is(self.key.words(), &self.arena);
                self.by_key.find(spread(hash), is_it)?.slot
            }
            None => *self.by_position.get(part)?,
        };
        self.cache[line] = Some((part.clone(), self.read(slot)));
        Some(self.read(slot))
    }

    /// Whether a `Not` has been admitted for this nimber, of a part with no `Has`.
    #[inline]
    pub(super) fn rules_out(&self, Found(slot, known): Found, nimber: u64) -> bool {
        if nimber < 63 { known >> nimber & 1 == 1 } else { self.high.contains(&(slot, nimber)) }
    }

    /// Keeps that `part` has this nimber, or has not. Once every search is `by_key`, a part that
    /// has a key is kept under that alone.
    pub(super) fn admit(
        &mut self,
        game: &dyn Rules<P>,
        part: &P,
        (nimber, has): (u64, bool),
        by_key: bool,
        budget: &mut Budget,
    ) -> Result<()> {
        // Only a lemma, about a heap, can have such a nimber.
        if has && nimber >= HAS {
            return Err(Error::new(
                ErrorKind::Limit,
                "a lemma's nimber is past the limit of 2^63 - 1",
            ));
        }
        let line = self.line(part);
        let shared = match &self.cache[line] {
            Some((cached, found)) if cached == part => Some(found.0),
            _ => self.write_key(game, part).map(|hash| self.key_slot(hash, budget)).transpose()?,
        };
        if let Some(slot) = shared {
            self.learn(slot, nimber, has);
            self.cache[line] = Some((part.clone(), self.read(slot)));
            if self.by_key.len() > self.cache.len() / 4 && self.cache.len() < MAX_LINES {
                // A position's line is now its old one, or the copy of that.
                self.cache.extend_from_within(..);
            }
        }
        if shared.is_none() || !by_key {
            let slot = match self.by_position.get(part) {
                Some(&slot) => slot,
                None => {
                    let slot = new_slot(&mut self.arena, &[], budget)?;
                    self.by_position.insert(part.clone(), slot);
                    slot
                }
            };
            self.learn(slot, nimber, has);
        }
        Ok(())
    }

    #[inline]
    fn learn(&mut self, slot: Slot, nimber: u64, has: bool) {
        let known = &mut self.arena[slot as usize];
        if has {
            *known = HAS | nimber;
        } else if nimber >= 63 {
            self.high.insert((slot, nimber));
        } else if *known < HAS {
            *known |= 1 << nimber;
        }
    }

    #[inline]
    fn read(&self, slot: Slot) -> Found {
        Found(slot, self.arena[slot as usize])
    }

    #[inline]
    fn line(&self, part: &P) -> usize {
        self.hasher.hash_one(part) as usize & (self.cache.len() - 1)
    }

    /// Makes `self.key` the part's key, if it has one, and returns its hash.
    fn write_key(&mut self, game: &dyn Rules<P>, part: &P) -> Option<u32> {
        self.key.clear();
        game.canonical(part, &mut self.key).then(|| self.hasher.hash_one(self.key.words()) as u32)
    }

    /// The slot of `self.key`, which is made if there is none.
    fn key_slot(&mut self, hash: u32, budget: &mut Budget) -> Result<Slot> {
        let words = self.key.words();
        let is_it = |keyed: &Keyed| keyed.is(words, &self.arena);
        Ok(match self.by_key.entry(spread(hash), is_it, |keyed| spread(keyed.hash)) {
            Entry::Occupied(entry) => entry.get().slot,
            Entry::Vacant(entry) => {
                let slot = new_slot(&mut self.arena, words, budget)?;
                entry.insert(Keyed { slot, length: words.len() as u32, hash });
                slot
            }
        })
    }
}

#[inline]
fn new_slot(arena: &mut Vec<u64>, key: &[u64], budget: &mut Budget) -> Result<Slot> {
    budget.keep(1 + key.len())?;
    let slot = arena.len();
    if Slot::try_from(slot + key.len()).is_err() {
        return Err(Error::new(ErrorKind::Limit, "the proof's facts are past the limit of 32 GiB"));
    }
    arena.push(0);
    arena.extend_from_slice(key);
    Ok(slot as Slot)
}
