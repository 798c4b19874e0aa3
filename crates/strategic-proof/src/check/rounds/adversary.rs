//! Checks an adversary.
//!
//! The start and each record state a *fact*: this set cannot be won in k rounds. All the facts are read first. Each is
//! then checked with the others taken as true: its set is not done, and each action can lose or leaves a part that has
//! a fact for k − 1 rounds. By induction on j, no set with a fact for j rounds or more is won in j. That covers an
//! adversary who survives for ever. An `Only` leans on a fact for the same k, but about a smaller set.

use std::ops::ControlFlow;

use hashbrown::HashMap;
use strategic_core::game::{AnyMove, spelling};
use strategic_core::hidden::{Rules, Set, Table, one_less};
use strategic_core::{Error, Place, Result};

use super::{Budget, Rejection, Trusted, find, short};
use crate::check::Trust;
use crate::format::{Reader, Round};

/// The most answers of `done` that are remembered.
const MAX_REMEMBERED: usize = 1 << 18;

struct Fact {
    known: Set,
    rounds: u32,
    /// Its parent, with the action and the observation that lead from there. An `Only` has neither.
    from: Option<(usize, Vec<String>)>,
    /// Whether it follows from an `Only` below it.
    is_narrowed: bool,
    place: Place,
}

struct Check<'c> {
    rules: &'c (dyn Rules + 'static),
    table: Option<&'c Table>,
    /// The rank of each of the table's actions, by its label.
    ranks: HashMap<String, usize>,
    budget: &'c mut Budget,
    facts: Vec<Fact>,
    /// The most rounds that any fact gives each set.
    best: HashMap<Set, u32>,
    done: HashMap<Set, bool>,
    trusted: Trusted,
}

