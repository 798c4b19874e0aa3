//! Small games whose outcomes can be seen at a glance.

use strategic_core::{Game, Score};

/// Take 1 or 2 from a heap. The mover loses at the multiples of 3.
pub struct Take(pub u64);

impl Game for Take {
    type Position = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        self.0
    }

    fn moves(&self, &left: &u64) -> impl Iterator<Item = u64> {
        1..=left.min(2)
    }

    fn play(&self, left: &u64, taken: &u64) -> u64 {
        left - taken
    }

    fn name(&self) -> String {
        format!("take:{}", self.0)
    }

    fn show(&self, left: &u64) -> Option<String> {
        Some(left.to_string())
    }

    fn impartial(&self) -> bool {
        true
    }

    fn weight(&self, _: &u64) -> u32 {
        panic!("the checker must ask for no hint")
    }

    fn max_score(&self) -> Option<Score> {
        panic!("the checker must ask for no hint")
    }
}

/// A game given by its moves as `(from, label, to)`, which starts at position 0.
#[derive(Clone, Debug, Default)]
pub struct Edges {
    pub moves: Vec<(u8, &'static str, u8)>,
    /// Each position's score, where it is an end. A missing one is a loss.
    pub scores: Vec<i64>,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Edge(&'static str, u8);

impl std::fmt::Display for Edge {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0)
    }
}

pub fn edges(moves: &[(u8, &'static str, u8)], scores: &[i64]) -> Edges {
    Edges { moves: moves.to_vec(), scores: scores.to_vec() }
}

impl Game for Edges {
    type Position = u8;
    type Move = Edge;

    fn start(&self) -> u8 {
        0
    }

    fn moves(&self, at: &u8) -> impl Iterator<Item = Edge> {
        self.moves.iter().filter(move |mv| mv.0 == *at).map(|&(_, label, to)| Edge(label, to))
    }

    fn play(&self, _: &u8, mv: &Edge) -> u8 {
        mv.1
    }

    fn score(&self, &at: &u8) -> Score {
        self.scores.get(usize::from(at)).map_or(Score::LOSS, |&score| Score::new(score))
    }
}

/// A play of `length` moves, each one of `1..=width`.
pub struct Wide {
    pub width: u64,
    pub length: u64,
}

impl Game for Wide {
    type Position = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        self.length
    }

    fn moves(&self, &left: &u64) -> impl Iterator<Item = u64> {
        1..=if left > 0 { self.width } else { 0 }
    }

    fn play(&self, left: &u64, _: &u64) -> u64 {
        left - 1
    }
}
