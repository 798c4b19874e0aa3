//! Clobber.

use std::fmt;

use strategic_core::Key;
use strategic_core::partizan::{PartizanGame, Side, Sign};

use super::pieces::{Pieces, Setting, Style};
use crate::atom::Atom;
use crate::board::Cell;
use crate::entry::{Entry, Syntax};
use crate::grid::{Swap, components};

pub(crate) const ENTRY: Entry = Entry {
    name: "clobber",
    aliases: &[],
    notation: "clobber:ROWSxCOLUMNS",
    rules: "Move one of your stones onto an enemy stone beside it, and remove that one.",
    notes: "X is Left, and starts. A size is the chequered board with X at a1; a board may also \
            be drawn, as in clobber:XO./OX.",
    example_move: "a1-b1",
    example: "clobber:2x4",
    syntax: Syntax::Text(|cursor, example| {
        let drawing = STYLE.read(cursor, example)?;
        Ok(match drawing.fits(1) {
            true => Atom::partizan(Clobber::<1>(Setting::new(drawing)), PLAYERS, |game, at| {
                game.0.view(at)
            }),
            false => Atom::partizan(Clobber::<16>(Setting::new(drawing)), PLAYERS, |game, at| {
                game.0.view(at)
            }),
        })
    }),
};

const PLAYERS: [&str; 2] = ["X", "O"];
const STYLE: Style = Style {
    game: "clobber",
    symbols: "XO.",
    help: "draw it like `XO./OX.`: `X` and `O` are stones, `.` is empty, and `/` separates the rows",
    by_size: Some(|row, column| if (row + column) % 2 == 0 { 'X' } else { 'O' }),
};

/// Moves come in the order of the stone that moves, and then of the one that it takes.
struct Clobber<const W: usize>(Setting<W>);

#[derive(Clone, Copy, PartialEq, Eq)]
struct Capture(Cell, Cell);

impl fmt::Display for Capture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0, self.1)
    }
}

impl<const W: usize> PartizanGame for Clobber<W> {
    type Position = Pieces<W>;
    type Move = Capture;

    fn start(&self) -> Pieces<W> {
        self.0.start
    }

    #[inline]
    fn moves(&self, at: &Pieces<W>, side: Side) -> impl Iterator<Item = Capture> {
        let (board, enemies) = (&self.0, at.of(!side));
        let from = move |from: Cell| {
            board.cells(board.grid.beside(from.set()) & enemies).map(move |to| Capture(from, to))
        };
        board.cells(at.of(side) & board.grid.beside(enemies)).flat_map(from)
    }

    #[inline]
    fn play(&self, at: &Pieces<W>, side: Side, &Capture(from, to): &Capture) -> Pieces<W> {
        at.moved(side, from, to)
    }

    fn name(&self) -> String {
        self.0.name()
    }

    fn show(&self, at: &Pieces<W>) -> Option<String> {
        self.0.show(at)
    }

    /// The connected sets of stones that have both colours, in the order of their first cells.
    #[inline]
    fn parts(&self, at: &Pieces<W>, parts: &mut Vec<Pieces<W>>) {
        let each = components(at.all(), |stones| self.0.grid.beside(stones) & at.all())
            .map(|stones| at.within(stones));
        parts.extend(each.filter(|part| !part.sides[0].is_empty() && !part.sides[1].is_empty()));
    }

    #[inline]
    fn canonical(&self, at: &Pieces<W>, key: &mut Key) -> Option<Sign> {
        Some(self.0.grid.key(at.sides, Swap::Colours, key))
    }

    fn is_small(&self, at: &Pieces<W>) -> bool {
        self.weight(at) <= 7
    }

    fn weight(&self, at: &Pieces<W>) -> u32 {
        at.all().len()
    }
}
