//! The nimbers of single heaps under one set of rules, and their period once it is proved.
//!
//! No period can be proved with fewer than `next_proof` values.

use strategic_core::game::heap_options;
use strategic_core::{Error, ErrorKind, Heap, HeapRules, Result};

use super::MAX_COMPUTED_HEAP;
use super::period::Period;
use super::rules::Rules;
use crate::Limits;

pub(super) struct NimSequence {
    rules: Rules,
    values: Vec<u32>,
    period: Option<Period>,
    next_proof: u64,
    /// A search for a period reads every value, so the next waits for an eighth more of them.
    next_search: u64,
}

impl NimSequence {
    pub(super) fn new(rules: HeapRules<'_>) -> Result<Self> {
        let rules = Rules::new(rules)?;
        let next_proof = Period { start: 0, length: 1 }.proof_length(&rules);
        Ok(Self { rules, values: Vec::new(), period: None, next_proof, next_search: 0 })
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How many values have been computed.
    pub(super) fn len(&self) -> u64 {
        self.values.len() as u64
    }

    /// Computes values until that of `heap` is known.
    pub(super) fn cover(&mut self, heap: u64, limits: &Limits) -> Result<()> {
        while self.period.is_none() && self.len() <= heap {
            if heap > MAX_COMPUTED_HEAP && self.next_proof > MAX_COMPUTED_HEAP + 1 {
                return Err(too_large(heap));
            }
            let pause = self.next_proof.max(self.next_search).min(MAX_COMPUTED_HEAP + 1);
            self.extend(pause.min(heap.saturating_add(1)), limits)?;
            if self.len() >= pause {
                self.period();
            }
        }
        Ok(())
    }

    fn extend(&mut self, len: u64, limits: &Limits) -> Result<()> {
        let mut seen = Vec::new();
        for heap in self.len()..len {
            limits.report(1)?;
            seen.clear();
            for [a, b] in heap_options(Heap::new(self.rules.get(), heap), u64::MAX) {
                let value = (self.values[a as usize] ^ self.values[b as usize]) as usize;
                seen.resize(seen.len().max(value + 1), false);
                seen[value] = true;
            }
            self.values.push(seen.iter().take_while(|&&seen| seen).count() as u32);
        }
        Ok(())
    }

    /// The least period, if the values so far prove one.
    pub(super) fn period(&mut self) -> Option<Period> {
        if self.period.is_none() && self.len() >= self.next_proof {
            let candidate = Period::candidate(&self.values);
            self.next_proof = candidate.proof_length(&self.rules);
            self.next_search = self.len() + self.len() / 8;
            self.period = (self.next_proof <= self.len()).then_some(candidate);
        }
        self.period
    }

    /// The value of a heap that has been covered.
    pub(super) fn value(&self, heap: u64) -> u32 {
        self.values[self.period.map_or(heap, |period| period.reduce(heap)) as usize]
    }

    /// What to leave of a covered heap to reach the value `wanted`.
    pub(super) fn option_of(&self, heap: u64, wanted: u64) -> Option<[u64; 2]> {
        // Moving a period from the smaller heap to the larger changes neither value.
        let max_smaller = self.period.map_or(u64::MAX, |period| period.start + period.length);
        heap_options(Heap::new(self.rules.get(), heap), max_smaller)
            .find(|&[a, b]| u64::from(self.value(a) ^ self.value(b)) == wanted)
    }
}

fn too_large(heap: u64) -> Error {
    let cause = format!(
        "a heap of {heap} needs a period, and none can be proved from the heaps up to \
         {MAX_COMPUTED_HEAP}, which is the limit"
    );
    Error::new(ErrorKind::Limit, cause).with_help("use a smaller heap")
}
