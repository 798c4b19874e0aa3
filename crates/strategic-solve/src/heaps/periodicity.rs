//! The search for the period of a heap game, and what it finds.

use std::fmt;

use strategic_core::{HeapRules, Result};

use super::period::Period;
use super::sequence::NimSequence;
use crate::Limits;

/// The start of a heap game's nim-sequence, and its period if that start proves one.
#[derive(Clone, PartialEq, Eq)]
pub struct Periodicity {
    values: Vec<u32>,
    period: Option<Period>,
}

impl Periodicity {
    /// The first heap of the periodic part, counting from heap 0, if a period is proved.
    pub fn preperiod(&self) -> Option<u64> {
        self.period.map(|period| period.start)
    }

    /// The least period, if one is proved.
    pub fn period(&self) -> Option<u64> {
        self.period.map(|period| period.length)
    }

    /// How many heaps were computed, heap 0 included.
    pub fn heaps(&self) -> u64 {
        self.values.len() as u64
    }

    /// The nimber of a heap that was computed, or of any heap if a period is proved.
    pub fn nimber(&self, heap: u64) -> Option<u64> {
        let heap = self.period.map_or(heap, |period| period.reduce(heap));
        self.values.get(usize::try_from(heap).ok()?).map(|&value| value.into())
    }
}

impl fmt::Debug for Periodicity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Periodicity")
            .field("preperiod", &self.preperiod())
            .field("period", &self.period())
            .field("heaps", &self.heaps())
            .finish_non_exhaustive()
    }
}

/// Computes the nimbers of heaps up to `max_heap`, and stops once they prove a period.
pub fn periodicity(rules: HeapRules<'_>, max_heap: u64, limits: &Limits) -> Result<Periodicity> {
    let mut sequence = NimSequence::new(rules)?;
    let covered = sequence.cover(max_heap, limits);
    covered.map_err(|error| error.knowing(format!("{} heaps were computed", sequence.len())))?;
    let period = sequence.period();
    Ok(Periodicity { values: sequence.into_values(), period })
}
