//! The search where states never move: depth first, on a table of every step.
//!
//! An action is worth taking only if it leaves smaller sets. So no set comes back, and a set of n states is won in n
//! rounds or never.

use std::hash::BuildHasher;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use itertools::Itertools;
use strategic_core::Result;
use strategic_core::game::AnyMove;
use strategic_core::hidden::{ENDLESS, Rules, Set, Table, Verdict, one_less};
use strategic_core::stack::deep;

use super::crew::{Crew, Within, go_on};
use super::{Method, Visit};
use crate::limits::Limits;
use crate::team::Searched;

const SHARDS: usize = 64;
/// A shard looks at the memory each time that it has gained so many sets.
const SETS_PER_LOOK: usize = 256;
/// The low bits of a candidate hold its action, and the others its unevenness.
const ACTION_BITS: u32 = 21;

/// The fewest rounds that a set needs are within these.
type Bounds = [u32; 2];

pub(super) struct Still {
    rules: Arc<dyn Rules>,
    table: Table,
    limits: Limits,
    crew: Crew,
    bounds: [Mutex<HashMap<Set, Bounds>>; SHARDS],
    /// Whether each state has an action that wins in it.
    can_win_each: bool,
    /// For each state in which no action wins, the first that no action tells it from.
    twins: Vec<Option<u32>>,
}

impl Still {
    pub(super) fn new(rules: Arc<dyn Rules>, table: Table, limits: Limits) -> Self {
        let mut firsts = HashMap::new();
        let twin = |&state: &u32| {
            let row = table.row(state);
            (!row.contains(&Verdict::WON)).then(|| *firsts.entry(row).or_insert(state))
        };
        let twins = rules.start().iter().map(twin).collect_vec();
        drop(firsts);
        let (crew, bounds) = (Crew::new(&limits), std::array::from_fn(|_| Mutex::default()));
        Self {
            rules,
            table,
            limits,
            crew,
            bounds,
            can_win_each: twins.iter().all(Option::is_none),
            twins,
        }
    }

    fn shard(&self, known: &Set) -> MutexGuard<'_, HashMap<Set, Bounds>> {
        let shard = FixedState::default().hash_one(known) as usize % SHARDS;
        self.bounds[shard].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Narrows a set's bounds. A shard forgets all that it has once the memory is short.
    fn learn(&self, known: &Set, [least, most]: Bounds) {
        let mut shard = self.shard(known);
        let size = shard.len();
        if size % SETS_PER_LOOK == SETS_PER_LOOK - 1
            && !self.limits.memory.allows(self.limits.memory.limit() / 8)
        {
            shard.clear();
        }
        let own = shard.entry(known.clone()).or_insert_with(|| {
            self.limits.count_stored(1);
            [0, ENDLESS]
        });
        *own = [own[0].max(least), own[1].min(most)];
    }

    /// The greatest size up to which every set is plainly won in so many rounds.
    fn easy_size(&self, rounds: u32) -> usize {
        self.table.always_done().max(usize::from(rounds > 0 && self.can_win_each))
    }

    /// Whether a set is won in so many rounds, if that is known without a search.
    fn settled(&self, known: &Set, rounds: u32) -> Option<bool> {
        let rounds = rounds.min(known.len() as u32);
        if known.len() <= self.easy_size(rounds) || known.len() > self.table.capacity(rounds) {
            return Some(known.len() <= self.easy_size(rounds));
        }
        let kept = self.shard(known).get(known).copied();
        let [least, most] = kept.unwrap_or_else(|| match self.table.done_by_size(known.len()) {
            Some(_) => [1, ENDLESS],
            None => {
                let bounds = if self.rules.done(known) { [0, 0] } else { [1, ENDLESS] };
                self.learn(known, bounds);
                bounds
            }
        });
        (rounds < least || rounds >= most).then_some(rounds >= most)
    }

    /// The largest part that an action may leave, if the set is to be won in so many rounds.
    fn largest_part(&self, known: &Set, rounds: u32) -> usize {
        self.table.capacity(one_less(rounds)).min(known.len() - 1)
    }

    /// The actions that pass the counting bound, the most even first, and how many were looked at.
    fn candidates(&self, known: &Set, rounds: u32) -> Result<(Vec<u32>, usize)> {
        self.limits.watchdog.check()?;
        let (distinct, mut found) = (self.table.distinct(&*self.rules, known, rounds)?, Vec::new());
        let _ = self.table.sift(
            known,
            distinct.as_deref(),
            self.largest_part(known, rounds),
            |action, pairs| {
                found.push(pairs << ACTION_BITS | u64::from(action));
                Continue::<(), ()>(())
            },
        );
        found.sort_unstable();
        let actions = found.into_iter().map(|it| it as u32 % (1 << ACTION_BITS)).collect();
        Ok((actions, distinct.map_or(self.table.actions.len(), |it| it.len())))
    }

