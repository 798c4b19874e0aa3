//! Sets of small numbers, a bit each. Number `i` is bit `i % 64` of word `i / 64`.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, BitXor, Sub};

/// A subset of `0..64 * W`. It iterates in ascending order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bits<const W: usize>([u64; W]);

impl<const W: usize> Bits<W> {
    /// Every member is below this.
    pub const CAPACITY: usize = 64 * W;

    /// The set with no member.
    pub const EMPTY: Self = Self([0; W]);

    /// The set with `member` added, which must be below [`CAPACITY`](Self::CAPACITY).
    #[inline]
    #[must_use]
    pub fn with(mut self, member: usize) -> Self {
        self.0[member / 64] |= 1 << (member % 64);
        self
    }

    /// The number of members.
    #[inline]
    pub fn len(&self) -> u32 {
        Self::compact(|| self.0.iter().map(|word| word.count_ones()).sum())
    }

    /// Whether there is no member.
    #[inline]
    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    /// The least member.
    #[inline]
    pub fn first(&self) -> Option<usize> {
        let word = Self::compact(|| self.0.iter().position(|&word| word != 0))?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    /// Removes the least member, and returns it.
    #[inline]
    pub fn pop_first(&mut self) -> Option<usize> {
        let first = self.first()?;
        let word = &mut self.0[first / 64];
        *word &= *word - 1;
        Some(first)
    }

    /// The members, ascending.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.pop_first())
    }

    /// Whether `member` is one.
    #[inline]
    pub fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    /// The set of the least member alone, or the empty set.
    #[inline]
    #[must_use]
    pub fn least(self) -> Self {
        let mut found = false;
        Self::compact(|| {
            Self(self.0.map(|word| {
                let least = if found { 0 } else { word & word.wrapping_neg() };
                found |= word != 0;
                least
            }))
        })
    }

    /// Every member raised by `step`, which is from 1 to 63. Those that do not fit are lost.
    #[inline]
    #[must_use]
    pub fn raised(self, step: u32) -> Self {
        let carry = |i: usize| if i == 0 { 0 } else { self.0[i - 1] >> (64 - step) };
        Self::compact(|| Self(std::array::from_fn(|i| self.0[i] << step | carry(i))))
    }

    /// Every member lowered by `step`, which is from 1 to 63. Those that do not fit are lost.
    #[inline]
    #[must_use]
    pub fn lowered(self, step: u32) -> Self {
        let carry = |i: usize| if i + 1 == W { 0 } else { self.0[i + 1] << (64 - step) };
        Self::compact(|| Self(std::array::from_fn(|i| self.0[i] >> step | carry(i))))
    }

    /// [`raised`](Self::raised) or [`lowered`](Self::lowered) by a step of any length. In one word
    /// it must still be below 64.
    #[inline]
    #[must_use]
    pub fn shifted(mut self, mut step: u32, shift: impl Fn(Self, u32) -> Self) -> Self {
        while W > 1 && step > 63 {
            (self, step) = (shift(self, 63), step - 63);
        }
        shift(self, step)
    }

    /// The set with these words, the least significant first.
    #[inline]
    pub fn from_words(words: [u64; W]) -> Self {
        Self(words)
    }

    /// The words, the least significant first.
    #[inline]
    pub fn words(&self) -> &[u64; W] {
        &self.0
    }

    /// Does `work` in line for a narrow set, and by a call for a wide one, whose unrolled loops would
    /// take long to compile at every use.
    #[inline(always)]
    fn compact<R>(work: impl FnOnce() -> R) -> R {
        #[inline(never)]
        fn called<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        if const { W > 4 } { called(work) } else { work() }
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self::compact(|| Self(std::array::from_fn(|i| combine(self.0[i], other.0[i]))))
    }
}

impl<const W: usize> BitAnd for Bits<W> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const W: usize> BitOr for Bits<W> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const W: usize> BitXor for Bits<W> {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }
}

/// The set difference.
impl<const W: usize> Sub for Bits<W> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, Self::with)
    }
}

/// Word by word: an array would hash its length too, and then its bytes.
impl<const W: usize> Hash for Bits<W> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|&word| state.write_u64(word));
    }
}

impl<const W: usize> fmt::Debug for Bits<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
