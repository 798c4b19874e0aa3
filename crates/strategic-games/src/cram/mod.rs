//! Cram. A position is the set of free cells, a bit each, row by row.

mod grid;

use std::sync::Arc;

use strategic_core::{Error, ErrorKind, Game, Key, Result};

use crate::atom::{Atom, Sharing};
use crate::board::{self, Board, Domino};
use crate::board_text;
use crate::entry::{Entry, Syntax};
use crate::view::{View, Viewable};
use grid::Grid;
use strategic_core::Bits;
use strategic_core::cursor::Cursor;
use strategic_core::game::{Boxed, Same};
use strategic_graph::{Graph, Subgraphs};

pub(crate) const ENTRY: Entry = Entry {
    name: "cram",
    aliases: &[],
    notation: "cram:ROWSxCOLUMNS",
    rules: "Cover two free cells that share a side with a domino.",
    notes: "The board may be a drawing, as in cram:..#/..., where . is free and # is blocked.",
    example_move: "a1-b1",
    example: "cram:3x4",
    syntax: Syntax::Text(read),
};

/// Cram on the narrowest bitset that holds the board. Keys are graphs, whatever the board.
#[inline]
fn read(cursor: &mut Cursor<'_>, example: &str) -> Result<Atom> {
    let (start, sharing) = (cursor.offset(), Sharing::Keys("cram"));
    let board = board_text::board(cursor, example)?;
    cursor.count_vertices(board.cells(), start)?;
    Ok(match board.cells().div_ceil(64) {
        0 | 1 => Atom::new(Cram::<1>::new(board)?, Same, sharing),
        2 => Atom::new(Cram::<2>::new(board)?, Same, sharing),
        _ => Atom::new(Cram::<16>::new(board)?, Boxed, sharing),
    })
}

/// Cram on a board of at most `64 * W` cells: a move covers two free cells that share a side.
/// The horizontal moves come first and then the vertical ones, each row by row.
#[derive(Clone, Debug)]
pub struct Cram<const W: usize> {
    board: Arc<Board>,
    subgraphs: Arc<Subgraphs<W>>,
    grid: Arc<Grid<W>>,
    columns: u16,
}

impl<const W: usize> Cram<W> {
    /// The game on the free cells of `board`.
    pub fn new(board: Board) -> Result<Self> {
        let (cells, capacity, width) = (board.cells(), Bits::<W>::CAPACITY, board.width());
        if cells > capacity {
            let cause = format!("the board has {cells} cells, and `Cram<{W}>` holds {capacity}");
            let help = format!("use `Cram<{}>`", cells.div_ceil(64));
            return Err(Error::new(ErrorKind::Input, cause).with_help(help));
        }
        let (grid, all) = (Grid::new(&board), (0..cells).collect());
        let horizontal = grid.horizontal(all).iter().map(|cell| (cell, cell + 1));
        let vertical = grid.vertical(all).iter().map(|cell| (cell, cell + width));
        let subgraphs = Subgraphs::new(&Graph::numbered(cells, 0, horizontal.chain(vertical))?);
        Ok(Self {
            board: Arc::new(board),
            subgraphs: Arc::new(subgraphs),
            grid: Arc::new(grid),
            columns: width as u16,
        })
    }

    fn drawing(&self, at: &Bits<W>) -> Vec<String> {
        self.board.draw(|cell| at.contains(cell))
    }
}

impl<const W: usize> Game for Cram<W> {
    type Position = Bits<W>;
    type Move = Domino;

    fn start(&self) -> Bits<W> {
        self.board.free_cells().collect()
    }

    #[inline]
    fn moves(&self, at: &Bits<W>) -> impl Iterator<Item = Domino> {
        let (mut horizontal, mut vertical) = (self.grid.horizontal(*at), self.grid.vertical(*at));
        let columns = self.columns;
        std::iter::from_fn(move || {
            let (first, step) = match horizontal.pop_first() {
                Some(first) => (first as u16, 1),
                None => (vertical.pop_first()? as u16, columns),
            };
            Some(Domino::new([first, first + step], columns))
        })
    }

    #[inline]
    fn play(&self, at: &Bits<W>, mv: &Domino) -> Bits<W> {
        *at - mv.cells()
    }

    fn name(&self) -> String {
        format!("cram:{}", self.board)
    }

    fn show(&self, at: &Bits<W>) -> Option<String> {
        Some(board::one_line(&self.drawing(at)))
    }

    fn impartial(&self) -> bool {
        true
    }

    /// The graph of the free cells, up to isomorphism. An isolated cell has no move.
    #[inline]
    fn canonical(&self, at: &Bits<W>, key: &mut Key) -> bool {
        self.subgraphs.key(*at, key);
        true
    }

    /// Stored proofs rely on this order:
    ///
    /// 1. Where several free cells have the same cell as their only free neighbour, all but the
    ///    first of them, row by row, are dropped. Only one can ever be covered, and it does not
    ///    matter which. The two cells of a domino have different neighbours, so both stay.
    /// 2. The parts are the components of two cells or more of what is left, in the order of their
    ///    first cells there, row by row.
    #[inline]
    fn parts(&self, at: &Bits<W>, parts: &mut Vec<Bits<W>>) {
        let cells = self.grid.without_twin_leaves(*at);
        self.subgraphs.components(cells, |component| parts.push(component));
    }

    #[inline]
    fn parts_revision(&self) -> u32 {
        self.subgraphs.revision()
    }

    #[inline]
    fn revised_parts(&self, revision: u32, at: &Bits<W>, parts: &mut Vec<Bits<W>>) {
        if revision.min(self.parts_revision()) == 1 {
            return self.parts(at, parts);
        }
        self.subgraphs.revised_parts(*at, |cells| self.grid.without_spare_cells(cells), parts);
    }

    #[inline]
    fn option_parts(&self, at: &Bits<W>, parts: &mut Vec<(u32, Bits<W>)>) -> Option<usize> {
        let (options, grid) = (self.moves(at).map(|mv| self.play(at, &mv)), *self.grid);
        self.subgraphs.all_parts(
            options,
            #[inline(always)]
            move |cells| grid.without_spare_cells(cells),
            |_, _| {},
            parts,
        )
    }

    #[inline]
    fn weight(&self, at: &Bits<W>) -> u32 {
        self.subgraphs.weight(*at)
    }
}

impl<const W: usize> Viewable for Cram<W> {
    fn view(&self, at: &Bits<W>) -> View {
        View::Board(self.drawing(at))
    }
}
