//! Node Kayles. A position is the set of vertices that are left, a bit each.

mod vertex;

use std::sync::Arc;

use itertools::Itertools;
use strategic_core::{Error, ErrorKind, Game, Heap, Heaps, Key, Result};

use crate::bits::Bits;
use crate::graph::{Graph, graph6};
use crate::heap::{DAWSON, dawson_leaves};
use crate::host::Host;
use crate::view::{View, Viewable};
use vertex::Labels;
pub use vertex::Vertex;

/// Shorter paths are searched like any other part, so that most proofs need no theorem.
const LONG_PATH: u32 = 48;

/// Node Kayles on a graph of at most `64 * W` vertices: a move removes a vertex and its
/// neighbours. Moves come in the order of the graph's vertices.
#[derive(Clone, Debug)]
pub struct NodeKayles<const W: usize> {
    host: Arc<Host<W>>,
    graph: Arc<Graph>,
    labels: &'static Labels,
    /// The graph in the notation.
    spelling: Arc<str>,
}

impl<const W: usize> NodeKayles<W> {
    /// The game on `graph`. Its name holds the whole graph, labels included.
    pub fn new(graph: &Graph) -> Result<Self> {
        Self::spelled(graph, None)
    }

    /// The game on a graph that may have a shorter spelling, such as `grid:3x10`.
    pub(crate) fn spelled(graph: &Graph, spelling: Option<String>) -> Result<Self> {
        let (order, capacity) = (graph.order(), Bits::<W>::CAPACITY);
        if order > capacity {
            let cause =
                format!("the graph has {order} vertices, and `NodeKayles<{W}>` holds {capacity}");
            let help = format!("use `NodeKayles<{}>`", order.div_ceil(64));
            return Err(Error::new(ErrorKind::Input, cause).with_help(help));
        }
        let labels = Labels::intern(graph.labels());
        let spelling = spelling
            .unwrap_or_else(|| format!("g6:{}{}", graph6::write(graph), labels.suffix(order)));
        let (host, graph) = (Arc::new(Host::new(graph)), Arc::new(graph.clone()));
        Ok(Self { host, graph, labels, spelling: spelling.into() })
    }

    #[inline]
    fn vertex(&self, index: usize) -> Vertex {
        Vertex { index, labels: self.labels }
    }

    /// The vertices in order from the lower end, if they make a path that is long enough to be
    /// worth a theorem.
    #[inline]
    fn long_path(&self, at: Bits<W>) -> Option<impl Iterator<Item = usize>> {
        if at.len() < LONG_PATH {
            return None;
        }
        let degree = |v| (self.host.neighbours(v) & at).len();
        let end =
            at.iter().all(|v| degree(v) <= 2).then(|| at.iter().find(|&v| degree(v) == 1))??;
        let mut rest = at;
        let path = std::iter::successors(Some(end), move |&v| {
            rest = rest - Bits::EMPTY.with(v);
            (self.host.neighbours(v) & rest).first()
        });
        (path.clone().count() == at.len() as usize).then_some(path)
    }
}

impl<const W: usize> Game for NodeKayles<W> {
    type Position = Bits<W>;
    type Move = Vertex;

    fn start(&self) -> Bits<W> {
        self.host.vertices()
    }

    #[inline]
    fn moves(&self, at: &Bits<W>) -> impl Iterator<Item = Vertex> {
        at.iter().map(|index| self.vertex(index))
    }

    #[inline]
    fn play(&self, at: &Bits<W>, mv: &Vertex) -> Bits<W> {
        *at - self.host.neighbours(mv.index).with(mv.index)
    }

    fn name(&self) -> String {
        format!("node-kayles:{}", self.spelling)
    }

    fn show(&self, at: &Bits<W>) -> Option<String> {
        Some(if at.is_empty() { "-".to_owned() } else { self.moves(at).join(",") })
    }

    fn impartial(&self) -> bool {
        true
    }

    #[inline]
    fn canonical(&self, at: &Bits<W>, key: &mut Key) -> bool {
        let isolated = self.host.key(*at, key);
        key.push(isolated.len().into());
        true
    }

    /// The components that have an edge, in the order of their first vertices. Isolated vertices
    /// cancel in pairs, so the first of them comes last if their number is odd.
    #[inline]
    fn parts(&self, at: &Bits<W>, parts: &mut Vec<Bits<W>>) {
        let isolated = self.host.components(*at, |component| parts.push(component));
        if isolated.len() % 2 == 1 {
            parts.push(isolated.least());
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[inline]
    fn option_parts(&self, at: &Bits<W>, parts: &mut Vec<(u32, Bits<W>)>) -> Option<usize> {
        let odd_one = |number, isolated: Bits<W>, parts: &mut Vec<_>| {
            // Their number's parity is a toss-up, so this does not branch on it.
            parts.push((number, isolated.least()));
            parts.truncate(parts.len() - usize::from(isolated.len().is_multiple_of(2)));
        };
        let options = self.moves(at).map(|mv| self.play(at, &mv));
        self.host.all_components(options, |set| set, odd_one, parts)
    }

    /// Node Kayles on a path is Dawson's chess.
    #[inline]
    fn heaps(&self, at: &Bits<W>) -> Option<Heaps<'_>> {
        self.long_path(*at).map(|_| Heaps::from_iter([Heap::new(DAWSON, at.len().into())]))
    }

    fn heap_move(&self, at: &Bits<W>, _heap: usize, leaves: [u64; 2]) -> Option<Vertex> {
        let fits = |&(index, _): &(u64, usize)| dawson_leaves(at.len().into(), index) == leaves;
        (0..).zip(self.long_path(*at)?).find(fits).map(|(_, v)| self.vertex(v))
    }

    /// Edges foretell the work better than vertices do, where they are few.
    #[inline]
    fn weight(&self, at: &Bits<W>) -> u32 {
        self.host.edges(*at)
    }
}

impl<const W: usize> Viewable for NodeKayles<W> {
    fn view(&self, at: &Bits<W>) -> View {
        let labels = self.moves(at).map(|vertex| vertex.to_string()).collect();
        View::Vertices(labels, Arc::clone(&self.graph))
    }
}
