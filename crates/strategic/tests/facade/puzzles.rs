//! Random puzzles of hidden information, and what a naive subset construction says of them.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use strategic::hidden::{HiddenGame, Known, Next};

pub type States = BTreeSet<u8>;

#[derive(Clone, Debug)]
pub enum Done {
    Never,
    /// Of the size alone, and so not always closed under subsets.
    Sizes(u8),
    /// All the states have the same remainder.
    Alike(u8),
    /// Of the set as a bit mask, with no pattern.
    Scattered(u8),
}

#[derive(Clone, Debug)]
pub struct Random {
    pub start: Vec<u8>,
    /// For each state and each action.
    pub steps: Vec<Vec<Vec<Next<u8, u8>>>>,
    pub done: Done,
    /// Whether an action is legal only if the least state allows it.
    pub is_choosy: bool,
}

/// Puzzles with up to so many states and actions. In half of them no state moves.
pub fn puzzles(states: u8, actions: usize) -> impl Strategy<Value = Random> {
    (1..=states, 1..=actions, any::<bool>(), 0..4_u32, 0..4_u32).prop_flat_map(|(states, actions, is_still, wins, losses)| {
        let next = (0..30_u32, 0..3_u8, 0..states).prop_map(move |(kind, seen, to)| match kind {
            _ if kind < 3 * wins => Next::Won,
            _ if kind + losses / 2 >= 30 => Next::Lost,
            _ => Next::Seen(seen, to),
        });
        let results = prop::collection::vec(next, if is_still { 1..2 } else { 0..3 });
        let steps = prop::collection::vec(prop::collection::vec(results, actions), usize::from(states));
        let done = prop_oneof![
            Just(Done::Never),
            Just(Done::Sizes(2)),
            any::<u8>().prop_map(Done::Sizes),
            (2..5_u8).prop_map(Done::Alike),
            any::<u8>().prop_map(Done::Scattered),
        ];
        let start = prop_oneof![3 => Just(Vec::from_iter(0..states)), 1 => prop::collection::vec(0..states, 1..5)];
        (start, steps, done, prop::bool::weighted(0.2)).prop_map(move |(start, mut steps, done, is_choosy)| {
            for (state, row) in (0..).zip(&mut steps).filter(|_| is_still) {
                for next in row.iter_mut().flatten() {
                    if let Next::Seen(_, to) = next {
                        *to = state;
                    }
                }
            }
            Random { start, steps, done, is_choosy }
        })
    })
}

impl HiddenGame for Random {
    type State = u8;
    type Action = usize;
    type Observation = u8;

    fn states(&self) -> impl Iterator<Item = u8> {
        self.start.iter().copied()
    }

    fn actions(&self, known: &Known<u8>) -> impl Iterator<Item = usize> {
        self.legal(|| known.states().iter().copied().collect()).into_iter()
    }

    fn step(&self, &state: &u8, &action: &usize) -> impl IntoIterator<Item = Next<u8, u8>> {
        self.steps[usize::from(state)][action].clone()
    }

    fn done(&self, known: &Known<u8>) -> bool {
        match self.done {
            Done::Never => false,
            Done::Sizes(sizes) => u32::from(sizes) >> known.len() & 1 == 1,
            _ => self.is_done(&known.states().iter().copied().collect()),
        }
    }

    fn is_monotone(&self) -> bool {
        matches!(self.done, Done::Alike(_)) && !self.is_choosy
    }
}

impl Random {
    pub fn first(&self) -> States {
        self.start.iter().copied().collect()
    }

    pub fn legal(&self, known: impl FnOnce() -> States) -> Vec<usize> {
        let banned = self.is_choosy.then(|| usize::from(*known().first().unwrap()));
        (0..self.steps[0].len()).filter(|&action| Some(action) != banned).collect()
    }

    pub fn is_done(&self, known: &States) -> bool {
        match self.done {
            Done::Never => false,
            Done::Sizes(sizes) => u32::from(sizes) >> known.len() & 1 == 1,
            Done::Alike(modulus) => {
                States::from_iter(known.iter().map(|it| it % modulus)).len() == 1
            }
            Done::Scattered(seed) => {
                (known.iter().map(|it| 1 << it).sum::<u32>() * 37 + u32::from(seed)) % 101 < 20
            }
        }
    }

    /// What is known after each observation, and whether the action can lose.
    pub fn after(&self, known: &States, action: usize) -> (BTreeMap<u8, States>, bool) {
        let (mut parts, mut can_lose) = (BTreeMap::<_, States>::new(), false);
        for next in known.iter().flat_map(|&state| &self.steps[usize::from(state)][action]) {
            match *next {
                Next::Seen(seen, to) => _ = parts.entry(seen).or_default().insert(to),
                Next::Lost => can_lose = true,
                Next::Won => {}
            }
        }
        (parts, can_lose)
    }

    /// The fewest rounds, by marking every subset of the states in the round in which it is first won.
    pub fn naive_rounds(&self) -> Option<u32> {
        let count = self.steps.len() as u8;
        let all = Vec::from_iter(
            (1..1_u32 << count)
                .map(|mask| States::from_iter((0..count).filter(|it| mask >> it & 1 == 1))),
        );
        let mut won = BTreeSet::from_iter(all.iter().filter(|known| self.is_done(known)));
        for rounds in 0.. {
            if won.contains(&self.first()) {
                return Some(rounds);
            }
            let wins = |known: &&States| {
                let mut each = self
                    .legal(|| (*known).clone())
                    .into_iter()
                    .map(|action| self.after(known, action));
                each.any(|(parts, can_lose)| {
                    !can_lose && parts.values().all(|part| won.contains(part))
                })
            };
            let more = Vec::from_iter(all.iter().filter(|known| !won.contains(known)).filter(wins));
            if more.is_empty() {
                break;
            }
            won.extend(more);
        }
        None
    }
}
