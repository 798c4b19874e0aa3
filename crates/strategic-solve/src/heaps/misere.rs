//! Who wins each single heap of a subtraction game in misère play, and the period of those outcomes.
//!
//! An outcome depends only on as many before it as the largest move takes, so the theorem that
//! proves a period of a subtraction game's nimbers proves this one too.

use strategic_core::Result;
use strategic_core::game::MisereHeap;

use super::MAX_COMPUTED_HEAP;
use super::period::Period;
use super::rules::Rules;
use crate::Limits;

/// About how many moves are looked at between two looks at the clock.
const WORK_PER_REPORT: usize = 1 << 20;

/// The outcomes under the latest subtraction set, as far as they have had to be computed.
#[derive(Default)]
pub(crate) struct MisereOutcomes {
    set: Vec<u64>,
    is_won: Vec<bool>,
    period: Option<Period>,
    /// No period can be proved with fewer outcomes.
    next_proof: u64,
}

impl MisereOutcomes {
    /// Whether the mover wins. `None` if the heap is too large to compute, and no period is proved.
    pub(crate) fn is_won(&mut self, heap: MisereHeap<'_>, limits: &Limits) -> Result<Option<bool>> {
        self.cover(heap, limits)?;
        let alike = self.period.map_or(heap.size, |period| period.reduce(heap.size));
        Ok(usize::try_from(alike).ok().and_then(|alike| self.is_won.get(alike).copied()))
    }

    /// The preperiod and the period under the heap's rules, if the heaps that may be computed prove one.
    pub(crate) fn period(
        &mut self,
        heap: MisereHeap<'_>,
        limits: &Limits,
    ) -> Result<Option<(u64, u64)>> {
        self.cover(MisereHeap { size: u64::MAX, ..heap }, limits)?;
        Ok(self.period.map(|period| (period.start, period.length)))
    }

    /// Computes outcomes until that of the heap is known, or is known to be out of reach.
    fn cover(&mut self, heap: MisereHeap<'_>, limits: &Limits) -> Result<()> {
        if self.set != heap.set {
            let next_proof = heap.set.last().map_or(1, |most| most.saturating_add(1));
            *self = Self { set: heap.set.to_vec(), next_proof, ..Self::default() };
        }
        while self.period.is_none() && self.len() <= heap.size {
            if heap.size > MAX_COMPUTED_HEAP && self.next_proof > MAX_COMPUTED_HEAP + 1 {
                break;
            }
            // A search for a period reads every outcome, so the next waits for twice as many.
            let end = self.next_proof.max(2 * self.len()).max(1);
            self.extend(heap, end.min(heap.size.min(MAX_COMPUTED_HEAP) + 1) as usize, limits)?;
            if self.len() >= self.next_proof {
                let candidate = Period::candidate(&self.is_won);
                self.next_proof = candidate.proof_length(&Rules::Subtraction(heap.set.into()));
                self.period = (self.next_proof <= self.len()).then_some(candidate);
            }
        }
        Ok(())
    }

    fn extend(&mut self, heap: MisereHeap<'_>, len: usize, limits: &Limits) -> Result<()> {
        while self.is_won.len() < len {
            let count = (len - self.is_won.len()).min(1 + WORK_PER_REPORT / (1 + heap.set.len()));
            for _ in 0..count {
                self.is_won.push(heap.wins_next(&self.is_won));
            }
            limits.report(count as u64)?;
        }
        Ok(())
    }

    fn len(&self) -> u64 {
        self.is_won.len() as u64
    }
}
