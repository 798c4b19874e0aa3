//! A partizan game as a [`Game`], whose positions also say whose turn it is.

use std::fmt;
use std::sync::Arc;

use super::{AnyPartizan, Component, PartizanGame, Side, Sign};
use crate::game::AnyPosition;
use crate::{Game, Key, Score};

/// A [`PartizanGame`] in which the sides take turns. See [`PartizanGame::starting`].
pub struct Alternating<G> {
    game: Arc<G>,
    hidden: AnyPartizan,
    first: Side,
}

/// A position of a partizan game, and who is to move there.
#[derive(Clone, Debug)]
#[expect(missing_docs)]
pub struct Turn {
    pub game: AnyPartizan,
    pub at: AnyPosition,
    pub mover: Side,
}

impl Turn {
    /// The games that the position is the sum of.
    pub fn components(&self) -> Vec<Component> {
        let mut all = Vec::new();
        self.game.components(&self.game, &self.at, false, &mut all);
        all
    }
}

impl<G: PartizanGame> Alternating<G> {
    pub(super) fn new(game: G, first: Side) -> Self {
        let game = Arc::new(game);
        Self { hidden: AnyPartizan::sharing(Arc::clone(&game)), game, first }
    }

    /// The partizan game.
    pub fn inner(&self) -> &G {
        &self.game
    }
}

impl<G: PartizanGame> Game for Alternating<G> {
    type Position = (G::Position, Side);
    type Move = G::Move;

    fn start(&self) -> Self::Position {
        (self.game.start(), self.first)
    }

    fn moves(&self, (at, side): &Self::Position) -> impl Iterator<Item = G::Move> {
        self.game.moves(at, *side)
    }

    fn play(&self, (at, side): &Self::Position, mv: &G::Move) -> Self::Position {
        (self.game.play(at, *side, mv), !*side)
    }

    fn name(&self) -> String {
        if self.first == Side::Left {
            self.game.name()
        } else {
            format!("right({})", self.game.name())
        }
    }

    fn show(&self, (at, _): &Self::Position) -> Option<String> {
        self.game.show(at)
    }

    fn canonical(&self, (at, side): &Self::Position, key: &mut Key) -> bool {
        let sign = self.game.canonical(at, key);
        sign.inspect(|&sign| key.push(side.swapped_if(sign == Sign::Minus) as u64)).is_some()
    }

    fn max_score(&self) -> Option<Score> {
        Some(Score::WIN)
    }

    fn fault(&self) -> Option<String> {
        self.game.fault()
    }

    fn partizan(&self, (at, side): &Self::Position) -> Option<Turn> {
        Some(Turn { game: self.hidden.clone(), at: AnyPosition::new(at.clone()), mover: *side })
    }
}

impl<G> Clone for Alternating<G> {
    fn clone(&self) -> Self {
        Self { game: Arc::clone(&self.game), hidden: self.hidden.clone(), first: self.first }
    }
}

impl<G: PartizanGame> fmt::Debug for Alternating<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())
    }
}
