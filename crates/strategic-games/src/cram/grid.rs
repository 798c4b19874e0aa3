//! A board's adjacencies as shifts of a set of cells. Cell `c` has `c + 1` to its right and
//! `c + columns` below it.

use crate::board::Board;
use strategic_core::Bits;

#[derive(Clone, Copy, Debug)]
pub(super) struct Grid<const W: usize> {
    /// The cells that have one to their right.
    has_right: Bits<W>,
    /// The cells that have one below.
    has_below: Bits<W>,
    /// How far it is to the cell below: any step will do if there is one row.
    stride: u32,
}

impl<const W: usize> Grid<W> {
    pub(super) fn new(board: &Board) -> Self {
        let (cells, width) = (board.cells(), board.width());
        Self {
            has_right: (0..cells).filter(|cell| (cell + 1) % width != 0).collect(),
            has_below: (0..cells.saturating_sub(width)).collect(),
            stride: if cells > width { width as u32 } else { 1 },
        }
    }

    /// The left cell of each horizontal pair within `set`.
    #[inline]
    pub(super) fn horizontal(&self, set: Bits<W>) -> Bits<W> {
        set & set.lowered(1) & self.has_right
    }

    /// The upper cell of each vertical pair within `set`.
    #[inline]
    pub(super) fn vertical(&self, set: Bits<W>) -> Bits<W> {
        set & self.above(set) & self.has_below
    }

    /// Where several cells of `set` have the same cell as their only neighbour in it, drops all
    /// but the lowest numbered: the order is above, left, right, below.
    ///
    /// Nothing is left to drop afterwards. The shared neighbour is the only cell that loses any,
    /// and if it is left with just one then the two are a domino.
    #[inline(always)]
    pub(super) fn without_twin_leaves(&self, set: Bits<W>) -> Bits<W> {
        let (to_right, to_below) = (self.horizontal(set), self.vertical(set));
        let (to_left, to_above) = (to_right.raised(1), self.below(to_below));
        let (across, upright) = (to_right | to_left, to_below | to_above);
        // The cells that have a leaf on each side.
        let leaf_above = self.below(to_below - to_above - across);
        let leaf_left = (to_right - to_left - upright).raised(1);
        let leaf_right = (to_left - to_right - upright).lowered(1);
        let leaf_below = self.above(to_above - to_below - across);
        set - (leaf_left & leaf_above).lowered(1)
            - (leaf_right & (leaf_above | leaf_left)).raised(1)
            - self.below(leaf_below & (leaf_above | leaf_left | leaf_right))
    }

    /// Drops the twin leaves, and then each cell of two neighbours or more that all have a leaf. This is
    /// the reduction of Arc Kayles, for all cells at once.
    #[inline(always)]
    pub(super) fn without_spare_cells(&self, set: Bits<W>) -> Bits<W> {
        let (to_right, to_below) = (self.horizontal(set), self.vertical(set));
        let (to_left, to_above) = (to_right.raised(1), self.below(to_below));
        let leaves = (to_right ^ to_left ^ to_below ^ to_above)
            - (to_right & to_left)
            - (to_below & to_above);
        let around = |cells: Bits<W>| {
            (cells & to_right).raised(1)
                | (cells & to_left).lowered(1)
                | self.below(cells & to_below)
                | self.above(cells & to_above)
        };
        self.without_twin_leaves(set) & (leaves | around(set - around(leaves)))
    }

    #[inline]
    fn above(&self, set: Bits<W>) -> Bits<W> {
        set.shifted(self.stride, Bits::lowered)
    }

    #[inline]
    fn below(&self, set: Bits<W>) -> Bits<W> {
        set.shifted(self.stride, Bits::raised)
    }
}
