//! Heap games, answered by theorems in place of search.

mod bouton;
mod sequence;

use std::sync::{Mutex, PoisonError};

pub(crate) use bouton::misere_nim;
use sequence::NimSequence;
use strategic_core::{Deadline, Error, ErrorKind, Heap, HeapRules, Heaps, Result};

/// The nim-sequences of the rules met so far, each as long as it has had to be.
pub(crate) struct HeapValues {
    sequences: Mutex<Vec<NimSequence>>,
    deadline: Deadline,
}

impl HeapValues {
    pub(crate) fn new(deadline: Deadline) -> Self {
        Self { sequences: Mutex::default(), deadline }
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
                    _ => self
                        .with_sequence(heap, |sequence| sequence.option_of(heap.size(), wanted))?,
                };
                return Ok(leaves.map(|leaves| (i, leaves)));
            }
        }
        Ok(None)
    }

    fn of(&self, heap: Heap<'_>) -> Result<u64> {
        match heap.rules() {
            HeapRules::Nim => Ok(heap.size()),
            _ => self.with_sequence(heap, |sequence| sequence.value(heap.size())),
        }
    }

    fn with_sequence<R>(&self, heap: Heap<'_>, ask: impl FnOnce(&NimSequence) -> R) -> Result<R> {
        let HeapRules::Octal(code) = heap.rules() else {
            return Err(Error::new(ErrorKind::Input, "these heap rules have no nim-sequence"));
        };
        let mut sequences = self.sequences.lock().unwrap_or_else(PoisonError::into_inner);
        let known = sequences.iter().position(|sequence| sequence.code() == code);
        let index = known.unwrap_or_else(|| {
            sequences.push(NimSequence::new(code));
            sequences.len() - 1
        });
        sequences[index].cover(heap.size(), self.deadline)?;
        Ok(ask(&sequences[index]))
    }
}
