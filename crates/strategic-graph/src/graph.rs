//! The graph type.
//!
//! A graph has at most [`MAX_VERTICES`] vertices, and no two of them share a label.

use itertools::Itertools;
use strategic_core::text::clipped;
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
        Self::with_edges(labels, &mut edges.into_iter())
    }

    fn with_edges(
        labels: Vec<String>,
        edges: &mut dyn Iterator<Item = (usize, usize)>,
    ) -> Result<Self> {
        check_order(labels.len() as u128)?;
        let mut neighbours = vec![Vec::new(); labels.len()];
        for (u, v) in edges.filter(|(u, v)| u != v) {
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

    /// The same graph with these labels: one for each vertex, all different.
    pub fn relabelled(self, labels: Vec<String>) -> Result<Self> {
        if labels.len() != self.order() {
            let (given, order) = (labels.len(), self.order());
            let cause = format!("the number of labels is {given}, and that of vertices is {order}");
            return Err(invalid(cause, "give one label for each vertex"));
        }
        if let Some(label) = labels.iter().duplicates().next() {
            let cause = format!("two vertices have the label `{}`", clipped(label));
            return Err(invalid(cause, "give each vertex a label of its own"));
        }
        Ok(Self { labels, ..self })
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

    /// Each edge once, as `(u, v)` with `u < v`, ascending.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        let lists = self.neighbours.iter().enumerate();
        lists.flat_map(|(u, list)| list.iter().filter(move |&&v| u < v).map(move |&v| (u, v)))
    }
}

/// Refuses a graph that is too large, before anything is allocated for it.
pub(crate) fn check_order(order: u128) -> Result<()> {
    if order <= MAX_VERTICES as u128 {
        return Ok(());
    }
    let cause = format!("the graph has {order} vertices, and the limit is {MAX_VERTICES}");
    Err(invalid(cause, "use a smaller graph").because(strategic_core::Reason::GameSize))
}

pub(crate) fn invalid(cause: impl Into<String>, help: impl Into<String>) -> Error {
    Error::new(ErrorKind::Input, cause).with_help(help)
}

#[cfg(test)]
mod tests {
    use crate::families;
    use crate::testing::{assert_refused, sketch};

    #[test]
    fn relabelling_keeps_the_edges_and_needs_a_label_for_each_vertex() {
        let relabel = |labels: &[&str]| {
            families::path(3)?.relabelled(labels.iter().map(|&label| label.to_owned()).collect())
        };
        assert_eq!(sketch(&relabel(&["z", "Z", "a"]).unwrap()), "z Z a | z~Z Z~a");
        assert_refused(relabel(&["a", "b"]), "labels is 2, and that of vertices is 3");
        assert_refused(relabel(&["a", "b", "a"]), "two vertices have the label `a`");
    }
}
