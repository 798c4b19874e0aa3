//! What the tests of games share.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strategic_core::Game;
use strategic_graph::Graph;

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(137);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// A graph's order and its edges, about `density` for each vertex, with loops and repeats.
pub fn edge_lists(
    orders: std::ops::RangeInclusive<usize>,
    density: usize,
) -> impl Strategy<Value = (usize, Vec<(usize, usize)>)> {
    orders.prop_flat_map(move |n| {
        (Just(n), prop::collection::vec((0..n.max(1), 0..n.max(1)), 0..=density * n))
    })
}

pub fn path_labelled(labels: &[&str]) -> Graph {
    let edges = (0..labels.len()).tuple_windows();
    Graph::new(labels.iter().map(|&label| label.to_owned()).collect(), edges).unwrap()
}

pub fn labels<G: Game>(game: &G, at: &G::Position) -> Vec<String> {
    game.moves(at).map(|mv| mv.to_string()).collect()
}
