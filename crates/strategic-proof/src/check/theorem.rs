//! Checks the `theorem` form: that the start meets the premises of the theorem that is named, and
//! that the claim follows from its conclusion.

use strategic_core::game::{MisereHeap, Premise};
use strategic_core::{Heaps, Outcome, Result, Score};

use super::{Budget, Rejection, Trust, Trusted};
use crate::format::{Claim, Reader, Theorem};

/// Checks that the theorem in the reader's list proves `claim` of a start with these heaps.
pub(super) fn check(
    heaps: Option<Heaps<'_>>,
    claim: Claim,
    reader: &mut Reader<'_>,
    budget: &mut Budget,
) -> Result<Trusted> {
    let (theorem, place) = reader.theorem()?;
    budget.read_record()?;
    let (is_won, trust) = match (theorem, Premise::of(heaps)) {
        (Theorem::Bouton, Some(Premise::MisereNim(nim))) => {
            (nim.value() == Score::WIN, Trust::Bouton)
        }
        (Theorem::Wythoff, Some(Premise::Wythoff(_, pair))) => (pair.is_won(), Trust::Wythoff),
        (Theorem::MiserePeriod(start, period), Some(Premise::MisereHeap(_, heap))) => {
            let is_won = by_period(heap, start, period, budget);
            (is_won.map_err(|error| error.at(place.clone()))?, Trust::MiserePeriod)
        }
        _ => return Err(Rejection::NoPremise(theorem).at(place)),
    };
    // A loss is nimber 0. A win shows only that the nimber is not 0.
    let follows = match claim {
        Claim::Win | Claim::NotNimber(0) => is_won,
        Claim::Loss | Claim::Nimber(0) | Claim::NotNimber(1..) => !is_won,
        Claim::Nimber(1..)
        | Claim::Draw
        | Claim::Score(_)
        | Claim::AtLeast(_)
        | Claim::AtMost(_)
        | Claim::Rounds(_)
        | Claim::SureWin
        | Claim::NoSureWin => false,
    };
    if !follows {
        let outcome = if is_won { Outcome::Win } else { Outcome::Loss };
        return Err(Rejection::OtherOutcome { claim, outcome }.at(place));
    }
    Ok(Trusted::MOVES.with(Trust::Heaps).with(trust))
}

/// Whether the mover wins. If a move takes at most t, the outcome of a heap of at least t depends
/// only on the t before it. So once t outcomes in a row have repeated, all later ones do.
fn by_period(heap: MisereHeap<'_>, start: u64, period: u64, budget: &mut Budget) -> Result<bool> {
    if period == 0 {
        return Err(Rejection::NoPeriod.into());
    }
    let needed = start.saturating_add(period).saturating_add(*heap.set.last().unwrap_or(&0));
    let needed = usize::try_from(needed).unwrap_or(usize::MAX);
    budget.keep(needed)?;
    let mut is_won = Vec::new();
    while is_won.len() < needed {
        budget.scan(heap.set.len() as u64 + 1)?;
        is_won.push(heap.wins_next(&is_won));
    }
    let step = period as usize;
    if let Some(size) = (start as usize..needed - step).find(|&i| is_won[i] != is_won[i + step]) {
        return Err(Rejection::OutcomesDiffer { size, later: size + step }.into());
    }
    let alike = heap.size.checked_sub(start).map_or(heap.size, |past| start + past % period);
    Ok(is_won[alike as usize])
}
