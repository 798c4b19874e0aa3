//! The normal form of a set of cells, under shifts and flips, in a graph that is a whole grid.

use strategic_core::Bits;

use crate::graph::Graph;
use strategic_core::words::{down, first, last, reversed, up};

/// A grid whose cells are numbered row by row.
#[derive(Debug)]
pub(super) struct Grid<const W: usize> {
    columns: u32,
    cells: u32,
    first_row: Bits<W>,
    /// 2^20 over the columns, rounded up. It divides exactly any number of a cell below 2^10.
    reciprocal: u32,
    /// To turn the grid upside down, swap these cells with those that are so much higher, in turn.
    swaps: Box<[(Bits<W>, u32)]>,
}

impl<const W: usize> Grid<W> {
    /// A path is a grid of one row.
    pub(super) fn of(graph: &Graph) -> Option<Self> {
        let cells = graph.order();
        let below_first = *graph.neighbours((cells > 0).then_some(0)?).iter().max()?;
        let columns = if below_first == 1 { cells } else { below_first };
        let around = |cell: usize| {
            let left = (!cell.is_multiple_of(columns)).then(|| cell - 1);
            let right = (!(cell + 1).is_multiple_of(columns)).then_some(cell + 1);
            let below = (cell + columns < cells).then_some(cell + columns);
            [cell.checked_sub(columns), left, right, below].into_iter().flatten()
        };
        let is_grid = cells.is_multiple_of(columns)
            && (0..cells).all(|cell| graph.neighbours(cell).iter().copied().eq(around(cell)));
        is_grid.then(|| Self {
            columns: columns as u32,
            cells: cells as u32,
            first_row: (0..columns).collect(),
            reciprocal: (1_u32 << 20).div_ceil(columns as u32),
            swaps: swaps(cells / columns, columns),
        })
    }

    /// A set that is not empty, the same turned by half a circle, upside down, and both. Each is moved
    /// up and to the left as far as it goes.
    #[inline(always)]
    pub(super) fn images<const N: usize>(&self, sets: [Bits<W>; N]) -> [[Bits<W>; N]; 4] {
        let (mut folded, mut flipped, mut step) = (sets, sets, self.columns);
        while step < self.cells {
            for set in &mut folded {
                *set = *set | down(*set, step);
            }
            step *= 2;
        }
        for &(lower, step) in &self.swaps {
            for set in &mut flipped {
                let differences = (*set ^ down(*set, step)) & lower;
                *set = *set ^ differences ^ up(differences, step);
            }
        }
        let (last_row, last_bit) = (self.cells - self.columns, 64 * W as u32 - 1);
        let row_start = |cell: u32| ((cell * self.reciprocal) >> 20) * self.columns;
        let mut images = [sets; 4];
        for i in 0..N {
            let (top, bottom) = (row_start(first(sets[i])), row_start(last(sets[i])));
            let columns = folded[i] & self.first_row;
            let (left, right) = (first(columns), last(columns));
            images[0][i] = down(sets[i], top + left);
            images[1][i] = down(reversed(sets[i]), last_bit - bottom - right);
            images[2][i] = down(flipped[i], last_row - bottom + left);
            images[3][i] = down(reversed(flipped[i]), last_bit - (last_row - top) - right);
        }
        images
    }
}

/// Reverses the rows by swapping their first half with their last, and then doing the same in each half.
fn swaps<const W: usize>(rows: usize, columns: usize) -> Box<[(Bits<W>, u32)]> {
    let (mut swaps, mut starts, mut height) = (Vec::new(), vec![0], rows);
    while height > 1 {
        let (half, step) = (height / 2, height.div_ceil(2));
        let lower = starts.iter().flat_map(|start| start * columns..(start + half) * columns);
        swaps.push((lower.collect(), (step * columns) as u32));
        starts = starts.iter().flat_map(|&start| [start, start + step]).collect();
        height = half;
    }
    swaps.into()
}
