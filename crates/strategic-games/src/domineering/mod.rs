//! Domineering. A position is the set of free cells, a bit each, row by row, and whose turn it is.
//!
//! One word holds a board that fits in 8x8, a byte for each row. More words hold the rows end to end.

mod areas;
mod key;
mod sides;

use std::ops::RangeInclusive;
use std::sync::Arc;

use strategic_core::partizan::{AnyPartizan, PartizanGame, Side, Turn};
use strategic_core::{Error, ErrorKind, Game, Key, Result, Score};

use crate::atom::{Atom, Sharing, Sides};
use crate::axis::Axis;
use crate::board::{Board, Domino};
use crate::board_text;
use crate::entry::{Entry, Syntax};
use crate::grid::{Grid, SIDE, transposed};
use crate::view::{View, Viewable};
use strategic_core::Bits;
use strategic_core::cursor::Cursor;
use strategic_core::game::{AnyPosition, Boxed, Pack, Packed};

pub(crate) const ENTRY: Entry = Entry {
    name: "domineering",
    aliases: &[],
    notation: "domineering:ROWSxCOLUMNS",
    rules: "Vertical covers two free cells of a column with a domino, and Horizontal covers two \
            of a row.",
    notes: "Vertical starts. The board may be a drawing, as in Cram.",
    example_move: "a1-a2",
    example: "domineering:5x5",
    syntax: Syntax::Text(read),
};

/// Domineering on the narrowest bitset that holds the board.
#[inline]
fn read(cursor: &mut Cursor<'_>, example: &str) -> Result<Atom> {
    let (board, sharing) = (board_text::board(cursor, example)?, Sharing::Name("domineering"));
    Ok(if Domineering::<1>::holds(&board) {
        Domineering::<1>::new(board)?.atom(|game| Atom::new(game, Packed::<2>, sharing))
    } else if Domineering::<2>::holds(&board) {
        Domineering::<2>::new(board)?.atom(|game| Atom::new(game, Packed::<4>, sharing))
    } else {
        Domineering::<16>::new(board)?.atom(|game| Atom::new(game, Boxed, sharing))
    })
}

/// Domineering: Vertical, who starts, covers two free cells of a column that share a side, and
/// Horizontal two of a row. A player with no move loses. The moves go row by row.
#[derive(Clone, Debug)]
pub struct Domineering<const W: usize> {
    layout: Layout<W>,
    /// The same layout, as a partizan game.
    sides: AnyPartizan,
}

/// A board, and where its cells are in a bitset.
#[derive(Clone, Debug)]
struct Layout<const W: usize> {
    board: Arc<Board>,
    /// Its axes are Vertical's direction and Horizontal's.
    grid: Grid<W>,
    rows: usize,
    /// From a cell's number to that of the one below.
    stride: usize,
}

/// A position of [`Domineering`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DomineeringPosition<const W: usize> {
    free: Bits<W>,
    is_horizontal: bool,
}

/// The free cells, and then whose turn it is.
impl<const W: usize, const N: usize> Pack<N> for DomineeringPosition<W> {
    #[inline]
    fn pack(&self) -> [u64; N] {
        const { assert!(W < N) };
        std::array::from_fn(|i| {
            self.free.words().get(i).copied().unwrap_or(self.is_horizontal.into())
        })
    }

    #[inline]
    fn unpack(words: &[u64; N]) -> Self {
        Self {
            free: Bits::from_words(std::array::from_fn(|i| words[i])),
            is_horizontal: words[W] != 0,
        }
    }
}

impl<const W: usize> Domineering<W> {
    /// Whether this type holds the board: 8x8 for one word, and otherwise `64 * W` cells.
    pub fn holds(board: &Board) -> bool {
        match W {
            1 => board.width().max(board.cells() / board.width()) <= SIDE,
            _ => board.cells() <= Bits::<W>::CAPACITY,
        }
    }

    /// The game on the free cells of `board`.
    pub fn new(board: Board) -> Result<Self> {
        if !Self::holds(&board) {
            let cause = format!("`Domineering<{W}>` does not hold the board");
            let help = format!("use `Domineering<{}>`", board.cells().div_ceil(64).max(2));
            return Err(Error::new(ErrorKind::Input, cause).with_help(help));
        }
        let rows = board.cells() / board.width();
        let stride = if W == 1 { SIDE } else { board.width() };
        let layout = Layout { board: Arc::new(board), grid: Grid::new(rows, stride), rows, stride };
        Ok(Self { sides: AnyPartizan::new(layout.clone()), layout })
    }

    fn atom(self, hide: impl FnOnce(Self) -> Atom) -> Atom {
        let layout = self.layout.clone();
        let picture = Arc::new(move |at: &AnyPosition| View::Board(layout.drawing(*at.get())));
        hide(self).with_sides(Sides::new(picture, ["Vertical", "Horizontal"]), Side::Left)
    }

