//! A game whose positions and moves are all listed.

use std::sync::Arc;

use strategic_core::{Key, Score};

use crate::rules::{Edge, Rules, Traits};

/// The greatest score.
pub(super) const MAX_SCORE: u64 = 1 << 62;

pub(super) struct Node {
    pub(super) name: String,
    /// Each move's label and target.
    pub(super) moves: Vec<(String, u32)>,
    /// For the player to move, if there is no move.
    pub(super) score: Score,
}

pub(super) struct Explicit(Vec<(String, Arc<[Edge]>, Score)>);

impl Explicit {
    /// The game that starts at the first node, and what its ends say of it.
    pub(super) fn new(nodes: Vec<Node>) -> (Self, Traits) {
        let scores = || nodes.iter().filter(|node| node.moves.is_empty()).map(|node| node.score);
        let max_score = Some(scores().fold(Score::WIN, |most, score| most.max(score).max(-score)));
        let is_normal = scores().all(|score| score == Score::LOSS);
        let edge =
            |(rank, (label, to)): (u32, (String, u32))| Edge { rank, to, label: label.into() };
        let node = |node: Node| (node.name, (0..).zip(node.moves).map(edge).collect(), node.score);
        (
            Self(nodes.into_iter().map(node).collect()),
            Traits { is_normal, max_score, ..Traits::NORMAL },
        )
    }
}

impl Rules for Explicit {
    fn moves(&self, at: u32) -> Arc<[Edge]> {
        Arc::clone(&self.0[at as usize].1)
    }

    fn score(&self, at: u32) -> Score {
        self.0[at as usize].2
    }

    fn show(&self, at: u32) -> String {
        self.0[at as usize].0.clone()
    }

    fn write_key(&self, at: u32, key: &mut Key) {
        key.push(at.into());
    }
}
