//! What games on a graph share. A position is the set of vertices that are left, a bit each.

use std::sync::Arc;

use itertools::Itertools;
use strategic_core::Bits;
use strategic_graph::{Labels, NamedGraph, Subgraphs, Vertex};

use crate::view::View;

/// A graph of at most `64 * W` vertices.
#[derive(Clone, Debug)]
pub(crate) struct OnGraph<const W: usize> {
    pub(crate) subgraphs: Arc<Subgraphs<W>>,
    pub(crate) labels: &'static Labels,
    pub(crate) named: NamedGraph,
}

impl<const W: usize> OnGraph<W> {
    pub(crate) fn new(named: &NamedGraph) -> Self {
        assert!(named.graph.order() <= Bits::<W>::CAPACITY, "the graph needs a wider bitset");
        let (subgraphs, labels) =
            (Subgraphs::new(&named.graph), Labels::intern(named.graph.labels()));
        Self { subgraphs: subgraphs.into(), labels, named: named.clone() }
    }

    #[inline]
    pub(crate) fn vertices(&self, at: Bits<W>) -> impl Iterator<Item = Vertex> + use<W> {
        let labels = self.labels;
        at.iter().map(move |index| labels.vertex(index))
    }

    /// The labels of the vertices that are left, or `-` for none.
    pub(crate) fn show(&self, at: Bits<W>) -> String {
        if at.is_empty() { "-".to_owned() } else { self.vertices(at).join(",") }
    }

    pub(crate) fn view(&self, at: Bits<W>) -> View {
        let labels = self.vertices(at).map(|vertex| vertex.to_string()).collect();
        View::Vertices(labels, Arc::clone(&self.named.graph))
    }
}
