//! Heap games, answered by theorems in place of search.

mod mex;
mod misere;
mod period;
mod periodicity;
mod rules;
mod sequence;
mod sparse;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub(crate) use misere::MisereOutcomes;
pub use periodicity::{Periodicity, periodicity};
use rules::Rules;
pub use sequence::MAX_COMPUTED_HEAP;
use sequence::NimSequence;
use strategic_core::{Heap, HeapRules, Heaps, Result};

use crate::Limits;

/// How many values of a sequence can be read without a lock.
const SMALL: usize = 256;

/// The values from heap 0, and the preperiod and period that they prove, if those are needed.
pub(crate) type Evidence = (Vec<u32>, Option<(u64, u64)>);

/// How many sequences are kept.
const KEPT: usize = 16;

/// The nim-sequences of the latest rules, each as long as it has had to be. Clones share them, so
/// that the terms of a table do not each start again from heap 0.
#[derive(Clone, Default)]
pub(crate) struct Sequences(Arc<Mutex<Vec<NimSequence>>>);

impl std::fmt::Debug for Sequences {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sequences").finish_non_exhaustive()
    }
}

/// The nimbers of heaps, for one search.
pub(crate) struct HeapValues {
    /// The start of the first few sequences, which a search may ask for at every position.
    small: [OnceLock<(Rules, Box<[u32]>)>; 4],
    sequences: Sequences,
    limits: Limits,
}

impl HeapValues {
    pub(crate) fn new(sequences: Sequences, limits: &Limits) -> Self {
        Self { small: Default::default(), sequences, limits: limits.clone() }
    }

    /// The nimber of a sum of heaps.
    pub(crate) fn nimber(&self, heaps: &Heaps<'_>) -> Result<u64> {
        heaps.as_slice().iter().try_fold(0, |sum, &heap| Ok(sum ^ self.of(heap)?))
    }

    /// Which heap to move in, and what to leave of it, to reach a lower `nimber`.
    pub(crate) fn move_to(
        &self,
        heaps: &Heaps<'_>,
        nimber: u64,
    ) -> Result<Option<(usize, [u64; 2])>> {
        let change = self.nimber(heaps)? ^ nimber;
        for (i, &heap) in heaps.as_slice().iter().enumerate() {
            let own = self.of(heap)?;
            let wanted = own ^ change;
            if wanted < own {
                let leaves = match heap.rules() {
                    HeapRules::Nim => Some([0, wanted]),
                    _ => self.with_sequence(within_reach(heap), |sequence| {
                        sequence.option_of(heap.size(), wanted)
                    })?,
                };
                return Ok(leaves.map(|leaves| (i, leaves)));
            }
        }
        Ok(None)
    }

    /// What a checker needs for this heap: the values up to it or, if that is shorter, just those
    /// that prove the period. Nim has no sequence.
    pub(crate) fn sequence(&self, heap: Heap<'_>) -> Result<Evidence> {
        self.with_sequence(heap, |sequence| {
            let proof = sequence.period().map(|it| (it, it.proof_length(sequence.rules())));
            let (period, len) = match proof {
                Some((period, len)) if len <= heap.size() => (Some(period), len),
                _ => (None, heap.size() + 1),
            };
            let values = (0..len).map(|heap| sequence.value(heap)).collect();
            (values, period.map(|period| (period.start, period.length)))
        })
    }

    #[inline]
    fn of(&self, heap: Heap<'_>) -> Result<u64> {
        if heap.rules() == HeapRules::Nim {
            return Ok(heap.size());
        }
        if heap.size() < SMALL as u64 {
            for slot in &self.small {
                let (rules, values) = match slot.get() {
                    Some(known) => known,
                    None => {
                        let start = self.start_of(heap.rules())?;
                        slot.get_or_init(|| start)
                    }
                };
                if rules.get() == heap.rules() {
                    return Ok(values[heap.size() as usize].into());
                }
            }
        }
        self.with_sequence(within_reach(heap), |sequence| sequence.value(heap.size()).into())
    }

    #[cold]
    fn start_of(&self, rules: HeapRules<'_>) -> Result<(Rules, Box<[u32]>)> {
        self.with_sequence(Heap::new(rules, SMALL as u64 - 1), |sequence| {
            (sequence.rules().clone(), (0..SMALL as u64).map(|heap| sequence.value(heap)).collect())
        })
    }

    /// Asks a question of a sequence that covers the heap.
    fn with_sequence<R>(
        &self,
        heap: Heap<'_>,
        ask: impl FnOnce(&mut NimSequence) -> R,
    ) -> Result<R> {
        let mut sequences = self.sequences.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = sequences.iter().position(|sequence| sequence.rules().get() == heap.rules());
        if known.is_none() {
            if sequences.len() == KEPT {
                sequences.remove(0);
            }
            sequences.push(NimSequence::new(heap.rules())?);
        }
        let index = known.unwrap_or(sequences.len() - 1);
        sequences[index].cover(heap.size(), &self.limits)?;
        Ok(ask(&mut sequences[index]))
    }
}

/// The same game, where a heap that needs a period has lost the subtractions that exceed it: they
/// are never moves, and would only put off the period.
fn within_reach(heap: Heap<'_>) -> Heap<'_> {
    match heap.rules() {
        HeapRules::Subtraction(set) if heap.size() > MAX_COMPUTED_HEAP => {
            let moves = &set[..set.partition_point(|&taken| taken <= heap.size())];
            Heap::new(HeapRules::Subtraction(moves), heap.size())
        }
        _ => heap,
    }
}
