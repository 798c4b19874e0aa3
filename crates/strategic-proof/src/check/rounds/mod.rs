//! Checks the `rounds` form: a decision tree for the upper bound, and an adversary for the lower.
//!
//! No record lists what the player knows. Each set is worked out from `step`, so a strategy cannot peek.

mod adversary;
mod tree;

use strategic_core::Result;
use strategic_core::game::AnyMove;
use strategic_core::hidden::{DecisionTree, ENDLESS, Phase, Rules, Set, Situation};
use strategic_core::text::clipped;

use super::{Budget, Rejection, Trusted};
use crate::format::{Claim, Reader};

/// Gives what the claim rests on, and its decision tree if it has one.
pub(super) fn check(
    start: Option<Situation>,
    claim: Claim,
    reader: &mut Reader<'_>,
    budget: &mut Budget,
) -> Result<(Trusted, Option<DecisionTree>)> {
    let Some(Situation { rules, known, left, phase: Phase::Acting }) = start else {
        return Err(Rejection::NotPuzzle.at(reader.game_place()));
    };
    if claim == Claim::NoSureWin {
        return Ok((adversary::check(&*rules, known, left, reader, budget)?, None));
    }
    let rounds = claim.rounds().unwrap_or(left);
    if claim.rounds().is_some() && (rounds > left || rounds == ENDLESS) {
        let reason = Rejection::RoundsNotAllowed { claim: rounds, allowed: left.min(ENDLESS - 1) };
        return Err(reason.at(reader.game_place()));
    }
    let decisions = tree::check(&*rules, &known, rounds, reader, budget)?;
    let trusted = match claim.rounds() {
        None | Some(0) => Trusted::MOVES,
        Some(_) if !reader.enter_second_list()? => {
            return Err(Rejection::NoAdversary.at(reader.place()));
        }
        Some(_) => adversary::check(&*rules, known.clone(), rounds - 1, reader, budget)?,
    };
    Ok((trusted, Some(decisions.tree(rules, known))))
}

fn short(text: &str) -> String {
    clipped(text).into_owned()
}

/// The legal action with this label.
fn find(
    rules: &(dyn Rules + 'static),
    known: &Set,
    label: &str,
    budget: &mut Budget,
) -> Result<AnyMove> {
    let found = rules.find(known, label, &mut || budget.step())?;
    found.ok_or_else(|| Rejection::IllegalAction(short(label)).into())
}
