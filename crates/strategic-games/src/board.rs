//! Rectangular boards, their drawings, and the names of their cells.
//!
//! Cells are numbered from 0, row by row. A board has at most [`MAX_CELLS`] of them.

use std::fmt;

use strategic_core::{Bits, Error, ErrorKind, Result};

/// The most cells that a board may have.
pub const MAX_CELLS: usize = 1024;

/// A free cell in a drawing.
pub const FREE: char = '.';
/// A cell that is not free in a drawing.
pub const BLOCKED: char = '#';

/// A rectangle of cells, some of which may be blocked. It is displayed as the notation spells it:
/// `2x3` if none is, and else as a drawing, `..#/...`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: u64,
    columns: u64,
    free: Vec<bool>,
}

impl Board {
    /// The board with every cell free.
    pub fn new(rows: u64, columns: u64) -> Result<Self> {
        Ok(Self { rows, columns, free: vec![true; count_cells(rows, columns)?] })
    }

    /// The same board with only those cells free that pass the test, which is given a row and a
    /// column, both from 0.
    #[must_use]
    pub fn keeping(mut self, mut test: impl FnMut(usize, usize) -> bool) -> Self {
        let columns = self.width();
        for (cell, free) in self.free.iter_mut().enumerate() {
            *free &= test(cell / columns, cell % columns);
        }
        self
    }

    /// The number of cells, the blocked ones too.
    pub fn cells(&self) -> usize {
        self.free.len()
    }

    /// The number of cells in a row, or 1 if there is no cell, so that it can always divide.
    pub(crate) fn width(&self) -> usize {
        if self.free.is_empty() { 1 } else { self.columns as usize }
    }

    pub(crate) fn free_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.cells()).filter(|&cell| self.free[cell])
    }

    /// Each row of a drawing in which just the cells that pass the test are free.
    pub(crate) fn draw(&self, is_free: impl Fn(usize) -> bool) -> Vec<String> {
        let symbol = |cell| if is_free(cell) { FREE } else { BLOCKED };
        let row = |first| (first..first + self.width()).map(symbol).collect();
        (0..self.cells()).step_by(self.width()).map(row).collect()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.free.contains(&false) {
            f.write_str(&one_line(&self.draw(|cell| self.free[cell])))
        } else {
            write!(f, "{}x{}", self.rows, self.columns)
        }
    }
}

/// A drawing with `/` between its rows, or `-` if it has none.
pub(crate) fn one_line(rows: &[String]) -> String {
    if rows.is_empty() { "-".to_owned() } else { rows.join("/") }
}

/// The number of cells of a rectangle, unless that is too many.
pub(crate) fn count_cells(rows: u64, columns: u64) -> Result<usize> {
    let cells = u128::from(rows) * u128::from(columns);
    if cells <= MAX_CELLS as u128 {
        return Ok(cells as usize);
    }
    let cause = format!("the board has {cells} cells, and the limit is {MAX_CELLS}");
    Err(Error::new(ErrorKind::Input, cause)
        .because(strategic_core::Reason::GameSize)
        .with_help("use a smaller board"))
}

/// Writes a cell's name, given its row and column from 0: letters for the column (`a` to `z`, `aa`,
/// `ab`, …), then the row from 1.
pub(crate) fn write_cell(f: &mut fmt::Formatter<'_>, row: u16, column: u16) -> fmt::Result {
    fn letters(f: &mut fmt::Formatter<'_>, column: u16) -> fmt::Result {
        if column >= 26 {
            letters(f, column / 26 - 1)?;
        }
        fmt::Write::write_char(f, char::from(b'a' + (column % 26) as u8))
    }
    letters(f, column)?;
    write!(f, "{}", row + 1)
}

/// A cell, which displays as `a1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    pub(crate) number: u16,
    pub(crate) columns: u16,
}

impl Cell {
    #[inline]
    pub(crate) fn number(self) -> usize {
        self.number.into()
    }

    #[inline]
    pub(crate) fn set<const W: usize>(self) -> Bits<W> {
        Bits::EMPTY.with(self.number() % Bits::<W>::CAPACITY)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_cell(f, self.number / self.columns, self.number % self.columns)
    }
}

/// A move of Cram or Domineering. `a1-b1` covers the first two cells of the first row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Domino {
    cells: [u16; 2],
    columns: u16,
}

impl Domino {
    /// The domino on two cells, which are numbered row by row with `columns` to a row.
    #[inline]
    pub(crate) fn new(cells: [u16; 2], columns: u16) -> Self {
        Self { cells, columns }
    }

    #[inline]
    pub(crate) fn cells<const W: usize>(&self) -> Bits<W> {
        // The remainder changes no legal move, and for a power of two it is a mask that spares a
        // bounds check.
        let [first, second] = self.cells.map(|cell| usize::from(cell) % Bits::<W>::CAPACITY);
        Bits::EMPTY.with(first).with(second)
    }
}

impl fmt::Display for Domino {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.cells;
        write_cell(f, first / self.columns, first % self.columns)?;
        f.write_str("-")?;
        write_cell(f, second / self.columns, second % self.columns)
    }
}
