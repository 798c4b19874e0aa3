//! A position's key: the least, over the board's symmetries, of its cells read in base 3.

use strategic_core::Key;

use crate::word::Word;

/// 3^80 is below 2^128. Up to 40 cells a key is one word.
const MAX_CELLS: u32 = 80;

/// For each symmetry, the value of each cell's place. There is none if the board is too large.
#[derive(Clone, Debug)]
pub(super) struct Symmetries(Vec<Vec<u128>>);

impl Symmetries {
    pub(super) fn new(rows: u32, columns: u32) -> Self {
        let count = match rows * columns <= MAX_CELLS {
            false => 0,
            true if rows == columns => 8,
            true => 4,
        };
        let place = |symmetry: u32, cell: u32| {
            let (row, column) = (cell / columns, cell % columns);
            let row = if symmetry & 1 == 0 { row } else { rows - 1 - row };
            let column = if symmetry & 2 == 0 { column } else { columns - 1 - column };
            3_u128.pow(if symmetry & 4 == 0 { row * columns + column } else { column * rows + row })
        };
        let places = |symmetry| (0..rows * columns).map(|cell| place(symmetry, cell)).collect();
        Self((0..count).map(places).collect())
    }

    /// Writes the key of these marks, if the board has keys.
    #[inline]
    pub(super) fn write<W: Word>(&self, own: W, other: W, key: &mut Key) -> bool {
        let number = |places: &Vec<u128>| {
            let sum = |marks: W| marks.members().map(|cell| places[cell as usize]).sum::<u128>();
            sum(own) + 2 * sum(other)
        };
        self.0.iter().map(number).min().map(|least| least.write(key)).is_some()
    }
}
