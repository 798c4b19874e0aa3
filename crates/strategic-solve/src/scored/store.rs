//! All that a search has learnt of values: which table holds what, and when they grow.

use std::hash::Hash;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use strategic_core::{Key, Result};

use super::bounds::Bounds;
use super::packed::{Buckets, Packed, fits, scramble};
use super::roomy::Roomy;
use crate::Room;
use crate::checkpoint::Lists;
use crate::table::{fingerprint, work};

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

    /// Grows while it is empty, towards a size that holds so many keys.
    fn reserve(&mut self, keys: u64, room: &Room) {
        let factors = (1..32).map(|power| 1_usize << power);
        let wanted = factors
            .take_while(|factor| (self.room as u64).saturating_mul(*factor as u64 / 2) < keys);
        let factor = wanted
            .take_while(|factor| room.allows(self.table.bytes().saturating_mul(*factor)))
            .last();
        if factor.is_some_and(|factor| self.table.grow(factor, 1)) {
            self.room = self.table.entries() / 2;
        }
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

    /// Takes in some records of a list that [`Memory::save`] wrote.
    pub(super) fn load(&mut self, list: &[u8], records: &[u8]) {
        if let (b"sizes", [short, long]) = (list, records.as_chunks().0) {
            self.short.reserve(u64::from_le_bytes(*short), &self.room);
            return self.long.reserve(u64::from_le_bytes(*long), &self.room);
        }
        let mut memory = self.open(1);
        let (has_long_key, has_wide_bounds) = (list.starts_with(b"long"), list.ends_with(b"wide"));
        let (key_bytes, bound_bytes) =
            (if has_long_key { 16 } else { 8 }, if has_wide_bounds { 8 } else { 1 });
        for record in records.chunks_exact(key_bytes + 2 * bound_bytes + 1) {
            let word = |offset: usize| u64::from_le_bytes(record[offset..].as_chunks().0[0]);
            let slot =
                if has_long_key { Slot::Long([word(0), word(8)]) } else { Slot::Short([word(0)]) };
            let nodes = 1 << (record[record.len() - 1] % 64);
            let bound = |offset: usize| match (has_wide_bounds, record[offset] as i8) {
                (true, _) => Some(word(offset) as i64)
                    .filter(|bound| bound.unsigned_abs() < Bounds::INFINITY as u64),
                (false, narrow) => Some(i64::from(narrow)).filter(|&bound| fits(bound)),
            };
            bound(key_bytes).into_iter().for_each(|low| memory.learn_keyed(slot, low, low, nodes));
            bound(key_bytes + bound_bytes)
                .into_iter()
                .for_each(|high| memory.learn_keyed(slot, high, high + 1, nodes));
        }
        memory.report();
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

    /// Writes each key with its two bounds and their work. A position with no key has no spelling, so
    /// it is left out.
    pub(super) fn save(&self, lists: &mut Lists<'_, '_>) -> Result<()> {
        fn record<const N: usize>(key: &[u64], Bounds { low, high }: Bounds, work: u8) -> [u8; N] {
            let mut record = [work; N];
            let (words, bounds) = record[..N - 1].split_at_mut(8 * key.len());
            words
                .chunks_mut(8)
                .zip(key)
                .for_each(|(bytes, word)| bytes.copy_from_slice(&word.to_le_bytes()));
            match bounds.len() {
                2 => bounds.copy_from_slice(&[low, high].map(|bound| bound.clamp(-127, 127) as u8)),
                _ => bounds.copy_from_slice([low, high].map(i64::to_le_bytes).as_flattened()),
            }
            record
        }
        // The keys come in the table's order, so a smaller table would lose most of them.
        let sizes = self.fill.map(|(given, room)| given.load(Relaxed).min(room) as u64);
        lists.write("sizes", sizes.into_iter().map(u64::to_le_bytes))?;
        lists.write::<11>(
            "short",
            self.short.entries().map(|(key, bounds, nodes)| record(&key, bounds, work(nodes))),
        )?;
        lists.write::<19>(
            "long",
            self.long.entries().map(|(key, bounds, nodes)| record(&key, bounds, work(nodes))),
        )?;
        lists.write::<25>(
            "short, wide",
            self.rest.large.entries().filter_map(|(slot, bounds, work)| {
                if let Slot::Short(key) = slot { Some(record(&key, bounds, work)) } else { None }
            }),
        )?;
        lists.write::<33>(
            "long, wide",
            self.rest.large.entries().filter_map(|(slot, bounds, work)| {
                if let Slot::Long(key) = slot { Some(record(&key, bounds, work)) } else { None }
            }),
        )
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
