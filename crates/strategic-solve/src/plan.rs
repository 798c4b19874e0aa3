//! Which searches a game gets: one for each operand of a sum, and otherwise one for the whole.
//!
//! The searches of parsed games are compiled once for each type of position. The functions that name
//! them are `#[inline]`, so that this happens only in a program that solves a parsed game.

use std::cell::Cell;
use std::sync::Arc;

use strategic_core::game::{AnyMove, AnyPosition, ByPosition, Erased, Numbered, Planner, Position};
use strategic_core::game::{Identity, Rules, Same, Shape, Sum, SumPosition, rules_of};
use strategic_core::{Game, Key};

use crate::checkpoint::OPERAND;
use crate::limits::Limits;
use crate::nimber::NimberSearch;
use crate::oracle::Oracle;
use crate::partizan::Nimbers;
use crate::plain_keys::{self, PlainKeys};
use crate::reuse::Reused;
use crate::scored::ScoreSearch;
use crate::sum::sum_oracle;
use crate::transient::Transient;

/// A sum of more operands than this keeps only the searches that are worth their memory.
const FEW_OPERANDS: usize = 32;

#[derive(Clone)]
pub(crate) struct Searches<'s> {
    limits: Limits,
    reused: &'s Reused,
    /// Set once some search has the rules of a proof that is reused.
    is_reused: &'s Cell<bool>,
    /// How often the end has been flipped. A game has no nimbers after that, even after two flips.
    flips: usize,
    /// How many operands of sums the game is one of.
    operands: usize,
}

impl<'s> Searches<'s> {
    pub(crate) fn new(limits: Limits, reused: &'s Reused, is_reused: &'s Cell<bool>) -> Self {
        Self { limits, reused, is_reused, flips: 0, operands: 1 }
    }

    fn within<G: Game>(&self, sum: &Sum<G>) -> Self {
        Self { operands: self.operands.saturating_mul(sum.operands().len()), ..self.clone() }
    }

    fn has_nimbers(&self, game: &impl Game) -> bool {
        self.flips == 0 && game.impartial()
    }

    fn scores<'g, P: Position>(&self, rules: Arc<dyn Rules<P> + 'g>) -> Oracle<'g, P, AnyMove> {
        Oracle::Scores(Box::new(ScoreSearch::new(rules, self.flips % 2 == 1, &self.limits)))
    }

    fn search<'g, P: Position>(
        &self,
        rules: Arc<dyn Rules<P> + 'g>,
        identity: Option<&Identity>,
    ) -> Oracle<'g, P, AnyMove> {
        if self.flips > 0 || !rules.impartial() {
            return self.scores(rules);
        }
        let (sequences, limits) = (self.reused.sequences.clone(), &self.limits);
        let facts = identity.and_then(|identity| self.reused.of(identity).1);
        let inheritance = self.reused.inheritance.as_ref().zip(identity.map(|it| &it.keys));
        Oracle::Nimbers(
            if self.operands > FEW_OPERANDS && facts.is_none() && limits.checkpoint.is_none() {
                Box::new(Transient::new(rules, sequences, limits))
            } else {
                Box::new(
                    NimberSearch::new(rules, sequences, limits)
                        .inheriting(inheritance)
                        .knowing(facts),
                )
            },
        )
    }

    /// One search for a parsed game.
    #[inline]
    fn erased_whole<'g>(
        &self,
        game: &Erased,
        identity: Option<&Identity>,
    ) -> Oracle<'g, AnyPosition, AnyMove> {
        fn boxed<'g, P: Position>(
            oracle: Oracle<'g, P, AnyMove>,
        ) -> Oracle<'g, AnyPosition, AnyMove> {
            oracle.wrap(AnyPosition::get, |mv| mv)
        }
        match game.rules().clone() {
            ByPosition::Words1(rules) => boxed(self.search(rules, identity)),
            ByPosition::Words2(rules) => boxed(self.search(rules, identity)),
            ByPosition::Words4(rules) => boxed(self.search(rules, identity)),
            ByPosition::Boxed(rules) => self.search(rules, identity),
            ByPosition::Words5(rules) => boxed(self.scores(rules)),
            ByPosition::Words9(rules) => boxed(self.scores(rules)),
        }
    }
}

/// A search for the nimbers of an operand of a partizan sum.
#[inline]
pub(crate) fn operand_nimbers(game: &Erased, limits: &Limits) -> Option<Nimbers> {
    let limits = Limits { checkpoint: None, ..limits.clone() };
    let (reused, is_reused) = Default::default();
    let mut searches = Searches::new(limits, &reused, &is_reused);
    searches.operands = usize::MAX;
    match searches.erased_whole(game, None) {
        Oracle::Nimbers(nimbers) => Some(nimbers),
        Oracle::Scores(_) => None,
    }
}

impl<'g> Planner<'g> for Searches<'_> {
    type Search<P: 'static, M: 'static> = Oracle<'g, P, M>;

    fn whole<G: Game>(&self, game: &'g G) -> Oracle<'g, G::Position, G::Move> {
        let mut own = self.clone();
        own.limits.has_plain_keys = self.limits.checkpoint.is_some()
            && !game.canonical(&game.start(), &mut Key::new())
            && plain_keys::write(&game.start(), &mut Key::new());
        let rules = rules_of(PlainKeys(game, own.limits.has_plain_keys), Same);
        // Most games answer with a constant, and the compiler then drops the search for nimbers.
        let search = if game.impartial() { own.search(rules, None) } else { own.scores(rules) };
        search.wrap(|at| at, |mv| mv.get::<G::Move>().clone())
    }

    #[inline]
    fn erased(&self, game: &'g Erased) -> Oracle<'g, AnyPosition, AnyMove> {
        let mut own = self.clone();
        own.limits = own.limits.suited_to(game);
        match game.shape() {
            Shape::Whole(identity) if self.has_nimbers(game) => {
                self.is_reused.set(self.is_reused.get() || self.reused.of(identity).0);
                own.erased_whole(game, Some(identity))
            }
            Shape::Sum(sum) if self.flips == 0 => {
                let within = self.within(sum);
                let oracle = sum_oracle(sum, |operand| within.erased(operand));
                oracle.map_or_else(
                    || own.erased_whole(game, None),
                    |it| it.wrap(AnyPosition::get, AnyMove::new),
                )
            }
            Shape::Whole(_) | Shape::Sum(_) => own.erased_whole(game, None),
            Shape::Misere(game) => self.misere().erased(game),
            Shape::After(game) => self.erased(game),
        }
    }

    fn sum<G: Game>(
        &self,
        sum: &'g Sum<G>,
    ) -> Oracle<'g, SumPosition<G::Position>, Numbered<G::Move>> {
        let is_saved_whole = self.limits.checkpoint.as_ref().is_some_and(|file| file.has_search);
        let own = Self {
            limits: Limits { sections: OPERAND, ..self.limits.clone() },
            ..self.within(sum)
        };
        let by_operand = || sum_oracle(sum, |operand| operand.plan(&own));
        (self.flips == 0 && !is_saved_whole)
            .then(by_operand)
            .flatten()
            .unwrap_or_else(|| self.whole(sum))
    }

    fn misere(&self) -> Self {
        Self { flips: self.flips + 1, ..self.clone() }
    }

    fn wrap<P: 'static, M: 'static, Q: 'static, N: 'static>(
        search: Oracle<'g, P, M>,
        position: fn(&Q) -> &P,
        mv: fn(M) -> N,
    ) -> Oracle<'g, Q, N> {
        search.wrap(position, mv)
    }
}
