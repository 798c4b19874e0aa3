//! Chomp, on any [`Shape`] of position: an [`Edge`] is the faster, and [`Lines`] hold any bar.

mod edge;
mod shape;

use std::fmt;
use std::sync::Arc;

pub use edge::Edge;
pub use shape::{Lines, Shape};
use smallvec::SmallVec;
use strategic_core::{Error, ErrorKind, Game, Key, Result};

use crate::atom::{Atom, Sharing};
use crate::board::{self, Board};
use crate::board_text::SIDES;
use crate::entry::{Entry, Syntax};
use crate::view::{View, Viewable};
use strategic_core::cursor::Cursor;
use strategic_core::game::{Boxed, Packed};

pub(crate) const ENTRY: Entry = Entry {
    name: "chomp",
    aliases: &[],
    notation: "chomp:ROWSxCOLUMNS",
    rules: "Eat a square, and every square that is in no earlier row and no earlier column. The \
            poisoned square, a1, is not a move.",
    example_move: "c2",
    example: "chomp:4x7",
    syntax: Syntax::Text(read),
};

/// Chomp on the faster shape, if that holds the bar.
#[inline]
fn read(cursor: &mut Cursor<'_>, example: &str) -> Result<Atom> {
    let (start, sharing) = (cursor.offset(), Sharing::Name("chomp"));
    let [rows, columns] = cursor.tuple(SIDES, example)?;
    cursor.count_vertices(board::count_cells(rows, columns)?, start)?;
    Ok(match rows.saturating_add(columns) <= Edge::MAX_SIDES as u64 {
        true => Atom::new(Chomp::<Edge>::new(rows, columns)?, Packed::<1>, sharing),
        false => Atom::new(Chomp::<Lines>::new(rows, columns)?, Boxed, sharing),
    })
}

/// Chomp: a move eats a square, and every square that is in no earlier row and no earlier column.
/// `a1` is poisoned and is not a move. Moves come row by row or, if there are more rows than
/// columns, column by column.
#[derive(Clone, Debug)]
pub struct Chomp<S: Shape> {
    board: Arc<Board>,
    lines: usize,
    lines_are_columns: bool,
    numbering: Option<Arc<(usize, S::Numbering)>>,
}

/// A move of [`Chomp`]. `c2` eats from the third column on, in the second row and those after it.
///
/// It holds the position that it leads to, so it belongs to the one at which it was listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bite<S> {
    line: u16,
    along: u16,
    lines_are_columns: bool,
    leaves: S,
}

impl<S> fmt::Display for Bite<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.lines_are_columns {
            true => board::write_cell(f, self.along, self.line),
            false => board::write_cell(f, self.line, self.along),
        }
    }
}

impl<S: Shape> Chomp<S> {
    /// The game on a whole bar, which has from 1 to 1,024 squares.
    pub fn new(rows: u64, columns: u64) -> Result<Self> {
        let board = Arc::new(Board::new(rows, columns)?);
        if board.cells() == 0 {
            return Err(Error::new(ErrorKind::Input, "a bar of Chomp needs its poisoned square")
                .with_help("give it at least one row and one column"));
        }
        let (lines, length) = (rows.min(columns) as usize, rows.max(columns) as usize);
        if lines + length > S::MAX_SIDES {
            let (sides, most) = (lines + length, S::MAX_SIDES);
            let cause =
                format!("the bar has {sides} rows and columns, and this shape holds {most}");
            return Err(Error::new(ErrorKind::Input, cause).with_help("use `Chomp<Lines>`"));
        }
        let numbering = S::numbering(lines, length).map(Arc::new);
        Ok(Self { board, lines, lines_are_columns: rows > columns, numbering })
    }

    fn drawing(&self, at: &S) -> Vec<String> {
        let lengths: Vec<u16> = at.lengths().collect();
        self.board.draw(|cell| {
            let (row, column) = (cell / self.board.width(), cell % self.board.width());
            let (line, along) = if self.lines_are_columns { (column, row) } else { (row, column) };
            lengths.iter().nth_back(line).is_some_and(|&length| along < length.into())
        })
    }
}

impl<S: Shape> Game for Chomp<S> {
    type Position = S;
    type Move = Bite<S>;

    fn start(&self) -> S {
        S::whole(self.lines, self.board.cells() / self.lines)
    }

    #[inline]
    fn moves(&self, at: &S) -> impl Iterator<Item = Bite<S>> {
        let lines_are_columns = self.lines_are_columns;
        let bite = move |(line, along, leaves)| Bite { line, along, lines_are_columns, leaves };
        at.bites(self.lines).map(bite)
    }

    #[inline]
    fn play(&self, _: &S, mv: &Bite<S>) -> S {
        mv.leaves
    }

    fn name(&self) -> String {
        format!("chomp:{}", self.board)
    }

    fn show(&self, at: &S) -> Option<String> {
        Some(board::one_line(&self.drawing(at)))
    }

    fn impartial(&self) -> bool {
        true
    }

    /// The shape, up to transposition.
    #[inline]
    fn canonical(&self, at: &S, key: &mut Key) -> bool {
        let (mut path, mut steps) = (0, 0);
        for (length, lines_after) in at.lengths().zip(0..) {
            steps = u32::from(length) + lines_after + 1;
            path |= 1_u64.unbounded_shl(steps - 1);
        }
        if steps <= 64 {
            // The path along the edge ends with a 1, so it gives its own length.
            key.push(path.min((!path).reverse_bits() >> (64 - steps)));
        } else {
            // The first line is over 32 long, so no bar has room for the transpose. No path is 0.
            let lengths: SmallVec<[u16; 32]> = at.lengths().collect();
            let word = |four: &[u16]| four.iter().fold(0, |word, &l| word << 16 | u64::from(l));
            key.push(0);
            key.extend(lengths.chunks(4).map(word));
        }
        true
    }

    /// The number of squares.
    #[inline]
    fn weight(&self, at: &S) -> u32 {
        at.lengths().map(u32::from).sum()
    }

    fn dense_size(&self) -> Option<usize> {
        self.numbering.as_ref().map(|numbering| numbering.0)
    }

    #[inline]
    fn dense_index(&self, at: &S) -> usize {
        self.numbering.as_ref().map_or(0, |numbering| at.index(&numbering.1))
    }
}

impl<S: Shape> Viewable for Chomp<S> {
    fn view(&self, at: &S) -> View {
        View::Board(self.drawing(at))
    }
}
