//! The nimbers of single heaps of an octal game, and their period once it is proved.

use strategic_core::game::heap_options;
use strategic_core::{Deadline, Heap, HeapRules, Result};

pub(super) struct NimSequence {
    code: Box<[u8]>,
    values: Vec<u32>,
    /// The first heap of the periodic part, and the period.
    period: Option<(u64, u64)>,
}

impl NimSequence {
    pub(super) fn new(code: &[u8]) -> Self {
        Self { code: code.into(), values: vec![0], period: None }
    }

    pub(super) fn code(&self) -> &[u8] {
        &self.code
    }

    /// Computes values until that of `size` is known.
    pub(super) fn cover(&mut self, size: u64, deadline: Deadline) -> Result<()> {
        while self.period.is_none() && self.values.len() as u64 <= size {
            deadline.check()?;
            let heap = self.values.len() as u64;
            let mut reached: Vec<u64> = self.options(heap).map(|(_, value)| value).collect();
            reached.sort_unstable();
            reached.dedup();
            self.values.push((0..).zip(reached).take_while(|(i, value)| i == value).count() as u32);
            if self.values.len().is_power_of_two() {
                self.period = self.proved_period();
            }
        }
        Ok(())
    }

    /// The value of a heap that has been covered.
    pub(super) fn value(&self, size: u64) -> u64 {
        let index = match self.period {
            Some((start, period)) if size >= start => start + (size - start) % period,
            _ => size,
        };
        self.values[index as usize].into()
    }

    /// What to leave of a covered heap to reach the value `wanted`.
    pub(super) fn option_of(&self, size: u64, wanted: u64) -> Option<[u64; 2]> {
        self.options(size).find_map(|(leaves, value)| (value == wanted).then_some(leaves))
    }

    fn options(&self, size: u64) -> impl Iterator<Item = ([u64; 2], u64)> {
        // Moving a period from the smaller heap to the larger changes neither value.
        let max_smaller = self.period.map_or(u64::MAX, |(start, period)| start + period);
        heap_options(Heap::new(HeapRules::Octal(&self.code), size), max_smaller)
            .map(|[a, b]| ([a, b], self.value(a) ^ self.value(b)))
    }

    /// Guy and Smith: if G(n + p) = G(n) for all n from s ≥ 1 to below 2s + p + t, where a move
    /// takes at most t, then it holds for all n from s.
    fn proved_period(&self) -> Option<(u64, u64)> {
        let (values, most_taken) = (&self.values, self.code.len());
        (1..values.len() / 2).find_map(|period| {
            let start = (0..values.len() - period)
                .rfind(|&n| values[n] != values[n + period])
                .map_or(0, |n| n + 1);
            (2 * (start.max(1) + period) + most_taken <= values.len())
                .then_some((start as u64, period as u64))
        })
    }
}
