//! Checks a decision tree.
//!
//! Invariant: a set gets a decision only when its action is legal and cannot lose, and each part that the action leaves
//! is done or has a decision already. So the decision's `rounds` are enough to win the set.

use hashbrown::HashSet;
use strategic_core::hidden::{Decision, Decisions, Rules, Set};
use strategic_core::{Error, Place, Result};

use super::{Budget, Rejection, find, short};
use crate::format::{Reader, Round};

/// A set on the path, whose parts may still be given their actions.
struct Frame {
    observation: String,
    known: Set,
    decision: Decision,
    /// The observations that have been given one.
    answered: HashSet<String>,
    place: Place,
}

struct Check<'c> {
    rules: &'c (dyn Rules + 'static),
    budget: &'c mut Budget,
    path: Vec<Frame>,
    decisions: Decisions,
}

/// Checks that the reader's present list wins from `start` within so many rounds.
pub(super) fn check(
    rules: &(dyn Rules + 'static),
    start: &Set,
    allowed: u32,
    reader: &mut Reader<'_>,
    budget: &mut Budget,
) -> Result<Decisions> {
    let mut check = Check { rules, budget, path: Vec::new(), decisions: Decisions::default() };
    let first = reader.place();
    while let Some((record, place)) = reader.round()? {
        check.budget.read_record()?;
        let (found, deepest) = (record.depth(), check.path.len() + 1);
        let Round::Act(_, observation, label) = record else {
            return Err(Rejection::RecordOutOfPlace.at(place));
        };
        if !(1..=deepest).contains(&found) {
            return Err(check.locate(Rejection::Depth { found, deepest }.into(), place));
        }
        if found == 1 && (deepest > 1 || !observation.is_empty()) {
            return Err(Rejection::SecondStart.at(place));
        }
        check.leave_until(found - 1)?;
        check
            .enter(start, observation, label, &place)
            .map_err(|error| check.locate(error, place))?;
    }
    check.leave_until(0)?;
    match check.rounds(start)? {
        None => Err(Rejection::MissingFirstAction.at(first)),
        Some(taken) if taken > allowed => Err(Rejection::SlowTree { taken, allowed }.at(first)),
        Some(_) => Ok(check.decisions),
    }
}

impl Check<'_> {
    /// Adds the place, and the play that leads there.
    fn locate(&self, error: Error, place: Place) -> Error {
        let play =
            self.path.iter().flat_map(|it| [it.observation.clone(), it.decision.label.clone()]);
        error.at(place).after_play(play.skip(1))
    }

    /// The rounds within which a set is known to be won.
    fn rounds(&mut self, known: &Set) -> Result<Option<u32>> {
        self.budget.step()?;
        Ok(self.decisions.rounds(known).or_else(|| self.rules.done(known).then_some(0)))
    }

    fn enter(
        &mut self,
        start: &Set,
        observation: String,
        label: String,
        place: &Place,
    ) -> Result<()> {
        let known = match self.path.last_mut() {
            None => start.clone(),
            Some(Frame { decision, answered, .. }) => {
                if !answered.insert(observation.clone()) {
                    return Err(Rejection::SecondAction(short(&observation)).into());
                }
                let part = decision.split.part(&observation);
                part.ok_or_else(|| Rejection::ImpossibleObservation(short(&observation)))?.clone()
            }
        };
        if self.rules.done(&known) {
            return Err(Rejection::ActionAfterWin.into());
        }
        let action = find(self.rules, &known, &label, self.budget)?;
        let split = self.rules.split(&known, &action, &mut || self.budget.step())?;
        if split.can_lose() {
            return Err(Rejection::LosingAction(short(&label)).into());
        }
        self.budget.keep(split.0.iter().map(|(_, set)| 8 + set.len() / 2).sum())?;
        let (decision, answered) = (Decision { action, label, split, rounds: 0 }, HashSet::new());
        self.path.push(Frame { observation, known, decision, answered, place: place.clone() });
        Ok(())
    }

    /// Gives the sets at the end of the path their decisions, until `length` are left.
    fn leave_until(&mut self, length: usize) -> Result<()> {
        while let Some(frame) = self.path.get(length..).and_then(<[_]>::last) {
            let (split, place, mut most) = (frame.decision.split.clone(), frame.place.clone(), 0);
            for (observation, part) in split.parts() {
                let rounds = self.rounds(part)?;
                let missing = || {
                    self.locate(Rejection::MissingAction(short(observation)).into(), place.clone())
                };
                most = most.max(rounds.ok_or_else(missing)?);
            }
            let Frame { known, decision, .. } = self.path.pop().expect("it has a last frame");
            self.decisions.insert(known, Decision { rounds: most.saturating_add(1), ..decision });
        }
        Ok(())
    }
}
