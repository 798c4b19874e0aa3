//! All that a search has learnt of values: which table holds what, and when they grow.

mod records;

use std::hash::Hash;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use strategic_core::{Key, Result};

use super::bounds::Bounds;
use super::packed::{Buckets, Packed, fits, scramble};
use super::roomy::Roomy;
use crate::Room;
use crate::table::fingerprint;

/// Stands for a canonical key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Slot {
    Short([u64; 1]),
    Long([u64; 2]),
}

impl Slot {
    #[inline(always)]
    pub(super) fn of(key: &Key) -> Self {
        match key.words() {
            &[word] => Self::Short([scramble(word)]),
            _ => Self::Long(bytemuck::cast(fingerprint(key))),
        }
    }
}

/// A packed table, and how many keys it may still be given before it should grow.
struct Growing<const WORDS: usize> {
    table: Packed<WORDS>,
    given: AtomicUsize,
    room: usize,
}

impl<const WORDS: usize> Growing<WORDS> {
    fn new() -> Result<Self> {
        let table = Packed::new()?;
        Ok(Self { room: table.entries() / 2, table, given: AtomicUsize::new(0) })
    }

    fn make_room(&mut self, room: &Room, threads: usize) {
        if *self.given.get_mut() > self.room {
            let factor = [4, 2].into_iter().find(|factor| room.allows(self.table.bytes() * factor));
            let has_grown = factor.is_some_and(|factor| self.table.grow(factor, threads));
            self.room = if has_grown { self.table.entries() / 2 } else { usize::MAX };
        }
    }
}

pub(super) struct Store<P> {
    short: Growing<1>,
    long: Growing<2>,
    rest: Rest<P>,
    room: Room,
}

struct Rest<P> {
    keyless: Roomy<P>,
    /// Bounds too large for the packed tables, and whether there has been one.
    large: Roomy<Slot>,
    has_large: AtomicBool,
    /// Whether the limit allows even the smallest packed table. If not, no bound fits one.
    may_pack: bool,
}

/// One thread's way to a [`Store`].
pub(super) struct Memory<'s, P> {
    short: Buckets<'s, 1>,
    long: Buckets<'s, 2>,
    rest: &'s Rest<P>,
    /// For each packed table, its count of keys and its room.
    fill: [(&'s AtomicUsize, usize); 2],
    /// The new keys that are not yet reported: short, long and other.
    fresh: [usize; 3],
}

impl<P: Clone + Eq + Hash> Store<P> {
    pub(super) fn new(room: &Room) -> Result<Self> {
        let (keyless, large) = (Roomy::new(room), Roomy::new(room));
        let (short, long) = (Growing::new()?, Growing::new()?);
        let may_pack = short.table.bytes() <= room.table_bytes();
        let rest = Rest { keyless, large, has_large: AtomicBool::new(false), may_pack };
        Ok(Self { short, long, rest, room: room.clone() })
    }

    /// Grows the tables that should, on so many threads, and opens them.
    pub(super) fn open(&mut self, threads: usize) -> Memory<'_, P> {
        let Self { short, long, rest, room } = self;
        short.make_room(room, threads);
        long.make_room(room, threads);
        let fill = [(&short.given, short.room), (&long.given, long.room)];
        Memory { short: short.table.open(), long: long.table.open(), rest, fill, fresh: [0; 3] }
    }
}

impl<P: Clone + Eq + Hash> Memory<'_, P> {
    /// The way for another thread.
    pub(super) fn share(&self) -> Self {
        Self { fresh: [0; 3], ..*self }
    }

    #[inline]
    pub(super) fn prefetch(&self, slot: Option<Slot>) {
        match slot {
            Some(Slot::Short(key)) => self.short.prefetch(key),
            Some(Slot::Long(key)) => self.long.prefetch(key),
            None => {}
        }
    }

    #[inline(always)]
    pub(super) fn read(&self, at: &P, slot: Option<Slot>) -> Bounds {
        match slot {
            Some(Slot::Short(key)) if !self.rest.has_large.load(Relaxed) => self.short.read(key),
            _ => self.read_any(at, slot),
        }
    }

    fn read_any(&self, at: &P, slot: Option<Slot>) -> Bounds {
        let Some(slot) = slot else { return self.rest.keyless.read(at) };
        let small = match slot {
            Slot::Short(key) => self.short.read(key),
            Slot::Long(key) => self.long.read(key),
        };
        if self.rest.has_large.load(Relaxed) {
            small.and(self.rest.large.read(&slot))
        } else {
            small
        }
    }

    /// Stores an answer to "at least `least`?" that took so many nodes to find.
    #[inline]
    pub(super) fn learn(&mut self, at: &P, slot: Option<Slot>, bound: i64, least: i64, nodes: u64) {
        match slot {
            Some(slot) => self.learn_keyed(slot, bound, least, nodes),
            None => {
                self.fresh[2] += usize::from(self.rest.keyless.learn(
                    at,
                    Bounds::from_answer(bound, least),
                    nodes,
                ))
            }
        }
    }

    #[inline]
    fn learn_keyed(&mut self, slot: Slot, bound: i64, least: i64, nodes: u64) {
        let (news, fits) = (Bounds::from_answer(bound, least), fits(bound) && self.rest.may_pack);
        let (table, is_new) = match slot {
            Slot::Short(key) if fits => (0, self.short.learn(key, news, nodes)),
            Slot::Long(key) if fits => (1, self.long.learn(key, news, nodes)),
            _ => {
                self.rest.has_large.store(true, Relaxed);
                (2, self.rest.large.learn(&slot, news, nodes))
            }
        };
        self.fresh[table] += usize::from(is_new);
    }

    /// How many keys were new since the last report, and whether a table should now grow.
    pub(super) fn report(&mut self) -> (u64, bool) {
        let fresh = std::mem::take(&mut self.fresh);
        let mut wants_room = false;
        for ((given, room), fresh) in self.fill.into_iter().zip(fresh).filter(|&(_, n)| n > 0) {
            wants_room |= given.fetch_add(fresh, Relaxed) + fresh > room;
        }
        (fresh.iter().sum::<usize>() as u64, wants_room)
    }
}
