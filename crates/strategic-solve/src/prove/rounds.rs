//! The `rounds` form: a puzzle's decision tree, and the adversary who defeats every quicker one.

use std::io::Write;

use strategic_core::game::check_fault;
use strategic_core::hidden::{DecisionTree, Line, Situation};
use strategic_core::{Game, Result};
use strategic_proof::format::{Claim, Form, Header, Round, Writer};

use super::{MAX_RECORDS, Written};
use crate::Analysis;

/// With `is_outcome_only`, a sure win is proved by a tree alone, which need not be the quickest.
pub(super) fn write<G: Game>(
    analysis: &Analysis<'_, G>,
    is_outcome_only: bool,
    output: &mut dyn Write,
) -> Result<Written> {
    let (search, start) = analysis.puzzle_to_act()?;
    let claim = match is_outcome_only {
        true => search.is_won(&start)?.then_some(Claim::SureWin),
        false => search.fewest(&start)?.map(Claim::Rounds),
    };
    let header =
        Header::new(analysis.game.name(), claim.unwrap_or(Claim::NoSureWin), Form::Rounds, false);
    let (mut writer, Situation { known, left, .. }) =
        (Writer::new(output, &header, MAX_RECORDS), start);
    let fewest = header.claim.rounds();
    if claim.is_some() {
        write_tree(&search.tree(&known, fewest.unwrap_or(left))?, &mut writer)?;
    } else {
        search.write_adversary(&known, left, &mut writer)?;
    }
    if let Some(rounds @ 1..) = fewest {
        writer.second_list();
        search.write_adversary(&known, rounds - 1, &mut writer)?;
    }
    check_fault(analysis.game)?;
    Ok((header, writer.finish()?))
}

fn write_tree(tree: &DecisionTree, writer: &mut Writer<'_>) -> Result<()> {
    tree.lines().try_for_each(|Line { round, reply, decision, is_repeat, .. }| match decision {
        Some(decision) if !is_repeat => {
            let observation = reply.map(ToString::to_string).unwrap_or_default();
            writer.round(&Round::Act(round, observation, decision.label.clone()))
        }
        _ => Ok(()),
    })
}
