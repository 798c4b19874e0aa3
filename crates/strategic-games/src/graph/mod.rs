//! Simple undirected graphs with labelled vertices.

use strategic_core::{Error, ErrorKind, Result};

/// The most vertices that a graph may have.
pub const MAX_VERTICES: usize = 1024;

/// A simple undirected graph. Vertices are `0..order()`, and each has a label of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    labels: Vec<String>,
    /// Sorted, with no loops and no repeats.
    neighbours: Vec<Vec<usize>>,
}

impl Graph {
    /// The graph with these distinct labels. Loops and repeated edges change nothing.
    pub fn new(
        labels: Vec<String>,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self> {
        check_order(labels.len() as u128)?;
        let mut neighbours = vec![Vec::new(); labels.len()];
        for (u, v) in edges.into_iter().filter(|(u, v)| u != v) {
            neighbours[u].push(v);
            neighbours[v].push(u);
        }
        for list in &mut neighbours {
            list.sort_unstable();
            list.dedup();
        }
        Ok(Self { labels, neighbours })
    }

    /// The graph whose vertices are labelled `first`, `first + 1`, and so on.
    pub fn numbered(
        order: usize,
        first: usize,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self> {
        check_order(order as u128)?;
        Self::new((0..order).map(|v| (first + v).to_string()).collect(), edges)
    }

    /// The number of vertices.
    pub fn order(&self) -> usize {
        self.labels.len()
    }

    /// Each vertex's label.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// The vertices adjacent to `vertex`, ascending.
    pub fn neighbours(&self, vertex: usize) -> &[usize] {
        &self.neighbours[vertex]
    }
}

/// Refuses a graph that is too large, before anything is allocated for it.
pub(crate) fn check_order(order: u128) -> Result<()> {
    if order <= MAX_VERTICES as u128 {
        return Ok(());
    }
    let cause = format!("the graph has {order} vertices, and the limit is {MAX_VERTICES}");
    Err(Error::new(ErrorKind::Input, cause).with_help("use a smaller graph"))
}
