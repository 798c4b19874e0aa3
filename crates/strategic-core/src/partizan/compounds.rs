//! Partizan games that are made from others: sums, negatives, and impartial games.

use itertools::Itertools;

use super::{AnyPartizan, Component, PartizanGame, Side, Sign};
use crate::game::{AnyMove, AnyPosition, Erased, Numbered};
use crate::text::{clipped, operand};
use crate::{Game, Key};

impl AnyPartizan {
    /// The disjunctive sum. A move is spelled `2:a1-a2`, with the operands counted from 1.
    pub fn sum(operands: impl IntoIterator<Item = Self>) -> Self {
        Self::new(Sum(operands.into_iter().collect()))
    }

    /// An [impartial](Game::impartial) game, in which both sides have its moves. Any other game gives a
    /// [fault](PartizanGame::fault).
    pub fn of_impartial(game: impl Game + 'static) -> Self {
        Self::new(Impartial(game))
    }

    /// The game from another position and under another name, with the sides swapped if asked.
    #[doc(hidden)]
    #[must_use]
    pub fn variant(&self, start: AnyPosition, is_negated: bool, name: String) -> Self {
        Self::new(Variant { game: self.clone(), start, is_negated, name })
    }
}

struct Sum(Vec<AnyPartizan>);

impl PartizanGame for Sum {
    type Position = Vec<AnyPosition>;
    type Move = Numbered<AnyMove>;

    fn start(&self) -> Self::Position {
        self.0.iter().map(AnyPartizan::start).collect()
    }

    fn moves(&self, at: &Self::Position, side: Side) -> impl Iterator<Item = Self::Move> {
        (0..at.len())
            .flat_map(move |i| self.0[i].moves(&at[i], side).map(move |mv| Numbered::new(i, mv)))
    }

    fn play(&self, at: &Self::Position, side: Side, mv: &Self::Move) -> Self::Position {
        let (mut next, i) = (at.clone(), mv.operand());
        next[i] = self.0[i].play(&at[i], side, mv.inner());
        next
    }

    fn name(&self) -> String {
        self.0.iter().map(|game| operand(game.name(), &['+'])).join(" + ")
    }

    fn show(&self, at: &Self::Position) -> Option<String> {
        let shown = self.0.iter().zip(at).map(|(game, at)| game.show(at));
        Some(shown.collect::<Option<Vec<_>>>()?.join(" + "))
    }

    /// Each operand's words are followed by their number and their sign, so a key reads back in one way.
    fn canonical(&self, at: &Self::Position, key: &mut Key) -> Option<Sign> {
        for (game, at) in self.0.iter().zip(at) {
            let before = key.words().len();
            let sign = game.canonical(at, key)?;
            key.push(2 * (key.words().len() - before) as u64 + sign as u64);
        }
        Some(Sign::Plus)
    }

    fn fault(&self) -> Option<String> {
        self.0.iter().find_map(AnyPartizan::fault)
    }

    fn components(
        &self,
        _: &AnyPartizan,
        at: &Self::Position,
        is_negated: bool,
        all: &mut Vec<Component>,
    ) {
        self.0.iter().zip(at).for_each(|(game, at)| game.components(game, at, is_negated, all));
    }
}

struct Variant {
    game: AnyPartizan,
    start: AnyPosition,
    is_negated: bool,
    name: String,
}

impl PartizanGame for Variant {
    type Position = AnyPosition;
    type Move = AnyMove;

    fn start(&self) -> AnyPosition {
        self.start.clone()
    }

    fn moves(&self, at: &AnyPosition, side: Side) -> impl Iterator<Item = AnyMove> {
        self.game.moves(at, side.swapped_if(self.is_negated))
    }

    fn play(&self, at: &AnyPosition, side: Side, mv: &AnyMove) -> AnyPosition {
        self.game.play(at, side.swapped_if(self.is_negated), mv)
    }

    fn name(&self) -> String {
        self.name.clone()
    }

    fn show(&self, at: &AnyPosition) -> Option<String> {
        self.game.show(at)
    }

    fn canonical(&self, at: &AnyPosition, key: &mut Key) -> Option<Sign> {
        let is_minus = self.game.canonical(at, key)? == Sign::Minus;
        Some(if is_minus == self.is_negated { Sign::Plus } else { Sign::Minus })
    }

    fn fault(&self) -> Option<String> {
        self.game.fault()
    }

    fn components(
        &self,
        _: &AnyPartizan,
        at: &AnyPosition,
        is_negated: bool,
        all: &mut Vec<Component>,
    ) {
        self.game.components(&self.game, at, is_negated != self.is_negated, all);
    }
}

struct Impartial<G>(G);

impl<G: Game + 'static> PartizanGame for Impartial<G> {
    type Position = G::Position;
    type Move = G::Move;

    fn start(&self) -> G::Position {
        self.0.start()
    }

    fn moves(&self, at: &G::Position, _: Side) -> impl Iterator<Item = G::Move> {
        self.0.moves(at)
    }

    fn play(&self, at: &G::Position, _: Side, mv: &G::Move) -> G::Position {
        self.0.play(at, mv)
    }

    fn name(&self) -> String {
        self.0.name()
    }

    fn show(&self, at: &G::Position) -> Option<String> {
        self.0.show(at)
    }

    fn parts(&self, at: &G::Position, parts: &mut Vec<G::Position>) {
        self.0.parts(at, parts);
    }

    fn canonical(&self, at: &G::Position, key: &mut Key) -> Option<Sign> {
        self.0.canonical(at, key).then_some(Sign::Plus)
    }

    fn fault(&self) -> Option<String> {
        let not_impartial = || format!("`{}` is not declared impartial", clipped(&self.0.name()));
        self.0.fault().or_else(|| (!self.0.impartial()).then(not_impartial))
    }

    fn impartial(&self) -> Option<&Erased> {
        self.0.erased().filter(|game| game.impartial())
    }
}
