//! Keys: the least image of a set of cells under the shifts and flips that keep each player's
//! direction.

use strategic_core::Bits;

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
