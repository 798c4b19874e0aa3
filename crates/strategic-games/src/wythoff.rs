//! Wythoff's game. The two heaps keep their order, and a move is the pair that it leaves.

use std::fmt;

use strategic_core::{Game, Heap, HeapRules, Heaps, Key, Result};

use crate::atom::{Atom, Sharing};
use crate::entry::{Entry, Syntax};
use crate::heap::{self, MAX_DENSE};
use crate::view::{View, Viewable};
use strategic_core::game::{Pack, Packed};

pub(crate) const ENTRY: Entry = Entry {
    name: "wythoff",
    aliases: &["wythoff's"],
    notation: "wythoff:HEAP,HEAP",
    rules: "Take any number from one heap, or the same number from both.",
    notes: "A move is the new heaps.",
    example_move: "1,3",
    example: "wythoff:3,5",
    syntax: Syntax::Text(|cursor, example| {
        let [first, second] =
            cursor.tuple(["the first heap's size", "the second heap's size"], example)?;
        let game = Wythoff::new(first, second)?;
        // An array is far faster than the search of a game that is too large for one.
        let kind = if game.dense_size().is_some() { "wythoff" } else { "large wythoff" };
        let sizes = game.start.ascending();
        Ok(Atom::new(game, Packed::<2>, Sharing::Name("wythoff")).extending(kind, sizes))
    }),
};

/// Wythoff's game: take any number from one of two heaps, or the same number from both. The moves
/// in the first heap come first, then those in the second, then those in both, each with the new
/// sizes ascending.
#[derive(Clone, Debug)]
pub struct Wythoff {
    start: HeapPair,
    /// The larger heap at the start.
    largest: u64,
}

/// A position of [`Wythoff`]'s game, and the move that leads to it: `1,3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HeapPair(u64, u64);

impl Wythoff {
    /// The game on these heaps, neither past 2^63 − 1.
    pub fn new(first: u64, second: u64) -> Result<Self> {
        let largest = first.max(second);
        heap::check_size(largest)?;
        Ok(Self { start: HeapPair(first, second), largest })
    }
}

impl HeapPair {
    /// The two sizes.
    pub fn heaps(&self) -> [u64; 2] {
        [self.0, self.1]
    }

    #[inline]
    fn ascending(&self) -> [u64; 2] {
        [self.0.min(self.1), self.0.max(self.1)]
    }
}

impl Pack<2> for HeapPair {
    #[inline]
    fn pack(&self) -> [u64; 2] {
        self.heaps()
    }

    #[inline]
    fn unpack(&[first, second]: &[u64; 2]) -> Self {
        Self(first, second)
    }
}

impl fmt::Display for HeapPair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}

impl Game for Wythoff {
    type Position = HeapPair;
    type Move = HeapPair;

    fn start(&self) -> HeapPair {
        self.start
    }

    #[inline]
    fn moves(&self, &HeapPair(a, b): &HeapPair) -> impl Iterator<Item = HeapPair> {
        let most = a.min(b);
        let in_first = (0..a).map(move |a| HeapPair(a, b));
        let in_second = (0..b).map(move |b| HeapPair(a, b));
        let in_both = (0..most).map(move |left| HeapPair(a - most + left, b - most + left));
        in_first.chain(in_second).chain(in_both)
    }

    #[inline]
    fn play(&self, _: &HeapPair, mv: &HeapPair) -> HeapPair {
        *mv
    }

    fn name(&self) -> String {
        format!("wythoff:{}", self.start)
    }

    fn show(&self, at: &HeapPair) -> Option<String> {
        Some(at.to_string())
    }

    fn impartial(&self) -> bool {
        true
    }

    #[inline]
    fn canonical(&self, at: &HeapPair, key: &mut Key) -> bool {
        match at.ascending() {
            [smaller, larger] if larger < 1 << 32 => key.push(smaller << 32 | larger),
            both => key.extend(both),
        }
        true
    }

    fn heaps(&self, &HeapPair(a, b): &HeapPair) -> Option<Heaps<'_>> {
        Some(Heaps::from_iter([Heap::new(HeapRules::Wythoff(a), b)]))
    }

    fn heap_move(&self, at: &HeapPair, heap: usize, [a, b]: [u64; 2]) -> Option<HeapPair> {
        let (from_first, from_second) = (at.0.checked_sub(a)?, at.1.checked_sub(b)?);
        let is_in_one = (from_first == 0) != (from_second == 0);
        let is_in_both = from_first > 0 && from_first == from_second;
        (heap == 0 && (is_in_one || is_in_both)).then_some(HeapPair(a, b))
    }

    fn weight(&self, at: &HeapPair) -> u32 {
        heap::weight(at.heaps().into_iter())
    }

    fn dense_size(&self) -> Option<usize> {
        // The first test keeps the product within a word.
        let [smaller, larger] = self.start.ascending();
        let size = (larger < MAX_DENSE).then(|| (smaller + 1) * (2 * larger + 2 - smaller) / 2)?;
        (size <= MAX_DENSE).then_some(size as usize)
    }

    /// The pairs `a ≤ b`, by `a` and then by `b`.
    #[inline]
    fn dense_index(&self, at: &HeapPair) -> usize {
        let [a, b] = at.ascending();
        (a * (2 * self.largest + 1 - a) / 2 + b) as usize
    }
}

impl Viewable for Wythoff {
    fn view(&self, at: &HeapPair) -> View {
        View::Heaps(at.heaps().into())
    }
}
