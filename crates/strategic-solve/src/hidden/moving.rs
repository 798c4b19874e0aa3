//! The search for any puzzle: it deepens over a graph of sets that grows as it goes.
//!
//! States may move, so a set may come back. Deepening then raises bounds for ever, and from time to time the graph is
//! searched for a *trap*: sets among which the adversary can keep the player whatever is done.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use hashbrown::{HashMap, HashSet};
use itertools::Itertools;
use strategic_core::game::AnyMove;
use strategic_core::hidden::{ENDLESS, MAX_COUNTED, MAX_ROUNDS, Rules, Set, one_less};
use strategic_core::limits::check_moves;
use strategic_core::stack::deep;
use strategic_core::{Error, ErrorKind, Result};

use super::crew::{Crew, Within, go_on};
use super::{Method, Visit};
use crate::limits::Limits;
use crate::meter::Meter;
use crate::team::Searched;

/// So many of a set's actions are taken at first, and four times as many each time that none of those wins.
const FIRST_BATCH: usize = 64;

struct Node {
    known: Set,
    /// The fewest rounds that it needs are within these.
    least: AtomicU32,
    most: AtomicU32,
    first: OnceLock<Batch>,
}

/// Some of a set's actions, the most even first. Those that can lose, that may leave the set as it is, or that split it
/// as another of the batch does, are left out.
struct Batch {
    choices: Box<[Choice]>,
    /// How many actions were taken up to its end.
    taken: usize,
    /// `None` if those were all.
    next: Option<Box<OnceLock<Batch>>>,
}

struct Choice {
    action: AnyMove,
    /// The nodes of the sets that it leaves, the largest first.
    parts: Box<[u32]>,
}

pub(super) struct Moving {
    rules: Arc<dyn Rules>,
    limits: Limits,
    crew: Crew,
    /// The game's counting bound for each number of rounds.
    capacities: Vec<Option<u64>>,
    nodes: boxcar::Vec<Node>,
    numbers: Mutex<HashMap<Set, u32>>,
    batches: AtomicUsize,
}

impl Node {
    /// Its batches so far.
    fn batches(&self) -> impl Iterator<Item = &Batch> {
        std::iter::successors(self.first.get(), |batch| batch.next.as_ref()?.get())
    }

    fn choices(&self) -> impl Iterator<Item = &Choice> {
        self.batches().flat_map(|batch| &batch.choices)
    }
}

impl Moving {
    pub(super) fn new(rules: Arc<dyn Rules>, limits: Limits) -> Self {
        let capacities = (0..=MAX_COUNTED).map(|rounds| rules.capacity(rounds)).collect();
        let (nodes, numbers, batches) = Default::default();
        Self { rules, crew: Crew::new(&limits), limits, capacities, nodes, numbers, batches }
    }

    fn is_too_large(&self, known: &Set, rounds: u32) -> bool {
        self.capacities
            .get(rounds as usize)
            .is_some_and(|most| most.is_some_and(|it| known.len() as u64 > it))
    }

