//! What games of pieces on a board share.

use strategic_core::cursor::Cursor;
use strategic_core::partizan::Side;
use strategic_core::{Bits, Result};

use crate::board::{self, BLOCKED, Cell, FREE};
use crate::board_text;
use crate::grid::Grid;
use crate::view::View;

/// Left's pieces, Right's, and the empty cells. Any other cell is out of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pieces<const W: usize> {
    pub(super) sides: [Bits<W>; 2],
    pub(super) empty: Bits<W>,
}

impl<const W: usize> Pieces<W> {
    #[inline]
    pub(super) fn of(&self, side: Side) -> Bits<W> {
        self.sides[side as usize]
    }

    #[inline]
    pub(super) fn all(&self) -> Bits<W> {
        self.sides[0] | self.sides[1]
    }

    #[inline]
    pub(super) fn layers(&self) -> [Bits<W>; 3] {
        [self.sides[0], self.sides[1], self.empty]
    }

    /// The same with all other cells out of play.
    #[inline]
    pub(super) fn within(&self, cells: Bits<W>) -> Self {
        Self { sides: self.sides.map(|own| own & cells), empty: self.empty & cells }
    }

    /// The position after `side` moves a piece, onto an empty cell or onto a piece that it takes.
    #[inline]
    pub(super) fn moved(mut self, side: Side, from: Cell, to: Cell) -> Self {
        self = self.within((self.all() | self.empty) - from.set() - to.set());
        self.sides[side as usize] = self.of(side) | to.set();
        Self { empty: self.empty | from.set(), ..self }
    }
}

/// A board as the notation gives it.
pub(super) struct Drawing {
    /// The game's name, with the board's size in place of its drawing where that says the same.
    name: String,
    /// Left's letter and Right's.
    letters: [char; 2],
    cells: Vec<char>,
    columns: usize,
}

/// How a game's boards are written.
pub(super) struct Style {
    pub(super) game: &'static str,
    /// Left's letter, Right's, and the other symbols.
    pub(super) symbols: &'static str,
    pub(super) help: &'static str,
    /// The symbol in each row and column of a board that is given by its size, if one can be.
    pub(super) by_size: Option<fn(usize, usize) -> char>,
}

impl Style {
    pub(super) fn read(&self, cursor: &mut Cursor<'_>, example: &str) -> Result<Drawing> {
        let start = cursor.offset();
        let usual = |rows, columns| {
            let symbol = self.by_size?;
            Some(Vec::from_iter(
                (0..rows * columns).map(|cell| symbol(cell / columns, cell % columns)),
            ))
        };
        let (size, cells) = if self.by_size.is_some() && cursor.at_number() {
            let size = cursor.tuple(board_text::SIDES, example)?;
            let (count, columns) = (board::count_cells(size[0], size[1])?, size[1].max(1) as usize);
            (size, usual(count / columns, columns).unwrap_or_default())
        } else {
            let rows = board_text::rows(cursor, self.symbols, self.help)?;
            let size = [rows.len() as u64, rows[0].len() as u64];
            board::count_cells(size[0], size[1])?;
            (size, rows.concat().chars().collect())
        };
        cursor.count_vertices(cells.len(), start)?;
        let columns = if cells.is_empty() { 1 } else { size[1] as usize };
        let text = match usual(cells.len() / columns, columns) {
            Some(usual) if usual == cells => format!("{}x{}", size[0], size[1]),
            _ => board::one_line(&Vec::from_iter(cells.chunks(columns).map(String::from_iter))),
        };
        let letters = [0, 1].map(|side| char::from(self.symbols.as_bytes()[side]));
        Ok(Drawing { name: format!("{}:{text}", self.game), letters, cells, columns })
    }
}

impl Drawing {
    /// Whether a [`Setting`] of so many words holds it.
    pub(super) fn fits(&self, words: usize) -> bool {
        self.cells.len() <= 64 * words && (words > 1 || self.columns < 64)
    }

    pub(super) fn is_one_row(&self) -> bool {
        self.cells.len() == self.columns
    }
}

/// A board with the pieces that start on it.
pub(super) struct Setting<const W: usize> {
    pub(super) grid: Grid<W>,
    pub(super) start: Pieces<W>,
    drawing: Drawing,
}

impl<const W: usize> Setting<W> {
    pub(super) fn new(drawing: Drawing) -> Self {
        let with = |symbol| {
            (0..drawing.cells.len()).filter(|&cell| drawing.cells[cell] == symbol).collect()
        };
        let start = Pieces { sides: drawing.letters.map(with), empty: with(FREE) };
        Self {
            grid: Grid::new(drawing.cells.len() / drawing.columns, drawing.columns),
            start,
            drawing,
        }
    }

    /// Whether the cells are in one row or in one column, so that neighbours have consecutive numbers.
    pub(super) fn is_line(&self) -> bool {
        self.drawing.is_one_row() || self.drawing.columns == 1
    }

    #[inline]
    pub(super) fn cells(&self, set: Bits<W>) -> impl Iterator<Item = Cell> + use<W> {
        let columns = self.drawing.columns as u16;
        set.iter().map(move |number| Cell { number: number as u16, columns })
    }

    pub(super) fn name(&self) -> String {
        self.drawing.name.clone()
    }

    fn rows(&self, at: &Pieces<W>) -> Vec<String> {
        let Drawing { letters: [left, right], cells, columns, .. } = &self.drawing;
        let layer = |cell| at.layers().iter().position(|layer| layer.contains(cell));
        let symbol = |cell| layer(cell).map_or(BLOCKED, |layer| [*left, *right, FREE][layer]);
        (0..cells.len())
            .step_by(*columns)
            .map(|first| (first..first + columns).map(symbol).collect())
            .collect()
    }

    pub(super) fn show(&self, at: &Pieces<W>) -> Option<String> {
        Some(board::one_line(&self.rows(at)))
    }

    pub(super) fn view(&self, at: &Pieces<W>) -> View {
        View::Pieces(self.rows(at))
    }
}