/// Checks that the reader's present list shows that `start` cannot be won in so many rounds.
pub(super) fn check(
    rules: &(dyn Rules + 'static),
    start: Set,
    rounds: u32,
    reader: &mut Reader<'_>,
    budget: &mut Budget,
) -> Result<Trusted> {
    let table = Table::new(rules, &mut || budget.step())?;
    let labels = spelling::spell_all(table.iter().flat_map(|table| &table.actions));
    let ranks = labels.enumerate().map(|(rank, (label, _))| budget.step().map(|()| (label, rank)));
    let (ranks, (facts, best, done)) = (ranks.collect::<Result<_>>()?, Default::default());
    let (table, trusted) = (table.as_ref(), Trusted::MOVES);
    let mut check = Check { rules, table, ranks, budget, facts, best, done, trusted };
    check.state(Fact {
        known: start,
        rounds,
        from: None,
        is_narrowed: false,
        place: reader.place(),
    })?;
    let mut path = vec![0];
    while let Some((record, place)) = reader.round()? {
        check.budget.read_record()?;
        let (found, deepest) = (record.depth(), path.len());
        if !(1..=deepest).contains(&found) {
            return Err(Rejection::Depth { found, deepest }.at(place));
        }
        path.truncate(found);
        let parent = path[found - 1];
        path.push(check.facts.len());
        check.follow(parent, record, &place).map_err(|error| check.locate(error, parent, place))?;
    }
    for number in 0..check.facts.len() {
        let Fact { known, rounds, is_narrowed, .. } = &check.facts[number];
        if !is_narrowed && let Err(error) = check.confirm(&known.clone(), *rounds) {
            return Err(check.locate(error, number, check.facts[number].place.clone()));
        }
    }
    Ok(check.trusted)
}

impl Check<'_> {
    /// Adds the place, and the play that leads to a fact's set.
    fn locate(&self, error: Error, fact: usize, place: Place) -> Error {
        let above = |from: &&(usize, Vec<String>)| self.facts[from.0].from.as_ref();
        let rounds = Vec::from_iter(std::iter::successors(self.facts[fact].from.as_ref(), above));
        error.at(place).after_play(rounds.into_iter().rev().flat_map(|from| from.1.clone()))
    }

    fn state(&mut self, fact: Fact) -> Result<()> {
        let labels = fact.from.iter().flat_map(|from| &from.1).map(String::len).sum::<usize>();
        self.budget.keep(32 + fact.known.len() / 2 + labels / 8)?;
        let best = self.best.entry(fact.known.clone()).or_default();
        *best = fact.rounds.max(*best);
        self.facts.push(fact);
        Ok(())
    }

    /// States the fact of one record.
    fn follow(&mut self, parent: usize, record: Round, place: &Place) -> Result<()> {
        let (before, rounds) = (self.facts[parent].known.clone(), self.facts[parent].rounds);
        let (known, rounds, way) = match record {
            Round::Act(..) => return Err(Rejection::RecordOutOfPlace.into()),
            Round::Answer(..) if rounds == 0 => return Err(Rejection::NoRoundLeft.into()),
            Round::Answer(_, label, observation) => {
                let action = match self.table.zip(self.ranks.get(&label)) {
                    Some((table, &rank)) => table.actions[rank].clone(),
                    None => find(self.rules, &before, &label, self.budget)?,
                };
                let split = self.rules.split(&before, &action, &mut || self.budget.step())?;
                let part = split.part(&observation);
                let part =
                    part.ok_or_else(|| Rejection::ImpossibleObservation(short(&observation)))?;
                (part.clone(), one_less(rounds), vec![label, observation])
            }
            Round::Only(_, states) => {
                self.narrow(&before, &states)?;
                self.facts[parent].is_narrowed = true;
                (states.into(), rounds, Vec::new())
            }
        };
        self.state(Fact {
            known,
            rounds,
            from: Some((parent, way)),
            is_narrowed: false,
            place: place.clone(),
        })
    }

    /// Fails unless a set is at least as hard to win as these states are.
    fn narrow(&mut self, known: &Set, states: &[u32]) -> Result<()> {
        let is_in = |state: &u32| {
            (*state as usize) < self.rules.start().len() && known.binary_search(state).is_ok()
        };
        if !((1..known.len()).contains(&states.len())
            && states.is_sorted_by(|a, b| a < b)
            && states.iter().all(is_in))
        {
            return Err(Rejection::NotSubset.into());
        }
        self.trusted = self.trusted.with(match self.table.is_some_and(Table::is_monotone) {
            true => Trust::Subsets,
            false if self.rules.is_monotone() => Trust::Monotone,
            false => return Err(Rejection::NotMonotone.into()),
        });
        Ok(())
    }

    fn is_done(&mut self, known: &Set) -> Result<bool> {
        let by_size = self.table.and_then(|table| table.done_by_size(known.len()));
        if let Some(is_done) = by_size.or_else(|| self.done.get(known).copied()) {
            return Ok(is_done);
        }
        self.budget.step()?;
        if self.done.len() == MAX_REMEMBERED {
            self.done.clear();
        }
        Ok(*self.done.entry(known.clone()).or_insert(self.rules.done(known)))
    }

    /// Whether so many states are too many to win in so many rounds.
    fn is_too_large(&mut self, size: usize, rounds: u32) -> bool {
        let (is_over, trust) = match self.table {
            Some(table) => (size > table.capacity(rounds), Trust::Counting),
            None => (
                self.rules.capacity(rounds).is_some_and(|most| size as u64 > most),
                Trust::Capacity,
            ),
        };
        // With no round left, a table's bound only repeats what `done` has said.
        if is_over && (rounds > 0 || self.table.is_none()) {
            self.trusted = self.trusted.with(trust);
        }
        is_over
    }

    /// Whether one of the parts that an action leaves cannot be won in so many rounds.
    fn is_answered(&mut self, parts: &[Set], rounds: u32) -> Result<bool> {
        for part in parts {
            if self.best.get(part).is_some_and(|&best| best >= rounds)
                || rounds == 0 && !self.is_done(part)?
            {
                return Ok(true);
            }
        }
        Ok(self.is_too_large(parts.iter().map(|part| part.len()).max().unwrap_or(0), rounds))
    }

    /// Checks one fact.
    fn confirm(&mut self, known: &Set, rounds: u32) -> Result<()> {
        if self.is_done(known)? {
            return Err(Rejection::AdversaryLoses.into());
        }
        if rounds == 0 || self.is_too_large(known.len(), rounds) {
            return Ok(());
        }
        let unanswered = match self.table {
            Some(table) => self.unanswered_in(table, known, rounds)?,
            None => self.unanswered(known, rounds)?,
        };
        unanswered
            .map_or(Ok(()), |action| Err(Rejection::Unanswered(short(&action.to_string())).into()))
    }

    fn unanswered(&mut self, known: &Set, rounds: u32) -> Result<Option<AnyMove>> {
        let rules = self.rules;
        let distinct =
            rules.distinct(known).inspect(|_| self.trusted = self.trusted.with(Trust::Symmetry));
        for (count, action) in (1..).zip(distinct.unwrap_or_else(|| rules.actions(known))) {
            self.budget.hold(count)?;
            let split = rules.split(known, &action, &mut || self.budget.step())?;
            let parts = Vec::from_iter(split.parts().map(|(_, part)| part.clone()));
            if !split.can_lose() && !self.is_answered(&parts, one_less(rounds))? {
                return Ok(Some(action));
            }
        }
        Ok(None)
    }

    /// The same by the table. It passes over the actions that can lose, that leave the set whole, or that leave a part
    /// which is too large.
    fn unanswered_in(
        &mut self,
        table: &Table,
        known: &Set,
        rounds: u32,
    ) -> Result<Option<AnyMove>> {
        let (distinct, rest) = (table.distinct(self.rules, known, rounds)?, one_less(rounds));
        if distinct.is_some() {
            self.trusted = self.trusted.with(Trust::Symmetry);
        }
        self.budget
            .work((known.len() * distinct.as_ref().map_or(table.actions.len(), Vec::len)) as u64)?;
        let most = if self.is_too_large(known.len() - 1, rest) {
            table.capacity(rest)
        } else {
            known.len() - 1
        };
        let found = table.sift(known, distinct.as_deref(), most, |action, _| {
            match self
                .budget
                .step()
                .and_then(|()| self.is_answered(&table.parts(known, action), rest))
            {
                Ok(true) => ControlFlow::Continue(()),
                other => ControlFlow::Break(other.map(|_| table.actions[action as usize].clone())),
            }
        });
        found.break_value().transpose()
    }
}
