//! Domineering as a partizan game, in which a position is just the free cells. Vertical is Left.

use strategic_core::partizan::{PartizanGame, Side, Sign};
use strategic_core::{Bits, Key};

use super::{Layout, areas};
use crate::board::{self, Domino};
use crate::grid::{Swap, components};

impl<const W: usize> PartizanGame for Layout<W> {
    type Position = Bits<W>;
    type Move = Domino;

    fn start(&self) -> Bits<W> {
        self.board.free_cells().map(|cell| self.bit(cell)).collect()
    }

    #[inline]
    fn moves(&self, at: &Bits<W>, side: Side) -> impl Iterator<Item = Domino> {
        let (along, _) = self.axes(side);
        self.dominoes(along.dominoes(*at), along)
    }

    #[inline]
    fn play(&self, at: &Bits<W>, _: Side, mv: &Domino) -> Bits<W> {
        *at - mv.cells()
    }

    fn name(&self) -> String {
        format!("domineering:{}", self.board)
    }

    fn show(&self, at: &Bits<W>) -> Option<String> {
        Some(board::one_line(&self.drawing(*at)))
    }

    /// The regions of two cells or more, in the order of their first cells.
    #[inline]
    fn parts(&self, at: &Bits<W>, parts: &mut Vec<Bits<W>>) {
        let live = *at & self.grid.beside(*at);
        parts.extend(components(live, |cells| self.grid.beside(cells) & live));
    }

    #[inline]
    fn canonical(&self, at: &Bits<W>, key: &mut Key) -> Option<Sign> {
        Some(self.grid.key([*at], Swap::Transposition, key))
    }

    #[inline]
    fn candidates(&self, at: &Bits<W>, side: Side) -> impl Iterator<Item = Domino> {
        let (along, across) = self.axes(side);
        self.dominoes(areas::undominated(*at, along, across), along)
    }

    fn is_small(&self, at: &Bits<W>) -> bool {
        at.len() <= 12
    }

    fn weight(&self, at: &Bits<W>) -> u32 {
        at.len()
    }

    /// The moves that the side has room for. Those that the other cannot spoil count twice.
    #[inline]
    fn mobility(&self, at: &Bits<W>, side: Side) -> u32 {
        let (along, across) = self.axes(side);
        along.packed(*at).len() + along.packed(*at - across.beside(*at)).len()
    }

    /// A free move for the opponent takes 2 off the margin, which must stay positive.
    fn lead(&self, at: &Bits<W>, side: Side) -> Option<[i32; 2]> {
        let (along, across) = self.axes(side);
        Some(
            [false, true]
                .map(|starts| (areas::margin(*at, along, across, starts) - 1).div_euclid(2)),
        )
    }
}