    fn search(&self, known: &Set, rounds: u32, within: Within<'_>) -> Searched<bool> {
        if let Some(wins) = self.settled(known, rounds) {
            return Ok(wins);
        }
        go_on(within)?;
        let rounds = rounds.min(known.len() as u32);
        let largest = self.largest_part(known, rounds);
        let wins = if largest <= self.easy_size(rounds - 1) {
            self.limits.watchdog.check()?;
            // This is quicker to find again than to keep.
            if self.table.sift(known, None, largest, |_, _| Break(())).is_break() {
                return Ok(true);
            }
            false
        } else {
            let (actions, _) = self.candidates(known, rounds)?;
            let test = |place: usize, within: Within<'_>| {
                self.wins_by(known, actions[place], rounds, within)
            };
            deep(|| self.crew.any(actions.len(), within, &test))?
        };
        // Only a set that is known not to be done comes here.
        self.learn(known, if wins { [1, rounds] } else { [rounds + 1, ENDLESS] });
        Ok(wins)
    }

    /// An action that splits the set as an earlier one did is refuted without a search.
    fn wins_by(&self, known: &Set, action: u32, rounds: u32, within: Within<'_>) -> Searched<bool> {
        self.limits.watchdog.check()?;
        let (mut parts, rest) = (self.table.parts(known, action), one_less(rounds));
        if parts.iter().any(|part| self.settled(part, rest) == Some(false)) {
            return Ok(false);
        }
        let wins = parts.drain(..).map(|part| self.search(&part, rest, within));
        wins.process_results(|mut wins| wins.all(|wins| wins))
    }
}

impl Method for Still {
    fn wins(&self, known: &Set, rounds: u32) -> Result<bool> {
        match self.settled(known, rounds) {
            Some(wins) => Ok(wins),
            None => Ok(self.hopeless_part(known).is_none() && self.search(known, rounds, None)?),
        }
    }

    fn fewest(&self, known: &Set, most: u32) -> Result<Option<u32>> {
        // Deepening would take as many passes as there are states to find that nothing wins.
        const PATIENCE: u32 = 8;
        let most = most.min(known.len() as u32);
        for rounds in 0..=most {
            if rounds == PATIENCE && !self.wins(known, most)? {
                break;
            }
            if self.wins(known, rounds)? {
                return Ok(Some(rounds));
            }
        }
        Ok(None)
    }

    fn winning_action(&self, known: &Set, rounds: u32) -> Result<Option<(AnyMove, u32)>> {
        let rounds = rounds.min(known.len() as u32);
        for action in if rounds == 0 { Vec::new() } else { self.candidates(known, rounds)?.0 } {
            if self.wins_by(known, action, rounds, None)? {
                return Ok(Some((self.table.actions[action as usize].clone(), rounds)));
            }
        }
        Ok(None)
    }

    fn at_least(&self, known: &Set) -> u32 {
        (0..known.len() as u32)
            .find(|&rounds| self.settled(known, rounds) != Some(false))
            .unwrap_or(ENDLESS)
    }

    fn open_actions(&self, known: &Set, rounds: u32, visit: Visit<'_>) -> Result<[u64; 2]> {
        if known.len() > self.table.capacity(rounds) {
            return Ok([0, 0]);
        }
        let (actions, tried) = self.candidates(known, rounds)?;
        for &action in &actions {
            visit(&self.table.actions[action as usize], &self.table.parts(known, action))?;
        }
        Ok([0, ((tried + 10 * actions.len()) * known.len()) as u64])
    }

    /// States that no action tells apart stay together, and are won only if they are done as they are.
    fn hopeless_part(&self, known: &Set) -> Option<Set> {
        if self.can_win_each || !(self.table.is_monotone() || self.rules.is_monotone()) {
            return None;
        }
        let twins =
            known.iter().filter_map(|&state| Some((self.twins[state as usize]?, state))).sorted();
        let mut classes = twins
            .as_slice()
            .chunk_by(|a, b| a.0 == b.0)
            .map(|class| Set::from_iter(class.iter().map(|it| it.1)));
        classes.find(|class| self.settled(class, 0) == Some(false))
    }

    fn table(&self) -> Option<&Table> {
        Some(&self.table)
    }
}
