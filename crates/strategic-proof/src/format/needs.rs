//! What checking a proof will take, added up while it is written.

use strategic_core::game::count_heap_options;
use strategic_core::{Heap, HeapRules};

use crate::rates::{MOVES_PER_RECORD, OPTIONS_PER_STEP, OPTIONS_PER_UNIT};

/// The checker tries a fact again with more trust, which happens at most so often in one proof.
const RETRIES: u64 = 3;

/// The work that the records so far will give the checker.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    pub(super) records: u64,
    moves: u64,
    /// The most by which the moves have been ahead of what the records pay for.
    most_owed: u64,
    widest: u64,
    options: u64,
}

impl Needs {
    /// Counts moves that the checker will generate at one position.
    #[inline]
    pub fn moves(&mut self, count: usize) {
        self.moves += count as u64;
        self.widest = self.widest.max(count as u64);
        self.most_owed =
            self.most_owed.max(self.moves.saturating_sub(self.records * MOVES_PER_RECORD));
    }

    /// Counts the options of the heaps from `first` on, which have these nimbers.
    pub(super) fn heaps(&mut self, rules: HeapRules<'_>, first: u64, values: &[u32]) {
        let length = match rules {
            HeapRules::Octal(code) => code.len(),
            HeapRules::Subtraction(set) => set.len(),
            _ => 0,
        };
        // The checker clears a mark for each possible nimber, and goes over the heaps again for a period.
        let overhead = length as u64 + 2 * u64::from(values.iter().copied().max().unwrap_or(0)) + 2;
        let options =
            (first..).take(values.len()).map(|size| count_heap_options(Heap::new(rules, size)));
        self.options =
            options.fold(self.options, |sum, count| sum.saturating_add(count + overhead));
    }

    /// Counts options of heaps that the checker will go through, and that no record lists.
    pub fn options(&mut self, count: u64) {
        self.options = self.options.saturating_add(count);
    }

    /// Counts calls of a puzzle's rules. A call of a script takes about the time of two units of the budget.
    pub fn steps(&mut self, count: u64, is_script: bool) {
        self.options(count.saturating_mul(if is_script {
            2 * OPTIONS_PER_UNIT
        } else {
            OPTIONS_PER_STEP
        }));
    }

    /// The number of records.
    pub fn records(&self) -> u64 {
        self.records
    }

    /// A budget that is enough for those moves and heaps.
    pub fn budget(&self) -> u64 {
        let for_moves =
            if self.most_owed == 0 { 0 } else { self.most_owed + RETRIES * self.widest };
        for_moves.max(self.widest).max(self.options.div_ceil(OPTIONS_PER_UNIT))
    }
}
