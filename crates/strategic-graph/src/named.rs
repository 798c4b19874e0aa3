//! A graph with its name in the notation.

use std::sync::Arc;

use crate::graph::Graph;
use crate::graph6;
use crate::vertex::Labels;

/// A graph and its canonical spelling, such as `grid:3x10`.
#[derive(Clone, Debug)]
pub struct NamedGraph {
    /// The graph.
    pub graph: Arc<Graph>,
    /// Its spelling, which parses back to the same graph without any file.
    pub name: Arc<str>,
}

impl NamedGraph {
    /// The graph under this name.
    pub fn new(graph: Graph, name: &str) -> Self {
        Self { graph: graph.into(), name: name.into() }
    }
}

/// Names any graph by its graph6 text and its labels.
impl From<Graph> for NamedGraph {
    fn from(graph: Graph) -> Self {
        let labels = Labels::of(graph.labels()).suffix(graph.order());
        let name = format!("g6:{}{labels}", graph6::write(&graph));
        Self::new(graph, &name)
    }
}
