//! NoGo.

use strategic_core::partizan::{PartizanGame, Side, Sign};
use strategic_core::{Bits, Error, ErrorKind, Key, Result};

use super::pieces::{Drawing, Pieces, Setting, Style};
use crate::atom::Atom;
use crate::board::Cell;
use crate::entry::{Entry, Syntax};
use crate::grid::{Swap, components};

pub(crate) const ENTRY: Entry = Entry {
    name: "nogo",
    aliases: &["no-go"],
    notation: "nogo:ROWSxCOLUMNS",
    rules: "Place a stone as in Go, but every group of stones must keep an empty cell beside it.",
    notes: "X is Left, and starts. A board may also be drawn, as in nogo:X../.O#, where # is a \
            wall.",
    example_move: "b1",
    example: "nogo:2x4",
    syntax: Syntax::Text(|cursor, example| {
        let drawing = STYLE.read(cursor, example)?;
        if drawing.fits(1) { NoGo::<1>::atom(drawing) } else { NoGo::<16>::atom(drawing) }
    }),
};

const STYLE: Style = Style {
    game: "nogo",
    symbols: "XO.#",
    help: "draw it like `X../.O#`: `X` and `O` are stones, `.` is empty, `#` is a wall, and `/` separates the rows",
    by_size: Some(|_, _| '.'),
};

/// Moves come row by row.
struct NoGo<const W: usize>(Setting<W>);

impl<const W: usize> NoGo<W> {
    fn atom(drawing: Drawing) -> Result<Atom> {
        let game = Self(Setting::new(drawing));
        let Setting { start, grid, .. } = &game.0;
        let groups = Side::BOTH.into_iter().flat_map(|side| game.groups(start.of(side)));
        let dead = groups.filter(|&group| (grid.beside(group) & start.empty).is_empty());
        if let Some(cell) = dead.flat_map(|group| game.0.cells(group)).next() {
            let error = Error::new(ErrorKind::Input, format!("the group at {cell} has no liberty"));
            return Err(
                error.with_help("give it an empty cell beside it, or draw it as a wall, `#`")
            );
        }
        Ok(Atom::partizan(game, ["X", "O"], |game, at| game.0.view(at)))
    }

    #[inline]
    fn groups(&self, stones: Bits<W>) -> impl Iterator<Item = Bits<W>> {
        components(stones, move |group| self.0.grid.beside(group) & stones)
    }

    /// A line with each group shrunk to one stone, which changes no liberty.
    #[inline]
    fn shrunk(at: &Pieces<W>) -> [Bits<W>; 3] {
        let [left, right] = at.sides.map(|own| own & own.raised(1));
        let (mut layers, mut spare) = (at.layers(), left | right);
        while let Some(cell) = spare.pop_first() {
            let above = strategic_core::words::up(Bits::from_words([u64::MAX; W]), cell as u32);
            layers = layers.map(|layer| (layer - above) | (layer.lowered(1) & above));
            spare = spare.lowered(1);
        }
        layers
    }
}

impl<const W: usize> PartizanGame for NoGo<W> {
    type Position = Pieces<W>;
    type Move = Cell;

    fn start(&self) -> Pieces<W> {
        self.0.start
    }

    /// A stone needs an empty neighbour, or a group of its own with another liberty. It may not take an
    /// enemy group's last.
    #[inline]
    fn moves(&self, at: &Pieces<W>, side: Side) -> impl Iterator<Item = Cell> {
        let liberties =
            |side| self.groups(at.of(side)).map(|group| self.0.grid.beside(group) & at.empty);
        let is_last = |cells: &Bits<W>| *cells == cells.least();
        let safe = liberties(side)
            .filter(|it| !is_last(it))
            .fold(self.0.grid.beside(at.empty), |a, b| a | b);
        self.0.cells(
            liberties(!side).filter(is_last).fold(safe & at.empty, |legal, last| legal - last),
        )
    }

    #[inline]
    fn play(&self, at: &Pieces<W>, side: Side, cell: &Cell) -> Pieces<W> {
        let mut sides = at.sides;
        sides[side as usize] = at.of(side) | cell.set();
        Pieces { sides, empty: at.empty - cell.set() }
    }

    fn name(&self) -> String {
        self.0.name()
    }

    fn show(&self, at: &Pieces<W>) -> Option<String> {
        self.0.show(at)
    }

    /// All neighbours are connected, but for two stones of different colours. The parts are the connected
    /// sets, in the order of their first cells.
    #[inline]
    fn parts(&self, at: &Pieces<W>, parts: &mut Vec<Pieces<W>>) {
        let [left, right] = at.sides.map(|own| own | at.empty);
        let grow = |cells| {
            (self.0.grid.beside(cells & left) & left) | (self.0.grid.beside(cells & right) & right)
        };
        parts.extend(components(left | right, grow).map(|cells| at.within(cells)));
    }

    #[inline]
    fn canonical(&self, at: &Pieces<W>, key: &mut Key) -> Option<Sign> {
        let layers = if self.0.is_line() { Self::shrunk(at) } else { at.layers() };
        Some(self.0.grid.key(layers, Swap::Colours, key))
    }

    fn is_small(&self, at: &Pieces<W>) -> bool {
        self.weight(at) <= 5
    }

    fn weight(&self, at: &Pieces<W>) -> u32 {
        at.empty.len()
    }
}
