//! What the tests of the notation share.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strategic_core::Game;
use strategic_graph::Graph;
use strategic_notation::{Expr, Files, parse};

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

pub fn parse_one(text: &str) -> Expr {
    let games = parse(text, Files::Refuse).unwrap_or_else(|error| panic!("{text}: {error}"));
    games.into_iter().exactly_one().unwrap()
}

/// The tree with its nesting spelled out: `Sum[nim:1 | Misere[…]]`.
pub fn outline(game: &Expr) -> String {
    match game {
        Expr::Atom(leaf) => leaf.atom.game.name(),
        Expr::Sum(games) => format!("Sum[{}]", games.iter().map(outline).join(" | ")),
        Expr::Sequence(games) => format!("Sequence[{}]", games.iter().map(outline).join(" | ")),
        Expr::Misere(game) => format!("Misere[{}]", outline(game)),
        Expr::Within(game, rounds) => format!("Within[{} {rounds}]", outline(game)),
        Expr::Neg(game) => format!("Neg[{}]", outline(game)),
        Expr::Right(game) => format!("Right[{}]", outline(game)),
        Expr::After(game, moves) => {
            format!("After[{} <{}>]", outline(game), moves.iter().map(|mv| &mv.0).join("> <"))
        }
    }
}
