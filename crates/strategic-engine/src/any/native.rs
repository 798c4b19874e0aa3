//! Which search each kind of parsed game gets. Dynamic dispatch then happens once a question, or
//! once an operand of a sum, and never inside a search of a built-in game.

use std::any::Any;
use std::fmt::Display;

use strategic_core::game::{After, Misere, Sum};
use strategic_core::{Game, Key, Result, Score};
use strategic_games::view::Viewable;
use strategic_solve::prove::Facts;
use strategic_solve::{Limits, NimberOracle, Oracle, ScoreOracle};

use super::AnyGame;
use super::checker::NimberChecker;
use super::reuse::{Kinship, Reused};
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

    fn oracle(&self, limits: &Limits, reused: &Reused) -> OracleOf<'_, Self::Game>;

    /// That of each nimber search behind the oracle.
    fn kinships(&self) -> Vec<Kinship> {
        Vec::new()
    }

    /// Writes a part's key as the search that it belongs to would, and gives that one's kinship.
    fn search_key(
        &self,
        _part: &<Self::Game as Game>::Position,
        _key: &mut Key,
    ) -> Option<&Kinship> {
        None
    }

    /// The search for the same game with its end flipped.
    fn misere_oracle(&self, limits: &Limits) -> OracleOf<'_, Self::Game> {
        Oracle::scores(self.game().misere(), limits)
    }
}

/// An impartial game that one search solves whole: a built-in game or a sequence.
pub(super) struct Atomic<G>(pub(super) G, pub(super) Kinship);

impl<G: Viewable> Native for Atomic<G> {
    type Game = G;

    fn game(&self) -> &G {
        &self.0
    }

    fn nimber_checker(&self) -> Option<&dyn NimberChecker> {
        Some(self)
    }

    fn oracle(&self, limits: &Limits, reused: &Reused) -> OracleOf<'_, G> {
        Oracle::knowing(&self.0, limits, reused.lessons(&self.1))
    }

    fn kinships(&self) -> Vec<Kinship> {
        vec![self.1.clone()]
    }

    fn search_key(&self, part: &<Self::Game as Game>::Position, key: &mut Key) -> Option<&Kinship> {
        self.0.canonical(part, key).then_some(&self.1)
    }
}

/// A built-in game that has no nimbers.
pub(super) struct Scored<G>(pub(super) G);

impl<G: Viewable> Native for Scored<G> {
    type Game = G;

    fn game(&self) -> &G {
        &self.0
    }

    fn oracle(&self, limits: &Limits, _: &Reused) -> OracleOf<'_, G> {
        Oracle::scores(&self.0, limits)
    }
}

impl Native for Sum<AnyGame> {
    type Game = Self;

    fn game(&self) -> &Self {
        self
    }

    fn oracle(&self, limits: &Limits, reused: &Reused) -> OracleOf<'_, Self> {
        strategic_solve::sum_oracle(self, limits, |operand| operand.rules.oracle(limits, reused))
    }

    fn kinships(&self) -> Vec<Kinship> {
        self.operands().iter().flat_map(|operand| operand.rules.kinships()).collect()
    }

    fn search_key(&self, part: &<Self::Game as Game>::Position, key: &mut Key) -> Option<&Kinship> {
        let (operand, part) = part.operands().next()?;
        self.operands()[operand].rules.search_key(part, key)
    }
}

impl Native for Misere<AnyGame> {
    type Game = Self;

    fn game(&self) -> &Self {
        self
    }

    fn oracle(&self, limits: &Limits, _: &Reused) -> OracleOf<'_, Self> {
        self.inner().rules.misere_oracle(limits)
    }

    fn misere_oracle(&self, limits: &Limits) -> OracleOf<'_, Self> {
        self.inner().rules.oracle(limits, &Reused::default())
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

    fn kinships(&self) -> Vec<Kinship> {
        self.inner().rules.kinships()
    }

    fn search_key(&self, part: &<Self::Game as Game>::Position, key: &mut Key) -> Option<&Kinship> {
        self.inner().rules.search_key(part, key)
    }

    fn oracle(&self, limits: &Limits, reused: &Reused) -> OracleOf<'_, Self> {
        self.inner().rules.oracle(limits, reused)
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

    fn so_far(&self, at: &Q) -> Option<String> {
        self.0.so_far(cast_position(at))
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

    fn so_far(&self, at: &Q) -> Option<String> {
        self.0.so_far(cast_position(at))
    }

    fn expect_cycles(&self) {
        self.0.expect_cycles();
    }

    fn move_reaching(&self, at: &Q, least: Score) -> Result<Option<N>> {
        Ok(self.0.move_reaching(cast_position(at), least)?.map(cast_move))
    }
}
