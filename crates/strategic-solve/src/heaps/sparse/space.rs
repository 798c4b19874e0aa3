//! A sparse space: a division of the values into rare and common, such that two heaps of one class
//! always add up to a rare value, and two of different classes to a common one.
//!
//! A value is common if it has an odd number of the mask's bits. Where all splitting moves take
//! numbers of one parity, the classes may also swap at every other heap.

/// Each heap's class and value as one number: the class, then the value's index in its class. Both
/// are linear, so the XOR of two codes describes the sum of the two heaps.
pub(super) type Code = u16;

/// Set in a rare heap's code, and so in the XOR of two codes whose sum is common.
pub(super) const RARE: Code = 1 << 15;
/// Stands where there is no heap. Its XOR with any code is no index.
pub(super) const BLANK: Code = 1 << 14;
/// Only values below this have codes.
pub(super) const VALUE_LIMIT: u32 = 1 << 14;

#[derive(Clone, Copy, Debug)]
pub(super) struct Space {
    mask: u32,
    /// The bits below the mask's lowest. An index is a value without that lowest bit, which the
    /// class and the higher bits determine, so indices have the order of their values.
    low_bits: u32,
    /// Whether the classes are swapped at even heaps, and at odd ones.
    swapped: [bool; 2],
}

impl Space {
    /// The space in which the fewest of `values` are rare. `takes` are the numbers that
    /// splitting moves take, and `bound` is a power of two above every value.
    pub(super) fn sparsest(values: &[u32], bound: usize, takes: &[usize]) -> Self {
        let mut counts = vec![[0_i64; 2]; bound.max(2)];
        for (heap, &value) in values.iter().enumerate() {
            counts[value as usize][heap % 2] += 1;
        }
        walsh_hadamard(&mut counts);
        let parity = takes[0] % 2;
        let may_swap = takes.iter().all(|taken| taken % 2 == parity);
        let swaps = [[false; 2], [parity == 1, parity == 0]];
        let mut best = (i64::MAX, 1_u32, swaps[0]);
        for &swapped in &swaps[..1 + usize::from(may_swap)] {
            for (mask, excess) in (0..).zip(&counts).skip(1) {
                let excess = (0..2).map(|i| if swapped[i] { -excess[i] } else { excess[i] }).sum();
                best = best.min((excess, mask, swapped));
            }
        }
        let (_, mask, swapped) = best;
        Self { mask, low_bits: (1 << mask.trailing_zeros()) - 1, swapped }
    }

    #[inline]
    fn is_common(self, value: u32, heap: usize) -> bool {
        ((value & self.mask).count_ones() % 2 == 1) != self.swapped[heap % 2]
    }

    #[inline]
    pub(super) fn code(self, value: u32, heap: usize) -> Code {
        let index = (value >> 1 & !self.low_bits | value & self.low_bits) as Code;
        if self.is_common(value, heap) { index } else { index | RARE }
    }

    /// The value that `code` would give to `heap`.
    #[inline]
    pub(super) fn value(self, code: Code, heap: usize) -> u32 {
        let index = u32::from(code & !RARE);
        let value = (index & !self.low_bits) << 1 | index & self.low_bits;
        let is_other_class = self.is_common(value, heap) != (code & RARE == 0);
        value | (u32::from(is_other_class) * (self.low_bits + 1))
    }
}

/// Turns counts by value into, for each mask, the count with an even number of its bits less the
/// count with an odd number.
fn walsh_hadamard(counts: &mut [[i64; 2]]) {
    for half in (0..counts.len().ilog2()).map(|bit| 1 << bit) {
        for block in counts.chunks_exact_mut(2 * half) {
            let (without, with) = block.split_at_mut(half);
            for (a, b) in without.as_flattened_mut().iter_mut().zip(with.as_flattened_mut()) {
                (*a, *b) = (*a + *b, *a - *b);
            }
        }
    }
}
