//! What the tests of the graph readers share.

use itertools::Itertools;
use proptest::test_runner::{Config, RngSeed};
use strategic_core::{ErrorKind, Result};

use super::Graph;

/// The labels in order, then the edges: `a b c | a~b b~c`.
pub(super) fn sketch(graph: &Graph) -> String {
    let labels = graph.labels();
    let edges = graph.edges().map(|(u, v)| format!(" {}~{}", labels[u], labels[v])).join("");
    format!("{} |{edges}", labels.join(" "))
}

/// Checks that the input is refused, with advice, in a message that has these words.
#[track_caller]
pub(super) fn assert_refused<T: std::fmt::Debug>(result: Result<T>, words: &str) {
    let error = result.expect_err(words);
    assert!(error.to_string().contains(words), "`{error}` lacks `{words}`");
    assert_eq!(error.kind(), ErrorKind::Input);
    assert!(error.help().is_some(), "`{error}` has no advice");
}

pub(super) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() }
}
