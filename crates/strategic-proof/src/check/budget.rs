//! The bound on the checker's work, so that a small file cannot make it run or grow for ever.

use strategic_core::{Cancel, Error, ErrorKind, Result};

use crate::rates::{MOVES_PER_RECORD, OPTIONS_PER_STEP, OPTIONS_PER_UNIT};

/// The budget unless another is given.
pub const DEFAULT_BUDGET: u64 = 2_000_000;

const MOVES_PER_LOOK: u64 = 4096;
const RECORDS_PER_UNIT: u64 = 16;
const OPTIONS_PER_COMPARISON: u64 = 10;
const WORDS_PER_UNIT: u64 = 256;

/// A budget of B allows 16 B records, B moves beyond those that the records pay for, B moves at
/// any one position, 256 B words kept of keys, heaps, forms and sets, and 50,000 B options of heaps or
/// 5,000 B comparisons of forms or 1,000 B steps of a puzzle.
pub(super) struct Budget {
    size: u64,
    records: u64,
    moves_left: u64,
    words: u64,
    options: u64,
    pub(super) cancel: Cancel,
}

impl Budget {
    pub(super) fn new(size: u64, cancel: Cancel) -> Self {
        Self { size, records: 0, moves_left: size, words: 0, options: 0, cancel }
    }

    pub(super) fn records(&self) -> u64 {
        self.records
    }

    #[inline]
    pub(super) fn read_record(&mut self) -> Result<()> {
        self.records += 1;
        self.moves_left = self.moves_left.saturating_add(MOVES_PER_RECORD);
        if self.records > self.size.saturating_mul(RECORDS_PER_UNIT) {
            Err(self.spent())
        } else {
            self.go_on()
        }
    }

    /// A step of a route pays for as many moves as a record.
    pub(super) fn read_leg(&mut self) -> Result<()> {
        self.moves_left = self.moves_left.saturating_add(MOVES_PER_RECORD);
        self.go_on()
    }

    /// Fails if the check has been cancelled.
    #[inline]
    pub(super) fn go_on(&self) -> Result<()> {
        if self.cancel.is_cancelled() { Err(self.spent()) } else { Ok(()) }
    }

    /// Counts words that stay in memory to the end.
    #[inline]
    pub(super) fn keep(&mut self, words: usize) -> Result<()> {
        self.words = self.words.saturating_add(words as u64);
        if self.words > self.size.saturating_mul(WORDS_PER_UNIT) {
            Err(self.spent())
        } else {
            Ok(())
        }
    }

    /// Counts options of heaps.
    pub(super) fn scan(&mut self, options: u64) -> Result<()> {
        self.options = self.options.saturating_add(options);
        self.go_on()?;
        if self.options <= self.size.saturating_mul(OPTIONS_PER_UNIT) {
            return Ok(());
        }
        let needed = self.options.div_ceil(OPTIONS_PER_UNIT);
        Err(self.spent().with_help(format!(
            "the heaps so far need {needed}, and twice as many heaps need four times that: raise the budget"
        )))
    }

    /// Counts comparisons of forms, each of which costs as much as many options of heaps.
    #[inline]
    pub(super) fn compare(&mut self, comparisons: usize) -> Result<()> {
        self.work(OPTIONS_PER_COMPARISON * comparisons as u64)
    }

    /// Counts a call of a puzzle's rules.
    #[inline]
    pub(super) fn step(&mut self) -> Result<()> {
        self.work(OPTIONS_PER_STEP)
    }

    /// Counts work that costs as much as so many options of heaps.
    #[inline]
    pub(super) fn work(&mut self, options: u64) -> Result<()> {
        self.options = self.options.saturating_add(options);
        if self.options > self.size.saturating_mul(OPTIONS_PER_UNIT) {
            Err(self.spent())
        } else {
            self.go_on()
        }
    }

    /// How many moves may be made at the next position.
    #[inline]
    pub(super) fn allowance(&self) -> usize {
        usize::try_from(self.moves_left.min(self.size)).unwrap_or(usize::MAX)
    }

    /// Counts the moves made at one position. Fails if they are too many, or the check is cancelled.
    #[inline]
    pub(super) fn spend(&mut self, moves: usize) -> Result<()> {
        if moves > self.allowance() {
            return Err(self.spent());
        }
        self.moves_left -= moves as u64;
        self.go_on()
    }

    /// Lets `work` draw on `moves`. If it draws more than are left, its result is void.
    #[inline]
    pub(super) fn draw<I: Iterator, R>(
        &mut self,
        moves: I,
        work: impl FnOnce(&mut Metered<'_, I>) -> R,
    ) -> Result<R> {
        let allowed = self.moves_left.min(self.size);
        let mut metered = Metered { moves, left: allowed, overdrawn: false, cancel: &self.cancel };
        let result = work(&mut metered);
        self.moves_left -= allowed - metered.left;
        if metered.overdrawn { Err(self.spent()) } else { Ok(result) }
    }

    pub(super) fn spent(&self) -> Error {
        let cause = format!(
            "checking this proof takes more than the budget of {}: it is neither accepted nor rejected",
            self.size
        );
        Error::new(ErrorKind::Limit, cause)
            .because(strategic_core::Reason::Budget)
            .with_help("raise the budget")
    }

    /// Fails if more than the budget's worth of things are held in memory for later.
    pub(super) fn hold(&self, things: usize) -> Result<()> {
        if things as u64 > self.size { Err(self.spent()) } else { Ok(()) }
    }
}

/// A position's moves, as far as the budget goes and the check is not cancelled.
pub(super) struct Metered<'b, I> {
    moves: I,
    left: u64,
    overdrawn: bool,
    cancel: &'b Cancel,
}

impl<I: Iterator> Iterator for Metered<'_, I> {
    type Item = I::Item;

    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        let mv = self.moves.next()?;
        if self.left.is_multiple_of(MOVES_PER_LOOK)
            && (self.left == 0 || self.cancel.is_cancelled())
        {
            self.overdrawn = true;
            return None;
        }
        self.left -= 1;
        Some(mv)
    }
}
