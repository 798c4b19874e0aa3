//! Positions written as a few machine words.

use crate::Bits;
use crate::game::Coding;

/// A position that fits in `W` words. Unpacking gives back the position that was packed, and equal
/// positions have equal words.
pub trait Pack<const W: usize> {
    /// The position's words.
    fn pack(&self) -> [u64; W];
    /// The position with those words.
    fn unpack(words: &[u64; W]) -> Self;
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Pack<1> for $integer {
            #[inline(always)]
            fn pack(&self) -> [u64; 1] {
                [(*self).into()]
            }

            #[inline(always)]
            fn unpack(&[word]: &[u64; 1]) -> Self {
                word as Self
            }
        }
    )*};
}

integers!(u8, u32, u64);

/// The wrapper's positions are the `W` words that [`Pack`] gives.
#[derive(Clone, Copy)]
pub struct Packed<const W: usize>;

impl<const W: usize, P: Pack<W>> Coding<P, Bits<W>> for Packed<W> {
    #[inline(always)]
    fn encode(self, position: P) -> Bits<W> {
        Bits::from_words(position.pack())
    }

    #[inline(always)]
    fn decode<R>(self, words: &Bits<W>, read: impl FnOnce(&P) -> R) -> R {
        read(&P::unpack(words.words()))
    }
}
