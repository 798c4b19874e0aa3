//! Heap games described as data, so that theorems about them apply without naming a game.

use std::ops::Range;

use itertools::Either::{Left, Right};
use smallvec::SmallVec;

/// What a move may do to one heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HeapRules<'a> {
    /// Take any number.
    Nim,
    /// An octal code, with the digit before the point first: Dawson's chess, 0.137, is
    /// `&[0, 1, 3, 7]`. Digit k says what taking k may leave: no heap (1), one (2), two (4).
    Octal(&'a [u8]),
    /// Take one of these numbers, which are ascending and at least 1.
    Subtraction(&'a [u64]),
    /// Split the heap into two of different sizes.
    Grundy,
    /// Wythoff's game, on a first heap of this size and on the [`Heap`] itself as the second: take
    /// any number from one, or the same number from both.
    Wythoff(u64),
}

/// One heap and its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Heap<'a> {
    rules: HeapRules<'a>,
    size: u64,
}

impl<'a> Heap<'a> {
    /// A heap of `size` under `rules`.
    pub fn new(rules: HeapRules<'a>, size: u64) -> Self {
        Self { rules, size }
    }

    /// Its rules.
    pub fn rules(&self) -> HeapRules<'a> {
        self.rules
    }

    /// Its size.
    pub fn size(&self) -> u64 {
        self.size
    }
}

/// A sum of heaps, collected from an iterator of [`Heap`]s. The last to move wins, unless it is
/// made [`misere`](Self::misere).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heaps<'a> {
    heaps: SmallVec<[Heap<'a>; 2]>,
    misere: bool,
}

impl<'a> Heaps<'a> {
    /// The heaps, in the order in which they were collected.
    pub fn as_slice(&self) -> &[Heap<'a>] {
        &self.heaps
    }

    /// The same heaps with the end flipped.
    #[must_use]
    pub fn misere(self) -> Self {
        Self { misere: !self.misere, ..self }
    }

    /// Whether the last to move loses.
    pub fn is_misere(&self) -> bool {
        self.misere
    }
}

impl<'a> FromIterator<Heap<'a>> for Heaps<'a> {
    fn from_iter<I: IntoIterator<Item = Heap<'a>>>(heaps: I) -> Self {
        Self { heaps: heaps.into_iter().collect(), misere: false }
    }
}

/// The same heaps, unless a pair of Wythoff's is among them. The nimber of any other heap comes from
/// the sequence of its rules, with no search.
#[inline]
pub fn single_heaps(heaps: Option<Heaps<'_>>) -> Option<Heaps<'_>> {
    heaps.filter(|heaps| !heaps.heaps.iter().any(|it| matches!(it.rules, HeapRules::Wythoff(_))))
}

/// What a move can leave of a [single heap](single_heaps), as two sizes with the smaller first
/// (0 for none). Splits whose smaller heap is above `max_smaller` are left out.
///
/// Nim's come by the size left, and all others by the number taken and then by the smaller size.
pub fn heap_options(heap: Heap<'_>, max_smaller: u64) -> impl Iterator<Item = [u64; 2]> {
    totals(heap).flat_map(move |(rest, smaller)| {
        let end = smaller.end.min(max_smaller.saturating_add(1));
        (smaller.start..end).map(move |smaller| [smaller, rest - smaller])
    })
}

/// How many [`heap_options`] there are, without listing each split.
pub fn count_heap_options(heap: Heap<'_>) -> u64 {
    totals(heap).map(|(_, smaller)| smaller.end.saturating_sub(smaller.start)).sum()
}

/// Each total that a move can leave, with the sizes that the smaller heap can then have.
fn totals(Heap { rules, size }: Heap<'_>) -> impl Iterator<Item = (u64, Range<u64>)> {
    match rules {
        HeapRules::Nim => Left(Left((0..size).map(|rest| (rest, 0..1)))),
        HeapRules::Subtraction(set) => {
            Left(Right(set.iter().map_while(move |&taken| Some((size.checked_sub(taken)?, 0..1)))))
        }
        HeapRules::Grundy => Right(Left(std::iter::once((size, 1..size.div_ceil(2))))),
        HeapRules::Wythoff(_) => Right(Left(std::iter::once((size, 0..0)))),
        HeapRules::Octal(code) => Right(Right((0..=size).zip(code).map(move |(taken, &digit)| {
            let rest = size - taken;
            // Taking nothing is a move only if it splits the heap.
            let unsplit = taken > 0 && digit & if rest == 0 { 1 } else { 2 } != 0;
            (rest, u64::from(!unsplit)..1 + if digit & 4 != 0 { rest / 2 } else { 0 })
        }))),
    }
}
