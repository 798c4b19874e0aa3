//! The bit layout of a rack, and the shifts that find lines of four in it.
//!
//! ```text
//!  6 13 20 27 34 41 48   a guard row, always empty, so that no line runs into the next column
//!  5 12 19 26 33 40 47
//!  …
//!  0  7 14 21 28 35 42
//! ```

use crate::word::Word;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rack<W> {
    pub(super) columns: u32,
    pub(super) rows: u32,
    /// The lowest cell of each column.
    pub(super) bottom: W,
    /// The bit above each column.
    guards: W,
    /// Every cell.
    pub(super) cells: W,
    /// The top row and every second row below it.
    pub(super) upper: W,
    /// How far it is to the next cell of a row and of each diagonal. A rack too narrow for such
    /// lines has the step of a column instead, so that no shift passes the end of the word.
    pub(super) steps: [u32; 3],
}

impl<W: Word> Rack<W> {
    pub(super) fn new(columns: u32, rows: u32) -> Self {
        let bottom = W::of((0..columns).map(|column| column * (rows + 1)));
        let rows_from_top = |step| (0..rows).rev().step_by(step).map(|row| bottom << row);
        Self {
            columns,
            rows,
            bottom,
            guards: bottom << rows,
            cells: rows_from_top(1).fold(W::ZERO, W::bitor),
            upper: rows_from_top(2).fold(W::ZERO, W::bitor),
            steps: if columns < 4 { [1; 3] } else { [rows + 1, rows, rows + 2] },
        }
    }

    /// The cells of a column, from 0.
    #[inline]
    pub(super) fn column(&self, column: u32) -> W {
        ((W::ONE << self.rows) - W::ONE) << (column * (self.rows + 1))
    }

    /// The lowest empty cell of each column.
    #[inline]
    pub(super) fn playable(&self, stones: W) -> W {
        (stones + self.bottom) & self.cells
    }

    /// In each column, the cells below the lowest of `cells`, or all if it has none.
    #[inline]
    pub(super) fn below_lowest(&self, cells: W) -> W {
        let ends = cells | self.guards;
        (ends - self.bottom) & !ends
    }

    /// The same, but none of a column that has none of `cells`.
    #[inline]
    pub(super) fn under(&self, cells: W) -> W {
        let lowered = (cells | self.guards) - self.bottom;
        let kept = lowered & self.guards;
        lowered & !cells & (kept - (kept >> self.rows))
    }

    /// The bits, of cells or not, that would give `own` a line of four.
    #[inline]
    pub(super) fn threats(&self, own: W) -> W {
        let stacked = own << 1 & own << 2 & own << 3;
        self.steps.iter().fold(stacked, |threats, &step| {
            let (before, after) = (own << step, own >> step);
            let (two_before, two_after) = (before & before << step, after & after >> step);
            threats
                | two_before & (two_before << step | after)
                | two_after & (two_after >> step | before)
        })
    }

    /// Whether `own` has a line of four.
    #[inline]
    pub(super) fn has_four(&self, own: W) -> bool {
        let [across, down, up] = self.steps;
        (fours(own, 1) | fours(own, across) | fours(own, down) | fours(own, up)).any()
    }

    /// The same bits, guards too, with the columns in reverse.
    #[inline]
    pub(super) fn mirror(&self, bits: W) -> W {
        let (stride, first) = (self.rows + 1, self.column(0) << 1 | W::ONE);
        (0..self.columns).fold(W::ZERO, |mirrored, column| {
            mirrored | (bits >> (column * stride) & first) << ((self.columns - 1 - column) * stride)
        })
    }
}

/// The first cell of each line of four in `own` whose cells are `step` apart.
#[inline]
pub(super) fn fours<W: Word>(own: W, step: u32) -> W {
    let pairs = own & own >> step;
    pairs & pairs >> (2 * step)
}