    /// The mover's direction and the opponent's.
    #[inline]
    fn axes(&self, at: &DomineeringPosition<W>) -> (&Axis<W>, &Axis<W>) {
        self.layout.axes(at.mover())
    }
}

impl<const W: usize> DomineeringPosition<W> {
    #[inline]
    fn mover(&self) -> Side {
        Side::Left.swapped_if(self.is_horizontal)
    }
}

impl<const W: usize> Layout<W> {
    /// A side's direction and its opponent's.
    #[inline]
    fn axes(&self, side: Side) -> (&Axis<W>, &Axis<W>) {
        (&self.grid.axes[side as usize], &self.grid.axes[!side as usize])
    }

    /// The moves with these first cells.
    #[inline]
    fn dominoes(&self, firsts: Bits<W>, along: &Axis<W>) -> impl Iterator<Item = Domino> + use<W> {
        let (step, stride) = (along.step as u16, self.stride as u16);
        firsts.iter().map(move |first| Domino::new([first as u16, first as u16 + step], stride))
    }

    /// The bit of a cell of the board.
    fn bit(&self, cell: usize) -> usize {
        cell / self.board.width() * self.stride + cell % self.board.width()
    }

    fn drawing(&self, free: Bits<W>) -> Vec<String> {
        self.board.draw(|cell| free.contains(self.bit(cell)))
    }
}

impl<const W: usize> Game for Domineering<W> {
    type Position = DomineeringPosition<W>;
    type Move = Domino;

    fn start(&self) -> Self::Position {
        DomineeringPosition { free: self.layout.start(), is_horizontal: false }
    }

    #[inline]
    fn moves(&self, at: &Self::Position) -> impl Iterator<Item = Domino> {
        self.layout.moves(&at.free, at.mover())
    }

    #[inline]
    fn play(&self, at: &Self::Position, mv: &Domino) -> Self::Position {
        DomineeringPosition { free: at.free - mv.cells(), is_horizontal: !at.is_horizontal }
    }

    fn name(&self) -> String {
        self.layout.name()
    }

    fn show(&self, at: &Self::Position) -> Option<String> {
        self.layout.show(&at.free)
    }

    /// The cells that either player can still cover, up to flips. In one word they are also shifted
    /// to the corner, and transposed so that the mover is Vertical.
    #[inline]
    fn canonical(&self, at: &Self::Position, key: &mut Key) -> bool {
        let [down, right] = &self.layout.grid.axes;
        let live = at.free & (down.beside(at.free) | right.beside(at.free));
        if W == 1 {
            let cells = live.words()[0];
            key.push(key::of_square(if at.is_horizontal { transposed(cells) } else { cells }));
            return true;
        }
        let mut words = key::of_rectangle(live, self.layout.rows, self.layout.stride);
        let (cells, turn) = (self.layout.rows * self.layout.stride, u64::from(at.is_horizontal));
        // The turn is the bit after the last cell.
        match words.get_mut(cells / 64) {
            Some(last) => {
                *last |= turn << (cells % 64);
                key.extend_from_slice(&words[..=cells / 64]);
            }
            None => key.extend(words.into_iter().chain([turn])),
        }
        true
    }

    /// Compares the moves that each player has room for.
    #[inline]
    fn weight(&self, at: &Self::Position) -> u32 {
        let moves = |side| self.layout.mobility(&at.free, side);
        2 * Bits::<W>::CAPACITY as u32 + moves(at.mover()) - moves(!at.mover())
    }

    fn max_score(&self) -> Option<Score> {
        Some(Score::WIN)
    }

    #[inline]
    fn bounds(&self, at: &Self::Position) -> Option<RangeInclusive<Score>> {
        let (along, across) = self.axes(at);
        Some(if areas::margin(at.free, across, along, false) > 0 {
            Score::LOSS..=Score::LOSS
        } else if areas::margin(at.free, along, across, true) > 0 {
            Score::WIN..=Score::WIN
        } else {
            Score::LOSS..=Score::WIN
        })
    }

    #[inline]
    fn candidates(&self, at: &Self::Position) -> impl Iterator<Item = Domino> {
        self.layout.candidates(&at.free, at.mover())
    }

    fn partizan(&self, at: &Self::Position) -> Option<Turn> {
        Some(Turn { game: self.sides.clone(), at: AnyPosition::new(at.free), mover: at.mover() })
    }
}

impl<const W: usize> Viewable for Domineering<W> {
    fn view(&self, at: &Self::Position) -> View {
        View::Board(self.layout.drawing(at.free))
    }
}
