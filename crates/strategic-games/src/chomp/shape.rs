//! What Chomp asks of a position, and the form that holds any bar.
//!
//! A bar's lines run the longer way: they are its rows, unless it has more rows than columns. Their
//! lengths never rise from one to the next, and the first line always has the poisoned square.

use std::fmt::Debug;
use std::hash::Hash;

use crate::board::MAX_CELLS;
use crate::heap::MAX_DENSE;

const MAX_LINES: usize = MAX_CELLS.isqrt();

/// A way to hold what is left of a bar of [`Chomp`](super::Chomp).
pub trait Shape: Copy + Eq + Hash + Debug + Send + Sync + 'static {
    /// What [`index`](Self::index) needs.
    type Numbering: Clone + Debug + Send + Sync;

    /// The most rows and columns, together, of a bar that it can hold.
    const MAX_SIDES: usize;

    /// The bar of `lines` lines of `length`, where `1 <= lines <= length`.
    fn whole(lines: usize, length: usize) -> Self;

    /// The length of each line that is not yet eaten, from the last to the first.
    fn lengths(&self) -> impl Iterator<Item = u16>;

    /// Each bite of a bar that had `lines` lines, line by line: the line, from 0, what is left of
    /// that line, and what is left of the bar.
    fn bites(&self, lines: usize) -> impl Iterator<Item = (u16, u16, Self)>;

    /// How many numbers that bar's shapes need, and how to give them, unless they are too many.
    fn numbering(lines: usize, length: usize) -> Option<(usize, Self::Numbering)>;

    /// The shape's number, which only its transpose may share.
    fn index(&self, numbering: &Self::Numbering) -> usize;
}

/// The shape of any bar, as the length of each line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lines([u16; MAX_LINES]);

impl Shape for Lines {
    /// For each line and length, how many shapes agree on the lines before and are shorter there.
    /// These add up to a shape's rank in lexicographic order.
    type Numbering = Box<[Box<[u32]>]>;

    const MAX_SIDES: usize = MAX_CELLS + 1;

    fn whole(lines: usize, length: usize) -> Self {
        Self(std::array::from_fn(|line| if line < lines { length as u16 } else { 0 }))
    }

    #[inline]
    fn lengths(&self) -> impl Iterator<Item = u16> {
        self.0[..self.0.partition_point(|&length| length > 0)].iter().rev().copied()
    }

    #[inline]
    fn bites(&self, _lines: usize) -> impl Iterator<Item = (u16, u16, Self)> {
        // The floor keeps a bite from the lines before its own.
        let (mut line, mut length, mut end, mut floor) = (0, 1, self.0[0], [0; MAX_LINES]);
        std::iter::from_fn(move || {
            if length == end {
                end = self.0.get(line + 1).copied().filter(|&length| length > 0)?;
                floor[line] = u16::MAX;
                (line, length) = (line + 1, 0);
            }
            let left = Self(std::array::from_fn(|i| self.0[i].min(length | floor[i])));
            length += 1;
            Some((line as u16, length - 1, left))
        })
    }

    fn numbering(lines: usize, length: usize) -> Option<(usize, Self::Numbering)> {
        // How many ways the lines after this one can lie under each length.
        let mut ways = vec![1_u64; length + 1];
        let mut terms = Vec::new();
        for _ in 0..lines {
            let mut shorter = 0;
            let term = |ways: &mut u64| {
                *ways += shorter;
                std::mem::replace(&mut shorter, *ways) as u32
            };
            terms.push(ways.iter_mut().map(term).collect());
            if ways[length] > MAX_DENSE {
                return None;
            }
        }
        Some((ways[length] as usize, terms.into_iter().rev().collect()))
    }

    #[inline]
    fn index(&self, terms: &Self::Numbering) -> usize {
        terms.iter().zip(&self.0).map(|(terms, &length)| terms[usize::from(length)] as usize).sum()
    }
}
