//! The disjunctive sum.

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::operands::{Operands, parts_of};
use super::{Game, Heaps, Key, Numbered, Planner};
use crate::text::operand;

/// Games side by side: a move is a move in any one, and the last to move wins. See
/// [`Game::plus`].
#[derive(Clone, Debug)]
pub struct Sum<G>(Operands<G>);

/// A position of a [`Sum`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SumPosition<P> {
    /// The operand that `positions[0]` belongs to. A whole position has every operand from 0,
    /// and a part has only one.
    first: usize,
    positions: SmallVec<[P; 2]>,
}

impl<P> SumPosition<P> {
    /// Each operand's number, from 0, and its position. A part has only one operand.
    pub fn operands(&self) -> impl Iterator<Item = (usize, &P)> {
        (self.first..).zip(&self.positions)
    }
}

impl<G: Game> Sum<G> {
    /// The sum of `first` and all the `rest`.
    pub fn new(first: G, rest: impl IntoIterator<Item = G>) -> Self {
        Self(Operands::new(first, rest))
    }

    /// The games that are added.
    pub fn operands(&self) -> &[G] {
        &self.0
    }
}

impl<G: Game> Game for Sum<G> {
    type Position = SumPosition<G::Position>;
    type Move = Numbered<G::Move>;
    const HAS_ERASED: bool = G::HAS_ERASED;

    fn start(&self) -> Self::Position {
        SumPosition { first: 0, positions: self.0.iter().map(G::start).collect() }
    }

    fn moves(&self, at: &Self::Position) -> impl Iterator<Item = Self::Move> {
        at.operands().flat_map(|(i, at)| self.0[i].moves(at).map(move |mv| Numbered::new(i, mv)))
    }

    fn play(&self, at: &Self::Position, mv: &Self::Move) -> Self::Position {
        let mut next = at.clone();
        let moved = &mut next.positions[mv.operand() - at.first];
        *moved = self.0[mv.operand()].play(moved, mv.inner());
        next
    }

    fn name(&self) -> String {
        self.0.iter().map(|game| operand(game.name(), &['+'])).join(" + ")
    }

    fn show(&self, at: &Self::Position) -> Option<String> {
        let shown = at.operands().map(|(i, at)| self.0[i].show(at));
        Some(shown.collect::<Option<Vec<_>>>()?.join(" + "))
    }

    fn impartial(&self) -> bool {
        true
    }

    fn canonical(&self, at: &Self::Position, key: &mut Key) -> bool {
        key.push(at.first as u64);
        // Each operand's words are followed by their number, so a key reads back in one way.
        at.operands().all(|(i, at)| {
            let before = key.words().len();
            let keyed = self.0[i].canonical(at, key);
            key.push((key.words().len() - before) as u64);
            keyed
        })
    }

    fn parts(&self, at: &Self::Position, parts: &mut Vec<Self::Position>) {
        self.revised_parts(1, at, parts);
    }

    fn parts_revision(&self) -> u32 {
        self.0.iter().map(G::parts_revision).fold(1, u32::max)
    }

    fn revised_parts(&self, revision: u32, at: &Self::Position, parts: &mut Vec<Self::Position>) {
        for (first, at) in at.operands() {
            let alone = |part| SumPosition { first, positions: smallvec![part] };
            parts.extend(parts_of(&self.0[first], revision, at).into_iter().map(alone));
        }
    }

    fn heaps(&self, at: &Self::Position) -> Option<Heaps<'_>> {
        let each: Vec<Heaps<'_>> =
            at.operands().map(|(i, at)| self.0[i].heaps(at)).collect::<Option<_>>()?;
        Some(each.iter().flat_map(Heaps::as_slice).copied().collect())
    }

    fn heap_move(
        &self,
        at: &Self::Position,
        mut heap: usize,
        leaves: [u64; 2],
    ) -> Option<Self::Move> {
        for (i, at) in at.operands() {
            match heap.checked_sub(self.0[i].heaps(at)?.as_slice().len()) {
                Some(later) => heap = later,
                None => return Some(Numbered::new(i, self.0[i].heap_move(at, heap, leaves)?)),
            }
        }
        None
    }

    fn weight(&self, at: &Self::Position) -> u32 {
        at.operands().map(|(i, at)| self.0[i].weight(at)).fold(0, u32::saturating_add)
    }

    fn fault(&self) -> Option<String> {
        self.0.fault()
    }

    fn plan<'g, S: Planner<'g>>(&'g self, planner: &S) -> S::Search<Self::Position, Self::Move> {
        planner.sum(self)
    }
}
