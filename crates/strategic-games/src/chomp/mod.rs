//! Chomp, on any [`Shape`] of position: an [`Edge`] is the faster, and [`Lines`] hold any bar.

mod edge;
mod entry;
mod shape;

use std::fmt;
use std::sync::Arc;

pub use edge::Edge;
pub(crate) use entry::ENTRY;
pub use shape::{Lines, Shape};
use smallvec::SmallVec;
use strategic_core::{Error, ErrorKind, Game, Key, Result};

use crate::board::{self, Board};
use crate::view::{View, Viewable};

/// Chomp: a move eats a square, and every square that is in no earlier row and no earlier column.
/// `a1` is poisoned and is not a move. Moves come row by row or, if there are more rows than
/// columns, column by column.
#[derive(Clone, Debug)]
pub struct Chomp<S: Shape> {
    /// Its free cells are those of the start.
    board: Arc<Board>,
    start: S,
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
        let start = S::whole(lines, length);
        Ok(Self { board, start, lines, lines_are_columns: rows > columns, numbering })
    }

    /// The game from the free cells of `bar`, which bites of the whole bar must be able to leave.
    fn bitten(self, bar: Board) -> Self {
        let mut lengths = vec![0; self.lines];
        for cell in bar.free_cells() {
            lengths
                [if self.lines_are_columns { cell % bar.width() } else { cell / bar.width() }] += 1;
        }
        let start = (0..).zip(lengths).fold(self.start, |at, (line, length)| {
            at.bites(self.lines)
                .find(|bite| (bite.0, bite.1) == (line, length))
                .map_or(at, |it| it.2)
        });
        Self { board: Arc::new(bar), start, ..self }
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
        self.start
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
        View::Bar(self.drawing(at))
    }
}
