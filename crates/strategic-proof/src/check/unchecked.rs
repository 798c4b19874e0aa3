//! Reads a proof whose rules are not at hand. Only the syntax is checked, and that depths do not
//! jump.

use strategic_core::{Cancel, Place, Player, Result};

use super::{Budget, DEFAULT_BUDGET, Rejection};
use crate::Proof;
use crate::format::{Entry, Record, Round, Statement, Theorem};

/// Shows `visit` each record of a `tree` or a `graph`.
pub fn read_unchecked<O>(proof: &Proof<O>, mut visit: impl FnMut(Player, &Record)) -> Result<()> {
    proof.with_reader(|header, mut reader| {
        let mut budget = Budget::new(DEFAULT_BUDGET, Cancel::new());
        for (i, (owner, _)) in header.claim.obligations().into_iter().enumerate() {
            if i > 0 && !reader.enter_second_list()? {
                return Err(Rejection::NoSecondStrategy.at(reader.place()));
            }
            let mut deepest = 1;
            while let Some((record, place)) = reader.record()? {
                budget.read_record()?;
                deepest = below(record.depth, deepest, place)?;
                visit(owner, &record);
            }
        }
        reader.finish()
    })
}

/// Shows `visit` each record of the `nimbers` form.
pub fn read_unchecked_facts<O>(proof: &Proof<O>, mut visit: impl FnMut(&Entry<'_>)) -> Result<()> {
    proof.with_reader(|_, mut reader| {
        let (mut budget, mut deepest) = (Budget::new(DEFAULT_BUDGET, Cancel::new()), 1);
        while let Some((entry, place)) = reader.entry()? {
            budget.read_record()?;
            match &entry {
                Entry::Fact(fact) => deepest = below(fact.depth, deepest, place)?,
                Entry::Values(_, _, values) => budget.keep(values.len())?,
                Entry::Period(..) => {}
            }
            visit(&entry);
        }
        reader.finish()
    })
}

/// The record of the `theorem` form.
pub fn read_unchecked_theorem<O>(proof: &Proof<O>) -> Result<Theorem> {
    proof.with_reader(|_, mut reader| {
        let (theorem, _) = reader.theorem()?;
        reader.finish().map(|()| theorem)
    })
}

/// Shows `visit` each record of the `values` form, and returns their number.
pub fn read_unchecked_values<O>(
    proof: &Proof<O>,
    mut visit: impl FnMut(Statement) -> Result<()>,
) -> Result<u64> {
    proof.with_reader(|_, mut reader| {
        let mut budget = Budget::new(DEFAULT_BUDGET, Cancel::new());
        while let Some((statement, _)) = reader.statement()? {
            budget.read_record()?;
            visit(statement)?;
        }
        reader.finish().map(|()| budget.records())
    })
}

/// Shows `visit` each record of the `rounds` form, and returns their number.
pub fn read_unchecked_rounds<O>(proof: &Proof<O>, mut visit: impl FnMut(Round)) -> Result<u64> {
    proof.with_reader(|header, mut reader| {
        let mut budget = Budget::new(DEFAULT_BUDGET, Cancel::new());
        for is_first in [true, false] {
            let (has_list, mut deepest) = (is_first || reader.enter_second_list()?, 1);
            while has_list && let Some((round, place)) = reader.round()? {
                budget.read_record()?;
                deepest = below(round.depth(), deepest, place)?;
                if matches!(round, Round::Act(..))
                    != (is_first && header.claim.sure_win() == Some(true))
                {
                    return Err(Rejection::RecordOutOfPlace.at(reader.place()));
                }
                visit(round);
            }
        }
        reader.finish().map(|()| budget.records())
    })
}

/// The greatest depth that may follow a record of depth `found`.
fn below(found: usize, deepest: usize, place: Place) -> Result<usize> {
    if (1..=deepest).contains(&found) {
        Ok(found + 1)
    } else {
        Err(Rejection::Depth { found, deepest }.at(place))
    }
}
