//! The positions of which a theorem says who wins, though it gives them no nimber to add up.

use itertools::Itertools;

use super::{Heap, HeapRules, Heaps, MisereNim, WythoffPair, heap_options};

/// A position as one of those theorems takes it. A number is a heap's place among the game's heaps.
pub enum Premise<'g> {
    /// Nim in misère play.
    MisereNim(MisereNim<'g>),
    /// Wythoff's game in normal play.
    Wythoff(usize, WythoffPair),
    /// A subtraction game on one heap, in misère play.
    MisereHeap(usize, MisereHeap<'g>),
}

/// One heap of a subtraction game, where the last to move loses.
#[derive(Clone, Copy)]
pub struct MisereHeap<'g> {
    /// The numbers that may be taken. They ascend from at least 1, and none is above `size`.
    pub set: &'g [u64],
    /// The heap's size.
    pub size: u64,
}

impl<'g> Premise<'g> {
    /// The premise that these heaps meet, if any. A heap with no move counts for nothing.
    pub fn of(heaps: Option<Heaps<'g>>) -> Option<Self> {
        let heaps = heaps?;
        let is_live = |&heap: &Heap<'_>| match heap.rules() {
            HeapRules::Wythoff(first) => first > 0 || heap.size() > 0,
            _ => heap_options(heap, u64::MAX).next().is_some(),
        };
        let lone = heaps.as_slice().iter().positions(is_live).at_most_one().ok();
        let lone = lone.map(Option::unwrap_or_default);
        let lone = lone.and_then(|number| Some((number, *heaps.as_slice().get(number)?)));
        match lone.map(|(number, heap)| (number, heap.rules(), heap.size())) {
            Some((number, HeapRules::Wythoff(first), second)) if !heaps.is_misere() => {
                Some(Self::Wythoff(number, WythoffPair([first, second])))
            }
            Some((number, HeapRules::Subtraction(set), size)) if heaps.is_misere() => {
                let is_valid = set.first() != Some(&0) && set.is_sorted_by(|a, b| a < b);
                let set = &set[..set.partition_point(|&taken| taken <= size)];
                is_valid.then_some(Self::MisereHeap(number, MisereHeap { set, size }))
            }
            _ => MisereNim::of(Some(heaps), false).map(Self::MisereNim),
        }
    }
}

impl MisereHeap<'_> {
    /// Whether the mover wins the heap that comes after those whose outcomes are `is_won`.
    #[inline]
    pub fn wins_next(&self, is_won: &[bool]) -> bool {
        let size = is_won.len() as u64;
        let mut left = self.set.iter().map_while(|&taken| size.checked_sub(taken)).peekable();
        left.peek().is_none() || left.any(|left| !is_won[left as usize])
    }
}
