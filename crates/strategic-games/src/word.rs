//! Machine words as bitboards, for the games that need their carries as well as their logic.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use strategic_core::Key;

/// `u64` or `u128`.
pub trait Word:
    Copy
    + Debug
    + Ord
    + Hash
    + Send
    + Sync
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + 'static
{
    /// How many bits it has.
    const BITS: u32;
    /// No bit set.
    const ZERO: Self;
    /// The lowest bit set.
    const ONE: Self;

    /// How many bits are set.
    fn count(self) -> u32;

    /// The number of the lowest set bit.
    fn first(self) -> u32;

    /// Appends the word to a key, less a high half that is empty.
    fn write(self, key: &mut Key);

    /// Its low half if `half` is 0, and its high half if it is 1. A `u64` is all low half.
    fn half(self, half: usize) -> u64;

    /// The word with these halves, of which a `u64` reads only the first.
    fn from_halves(halves: &[u64]) -> Self;

    /// Whether some bit is set.
    #[inline]
    fn any(self) -> bool {
        self != Self::ZERO
    }

    /// Whether two bits or more are set.
    #[inline]
    fn has_several(self) -> bool {
        self.any() && (self & (self - Self::ONE)).any()
    }

    /// The numbers of the set bits, ascending.
    #[inline]
    fn members(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let first = self.any().then(|| self.first())?;
            self = self & (self - Self::ONE);
            Some(first)
        })
    }

    /// The word with those bits set.
    fn of(members: impl IntoIterator<Item = u32>) -> Self {
        members.into_iter().fold(Self::ZERO, |word, member| word | Self::ONE << member)
    }
}

/// Four bitboards and one more word, as `N` words: 5 for `u64`, and 9 for `u128`.
#[inline]
pub(crate) fn pack<W: Word, const N: usize>(boards: [W; 4], rest: u64) -> [u64; N] {
    const { assert!(N == 4 * (W::BITS as usize / 64) + 1) };
    std::array::from_fn(|i| boards.get(i / (N / 4)).map_or(rest, |board| board.half(i % (N / 4))))
}

/// The inverse of [`pack`].
#[inline]
pub(crate) fn unpack<W: Word, const N: usize>(words: &[u64; N]) -> ([W; 4], u64) {
    (std::array::from_fn(|i| W::from_halves(&words[i * (N / 4)..])), words[N - 1])
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const BITS: u32 = Self::BITS;
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline]
            fn first(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline]
            fn half(self, half: usize) -> u64 {
                self.unbounded_shr(64 * half as u32) as u64
            }

            #[inline]
            fn from_halves(halves: &[u64]) -> Self {
                let high = if Self::BITS > 64 { Self::from(halves[1]).unbounded_shl(64) } else { 0 };
                Self::from(halves[0]) | high
            }

            #[inline]
            fn write(self, key: &mut Key) {
                key.push(self as u64);
                if let high @ 1.. = self.unbounded_shr(64) {
                    key.push(high as u64);
                }
            }
        }
    )*};
}

words!(u64, u128);
