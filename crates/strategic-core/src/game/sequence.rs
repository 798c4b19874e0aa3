//! The sequential compound.

use itertools::Itertools;

use super::operands::{Operands, parts_of};
use super::{Game, Heaps, Key, Numbered};
use crate::text::operand;

/// Games one after another: when one has no move left, the player to move starts the next. See
/// [`Game::then`].
#[derive(Clone, Debug)]
pub struct Sequence<G>(Operands<G>);

/// A position of a [`Sequence`]. Only in the last operand can it be without a move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SequencePosition<P> {
    operand: usize,
    position: P,
}

impl<P> SequencePosition<P> {
    /// The operand that is being played, from 0.
    pub fn operand(&self) -> usize {
        self.operand
    }

    /// The position in that operand.
    pub fn inner(&self) -> &P {
        &self.position
    }
}

impl<G: Game> Sequence<G> {
    /// The game `first`, then each of the `rest`.
    pub fn new(first: G, rest: impl IntoIterator<Item = G>) -> Self {
        Self(Operands::new(first, rest))
    }

    /// The games, in the order of play.
    pub fn operands(&self) -> &[G] {
        &self.0
    }

    /// Passes over every game that has ended.
    fn settle(
        &self,
        mut operand: usize,
        mut position: G::Position,
    ) -> SequencePosition<G::Position> {
        while operand + 1 < self.0.len() && self.0[operand].moves(&position).next().is_none() {
            operand += 1;
            position = self.0[operand].start();
        }
        SequencePosition { operand, position }
    }

    /// The game being played, if it is the last: only there does its end end the whole.
    fn last(&self, at: &SequencePosition<G::Position>) -> Option<&G> {
        (at.operand + 1 == self.0.len()).then(|| &self.0[at.operand])
    }
}

impl<G: Game> Game for Sequence<G> {
    type Position = SequencePosition<G::Position>;
    type Move = Numbered<G::Move>;
    const HAS_ERASED: bool = G::HAS_ERASED;

    fn start(&self) -> Self::Position {
        self.settle(0, self.0[0].start())
    }

    fn moves(&self, at: &Self::Position) -> impl Iterator<Item = Self::Move> {
        self.0[at.operand].moves(&at.position).map(|mv| Numbered::new(at.operand, mv))
    }

    fn play(&self, at: &Self::Position, mv: &Self::Move) -> Self::Position {
        self.settle(at.operand, self.0[at.operand].play(&at.position, mv.inner()))
    }

    fn name(&self) -> String {
        self.0.iter().map(|game| operand(game.name(), &['+', '*'])).join(" * ")
    }

    fn show(&self, at: &Self::Position) -> Option<String> {
        Some(format!("{}:{}", at.operand + 1, self.0[at.operand].show(&at.position)?))
    }

    fn impartial(&self) -> bool {
        true
    }

    fn canonical(&self, at: &Self::Position, key: &mut Key) -> bool {
        key.push(at.operand as u64);
        self.0[at.operand].canonical(&at.position, key)
    }

    fn parts(&self, at: &Self::Position, parts: &mut Vec<Self::Position>) {
        self.revised_parts(1, at, parts);
    }

    fn parts_revision(&self) -> u32 {
        self.0.last().map_or(1, G::parts_revision)
    }

    fn revised_parts(&self, revision: u32, at: &Self::Position, parts: &mut Vec<Self::Position>) {
        let Some(game) = self.last(at) else { return parts.push(at.clone()) };
        let part = |position| SequencePosition { operand: at.operand, position };
        parts.extend(parts_of(game, revision, &at.position).into_iter().map(part));
    }

    fn heaps(&self, at: &Self::Position) -> Option<Heaps<'_>> {
        self.last(at)?.heaps(&at.position)
    }

    fn heap_move(&self, at: &Self::Position, heap: usize, leaves: [u64; 2]) -> Option<Self::Move> {
        Some(Numbered::new(at.operand, self.last(at)?.heap_move(&at.position, heap, leaves)?))
    }

    fn weight(&self, at: &Self::Position) -> u32 {
        self.0[at.operand].weight(&at.position)
    }

    fn fault(&self) -> Option<String> {
        self.0.fault()
    }
}
