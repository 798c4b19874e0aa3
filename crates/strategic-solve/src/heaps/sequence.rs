//! The nimbers of single heaps under one set of rules, and their period once it is proved.
//!
//! No period can be proved with fewer than `next_proof` values.

use strategic_core::system::Instant;

use strategic_core::game::heap_options;
use strategic_core::{Error, ErrorKind, Heap, HeapRules, Result};

use super::mex::Mex;
use super::period::Period;
use super::rules::Rules;
use super::sparse::Kernels;
use crate::Limits;

/// The largest heap whose nimber is computed. A larger one needs a period.
pub const MAX_COMPUTED_HEAP: u64 = 1 << 26;
use crate::checkpoint::Section;

pub(super) struct NimSequence {
    rules: Rules,
    mex: Mex,
    period: Option<Period>,
    next_proof: u64,
    /// A search for a period reads every value, so the next waits for an eighth more of them.
    next_search: u64,
}

impl NimSequence {
    pub(super) fn new(rules: HeapRules<'_>) -> Result<Self> {
        let rules = Rules::new(rules)?;
        let next_proof = Period { start: 0, length: 1 }.proof_length(&rules);
        let mex = Mex::new(&rules, Kernels::fastest());
        Ok(Self { rules, mex, period: None, next_proof, next_search: 0 })
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How many values have been computed.
    pub(super) fn len(&self) -> u64 {
        self.mex.values().len() as u64
    }

    pub(super) fn into_values(self) -> Vec<u32> {
        self.mex.into_values()
    }

    /// Computes values until that of `heap` is known.
    pub(super) fn cover(&mut self, heap: u64, limits: &Limits) -> Result<()> {
        let checkpoint =
            limits.checkpoint.as_ref().filter(|_| self.period.is_none() && self.len() <= heap);
        let Some(checkpoint) = checkpoint else { return self.compute(heap, limits, None) };
        let (section, asked) =
            (checkpoint.section(&format!("heaps {:?}", self.rules.get())), Instant::now());
        let mut saved = 0;
        section.load(&mut |_, records| {
            for &record in records.as_chunks().0 {
                saved += 1;
                let value = u32::from_le_bytes(record);
                if saved == self.len() + 1 && u64::from(value) <= MAX_COMPUTED_HEAP {
                    self.mex.push(value);
                }
            }
        });
        let computed = self.compute(heap, limits, Some(&section));
        if self.len() > saved {
            section.conclude(asked, limits.stored(), &|lists| self.mex.save(lists))?;
        }
        computed
    }

    fn compute(&mut self, heap: u64, limits: &Limits, section: Option<&Section>) -> Result<()> {
        while self.period.is_none() && self.len() <= heap {
            if heap > MAX_COMPUTED_HEAP && self.next_proof > MAX_COMPUTED_HEAP + 1 {
                return Err(too_large(heap, &self.rules));
            }
            let pause = self.next_proof.max(self.next_search).min(MAX_COMPUTED_HEAP + 1);
            self.mex.extend(pause.min(heap.saturating_add(1)) as usize, limits, section)?;
            if self.len() >= pause {
                self.period();
            }
        }
        Ok(())
    }

    /// The least period, if the values so far prove one.
    pub(super) fn period(&mut self) -> Option<Period> {
        if self.period.is_none() && self.len() >= self.next_proof {
            let candidate = Period::candidate(self.mex.values());
            self.next_proof = candidate.proof_length(&self.rules);
            self.next_search = self.len() + self.len() / 8;
            self.period = (self.next_proof <= self.len()).then_some(candidate);
        }
        self.period
    }

    /// The value of a heap that has been covered.
    pub(super) fn value(&self, heap: u64) -> u32 {
        self.mex.values()[self.period.map_or(heap, |period| period.reduce(heap)) as usize]
    }

    /// What to leave of a covered heap to reach the value `wanted`.
    pub(super) fn option_of(&self, heap: u64, wanted: u64) -> Option<[u64; 2]> {
        // Moving a period from the smaller heap to the larger changes neither value.
        let max_smaller = self.period.map_or(u64::MAX, |period| period.start + period.length);
        heap_options(Heap::new(self.rules.get(), heap), max_smaller)
            .find(|&[a, b]| u64::from(self.value(a) ^ self.value(b)) == wanted)
    }
}

fn too_large(heap: u64, rules: &Rules) -> Error {
    let reason = match rules {
        Rules::Grundy => "no theorem gives Grundy's game a period",
        _ => "those heaps prove no period",
    };
    let cause = format!(
        "the nimber of a heap of {heap} is unknown: {MAX_COMPUTED_HEAP} is the limit on the heaps \
         that are computed, and {reason}"
    );
    Error::new(ErrorKind::Limit, cause).with_help("use a smaller heap")
}
