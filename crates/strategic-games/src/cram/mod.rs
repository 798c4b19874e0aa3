//! Cram. A position is the set of free cells, a bit each, row by row.

mod grid;

use std::fmt;
use std::sync::Arc;

use strategic_core::{Error, ErrorKind, Game, Key, Result};

use crate::bits::Bits;
use crate::board::{self, Board};
use crate::graph::Graph;
use crate::host::Host;
use crate::view::{View, Viewable};
use grid::Grid;

/// Cram on a board of at most `64 * W` cells: a move covers two free cells that share a side.
/// The horizontal moves come first and then the vertical ones, each row by row.
#[derive(Clone, Debug)]
pub struct Cram<const W: usize> {
    board: Arc<Board>,
    host: Arc<Host<W>>,
    grid: Arc<Grid<W>>,
    columns: u16,
}

/// A move of [`Cram`] or [`Domineering`](crate::Domineering).
/// `a1-b1` covers the first two cells of the first row.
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
        board::write_cell(f, first / self.columns, first % self.columns)?;
        f.write_str("-")?;
        board::write_cell(f, second / self.columns, second % self.columns)
    }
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
        let host = Host::new(&Graph::numbered(cells, 0, horizontal.chain(vertical))?);
        Ok(Self {
            board: Arc::new(board),
            host: Arc::new(host),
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
            Some(Domino { cells: [first, first + step], columns })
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
        self.host.key(*at, key);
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
        self.host.components(cells, |component| parts.push(component));
    }

    #[cfg(target_arch = "x86_64")]
    #[inline]
    fn option_parts(&self, at: &Bits<W>, parts: &mut Vec<(u32, Bits<W>)>) -> Option<usize> {
        let (options, grid) = (self.moves(at).map(|mv| self.play(at, &mv)), *self.grid);
        self.host.all_components(
            options,
            move |cells| grid.without_twin_leaves(cells),
            |_, _, _| {},
            parts,
        )
    }

    #[inline]
    fn weight(&self, at: &Bits<W>) -> u32 {
        self.grid.weight(*at)
    }
}

impl<const W: usize> Viewable for Cram<W> {
    fn view(&self, at: &Bits<W>) -> View {
        View::Board(self.drawing(at))
    }
}
