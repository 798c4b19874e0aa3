//! Toads and Frogs.

use strategic_core::partizan::{PartizanGame, Side, Sign};
use strategic_core::words::{down, first, last, reversed};
use strategic_core::{Bits, Error, ErrorKind, Key};

use super::pieces::{Drawing, Pieces, Setting, Style};
use crate::atom::Atom;
use crate::board::Cell;
use crate::entry::{Entry, Syntax};
use crate::grid::components;

pub(crate) const ENTRY: Entry = Entry {
    name: "toads-and-frogs",
    aliases: &[],
    notation: "toads-and-frogs:STRIP",
    rules: "A toad, T, steps right into an empty cell, or jumps one frog into one. A frog, F, \
            does the same to the left.",
    notes: "Toads are Left, and start. A move names the cell that it starts from.",
    example_move: "b1",
    example: "toads-and-frogs:TT..FF",
    syntax: Syntax::Text(|cursor, example| match STYLE.read(cursor, example)? {
        drawing if !drawing.is_one_row() => {
            Err(Error::new(ErrorKind::Input, "a strip has only one row")
                .with_help("write several strips as a sum, with `+` between them"))
        }
        drawing if drawing.fits(1) => Ok(ToadsAndFrogs::<1>::atom(drawing)),
        drawing => Ok(ToadsAndFrogs::<16>::atom(drawing)),
    }),
};

const STYLE: Style = Style {
    game: "toads-and-frogs",
    symbols: "TF.",
    help: "draw it like `TT..FF`: `T` is a toad, `F` is a frog, and `.` is empty",
    by_size: None,
};

/// Moves come from the left.
struct ToadsAndFrogs<const W: usize>(Setting<W>);

/// The cells from which one step of `side` leads into `cells`.
#[inline]
fn behind<const W: usize>(cells: Bits<W>, side: Side) -> Bits<W> {
    if side == Side::Left { cells.lowered(1) } else { cells.raised(1) }
}

impl<const W: usize> ToadsAndFrogs<W> {
    fn atom(drawing: Drawing) -> Atom {
        Atom::partizan(Self(Setting::new(drawing)), ["Toads", "Frogs"], |game, at| game.0.view(at))
    }
}

impl<const W: usize> PartizanGame for ToadsAndFrogs<W> {
    type Position = Pieces<W>;
    type Move = Cell;

    fn start(&self) -> Pieces<W> {
        self.0.start
    }

    #[inline]
    fn moves(&self, at: &Pieces<W>, side: Side) -> impl Iterator<Item = Cell> {
        let steps = behind(at.empty, side);
        self.0.cells(at.of(side) & (steps | behind(steps & at.of(!side), side)))
    }

    #[inline]
    fn play(&self, at: &Pieces<W>, side: Side, from: &Cell) -> Pieces<W> {
        let next = behind(from.set(), !side);
        let to = if (next & at.empty).is_empty() { behind(next, !side) } else { next };
        at.moved(side, *from, self.0.cells(to).next().expect("the move is legal"))
    }

    fn name(&self) -> String {
        self.0.name()
    }

    fn show(&self, at: &Pieces<W>) -> Option<String> {
        self.0.show(at)
    }

    /// A piece is stuck for good if only stuck pieces are where it would land, or would have to pass. Nothing
    /// jumps one, so the parts are the runs between them that have a piece, from the left.
    #[inline]
    fn parts(&self, at: &Pieces<W>, parts: &mut Vec<Pieces<W>>) {
        let (mut live, mut before) = (at.empty, Bits::EMPTY);
        while live != before {
            let freed =
                |side| at.of(side) & behind(live | (behind(live, side) & at.of(!side)), side);
            (before, live) = (live, live | freed(Side::Left) | freed(Side::Right));
        }
        let runs = components(live, |run| (run.raised(1) | run.lowered(1)) & live)
            .map(|run| at.within(run));
        parts.extend(runs.filter(|part| !part.all().is_empty()));
    }

    /// Reading the strip from the right swaps the sides.
    #[inline]
    fn canonical(&self, at: &Pieces<W>, key: &mut Key) -> Option<Sign> {
        let ([toads, frogs, empty], all) = (at.layers(), at.all() | at.empty);
        let own = [toads, frogs, empty].map(|layer| *down(layer, first(all)).words());
        let turned = [frogs, toads, empty]
            .map(|layer| *down(reversed(layer), 64 * W as u32 - 1 - last(all)).words());
        let (layers, sign) = (own, Sign::Plus).min((turned, Sign::Minus));
        let length = (last(all) - first(all)) as usize / 64 + 1;
        layers.iter().for_each(|layer| layer[..length].iter().for_each(|&word| key.push(word)));
        Some(sign)
    }

    fn is_small(&self, at: &Pieces<W>) -> bool {
        (at.all() | at.empty).len() <= 10
    }
}
