//! Sets of cells on a board: their neighbours, and their keys up to shifts, flips and turns.

use strategic_core::partizan::Sign;
use strategic_core::words::{down, first, last, reversed, up};
use strategic_core::{Bits, Key};

use crate::axis::Axis;

/// The side of the square that one word holds, a byte for each row.
pub(crate) const SIDE: usize = 8;

/// A board on which cell `stride * row + column` is in that row and column. One word holds it only if the
/// stride is below 64.
#[derive(Clone, Debug)]
pub(crate) struct Grid<const W: usize> {
    /// Downwards and rightwards.
    pub(crate) axes: [Axis<W>; 2],
    stride: u32,
    cells: u32,
    first_row: Bits<W>,
}

/// What swaps the two sides of a game.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Swap {
    /// Changing rows for columns.
    Transposition,
    /// Changing the first two layers of a position for each other.
    Colours,
}

/// Rows for columns in the square of one word, by swapping ever smaller blocks across the diagonal.
#[inline]
pub(crate) fn transposed(mut cells: u64) -> u64 {
    let blocks =
        [(28, 0x0000_0000_f0f0_f0f0), (14, 0x0000_cccc_0000_cccc), (7, 0x00aa_00aa_00aa_00aa)];
    for (distance, mask) in blocks {
        let differing = (cells ^ cells >> distance) & mask;
        cells ^= differing | differing << distance;
    }
    cells
}

/// The components of a set, in the order of their first cells. `grow` adds neighbours within the set.
#[inline]
pub(crate) fn components<const W: usize>(
    mut rest: Bits<W>,
    grow: impl Fn(Bits<W>) -> Bits<W>,
) -> impl Iterator<Item = Bits<W>> {
    std::iter::from_fn(move || {
        let component = (!rest.is_empty()).then(|| flood(rest.least(), &grow))?;
        rest = rest - component;
        Some(component)
    })
}

/// All that `grow` reaches from a set.
#[inline]
pub(crate) fn flood<const W: usize>(
    mut set: Bits<W>,
    grow: impl Fn(Bits<W>) -> Bits<W>,
) -> Bits<W> {
    loop {
        // Two steps to a test: its outcome is hard to predict, and they are cheap.
        let before = set | grow(set);
        set = before | grow(before);
        if set == before {
            return set;
        }
    }
}

impl<const W: usize> Grid<W> {
    pub(crate) fn new(rows: usize, stride: usize) -> Self {
        let (axes, first_row) = (Axis::both(rows, stride), (0..stride).collect());
        Self { axes, stride: stride as u32, cells: (rows * stride) as u32, first_row }
    }

    /// The cells that share a side with one of `set`.
    #[inline]
    pub(crate) fn beside(&self, set: Bits<W>) -> Bits<W> {
        self.axes[0].beside(set) | self.axes[1].beside(set)
    }

    /// Appends the least image of a position, which is some layers of cells. Only one that fits in the
    /// square of one word is transposed.
    #[inline]
    pub(crate) fn key<const N: usize>(
        &self,
        layers: [Bits<W>; N],
        swap: Swap,
        key: &mut Key,
    ) -> Sign {
        let all = layers.iter().fold(Bits::EMPTY, |all, &layer| all | layer);
        if all.is_empty() {
            key.extend([0; N]);
            return Sign::Plus;
        }
        let (top, bottom) = (first(all) / self.stride, last(all) / self.stride);
        let (mut folded, mut step) = (all, self.stride);
        while step < self.cells {
            (folded, step) = (folded | down(folded, step), 2 * step);
        }
        let (left, right) = (first(folded & self.first_row), last(folded & self.first_row));
        let (rows, columns) = (bottom - top + 1, right - left + 1);
        let layers = layers.map(|layer| down(layer, top * self.stride + left));
        if rows.max(columns) > SIDE as u32 {
            let (words, sign) = least(self.flips(layers, rows, columns), swap, Sign::Plus);
            let length = (rows * self.stride).div_ceil(64) as usize;
            words.iter().for_each(|layer| layer[..length].iter().for_each(|&word| key.push(word)));
            // A square's key is shorter.
            key.push(0);
            return sign;
        }
        let row = |layer, row: u32| {
            (down(layer, row * self.stride).words()[0] & ((1 << columns) - 1)) << (8 * row)
        };
        let square = layers.map(|layer| (0..rows).fold(0, |square, i| square | row(layer, i)));
        let turned_sign = if swap == Swap::Transposition { Sign::Minus } else { Sign::Plus };
        let upright = least(square_flips(square, rows, columns), swap, Sign::Plus);
        let (words, sign) = upright.min(least(
            square_flips(square.map(transposed), columns, rows),
            swap,
            turned_sign,
        ));
        words.into_iter().for_each(|word| key.push(word));
        sign
    }

    /// The four flips of layers that have been moved to the corner.
    #[inline]
    fn flips<const N: usize>(
        &self,
        layers: [Bits<W>; N],
        rows: u32,
        columns: u32,
    ) -> [[[u64; W]; N]; 4] {
        let flip = |layer: Bits<W>| {
            let row = |row: u32| down(layer, row * self.stride) & self.first_row;
            (1..rows).fold(row(0), |flipped, i| up(flipped, self.stride) | row(i))
        };
        let turn =
            |layer| down(reversed(layer), 64 * W as u32 - (rows - 1) * self.stride - columns);
        let flipped = layers.map(flip);
        [layers, layers.map(turn), flipped, flipped.map(turn)]
            .map(|image| image.map(|it| *it.words()))
    }
}

#[inline]
fn square_flips<const N: usize>(layers: [u64; N], rows: u32, columns: u32) -> [[u64; N]; 4] {
    let flip = |layer: u64| layer.swap_bytes() >> (64 - 8 * rows);
    let turned = layers.map(|layer| layer.reverse_bits() >> (64 - 8 * rows + 8 - columns));
    [layers, turned, layers.map(flip), turned.map(flip)]
}

/// The least of some images with this sign, and of the same with their colours swapped.
#[inline]
fn least<T: Copy + Ord, const N: usize>(
    images: [[T; N]; 4],
    swap: Swap,
    sign: Sign,
) -> ([T; N], Sign) {
    let least = |[a, b, c, d]: [[T; N]; 4]| a.min(b).min(c.min(d));
    let swapped =
        |image: [T; N]| std::array::from_fn(|i| image[if i < 2 { (1 - i) % N } else { i }]);
    match swap {
        Swap::Transposition => (least(images), sign),
        Swap::Colours => (least(images), Sign::Plus).min((least(images.map(swapped)), Sign::Minus)),
    }
}
