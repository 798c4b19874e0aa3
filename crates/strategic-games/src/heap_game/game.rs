//! The positions and moves of a game on heaps.

use std::fmt;

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};
use strategic_core::game::heap_options;
use strategic_core::{Error, ErrorKind, Game, Heap, Heaps, Key, Result};

use super::rules::OwnedRules;
use crate::heap;
use crate::view::{View, Viewable};

/// A game on heaps. Moves come heap by heap, then by the number taken, and then by the smaller heap
/// that is left, both ascending. In Nim it is the size left that ascends.
#[derive(Clone, Debug)]
pub struct HeapGame {
    rules: OwnedRules,
    start: HeapPosition,
}

/// The heaps of a [`HeapGame`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HeapPosition(SmallVec<[u64; 4]>);

/// A move of a [`HeapGame`]. `h1=17` lowers the first heap to 17, and `h1=4,6` leaves two heaps of
/// it, the smaller first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HeapMove {
    heap: usize,
    leaves: [u64; 2],
}

impl HeapGame {
    /// The game on these heaps: at least one, and none past 2^63 − 1.
    pub fn new(rules: OwnedRules, heaps: impl IntoIterator<Item = u64>) -> Result<Self> {
        let start = HeapPosition(heaps.into_iter().collect());
        if start.0.is_empty() {
            return Err(Error::new(ErrorKind::Input, "a heap game needs at least one heap")
                .with_help("give a heap of 0 for a game with no move"));
        }
        start.sizes().try_for_each(heap::check_size)?;
        Ok(Self { rules: rules.on_heaps(), start })
    }

    /// What a move may do to a heap.
    pub fn rules(&self) -> &OwnedRules {
        &self.rules
    }

    fn heap(&self, size: u64) -> Heap<'_> {
        Heap::new(self.rules.rules(), size)
    }
}

impl HeapPosition {
    /// Each heap's size, the empty ones too.
    pub fn heaps(&self) -> &[u64] {
        &self.0
    }

    fn sizes(&self) -> impl Iterator<Item = u64> {
        self.0.iter().copied()
    }
}

impl fmt::Display for HeapPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.sizes().format(","))
    }
}

impl fmt::Display for HeapMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.leaves {
            [0, size] => write!(f, "h{}={size}", self.heap + 1),
            [smaller, larger] => write!(f, "h{}={smaller},{larger}", self.heap + 1),
        }
    }
}

impl Game for HeapGame {
    type Position = HeapPosition;
    type Move = HeapMove;

    fn start(&self) -> HeapPosition {
        self.start.clone()
    }

    fn moves(&self, at: &HeapPosition) -> impl Iterator<Item = HeapMove> {
        at.sizes().enumerate().flat_map(|(heap, size)| {
            heap_options(self.heap(size), u64::MAX).map(move |leaves| HeapMove { heap, leaves })
        })
    }

    fn play(&self, at: &HeapPosition, &HeapMove { heap, leaves }: &HeapMove) -> HeapPosition {
        let [smaller, larger] = leaves;
        let mut next = SmallVec::with_capacity(at.0.len() + usize::from(smaller > 0));
        next.extend_from_slice(&at.0);
        next[heap] = larger;
        if smaller > 0 {
            next.insert(heap, smaller);
        }
        HeapPosition(next)
    }

    fn name(&self) -> String {
        format!("{}:{}", self.rules, self.start)
    }

    fn show(&self, at: &HeapPosition) -> Option<String> {
        Some(at.to_string())
    }

    fn impartial(&self) -> bool {
        true
    }

    fn canonical(&self, at: &HeapPosition, key: &mut Key) -> bool {
        heap::write_key(at.sizes(), key);
        true
    }

    /// Each heap that is not empty, in order.
    fn parts(&self, at: &HeapPosition, parts: &mut Vec<HeapPosition>) {
        parts.extend(at.sizes().filter(|&size| size > 0).map(|size| HeapPosition(smallvec![size])));
    }

    fn heaps(&self, at: &HeapPosition) -> Option<Heaps<'_>> {
        Some(at.sizes().map(|size| self.heap(size)).collect())
    }

    fn heap_move(&self, at: &HeapPosition, heap: usize, leaves: [u64; 2]) -> Option<HeapMove> {
        self.rules.allow(*at.0.get(heap)?, leaves).then_some(HeapMove { heap, leaves })
    }

    fn weight(&self, at: &HeapPosition) -> u32 {
        heap::weight(at.sizes())
    }
}

impl Viewable for HeapGame {
    fn view(&self, at: &HeapPosition) -> View {
        match self.rules.can_split() {
            true => {
                View::Rows { sizes: at.0.to_vec(), are_skittles: self.rules == OwnedRules::KAYLES }
            }
            false => View::Heaps(at.0.to_vec()),
        }
    }
}
