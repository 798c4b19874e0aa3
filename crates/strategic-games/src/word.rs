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
