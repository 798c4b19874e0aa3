//! Arc Kayles. A position is the set of vertices that are left, a bit each.

use std::fmt;

use strategic_core::game::{Boxed, Same};
use strategic_core::{Bits, Game, Key};
use strategic_graph::{NamedGraph, Vertex};

use crate::atom::{Atom, Sharing};
use crate::entry::{Entry, Syntax};
use crate::on_graph::OnGraph;
use crate::view::{View, Viewable};

pub(crate) const ENTRY: Entry = Entry {
    name: "arc-kayles",
    aliases: &[],
    notation: "arc-kayles:GRAPH",
    rules: "Remove an edge and its two ends.",
    notes: "GRAPH is as in node-kayles.",
    example_move: "1-7",
    example: "arc-kayles:wheel:6",
    syntax: Syntax::Graph(|graph| {
        // Keys are graphs, whatever graph they were found in.
        let sharing = Sharing::Keys("arc-kayles");
        match graph.graph.order().div_ceil(64) {
            0 | 1 => Atom::new(ArcKayles::<1>::new(graph), Same, sharing),
            _ => Atom::new(ArcKayles::<16>::new(graph), Boxed, sharing),
        }
    }),
};

/// Arc Kayles on a graph of at most `64 * W` vertices. Moves come in the order of their first
/// vertices, and then of their second.
#[derive(Clone, Debug)]
pub struct ArcKayles<const W: usize>(OnGraph<W>);

/// A move: an edge, with its earlier end first. It displays as `a-b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge(Vertex, Vertex);

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0, self.1)
    }
}

impl<const W: usize> ArcKayles<W> {
    /// The game on a graph, which must fit.
    pub fn new(graph: &NamedGraph) -> Self {
        Self(OnGraph::new(graph))
    }

    /// Drops each vertex all of whose neighbours have a leaf other than itself. Of several leaves on one
    /// vertex, the first stays.
    ///
    /// The nimber is the same. A move that takes a dropped vertex with a neighbour does as the move that
    /// takes that neighbour with its leaf: they differ only in leaving a vertex that is spare in turn.
    fn without_spare_vertices(&self, set: Bits<W>) -> Bits<W> {
        let around = |vertex| self.0.subgraphs.neighbours(vertex) & set;
        let (mut leaves, mut with_leaf) = (Bits::EMPTY, Bits::EMPTY);
        for vertex in set.iter() {
            if around(vertex).len() == 1 && (around(vertex) & with_leaf).is_empty() {
                (leaves, with_leaf) = (leaves.with(vertex), with_leaf | around(vertex));
            }
        }
        leaves | set.iter().filter(|&vertex| !(around(vertex) - with_leaf).is_empty()).collect()
    }
}

impl<const W: usize> Game for ArcKayles<W> {
    type Position = Bits<W>;
    type Move = Edge;

    fn start(&self) -> Bits<W> {
        self.0.subgraphs.vertices()
    }

    #[inline]
    fn moves(&self, at: &Bits<W>) -> impl Iterator<Item = Edge> {
        let (mut later, mut first, mut seconds) = (*at, 0, Bits::EMPTY);
        std::iter::from_fn(move || {
            loop {
                if let Some(second) = seconds.pop_first() {
                    return Some(Edge(self.0.labels.vertex(first), self.0.labels.vertex(second)));
                }
                first = later.pop_first()?;
                seconds = self.0.subgraphs.neighbours(first) & later;
            }
        })
    }

    #[inline]
    fn play(&self, at: &Bits<W>, Edge(first, second): &Edge) -> Bits<W> {
        *at - Bits::EMPTY.with(first.index()).with(second.index())
    }

    fn name(&self) -> String {
        format!("arc-kayles:{}", self.0.named.name)
    }

    fn show(&self, at: &Bits<W>) -> Option<String> {
        Some(self.0.show(*at))
    }

    fn impartial(&self) -> bool {
        true
    }

    /// The graph that is left, up to isomorphism. An isolated vertex has no move.
    fn canonical(&self, at: &Bits<W>, key: &mut Key) -> bool {
        self.0.subgraphs.key(*at, key);
        true
    }

    /// The components that have an edge, in the order of their first vertices. Stored proofs rely on
    /// this order.
    fn parts(&self, at: &Bits<W>, parts: &mut Vec<Bits<W>>) {
        self.0.subgraphs.components(*at, |component| parts.push(component));
    }

    fn parts_revision(&self) -> u32 {
        self.0.subgraphs.revision()
    }

    fn revised_parts(&self, revision: u32, at: &Bits<W>, parts: &mut Vec<Bits<W>>) {
        if revision.min(self.parts_revision()) == 1 {
            return self.parts(at, parts);
        }
        self.0.subgraphs.revised_parts(*at, |set| self.without_spare_vertices(set), parts);
    }

    fn weight(&self, at: &Bits<W>) -> u32 {
        self.0.subgraphs.weight(*at)
    }
}

impl<const W: usize> Viewable for ArcKayles<W> {
    fn view(&self, at: &Bits<W>) -> View {
        self.0.view(*at)
    }
}
