//! Which search each kind of parsed game gets. Dynamic dispatch then happens once a question, or
//! once an operand of a sum, and never inside a search of a built-in game.

use std::any::Any;
use std::fmt::Display;

use strategic_core::game::{After, Misere, Sequence, Sum};
use strategic_core::{Game, Result, Score};
use strategic_games::view::Viewable;
use strategic_solve::prove::Facts;
use strategic_solve::{Limits, NimberOracle, Oracle, ScoreOracle};

use super::AnyGame;
use super::checker::NimberChecker;
use super::value::{cast_move, cast_position};

type OracleOf<'g, G> = Oracle<'g, <G as Game>::Position, <G as Game>::Move>;

/// A game together with the choice of its searches.
pub(super) trait Native: Send + Sync {
    type Game: Viewable;

    fn game(&self) -> &Self::Game;

    /// A checker compiled for the game's positions, if there is one.
    fn nimber_checker(&self) -> Option<&dyn NimberChecker> {
        None
    }

    fn oracle(&self, limits: &Limits) -> OracleOf<'_, Self::Game>;

    /// The search for the same game with its end flipped.
    fn misere_oracle(&self, limits: &Limits) -> OracleOf<'_, Self::Game> {
        Oracle::scores(self.game().misere(), limits)
    }
}

/// A built-in game. All of them are impartial.
pub(super) struct Atomic<G>(pub(super) G);

impl<G: Viewable> Native for Atomic<G> {
    type Game = G;

    fn game(&self) -> &G {
        &self.0
    }

    fn nimber_checker(&self) -> Option<&dyn NimberChecker> {
        Some(self)
    }

    fn oracle(&self, limits: &Limits) -> OracleOf<'_, G> {
        Oracle::nimbers(&self.0, limits)
    }
}

impl Native for Sum<AnyGame> {
    type Game = Self;

    fn game(&self) -> &Self {
        self
    }

    fn oracle(&self, limits: &Limits) -> OracleOf<'_, Self> {
        strategic_solve::sum_oracle(self, limits, |operand| operand.rules.oracle(limits))
    }
}

impl Native for Sequence<AnyGame> {
    type Game = Self;

    fn game(&self) -> &Self {
        self
    }

    fn oracle(&self, limits: &Limits) -> OracleOf<'_, Self> {
        Oracle::nimbers(self, limits)
    }
}

impl Native for Misere<AnyGame> {
    type Game = Self;

    fn game(&self) -> &Self {
        self
    }

    fn oracle(&self, limits: &Limits) -> OracleOf<'_, Self> {
        self.inner().rules.misere_oracle(limits)
    }

    fn misere_oracle(&self, limits: &Limits) -> OracleOf<'_, Self> {
        self.inner().rules.oracle(limits)
    }
}

impl Native for After<AnyGame> {
    type Game = Self;

    fn game(&self) -> &Self {
        self
    }

    fn nimber_checker(&self) -> Option<&dyn NimberChecker> {
        self.inner().rules.nimber_checker()
    }

    fn oracle(&self, limits: &Limits) -> OracleOf<'_, Self> {
        self.inner().rules.oracle(limits)
    }

    fn misere_oracle(&self, limits: &Limits) -> OracleOf<'_, Self> {
        self.inner().rules.misere_oracle(limits)
    }
}

/// The same oracle for hidden positions and moves. `Q` and `N` must be `AnyPosition` and `AnyMove`;
/// they are parameters for the sake of callers that know so only at run time.
pub(super) fn convert<'g, P, M, Q, N>(oracle: Oracle<'g, P, M>) -> Oracle<'g, Q, N>
where
    P: Any,
    M: Any + Eq + Display + Send + Sync,
    Q: Any,
    N: Any + Clone,
{
    match oracle {
        Oracle::Nimbers(inner) => Oracle::Nimbers(Box::new(Converted(inner))),
        Oracle::Scores(inner) => Oracle::Scores(Box::new(Converted(inner))),
    }
}

struct Converted<O>(O);

impl<P, M, Q, N> NimberOracle<Q, N> for Converted<Box<dyn NimberOracle<P, M> + '_>>
where
    P: Any,
    M: Any + Eq + Display + Send + Sync,
    Q: Any,
    N: Any + Clone,
{
    fn nimber(&self, at: &Q) -> Result<u64> {
        self.0.nimber(cast_position(at))
    }

    fn has(&self, at: &Q, nimber: u64) -> Result<bool> {
        self.0.has(cast_position(at), nimber)
    }

    fn prove(&self, at: &Q, facts: &mut Facts<'_>) -> Result<()> {
        self.0.prove(cast_position(at), facts)
    }

    fn move_to(&self, at: &Q, nimber: u64) -> Result<Option<N>> {
        Ok(self.0.move_to(cast_position(at), nimber)?.map(cast_move))
    }
}

impl<P, M, Q, N> ScoreOracle<Q, N> for Converted<Box<dyn ScoreOracle<P, M> + '_>>
where
    P: Any,
    M: Any + Eq + Display + Send + Sync,
    Q: Any,
    N: Any + Clone,
{
    fn value(&self, at: &Q) -> Result<Score> {
        self.0.value(cast_position(at))
    }

    fn reaches(&self, at: &Q, least: Score) -> Result<bool> {
        self.0.reaches(cast_position(at), least)
    }

    fn move_reaching(&self, at: &Q, least: Score) -> Result<Option<N>> {
        Ok(self.0.move_reaching(cast_position(at), least)?.map(cast_move))
    }
}
