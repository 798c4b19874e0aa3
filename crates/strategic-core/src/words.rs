//! A set as one long number, in which member v is worth 2 to the power v.

use crate::Bits;

#[inline(always)]
fn wide<const W: usize>(set: Bits<W>) -> u128 {
    u128::from(set.words()[0]) | u128::from(set.words()[W - 1]) << 64
}

#[inline(always)]
fn narrow<const W: usize>(number: u128) -> Bits<W> {
    Bits::from_words(std::array::from_fn(|word| (number >> (64 * (word % 2))) as u64))
}

/// Every member lowered by `step`, which is less than the set's capacity.
#[inline(always)]
pub fn down<const W: usize>(set: Bits<W>, step: u32) -> Bits<W> {
    match W {
        1 => narrow((set.words()[0] >> step).into()),
        2 => narrow(wide(set) >> step),
        _ if step == 0 => set,
        _ => set.shifted(step, Bits::lowered),
    }
}

/// Every member raised by `step`, which is from 1 to less than the set's capacity.
#[inline(always)]
pub fn up<const W: usize>(set: Bits<W>, step: u32) -> Bits<W> {
    match W {
        2 => narrow(wide(set) << step),
        _ => set.shifted(step, Bits::raised),
    }
}

/// Each member v replaced by `64 * W - 1 - v`.
#[inline(always)]
pub fn reversed<const W: usize>(set: Bits<W>) -> Bits<W> {
    Bits::from_words(std::array::from_fn(|word| set.words()[W - 1 - word].reverse_bits()))
}

/// The least member of a set that is not empty.
#[inline(always)]
pub fn first<const W: usize>(set: Bits<W>) -> u32 {
    match W {
        1 => set.words()[0].trailing_zeros(),
        2 => wide(set).trailing_zeros(),
        _ => set.first().unwrap_or(0) as u32,
    }
}

/// The greatest member of a set that is not empty.
#[inline(always)]
pub fn last<const W: usize>(set: Bits<W>) -> u32 {
    match W {
        1 => 63 ^ set.words()[0].leading_zeros(),
        2 => 127 ^ wide(set).leading_zeros(),
        _ => 64 * W as u32 - 1 - first(reversed(set)),
    }
}

/// The one that is the lesser number.
#[inline(always)]
pub fn lesser<const W: usize>(one: Bits<W>, other: Bits<W>) -> Bits<W> {
    match W {
        1 => narrow(one.words()[0].min(other.words()[0]).into()),
        2 => narrow(wide(one).min(wide(other))),
        _ if one.words().iter().rev().le(other.words().iter().rev()) => one,
        _ => other,
    }
}
