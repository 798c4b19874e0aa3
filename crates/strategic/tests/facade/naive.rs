//! The definitions, run as they stand: the model that every search and fold must agree with.
//!
//! It asks a game only for `start`, `moves`, `play` and `score`, and remembers whole positions. It
//! recurses, so the game must be finite and its plays short.

use std::collections::HashMap;

use itertools::Itertools;
use num_bigint::BigUint;
use strategic::{Game, Goal, Player, Score};
use strategic_core::stack::deep;

use crate::support::Plays;

pub struct Naive<'g, G: Game> {
    game: &'g G,
    values: HashMap<G::Position, Score>,
    nimbers: HashMap<G::Position, u64>,
    plays: HashMap<G::Position, BigUint>,
    counts: HashMap<(G::Position, bool, Goal), BigUint>,
}

impl<'g, G: Game> Naive<'g, G> {
    pub fn new(game: &'g G) -> Self {
        let (values, nimbers, plays, counts) = Default::default();
        Self { game, values, nimbers, plays, counts }
    }

    pub fn children(&self, at: &G::Position) -> Vec<G::Position> {
        self.game.moves(at).map(|mv| self.game.play(at, &mv)).collect()
    }

    /// Each move's text, with `#2`, `#3` where that repeats.
    pub fn labels(&self, at: &G::Position) -> Vec<String> {
        let texts = self.game.moves(at).map(|mv| mv.to_string()).collect_vec();
        let label = |(i, text)| match texts[..i].iter().filter(|&other| other == text).count() {
            0 => String::clone(text),
            earlier => format!("{text}#{}", earlier + 1),
        };
        texts.iter().enumerate().map(label).collect()
    }

    /// Minimax, for the player to move.
    pub fn value(&mut self, at: &G::Position) -> Score {
        if let Some(&value) = self.values.get(at) {
            return value;
        }
        let best = self.children(at).iter().map(|child| -self.value(child)).max();
        let value = best.unwrap_or_else(|| self.game.score(at));
        self.values.insert(at.clone(), value);
        value
    }

    /// The least number that no child has.
    pub fn nimber(&mut self, at: &G::Position) -> u64 {
        if let Some(&nimber) = self.nimbers.get(at) {
            return nimber;
        }
        let taken = self.children(at).iter().map(|child| deep(|| self.nimber(child))).collect_vec();
        let nimber = (0..).find(|n| !taken.contains(n)).unwrap();
        self.nimbers.insert(at.clone(), nimber);
        nimber
    }

    pub fn count_plays(&mut self, at: &G::Position) -> BigUint {
        if let Some(count) = self.plays.get(at) {
            return count.clone();
        }
        let below: BigUint = self.children(at).iter().map(|child| self.count_plays(child)).sum();
        let count = below.max(1_u8.into());
        self.plays.insert(at.clone(), count.clone());
        count
    }

    pub fn count(&mut self, player: Player, goal: Goal) -> BigUint {
        self.count_at(&self.game.start(), player == Player::First, goal)
    }

    /// Every strategy, in the order of `ListT []`.
    pub fn strategies(&mut self, player: Player, goal: Goal) -> Vec<Plays> {
        self.strategies_at(&self.game.start(), player == Player::First, goal)
    }

    fn ends_well(&self, at: &G::Position, s_moves: bool, goal: Goal) -> bool {
        let score = if s_moves { self.game.score(at) } else { -self.game.score(at) };
        match goal {
            Goal::Win => score.get() > 0,
            Goal::NotLose => score.get() >= 0,
            _ => true,
        }
    }

    fn count_at(&mut self, at: &G::Position, s_moves: bool, goal: Goal) -> BigUint {
        let key = (at.clone(), s_moves, goal);
        if let Some(count) = self.counts.get(&key) {
            return count.clone();
        }
        let children = self.children(at);
        if children.is_empty() {
            return self.ends_well(at, s_moves, goal).into();
        }
        let counts = children.iter().map(|child| self.count_at(child, !s_moves, goal));
        let count: BigUint = if s_moves { counts.sum() } else { counts.product() };
        self.counts.insert(key, count.clone());
        count
    }

    fn strategies_at(&mut self, at: &G::Position, s_moves: bool, goal: Goal) -> Vec<Plays> {
        // One reply with no strategy would waste the long lists made for the others.
        if self.count_at(at, s_moves, goal) == BigUint::ZERO {
            return Vec::new();
        }
        let mut branches = Vec::new();
        for (label, child) in self.labels(at).into_iter().zip(self.children(at)) {
            let mut strategies = self.strategies_at(&child, !s_moves, goal);
            strategies.iter_mut().flatten().for_each(|play| play.insert(0, label.clone()));
            branches.push(strategies);
        }
        if branches.is_empty() {
            vec![vec![Vec::new()]]
        } else if s_moves {
            branches.concat()
        } else {
            branches.into_iter().multi_cartesian_product().map(|picks| picks.concat()).collect()
        }
    }
}

/// The moves in a strategy's tree: the distinct beginnings of its plays.
pub fn tree_size(plays: &Plays) -> usize {
    plays.iter().flat_map(|play| (1..=play.len()).map(|length| &play[..length])).unique().count()
}
