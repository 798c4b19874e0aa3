//! A store as a checkpoint has it: a list for each kind of key and each width of bound.

use std::sync::atomic::Ordering::Relaxed;

use strategic_core::Result;

use super::{Bounds, Growing, Memory, Slot, Store, fits};
use crate::checkpoint::Lists;
use crate::table::work;
use strategic_core::system::MemoryLimit;

impl Memory<'_> {
    /// Writes each key with its two bounds and their work. A position with no key has no spelling, so
    /// it is left out.
    pub(in crate::scored) fn save(&self, lists: &mut Lists<'_, '_>) -> Result<()> {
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
        let sizes = self.fill.map(|(given, capacity)| given.load(Relaxed).min(capacity) as u64);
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
}

impl Store {
    /// Takes in some records of a list that [`Memory::save`] wrote.
    pub(in crate::scored) fn load(&mut self, list: &[u8], records: &[u8]) {
        if let (b"sizes", [short, long]) = (list, records.as_chunks().0) {
            self.short.reserve(u64::from_le_bytes(*short), &self.limit);
            return self.long.reserve(u64::from_le_bytes(*long), &self.limit);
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
            bound(key_bytes).into_iter().for_each(|low| memory.learn(slot, low, low, nodes));
            bound(key_bytes + bound_bytes)
                .into_iter()
                .for_each(|high| memory.learn(slot, high, high + 1, nodes));
        }
        memory.report();
    }
}

impl<const WORDS: usize> Growing<WORDS> {
    /// Grows while it is empty, towards a size that holds so many keys.
    fn reserve(&mut self, keys: u64, limit: &MemoryLimit) {
        let factors = (1..32).map(|power| 1_usize << power);
        let wanted = factors
            .take_while(|factor| (self.capacity as u64).saturating_mul(*factor as u64 / 2) < keys);
        let factor = wanted
            .take_while(|factor| limit.allows(self.table.bytes().saturating_mul(*factor)))
            .last();
        if factor.is_some_and(|factor| self.table.grow(factor, 1)) {
            self.capacity = self.table.entries() / 2;
        }
    }
}