    fn number(&self, known: &Set) -> u32 {
        let numbers = || self.numbers.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&number) = numbers().get(known) {
            return number;
        }
        let (least, most) = match self.rules.done(known) {
            true => (0, 0),
            false => {
                ((1..).find(|&rounds| !self.is_too_large(known, rounds)).unwrap_or(1), ENDLESS)
            }
        };
        *numbers().entry(known.clone()).or_insert_with(|| {
            self.limits.count_stored(1);
            let (known, first) = (known.clone(), OnceLock::new());
            self.nodes.push(Node { known, least: least.into(), most: most.into(), first }) as u32
        })
    }

    fn node(&self, number: u32) -> &Node {
        &self.nodes[number as usize]
    }

    /// The batch in this place, which follows so many actions.
    fn batch<'b>(
        &self,
        known: &Set,
        place: &'b OnceLock<Batch>,
        before: usize,
    ) -> Result<&'b Batch> {
        if let Some(batch) = place.get() {
            return Ok(batch);
        }
        let (meter, end) = (Meter::new(&self.limits), FIRST_BATCH.max(4 * before));
        let mut actions = self.rules.distinct(known).unwrap_or_else(|| self.rules.actions(known));
        let (mut choices, mut splits, mut taken) = (Vec::new(), HashSet::new(), 0);
        for action in actions.by_ref().take(end) {
            taken += 1;
            check_moves(taken).and_then(|()| meter.tick())?;
            if taken <= before {
                continue;
            }
            let split = self.rules.split(known, &action, &mut || meter.tick())?;
            if split.can_lose() || split.parts().any(|(_, part)| part == known) {
                continue;
            }
            let parts =
                split.parts().map(|(_, part)| part).sorted_by_key(|part| Reverse(part.len()));
            let parts = Box::from_iter(parts.map(|part| self.number(part)).unique());
            if splits.insert(parts.iter().copied().sorted().collect_vec()) {
                choices.push(Choice { action, parts });
            }
        }
        let size = |&part: &u32| self.node(part).known.len() as u64;
        choices.sort_by_cached_key(|choice| {
            choice.parts.iter().map(|part| size(part).pow(2)).sum::<u64>()
        });
        let next = (taken == end && actions.next().is_some()).then(Box::default);
        self.batches.fetch_add(1, Relaxed);
        Ok(place.get_or_init(|| Batch { choices: choices.into(), taken, next }))
    }

    /// Gives `work` a node's batches in turn, each made when it is needed, until it finds something.
    fn find_in<T, E: From<Error>>(
        &self,
        node: &Node,
        mut work: impl FnMut(&[Choice]) -> Result<Option<T>, E>,
    ) -> Result<Option<T>, E> {
        let (mut place, mut before) = (Some(&node.first), 0);
        while let Some(batch) =
            place.map(|place| self.batch(&node.known, place, before)).transpose()?
        {
            if let Some(found) = work(&batch.choices)? {
                return Ok(Some(found));
            }
            (place, before) = (batch.next.as_deref(), batch.taken);
        }
        Ok(None)
    }

    /// The fewest further rounds that a choice is known to need.
    fn least_after(&self, choice: &Choice) -> u32 {
        choice.parts.iter().map(|&part| self.node(part).least.load(Relaxed)).max().unwrap_or(0)
    }

    fn search(&self, node: &Node, rounds: u32, within: Within<'_>) -> Searched<bool> {
        if rounds < node.least.load(Relaxed) || rounds >= node.most.load(Relaxed) {
            return Ok(rounds >= node.most.load(Relaxed));
        }
        go_on(within)?;
        self.limits.watchdog.check()?;
        let any = |choices: &[Choice]| {
            let test =
                |place: usize, within: Within<'_>| self.wins_by(&choices[place], rounds, within);
            self.crew.any(choices.len(), within, &test).map(|wins| wins.then_some(()))
        };
        if deep(|| self.find_in(node, any))?.is_some() {
            node.most.fetch_min(rounds, Relaxed);
            return Ok(true);
        }
        let least = node.choices().map(|choice| self.least_after(choice)).min().unwrap_or(ENDLESS);
        node.least.fetch_max(least.max(rounds).saturating_add(1), Relaxed);
        Ok(false)
    }

    fn wins_by(&self, choice: &Choice, rounds: u32, within: Within<'_>) -> Searched<bool> {
        let wins =
            choice.parts.iter().map(|&part| self.search(self.node(part), rounds - 1, within));
        Ok(self.least_after(choice) < rounds
            && wins.process_results(|mut wins| wins.all(|wins| wins))?)
    }

    /// Marks the largest trap among the sets whose actions have all been taken.
    fn mark_traps(&self) -> Result<()> {
        let is_whole =
            |node: &Node| node.batches().last().is_some_and(|batch| batch.next.is_none());
        let mut is_trapped = vec![false; self.nodes.count()];
        let mut trap = Vec::new();
        for (number, _) in
            self.nodes.iter().filter(|(_, it)| it.most.load(Relaxed) == ENDLESS && is_whole(it))
        {
            is_trapped.resize(is_trapped.len().max(number + 1), false);
            is_trapped[number] = true;
            trap.push(number);
        }
        // A later set is usually further from the start, and so nearer to a way out.
        trap.reverse();
        let mut size = usize::MAX;
        while std::mem::replace(&mut size, trap.len()) > trap.len() {
            self.limits.watchdog.check()?;
            trap.retain(|&number| {
                let stays = |choice: &Choice| {
                    choice.parts.iter().any(|&part| is_trapped.get(part as usize) == Some(&true))
                };
                is_trapped[number] = self.nodes[number].choices().all(stays);
                is_trapped[number]
            });
        }
        trap.into_iter().for_each(|number| self.nodes[number].least.store(ENDLESS, Relaxed));
        Ok(())
    }
}

