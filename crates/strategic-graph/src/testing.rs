//! What the tests of the graph readers share.

use itertools::Itertools;
use proptest::test_runner::{Config, RngSeed};
use strategic_core::system::read::Lines;
use strategic_core::{ErrorKind, Result, Watchdog};

use super::{Format, Graph, Reading};

/// All the graphs of a file with these bytes and this extension.
pub(super) fn read_all(
    bytes: impl Into<Vec<u8>>,
    extension: &str,
    format: Option<Format>,
) -> Result<Vec<(Graph, Reading)>> {
    let lines = Lines::new(Box::new(std::io::Cursor::new(bytes.into())))?;
    crate::read(lines, extension, format, &Watchdog::default())?.collect()
}

/// The first of them.
pub(super) fn read_as(text: &str, extension: &str) -> Result<Graph> {
    Ok(read_all(text, extension, None)?.remove(0).0)
}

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
