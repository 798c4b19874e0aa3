//! Nim. Empty heaps keep their place, so a heap has one number for the whole game.

use std::fmt;

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};
use strategic_core::{Error, ErrorKind, Game, Heap, HeapRules, Heaps, Key, Result};

use crate::heap;
use crate::view::{View, Viewable};

/// Nim: a move lowers one heap. Moves come heap by heap, the new size ascending from 0.
#[derive(Clone, Debug)]
pub struct Nim {
    start: NimPosition,
}

/// The heaps of [`Nim`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NimPosition(SmallVec<[u64; 4]>);

/// A move of [`Nim`]. `h3=1` lowers the third heap to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NimMove {
    heap: usize,
    size: u64,
}

impl Nim {
    /// Nim on these heaps: at least one, and none past 2^63 − 1.
    pub fn new(heaps: impl IntoIterator<Item = u64>) -> Result<Self> {
        let start = NimPosition(heaps.into_iter().collect());
        if start.0.is_empty() {
            return Err(Error::new(ErrorKind::Input, "Nim needs at least one heap")
                .with_help("give a heap of 0 for a game with no move"));
        }
        start.sizes().try_for_each(heap::check_size)?;
        Ok(Self { start })
    }
}

impl NimPosition {
    /// Each heap's size, the empty ones too.
    pub fn heaps(&self) -> &[u64] {
        &self.0
    }

    fn sizes(&self) -> impl Iterator<Item = u64> {
        self.0.iter().copied()
    }
}

impl NimMove {
    /// The heap that is lowered, from 0.
    pub fn heap(&self) -> usize {
        self.heap
    }

    /// Its new size.
    pub fn size(&self) -> u64 {
        self.size
    }
}

impl fmt::Display for NimPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.sizes().format(","))
    }
}

impl fmt::Display for NimMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "h{}={}", self.heap + 1, self.size)
    }
}

impl Game for Nim {
    type Position = NimPosition;
    type Move = NimMove;

    fn start(&self) -> NimPosition {
        self.start.clone()
    }

    fn moves(&self, at: &NimPosition) -> impl Iterator<Item = NimMove> {
        let lower = |(heap, from)| (0..from).map(move |size| NimMove { heap, size });
        at.sizes().enumerate().flat_map(lower)
    }

    fn play(&self, at: &NimPosition, mv: &NimMove) -> NimPosition {
        let mut next = SmallVec::from_slice(&at.0);
        next[mv.heap] = mv.size;
        NimPosition(next)
    }

    fn name(&self) -> String {
        format!("nim:{}", self.start)
    }

    fn show(&self, at: &NimPosition) -> Option<String> {
        Some(at.to_string())
    }

    fn impartial(&self) -> bool {
        true
    }

    fn canonical(&self, at: &NimPosition, key: &mut Key) -> bool {
        heap::write_key(at.sizes(), key);
        true
    }

    fn parts(&self, at: &NimPosition, parts: &mut Vec<NimPosition>) {
        parts.extend(at.sizes().filter(|&size| size > 0).map(|size| NimPosition(smallvec![size])));
    }

    fn heaps(&self, at: &NimPosition) -> Option<Heaps<'_>> {
        Some(at.sizes().map(|size| Heap::new(HeapRules::Nim, size)).collect())
    }

    fn heap_move(&self, at: &NimPosition, heap: usize, leaves: [u64; 2]) -> Option<NimMove> {
        let [0, size] = leaves else { return None };
        (size < *at.0.get(heap)?).then_some(NimMove { heap, size })
    }

    fn weight(&self, at: &NimPosition) -> u32 {
        heap::weight(at.sizes())
    }
}

impl Viewable for Nim {
    fn view(&self, at: &NimPosition) -> View {
        View::Heaps(at.0.to_vec())
    }
}
