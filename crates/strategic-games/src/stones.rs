//! Drawings of games in which X and O take turns to add a stone, so that the stones say who moves.

use strategic_core::cursor::Cursor;
use strategic_core::{Error, ErrorKind, Result};

use crate::board_text;

const SYMBOLS: &str = "XO.";
const HELP: &str = "draw it like `XO./.X./...`: `.` is empty, and `/` separates the rows";

/// A drawing in which X has as many stones as O, or one more.
pub(crate) struct Drawing<'t>(Vec<&'t str>);

impl<'t> Drawing<'t> {
    /// Reads a drawing, if one is next.
    pub(crate) fn read(cursor: &mut Cursor<'t>) -> Result<Option<Self>> {
        if !cursor.rest().starts_with(|c| SYMBOLS.contains(c)) {
            return Ok(None);
        }
        let drawing = Self(board_text::rows(cursor, SYMBOLS, HELP)?);
        let [x, o] = ['X', 'O'].map(|stone| drawing.cells(stone).count());
        if x == o || x == o + 1 {
            return Ok(Some(drawing));
        }
        let cause = format!("no play leaves {x} of X and {o} of O");
        Err(Error::new(ErrorKind::Input, cause)
            .with_help("X starts, so give X as many as O, or one more"))
    }

    /// The number of rows and of columns.
    pub(crate) fn size(&self) -> [u64; 2] {
        [self.0.len() as u64, self.0[0].len() as u64]
    }

    /// The number of moves that have been made.
    pub(crate) fn stones(&self) -> usize {
        self.cells('X').count() + self.cells('O').count()
    }

    /// The row and the column of each cell with this symbol, both from 0.
    pub(crate) fn cells(&self, symbol: char) -> impl Iterator<Item = [u32; 2]> {
        (0..).zip(&self.0).flat_map(move |(row, cells)| {
            cells.match_indices(symbol).map(move |(column, _)| [row, column as u32])
        })
    }

    /// Gives `add` each stone, X's and O's in turn, and it says whether the stone makes a line. Returns
    /// whether the player to move has lost.
    pub(crate) fn replay(&self, mut add: impl FnMut([u32; 2]) -> bool) -> Result<bool> {
        let mut has_line = [false; 2];
        for (turn, cell) in itertools::interleave(self.cells('X'), self.cells('O')).enumerate() {
            has_line[turn % 2] |= add(cell);
        }
        let mover = self.stones() % 2;
        if !has_line[mover] {
            return Ok(has_line[1 - mover]);
        }
        let (winner, loser) = (&SYMBOLS[mover..=mover], &SYMBOLS[1 - mover..2 - mover]);
        let cause = format!("{winner} has a line, and yet {loser} has moved since");
        Err(Error::new(ErrorKind::Input, cause).with_help("the game ends with the first line"))
    }
}
