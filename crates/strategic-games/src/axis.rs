//! A direction on the board, as shifts of a set of cells.

use strategic_core::Bits;

/// Downwards or rightwards. A *run* is a longest line of cells of a set in that direction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis<const W: usize> {
    /// From a cell's number to the next one's.
    pub(crate) step: u32,
    /// The cells that have a next one.
    inner: Bits<W>,
}

impl<const W: usize> Axis<W> {
    /// Downwards and rightwards, where cell `stride * row + column` is in that row and column.
    pub(crate) fn both(rows: usize, stride: usize) -> [Self; 2] {
        let cells = rows * stride;
        let has_right = (0..cells).filter(|cell| (cell + 1) % stride != 0).collect();
        let has_below = (0..cells.saturating_sub(stride)).collect();
        [Self { step: stride as u32, inner: has_below }, Self { step: 1, inner: has_right }]
    }

    /// The cell after each of `set`.
    #[inline]
    pub(crate) fn next(&self, set: Bits<W>) -> Bits<W> {
        (set & self.inner).shifted(self.step, Bits::raised)
    }

    /// The cell before each of `set`.
    #[inline]
    pub(crate) fn previous(&self, set: Bits<W>) -> Bits<W> {
        set.shifted(self.step, Bits::lowered) & self.inner
    }

    /// The cells before and after each of `set`.
    #[inline]
    pub(crate) fn beside(&self, set: Bits<W>) -> Bits<W> {
        self.next(set) | self.previous(set)
    }

    /// The first cell of each domino within `set`.
    #[inline]
    pub(crate) fn dominoes(&self, set: Bits<W>) -> Bits<W> {
        set & self.previous(set)
    }

    /// Both cells of the dominoes with these first cells.
    #[inline]
    pub(crate) fn covered(&self, firsts: Bits<W>) -> Bits<W> {
        firsts | self.next(firsts)
    }

    /// The first cells of as many disjoint dominoes as `set` holds, from the start of each run.
    #[inline]
    pub(crate) fn packed(&self, set: Bits<W>) -> Bits<W> {
        let dominoes = self.dominoes(set);
        let (mut packed, mut front) = (Bits::EMPTY, dominoes - self.next(set));
        while !front.is_empty() {
            packed = packed | front;
            front = self.next(self.next(front) & dominoes) & dominoes;
        }
        packed
    }
}
