//! Node Kayles. A position is the set of vertices that are left, a bit each.

mod vertex;

use std::sync::Arc;

use itertools::Itertools;
use strategic_core::{Error, ErrorKind, Game, Heap, Heaps, Result};

use crate::bits::Bits;
use crate::graph::{Graph, graph6};
use crate::heap::{DAWSON, dawson_leaves};
use crate::view::{View, Viewable};
use vertex::Labels;
pub use vertex::Vertex;

/// Node Kayles on a graph of at most `64 * W` vertices: a move removes a vertex and its
/// neighbours. Moves come in the order of the graph's vertices.
#[derive(Clone, Debug)]
pub struct NodeKayles<const W: usize> {
    /// Each vertex's closed neighbourhood: itself and its neighbours.
    closed: Arc<[Bits<W>]>,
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
        let closed = |v| graph.neighbours(v).iter().copied().chain([v]).collect();
        let labels = Labels::intern(graph.labels());
        let spelling = spelling
            .unwrap_or_else(|| format!("g6:{}{}", graph6::write(graph), labels.suffix(order)));
        Ok(Self { closed: (0..order).map(closed).collect(), labels, spelling: spelling.into() })
    }

    #[inline]
    fn vertex(&self, index: usize) -> Vertex {
        Vertex { index, labels: self.labels }
    }

    /// The connected components, in the order of their first vertices.
    #[inline]
    fn components(&self, mut rest: Bits<W>) -> impl Iterator<Item = Bits<W>> {
        std::iter::from_fn(move || {
            let before = rest;
            let mut frontier = Bits::EMPTY.with(rest.pop_first()?);
            while let Some(v) = frontier.pop_first() {
                let reached = self.closed[v] & rest;
                (rest, frontier) = (rest - reached, frontier | reached);
            }
            Some(before - rest)
        })
    }

    /// The vertices with fewer than two neighbours, or `None` as soon as one has more than two.
    #[inline]
    fn ends(&self, at: Bits<W>) -> Option<Bits<W>> {
        at.iter().try_fold(Bits::EMPTY, |ends, v| match (self.closed[v] & at).len() - 1 {
            0 | 1 => Some(ends.with(v)),
            2 => Some(ends),
            _ => None,
        })
    }
}

impl<const W: usize> Game for NodeKayles<W> {
    type Position = Bits<W>;
    type Move = Vertex;

    fn start(&self) -> Bits<W> {
        (0..self.closed.len()).collect()
    }

    #[inline]
    fn moves(&self, at: &Bits<W>) -> impl Iterator<Item = Vertex> {
        at.iter().map(|index| self.vertex(index))
    }

    #[inline]
    fn play(&self, at: &Bits<W>, mv: &Vertex) -> Bits<W> {
        *at - self.closed[mv.index]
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
    fn parts(&self, at: &Bits<W>, parts: &mut Vec<Bits<W>>) {
        parts.extend(self.components(*at));
    }

    /// Node Kayles on a path is Dawson's chess.
    fn heaps(&self, at: &Bits<W>) -> Option<Heaps<'_>> {
        let ends = self.ends(*at)?;
        // No degree is above two, so a component is a path unless it has no end.
        let heap = |part: Bits<W>| {
            (!(part & ends).is_empty()).then(|| Heap::new(DAWSON, part.len().into()))
        };
        self.components(*at).map(heap).collect()
    }

    /// The first vertex that does it, counted from either end of the path.
    fn heap_move(&self, at: &Bits<W>, heap: usize, leaves: [u64; 2]) -> Option<Vertex> {
        let mut rest = self.components(*at).nth(heap)?;
        let length = rest.len().into();
        let path = std::iter::successors(self.ends(rest)?.first(), |&v| {
            rest = rest - Bits::EMPTY.with(v);
            (self.closed[v] & rest).first()
        });
        let fits = |&(index, _): &(u64, usize)| {
            let [left, right] = dawson_leaves(length, index);
            [left.min(right), left.max(right)] == leaves
        };
        (0..).zip(path).filter(fits).map(|(_, v)| v).min().map(|v| self.vertex(v))
    }

    #[inline]
    fn weight(&self, at: &Bits<W>) -> u32 {
        at.len()
    }
}

impl<const W: usize> Viewable for NodeKayles<W> {
    fn view(&self, at: &Bits<W>) -> View {
        View::Vertices(self.moves(at).map(|vertex| vertex.to_string()).collect())
    }
}
