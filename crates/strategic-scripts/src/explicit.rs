//! A game whose positions and moves are all listed.

use std::sync::Arc;

use strategic_core::{Key, Score};

use crate::rules::{Edge, Rules, Traits};

/// The greatest score.
pub(super) const MAX_SCORE: u64 = 1 << 62;

pub(super) struct Node {
    pub(super) name: Name,
    pub(super) moves: Arc<[Edge]>,
    /// For the player to move, if there is no move.
    pub(super) score: Score,
}

#[derive(Clone)]
pub(super) enum Name {
    Text(Box<str>),
    /// Its place in the file, from 1.
    Number(u64),
}

/// The game that starts at the first node.
pub(super) struct Explicit {
    pub(super) nodes: Vec<Node>,
    pub(super) payoff: Box<dyn Fn(Score) -> String + Send + Sync>,
}

impl Explicit {
    /// What its ends and its points say of it.
    pub(super) fn traits(&self) -> Traits {
        let scores =
            || self.nodes.iter().filter(|node| node.moves.is_empty()).map(|node| node.score);
        let max_score = Some(scores().fold(Score::WIN, |most, score| most.max(score).max(-score)));
        let mut moves = self.nodes.iter().flat_map(|node| node.moves.iter());
        let is_pointless = moves.all(|mv| mv.points == Score::DRAW);
        Traits {
            is_normal: is_pointless && scores().all(|score| score == Score::LOSS),
            max_score: max_score.filter(|_| is_pointless),
            ..Traits::NORMAL
        }
    }
}

impl Rules for Explicit {
    fn moves(&self, at: u32) -> Arc<[Edge]> {
        Arc::clone(&self.nodes[at as usize].moves)
    }

    fn score(&self, at: u32) -> Score {
        self.nodes[at as usize].score
    }

    fn show(&self, at: u32) -> String {
        match &self.nodes[at as usize].name {
            Name::Text(text) => text.to_string(),
            Name::Number(number) => format!("node {number}"),
        }
    }

    fn write_key(&self, at: u32, key: &mut Key) {
        key.push(at.into());
    }

    fn payoff(&self, score: Score) -> String {
        (self.payoff)(score)
    }
}
