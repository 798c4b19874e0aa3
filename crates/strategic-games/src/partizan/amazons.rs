//! Amazons.

use std::fmt;

use strategic_core::partizan::{PartizanGame, Side, Sign};
use strategic_core::{Bits, Key};

use super::pieces::{Drawing, Pieces, Setting, Style};
use crate::atom::Atom;
use crate::board::Cell;
use crate::entry::{Entry, Syntax};
use crate::grid::{Swap, components};

pub(crate) const ENTRY: Entry = Entry {
    name: "amazons",
    aliases: &[],
    notation: "amazons:DRAWING",
    rules: "Move an amazon like a chess queen, and then shoot an arrow from there in the same \
            way, which burns the cell where it lands.",
    notes: "X is Left, and starts; O is Right, . is empty and # is burnt.",
    example_move: "a1-b1/c2",
    example: "amazons:X.../.#.O",
    syntax: Syntax::Text(|cursor, example| {
        Ok(match STYLE.read(cursor, example)? {
            drawing if drawing.fits(1) => Amazons::<1>::atom(drawing),
            drawing if drawing.fits(2) => Amazons::<2>::atom(drawing),
            drawing => Amazons::<16>::atom(drawing),
        })
    }),
};

const STYLE: Style = Style {
    game: "amazons",
    symbols: "XO.#",
    help: "draw it like `X.../.#.O`: `X` and `O` are amazons, `.` is empty, `#` is burnt, and `/` separates the rows",
    by_size: None,
};

/// Moves come in the order of their three cells.
struct Amazons<const W: usize>(Setting<W>);

#[derive(Clone, Copy, PartialEq, Eq)]
struct Shot {
    from: Cell,
    to: Cell,
    arrow: Cell,
}

impl fmt::Display for Shot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}/{}", self.from, self.to, self.arrow)
    }
}

impl<const W: usize> Amazons<W> {
    fn atom(drawing: Drawing) -> Atom {
        Atom::partizan(Self(Setting::new(drawing)), ["X", "O"], |game, at| game.0.view(at))
    }

    /// The cells that a queen reaches through `empty`.
    #[inline(never)]
    fn reach(&self, from: Cell, empty: Bits<W>) -> Bits<W> {
        let step = |cells, axis: usize, way| match way {
            0 => cells,
            1 => self.0.grid.axes[axis].next(cells),
            _ => self.0.grid.axes[axis].previous(cells),
        };
        let mut reached = Bits::EMPTY;
        for direction in 1..9 {
            let mut cell = from.set();
            while !cell.is_empty() {
                cell = step(step(cell, 0, direction / 3), 1, direction % 3) & empty;
                reached = reached | cell;
            }
        }
        reached
    }
}

impl<const W: usize> PartizanGame for Amazons<W> {
    type Position = Pieces<W>;
    type Move = Shot;

    fn start(&self) -> Pieces<W> {
        self.0.start
    }

    #[inline]
    fn moves(&self, at: &Pieces<W>, side: Side) -> impl Iterator<Item = Shot> {
        self.0.cells(at.of(side)).flat_map(move |from| {
            let reached = move |cell| self.0.cells(self.reach(cell, at.empty | from.set()));
            reached(from).flat_map(move |to| reached(to).map(move |arrow| Shot { from, to, arrow }))
        })
    }

    #[inline]
    fn play(&self, at: &Pieces<W>, side: Side, &Shot { from, to, arrow }: &Shot) -> Pieces<W> {
        let moved = at.moved(side, from, to);
        Pieces { empty: moved.empty - arrow.set(), ..moved }
    }

    fn name(&self) -> String {
        self.0.name()
    }

    fn show(&self, at: &Pieces<W>) -> Option<String> {
        self.0.show(at)
    }

    /// The regions that a king could walk in, if they have an amazon and an empty cell. They come in the
    /// order of their first cells.
    #[inline]
    fn parts(&self, at: &Pieces<W>, parts: &mut Vec<Pieces<W>>) {
        let (open, [down, right]) = (at.all() | at.empty, &self.0.grid.axes);
        let grow = |cells| {
            let wide = cells | right.beside(cells);
            (wide | down.beside(wide)) & open
        };
        let regions = components(open, grow).map(|cells| at.within(cells));
        parts.extend(regions.filter(|part| !part.empty.is_empty() && !part.all().is_empty()));
    }

    #[inline]
    fn canonical(&self, at: &Pieces<W>, key: &mut Key) -> Option<Sign> {
        Some(self.0.grid.key(at.layers(), Swap::Colours, key))
    }

    fn is_small(&self, at: &Pieces<W>) -> bool {
        self.weight(at) <= 6
    }

    fn weight(&self, at: &Pieces<W>) -> u32 {
        (at.empty | at.all()).len()
    }
}
