//! Keys: the least image of a set of cells under the shifts and flips that keep each player's
//! direction.

use strategic_core::Bits;

/// The side of the square that one word holds, a byte for each row.
pub(super) const SIDE: usize = 8;

/// Rows for columns, by swapping ever smaller blocks across the diagonal.
#[inline]
pub(super) fn transposed(mut cells: u64) -> u64 {
    let blocks =
        [(28, 0x0000_0000_f0f0_f0f0), (14, 0x0000_cccc_0000_cccc), (7, 0x00aa_00aa_00aa_00aa)];
    for (distance, mask) in blocks {
        let differing = (cells ^ cells >> distance) & mask;
        cells ^= differing | differing << distance;
    }
    cells
}

/// The least image of a set within the square.
#[inline]
pub(super) fn of_square(cells: u64) -> u64 {
    if cells == 0 {
        return 0;
    }
    let columns = [32, 16, 8].iter().fold(cells, |rows, half| rows | rows >> half) as u8;
    let (top, bottom) = (cells.trailing_zeros() & !7, cells.leading_zeros() & !7);
    let (left, right) = (columns.trailing_zeros(), columns.leading_zeros());
    let turned = cells.reverse_bits();
    let upright = (cells >> (top + left)).min(turned.swap_bytes() >> (top + right));
    upright.min(cells.swap_bytes() >> (bottom + left)).min(turned >> (bottom + right))
}

/// The least of a set's four flips on a board of that size.
#[inline]
pub(super) fn of_rectangle<const W: usize>(
    cells: Bits<W>,
    rows: usize,
    columns: usize,
) -> [u64; W] {
    let mut flipped = [0; W];
    for row in 0..rows {
        for column in (0..columns).step_by(64) {
            let length = (columns - column).min(64);
            let piece = read(cells.words(), row * columns + column) & u64::MAX >> (64 - length);
            write(&mut flipped, (rows - 1 - row) * columns + column, piece);
        }
    }
    let turned = |words: &[u64; W]| {
        let reversed: [u64; W] = std::array::from_fn(|i| words[W - 1 - i].reverse_bits());
        std::array::from_fn(|i| read(&reversed, 64 * (W + i) - rows * columns))
    };
    (*cells.words()).min(turned(cells.words())).min(flipped).min(turned(&flipped))
}

/// The 64 bits from bit `first` on, with zeros past the end.
#[inline]
fn read(words: &[u64], first: usize) -> u64 {
    let word = |i| u128::from(words.get(i).copied().unwrap_or(0_u64));
    ((word(first / 64 + 1) << 64 | word(first / 64)) >> (first % 64)) as u64
}

/// Sets the bits of `piece`, from bit `first` on.
#[inline]
fn write(words: &mut [u64], first: usize, piece: u64) {
    let shifted = u128::from(piece) << (first % 64);
    words[first / 64] |= shifted as u64;
    if let Some(word) = words.get_mut(first / 64 + 1) {
        *word |= (shifted >> 64) as u64;
    }
}