impl Method for Moving {
    fn wins(&self, known: &Set, rounds: u32) -> Result<bool> {
        let most = self.node(self.number(known)).most.load(Relaxed);
        Ok(most != ENDLESS && most <= rounds || self.fewest(known, rounds)?.is_some())
    }

    fn fewest(&self, known: &Set, most: u32) -> Result<Option<u32>> {
        let (node, mut last_marked) = (self.node(self.number(known)), usize::MAX);
        for pass in 1_u32.. {
            let (rounds, before) = (node.least.load(Relaxed), self.batches.load(Relaxed));
            if rounds == ENDLESS || rounds > most {
                return Ok(None);
            } else if rounds > MAX_ROUNDS {
                break;
            } else if self.search(node, rounds, None)? {
                return Ok(Some(rounds));
            }
            let batches = self.batches.load(Relaxed);
            if most > 2 * rounds
                && batches != last_marked
                && (batches == before || pass > 4 && pass.is_power_of_two())
            {
                self.mark_traps()?;
                last_marked = batches;
            }
        }
        let cause = format!(
            "no strategy wins within {MAX_ROUNDS} rounds, which is the limit: the answer is unknown"
        );
        Err(Error::new(ErrorKind::Limit, cause)
            .with_help("ask about a number of rounds with `within`"))
    }

    fn winning_action(&self, known: &Set, rounds: u32) -> Result<Option<(AnyMove, u32)>> {
        let Some(rounds @ 1..) = self.fewest(known, rounds)? else { return Ok(None) };
        self.find_in(self.node(self.number(known)), |choices| {
            for choice in choices {
                if self.wins_by(choice, rounds, None)? {
                    return Ok(Some((choice.action.clone(), rounds)));
                }
            }
            Ok(None)
        })
    }

    fn at_least(&self, known: &Set) -> u32 {
        self.node(self.number(known)).least.load(Relaxed)
    }

    /// Whatever raised a set's bound has raised those of enough of its parts.
    fn is_refuted(&self, known: &Set, rounds: u32) -> Result<bool> {
        Ok(self.at_least(known) >= rounds.saturating_add(1))
    }

    fn open_actions(&self, known: &Set, rounds: u32, visit: Visit<'_>) -> Result<[u64; 2]> {
        if self.is_too_large(known, rounds) {
            return Ok([0, 0]);
        }
        let node = self.node(self.number(known));
        self.find_in(node, |choices| {
            for Choice { action, parts } in choices {
                let parts = parts.iter().map(|&part| self.node(part).known.clone()).collect_vec();
                if !parts.iter().any(|part| self.is_too_large(part, one_less(rounds))) {
                    visit(action, &parts)?;
                }
            }
            Ok::<_, Error>(None::<()>)
        })?;
        Ok([(node.batches().last().map_or(0, |batch| batch.taken) * known.len()) as u64, 0])
    }
}
