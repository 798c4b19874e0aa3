//! What the games on heaps share: the limit on a heap, its key, and Dawson's chess.

use smallvec::SmallVec;
use strategic_core::cursor::{MAX_NUMBER, too_large};
use strategic_core::{HeapRules, Key, Result};

/// The most positions that a built-in game asks to have in an array. A larger game is searched.
pub(crate) const MAX_DENSE: u64 = 1 << 28;

/// Dawson's chess: knock down a skittle of a row, and its neighbours.
pub(crate) const DAWSON: HeapRules<'static> = HeapRules::Octal(&[0, 1, 3, 7]);

/// The rows left and right of skittle `index`, from 0, once it is hit in Dawson's chess.
pub(crate) fn dawson_leaves(row: u64, index: u64) -> [u64; 2] {
    [index.saturating_sub(1), (row - index).saturating_sub(2)]
}

/// Refuses a size that the notation could not spell.
pub(crate) fn check_size(size: u64) -> Result<()> {
    if size <= MAX_NUMBER { Ok(()) } else { Err(too_large(&size.to_string())) }
}

/// Writes the sizes that are not 0, ascending: order and empty heaps change no game graph.
pub(crate) fn write_key(sizes: impl Iterator<Item = u64>, key: &mut Key) {
    let mut sizes: SmallVec<[u64; 8]> = sizes.filter(|&size| size > 0).collect();
    sizes.sort_unstable();
    key.extend(sizes);
}

/// The total of the sizes, as far as a weight can hold it.
pub(crate) fn weight(sizes: impl Iterator<Item = u64>) -> u32 {
    u32::try_from(sizes.fold(0, u64::saturating_add)).unwrap_or(u32::MAX)
}
