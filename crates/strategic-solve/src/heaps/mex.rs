//! Computes a nim-sequence heap by heap, with a sieve where one pays and otherwise from every move.

use strategic_core::Result;

use super::rules::{Moves, Rules};
use super::sparse::{Kernels, Sieve};
use crate::Limits;
use crate::checkpoint::{Lists, Section};

/// Fewer values say too little about a sparse space.
const FIRST_SIEVE: usize = 256;
/// About how many moves are looked at between two looks at the clock.
const WORK_PER_REPORT: usize = 1 << 20;

pub(super) struct Mex {
    moves: Moves,
    values: Vec<u32>,
    /// A mark for each value that a move could reach. Its length is a power of two.
    seen: Vec<bool>,
    kernels: Kernels,
    sieve: Option<Sieve>,
    /// The heap at which the sieve is next made anew, since the best space changes.
    next_sieve: usize,
}

impl Mex {
    pub(super) fn new(rules: &Rules, kernels: Kernels) -> Self {
        let (moves, values, seen) = (Moves::new(rules), Vec::new(), vec![false]);
        Self { moves, values, seen, kernels, sieve: None, next_sieve: FIRST_SIEVE }
    }

    pub(super) fn values(&self) -> &[u32] {
        &self.values
    }

    pub(super) fn into_values(self) -> Vec<u32> {
        self.values
    }

    /// Computes values until there are `len`.
    pub(super) fn extend(
        &mut self,
        len: usize,
        limits: &Limits,
        section: Option<&Section>,
    ) -> Result<()> {
        while self.values.len() < len {
            limits.watchdog.check()?;
            let start = self.values.len();
            if start >= self.next_sieve {
                // The old one's memory is freed first.
                self.sieve = None;
                let bound = self.seen.len();
                let sieve = Sieve::new(&self.moves, &self.values, bound, self.kernels);
                self.sieve = sieve.filter(|sieve| sieve.pays(bound));
                self.next_sieve = start + start / 4;
            }
            let splits = self.sieve.as_ref().map_or(start / 2, Sieve::work);
            let work = splits.saturating_mul(self.moves.splits.len()) + self.moves.whole.len();
            let end = len.min(self.next_sieve).min(start + 1 + WORK_PER_REPORT / (work + 1));
            for _ in start..end {
                let value = match &mut self.sieve {
                    Some(sieve) => sieve.mex(&self.moves, &self.values),
                    None => self.plain_mex(),
                };
                self.push(value);
            }
            limits.count_stored((end - start) as u64);
            section.map_or(Ok(()), |section| section.keep_up(&|lists| self.save(lists)))?;
        }
        Ok(())
    }

    pub(super) fn save(&self, lists: &mut Lists<'_, '_>) -> Result<()> {
        lists.write("nimbers", self.values.iter().map(|value| value.to_le_bytes()))
    }

    /// Takes `value` as that of the next heap.
    #[inline]
    pub(super) fn push(&mut self, value: u32) {
        self.values.push(value);
        if value as usize >= self.seen.len() {
            self.seen.resize((value as usize + 1).next_power_of_two(), false);
        }
        self.sieve.take_if(|sieve| !sieve.push(value));
    }

    fn plain_mex(&mut self) -> u32 {
        let (moves, values, seen) = (&self.moves, &self.values[..], &mut self.seen[..]);
        let heap = values.len();
        seen.fill(false);
        seen[0] = heap <= moves.most && moves.clears.binary_search(&heap).is_ok();
        for taken in moves.whole.iter().take_while(|&&taken| taken < heap) {
            seen[values[heap - taken] as usize] = true;
        }
        for taken in moves.splits.iter().take_while(|&&taken| taken < heap) {
            let total = heap - taken;
            let smaller = &values[1..=moves.split_count(total)];
            for (a, b) in smaller.iter().zip(values[..total].iter().rev()) {
                seen[(a ^ b) as usize] = true;
            }
        }
        seen.iter().take_while(|&&is_seen| is_seen).count() as u32
    }
}
