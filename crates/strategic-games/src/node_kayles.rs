//! Node Kayles. A position is the set of vertices that are left, a bit each.

use strategic_core::game::{Boxed, Same};
use strategic_core::{Bits, Game, Heap, Heaps, Key};
use strategic_graph::{NamedGraph, Vertex};

use crate::atom::{Atom, Sharing};
use crate::entry::{Entry, Syntax};
use crate::heap::{DAWSON, dawson_leaves};
use crate::on_graph::OnGraph;
use crate::view::{View, Viewable};

pub(crate) const ENTRY: Entry = Entry {
    name: "node-kayles",
    aliases: &[],
    notation: "node-kayles:GRAPH",
    rules: "Remove a vertex and its neighbours.",
    notes: "GRAPH is path:N, cycle:N, complete:N, grid:RxC, petersen:N,K, queens:N, wheel:N, \
            star:N, hypercube:D, bipartite:A,B, line(GRAPH), g6:TEXT, s6:TEXT, or @FILE for a \
            graph6, sparse6, DIMACS or edge-list file.",
    example_move: "12",
    example: "node-kayles:grid:3x10",
    syntax: Syntax::Graph(|named| {
        // Keys are graphs, whatever graph they were found in.
        let sharing = Sharing::Keys("node-kayles");
        match named.graph.order().div_ceil(64) {
            0 | 1 => Atom::new(NodeKayles::<1>::new(named), Same, sharing),
            2 => Atom::new(NodeKayles::<2>::new(named), Same, sharing),
            3 | 4 => Atom::new(NodeKayles::<4>::new(named), Same, sharing),
            _ => Atom::new(NodeKayles::<16>::new(named), Boxed, sharing),
        }
    }),
};

/// Shorter paths are searched like any other part, so that most proofs need no theorem.
const LONG_PATH: u32 = 48;

/// Node Kayles on a graph of at most `64 * W` vertices: a move removes a vertex and its
/// neighbours. Moves come in the order of the graph's vertices.
#[derive(Clone, Debug)]
pub struct NodeKayles<const W: usize>(OnGraph<W>);

impl<const W: usize> NodeKayles<W> {
    /// The game on a graph, which must fit.
    pub fn new(graph: &NamedGraph) -> Self {
        Self(OnGraph::new(graph))
    }

    /// The vertices in order from the lower end, if they make a path that is long enough to be
    /// worth a theorem.
    #[inline]
    fn long_path(&self, at: Bits<W>) -> Option<impl Iterator<Item = usize>> {
        if at.len() < LONG_PATH {
            return None;
        }
        let degree = |v| (self.0.subgraphs.neighbours(v) & at).len();
        let end =
            at.iter().all(|v| degree(v) <= 2).then(|| at.iter().find(|&v| degree(v) == 1))??;
        let mut rest = at;
        let path = std::iter::successors(Some(end), move |&v| {
            rest = rest - Bits::EMPTY.with(v);
            (self.0.subgraphs.neighbours(v) & rest).first()
        });
        (path.clone().count() == at.len() as usize).then_some(path)
    }
}

impl<const W: usize> Game for NodeKayles<W> {
    type Position = Bits<W>;
    type Move = Vertex;

    fn start(&self) -> Bits<W> {
        self.0.subgraphs.vertices()
    }

    #[inline]
    fn moves(&self, at: &Bits<W>) -> impl Iterator<Item = Vertex> {
        self.0.vertices(*at)
    }

    #[inline]
    fn play(&self, at: &Bits<W>, mv: &Vertex) -> Bits<W> {
        *at - self.0.subgraphs.neighbours(mv.index()).with(mv.index())
    }

    fn name(&self) -> String {
        format!("node-kayles:{}", self.0.named.name)
    }

    fn show(&self, at: &Bits<W>) -> Option<String> {
        Some(self.0.show(*at))
    }

    fn impartial(&self) -> bool {
        true
    }

    #[inline]
    fn canonical(&self, at: &Bits<W>, key: &mut Key) -> bool {
        let isolated = self.0.subgraphs.key(*at, key);
        key.push(isolated.len().into());
        true
    }

    /// The components that have an edge, in the order of their first vertices. Isolated vertices
    /// cancel in pairs, so the first of them comes last if their number is odd.
    #[inline]
    fn parts(&self, at: &Bits<W>, parts: &mut Vec<Bits<W>>) {
        let isolated = self.0.subgraphs.components(*at, |component| parts.push(component));
        if isolated.len() % 2 == 1 {
            parts.push(isolated.least());
        }
    }

    #[inline]
    fn parts_revision(&self) -> u32 {
        self.0.subgraphs.revision()
    }

    /// In revision 2, vertex 0 alone stands for an odd number of isolated vertices.
    #[inline]
    fn revised_parts(&self, revision: u32, at: &Bits<W>, parts: &mut Vec<Bits<W>>) {
        if revision.min(self.parts_revision()) == 1 {
            return self.parts(at, parts);
        }
        if self.0.subgraphs.revised_parts(*at, |set| set, parts).len() % 2 == 1 {
            parts.push(Bits::EMPTY.with(0));
        }
    }

    #[inline]
    fn option_parts(&self, at: &Bits<W>, parts: &mut Vec<(u32, Bits<W>)>) -> Option<usize> {
        let mut odd = [0; W];
        let note = |number: u32, isolated: Bits<W>| {
            odd[number as usize / 64] |= u64::from(isolated.len() % 2) << (number % 64);
        };
        let options = self.moves(at).map(|mv| self.play(at, &mv));
        let moves = self.0.subgraphs.all_parts(options, |set| set, note, parts)?;
        parts.extend(Bits::from_words(odd).iter().map(|i| (i as u32, Bits::EMPTY.with(0))));
        Some(moves)
    }

    /// Node Kayles on a path is Dawson's chess.
    #[inline]
    fn heaps(&self, at: &Bits<W>) -> Option<Heaps<'_>> {
        self.long_path(*at).map(|_| Heaps::from_iter([Heap::new(DAWSON, at.len().into())]))
    }

    fn heap_move(&self, at: &Bits<W>, _heap: usize, leaves: [u64; 2]) -> Option<Vertex> {
        let fits = |&(index, _): &(u64, usize)| dawson_leaves(at.len().into(), index) == leaves;
        (0..).zip(self.long_path(*at)?).find(fits).map(|(_, v)| self.0.labels.vertex(v))
    }

    #[inline]
    fn weight(&self, at: &Bits<W>) -> u32 {
        self.0.subgraphs.weight(*at)
    }
}

impl<const W: usize> Viewable for NodeKayles<W> {
    fn view(&self, at: &Bits<W>) -> View {
        self.0.view(*at)
    }
}
