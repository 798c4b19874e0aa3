//! Games as a user would define them, and random ones.

use std::fmt;

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use strategic::{Game, Score};

/// A game given by its graph, which starts at position 0.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Each position's moves: a label, which may repeat, and where it leads.
    pub moves: Vec<Vec<(&'static str, usize)>>,
    /// Each position's score, where it is an end. A missing one is a loss.
    pub scores: Vec<i64>,
    /// Each position's hint. A missing one is 0.
    pub weights: Vec<u32>,
    pub impartial: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    label: &'static str,
    rank: usize,
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.label)
    }
}

impl Table {
    pub fn new(moves: &[&[(&'static str, usize)]]) -> Self {
        Self { moves: moves.iter().map(|moves| moves.to_vec()).collect(), ..Self::default() }
    }
}

impl Game for Table {
    type Position = usize;
    type Move = Edge;

    fn start(&self) -> usize {
        0
    }

    fn moves(&self, &at: &usize) -> impl Iterator<Item = Edge> {
        self.moves[at].iter().enumerate().map(|(rank, &(label, _))| Edge { label, rank })
    }

    fn play(&self, &at: &usize, mv: &Edge) -> usize {
        self.moves[at][mv.rank].1
    }

    fn score(&self, &at: &usize) -> Score {
        self.scores.get(at).map_or(Score::LOSS, |&score| Score::new(score))
    }

    fn impartial(&self) -> bool {
        self.impartial
    }

    fn weight(&self, &at: &usize) -> u32 {
        self.weights.get(at).copied().unwrap_or(0)
    }
}

/// One play of that many moves.
pub struct Chain {
    pub length: u64,
    pub impartial: bool,
}

impl Game for Chain {
    type Position = u64;
    type Move = char;

    fn start(&self) -> u64 {
        self.length
    }

    fn moves(&self, &left: &u64) -> impl Iterator<Item = char> {
        (left > 0).then_some('x').into_iter()
    }

    fn play(&self, left: &u64, _: &char) -> u64 {
        left - 1
    }

    fn impartial(&self) -> bool {
        self.impartial
    }
}

/// Games without cycles or hooks, whose ends have the given scores.
pub fn dags(scores: impl Strategy<Value = i64>) -> impl Strategy<Value = Table> {
    let moves = prop_oneof![1 => Just(0..1), 6 => Just(1..4)]
        .prop_flat_map(|count| vec((select(&["a", "b", "c", ""][..]), 1..6_usize), count));
    vec((moves, scores), 1..14).prop_map(|positions| {
        let (leaps, scores): (Vec<_>, Vec<_>) = positions.into_iter().unzip();
        let moves = leaps.iter().enumerate().map(|(at, moves)| {
            let moves = moves.iter().map(|&(label, leap)| (label, at + leap));
            moves.filter(|&(_, to)| to < leaps.len()).collect()
        });
        Table { moves: moves.collect(), scores, ..Table::default() }
    })
}

/// Node Kayles on a graph with so many vertices, from sparse to dense, in the notation.
pub fn node_kayles(orders: std::ops::Range<usize>) -> impl Strategy<Value = String> {
    let edges = |(order, density): (usize, f64)| {
        let pairs = order * order.saturating_sub(1) / 2;
        (Just(order), vec(proptest::bool::weighted(density), pairs))
    };
    (orders, 0.05..0.6).prop_flat_map(edges).prop_map(|(order, edges)| {
        let six_bits = |bits: &[bool]| (0..).zip(bits).map(|(i, &b)| u8::from(b) << (5 - i)).sum();
        let digits = std::iter::once(order as u8).chain(edges.chunks(6).map(six_bits));
        format!("node-kayles:g6:{}", digits.map(|digit| char::from(63 + digit)).join(""))
    })
}

/// Small built-in games, in the notation.
pub fn atoms() -> impl Strategy<Value = String> {
    prop_oneof![
        vec(0..4, 1..3).prop_map(|heaps| format!("nim:{}", heaps.iter().join(","))),
        (0..7).prop_map(|row| format!("kayles-prime:{row}")),
        (1..4, 1..4).prop_map(|(a, b)| format!("simple:{a},{b}")),
        node_kayles(1..6),
    ]
}
