//! The bound on the checker's work, so that a small file cannot make it run or grow for ever.

use strategic_core::{Error, ErrorKind, Result};

/// The budget unless another is given.
pub const DEFAULT_BUDGET: u64 = 2_000_000;

/// The moves that each record pays for. The largest graph has this many at a position.
const MOVES_PER_RECORD: u64 = 1024;
const RECORDS_PER_UNIT: u64 = 16;

/// A budget of B allows 16 B records, B moves beyond those that the records pay for, and B moves
/// at any one position.
pub(super) struct Budget {
    size: u64,
    records: u64,
    moves_left: u64,
}

impl Budget {
    pub(super) fn new(size: u64) -> Self {
        Self { size, records: 0, moves_left: size }
    }

    pub(super) fn records(&self) -> u64 {
        self.records
    }

    pub(super) fn read_record(&mut self) -> Result<()> {
        self.records += 1;
        self.moves_left = self.moves_left.saturating_add(MOVES_PER_RECORD);
        if self.records > self.size.saturating_mul(RECORDS_PER_UNIT) {
            Err(self.spent())
        } else {
            Ok(())
        }
    }

    /// Lets `work` draw on `moves`. If it draws more than are left, its result is void.
    pub(super) fn draw<I: Iterator, R>(
        &mut self,
        moves: I,
        work: impl FnOnce(&mut Metered<I>) -> R,
    ) -> Result<R> {
        let allowed = self.moves_left.min(self.size);
        let mut metered = Metered { moves, left: allowed, overdrawn: false };
        let result = work(&mut metered);
        self.moves_left -= allowed - metered.left;
        if metered.overdrawn { Err(self.spent()) } else { Ok(result) }
    }

    pub(super) fn spent(&self) -> Error {
        let cause = format!(
            "checking this proof takes more than the budget of {}: it is neither accepted nor rejected",
            self.size
        );
        Error::new(ErrorKind::Limit, cause).with_help("raise the budget")
    }

    /// Fails if more than the budget's worth of things are held in memory for later.
    pub(super) fn hold(&self, things: usize) -> Result<()> {
        if things as u64 > self.size { Err(self.spent()) } else { Ok(()) }
    }
}

/// A position's moves, as far as the budget goes.
pub(super) struct Metered<I> {
    moves: I,
    left: u64,
    overdrawn: bool,
}

impl<I: Iterator> Iterator for Metered<I> {
    type Item = I::Item;

    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        let mv = self.moves.next()?;
        if self.left == 0 {
            self.overdrawn = true;
            return None;
        }
        self.left -= 1;
        Some(mv)
    }
}
