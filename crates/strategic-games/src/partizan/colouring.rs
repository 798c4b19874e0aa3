//! Snort and Col, in which the players colour the vertices of a graph.

use std::sync::Arc;

use itertools::Itertools;
use strategic_core::partizan::{PartizanGame, Side, Sign};
use strategic_core::{Bits, Key};
use strategic_graph::{Labels, NamedGraph, Vertex};

use crate::atom::Atom;
use crate::entry::{Entry, Syntax};
use crate::view::View;

pub(crate) const SNORT: Entry = Entry {
    name: "snort",
    aliases: &[],
    notation: "snort:GRAPH",
    rules: "Give your colour to a vertex that is not next to one of the opponent's colour.",
    notes: "Blue is Left, and starts. GRAPH is as in node-kayles.",
    example_move: "3",
    example: "snort:path:6",
    syntax: Syntax::Graph(|graph| atom(graph, true)),
};

pub(crate) const COL: Entry = Entry {
    name: "col",
    aliases: &[],
    notation: "col:GRAPH",
    rules: "Give your colour to a vertex that is not next to one of your own colour.",
    notes: "Blue is Left, and starts. GRAPH is as in node-kayles.",
    example_move: "3",
    example: "col:cycle:6",
    syntax: Syntax::Graph(|graph| atom(graph, false)),
};

#[inline]
fn atom(graph: &NamedGraph, is_snort: bool) -> Atom {
    const PLAYERS: [&str; 2] = ["Blue", "Red"];
    match graph.graph.order() {
        ..=64 => Atom::partizan(Colouring::<1>::new(graph, is_snort), PLAYERS, Colouring::view),
        _ => Atom::partizan(Colouring::<16>::new(graph, is_snort), PLAYERS, Colouring::view),
    }
}

/// Moves come in the order of the graph's vertices.
struct Colouring<const W: usize> {
    named: NamedGraph,
    labels: &'static Labels,
    neighbours: Vec<Bits<W>>,
    /// Each set of two vertices or more that have the same neighbours, apart from each other.
    twins: Vec<Bits<W>>,
    /// Whether a move bars its neighbours to the opponent, and not to the mover.
    is_snort: bool,
}

/// For Left and for Right.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Colours<const W: usize> {
    /// The vertices that the side may still colour.
    open: [Bits<W>; 2],
    /// Those that it has coloured. They are only for show, and a part has none.
    taken: [Bits<W>; 2],
}

impl<const W: usize> Colouring<W> {
    fn new(named: &NamedGraph, is_snort: bool) -> Self {
        let vertices = || 0..named.graph.order();
        let neighbours: Vec<Bits<W>> =
            vertices().map(|v| named.graph.neighbours(v).iter().copied().collect()).collect();
        // No vertex has both a twin that is its neighbour and one that is not.
        let by_neighbours =
            vertices().flat_map(|v| [(neighbours[v], v), (neighbours[v].with(v), v)]);
        let twins = by_neighbours.into_group_map().into_values().filter(|twins| twins.len() > 1);
        let (twins, labels) =
            (twins.map(Bits::from_iter).collect(), Labels::intern(named.graph.labels()));
        Self { named: named.clone(), labels, neighbours, twins, is_snort }
    }

    /// The open vertices, with those of each set of twins in a fixed order.
    #[inline]
    fn sorted(&self, [mut left, mut right]: [Bits<W>; 2]) -> [[u64; W]; 2] {
        for &twins in &self.twins {
            let first = |skipped: u32, count: u32| {
                Bits::from_iter(twins.iter().skip(skipped as usize).take(count as usize))
            };
            let (own, other) = (left & twins, right & twins);
            (left, right) = (
                (left - twins) | first(0, own.len()),
                (right - twins) | first((own - other).len(), other.len()),
            );
        }
        [*left.words(), *right.words()]
    }

    fn marks(&self, at: &Colours<W>) -> String {
        let mark =
            |vertex| match [at.taken, at.open].map(|sides| sides.map(|set| set.contains(vertex))) {
                [[true, _], _] => 'X',
                [[_, true], _] => 'O',
                [_, [true, true]] => '.',
                [_, [true, false]] => 'x',
                [_, [false, true]] => 'o',
                _ => '#',
            };
        (0..self.neighbours.len()).map(mark).collect()
    }

    fn view(&self, at: &Colours<W>) -> View {
        View::Coloured(self.marks(at), Arc::clone(&self.named.graph))
    }
}

impl<const W: usize> PartizanGame for Colouring<W> {
    type Position = Colours<W>;
    type Move = Vertex;

    fn start(&self) -> Colours<W> {
        Colours { open: [(0..self.neighbours.len()).collect(); 2], taken: [Bits::EMPTY; 2] }
    }

    #[inline]
    fn moves(&self, at: &Colours<W>, side: Side) -> impl Iterator<Item = Vertex> {
        at.open[side as usize].iter().map(|vertex| self.labels.vertex(vertex))
    }

    #[inline]
    fn play(&self, at: &Colours<W>, side: Side, vertex: &Vertex) -> Colours<W> {
        let (own, barred) =
            (Bits::EMPTY.with(vertex.index()), side.swapped_if(self.is_snort) as usize);
        let (mut open, mut taken) = (at.open.map(|open| open - own), at.taken);
        open[barred] = open[barred] - self.neighbours[vertex.index()];
        taken[side as usize] = taken[side as usize] | own;
        Colours { open, taken }
    }

    fn name(&self) -> String {
        format!("{}:{}", if self.is_snort { "snort" } else { "col" }, self.named.name)
    }

    /// A character for each vertex: `X` or `O` if it is coloured, `x` or `o` if only that side may colour
    /// it, `.` if both may, and `#` if neither.
    fn show(&self, at: &Colours<W>) -> Option<String> {
        Some(if self.neighbours.is_empty() { "-".to_owned() } else { self.marks(at) })
    }

    /// An edge counts only if a move at one end would bar the other. The parts are the components, in the
    /// order of their first vertices.
    #[inline]
    fn parts(&self, at: &Colours<W>, parts: &mut Vec<Colours<W>>) {
        let mut rest = at.open[0] | at.open[1];
        while !rest.is_empty() {
            let (mut part, mut frontier) = (rest.least(), rest.least());
            while let Some(vertex) = frontier.pop_first() {
                for side in
                    Side::BOTH.into_iter().filter(|&side| at.open[side as usize].contains(vertex))
                {
                    let barred = (self.neighbours[vertex]
                        & at.open[side.swapped_if(self.is_snort) as usize])
                        - part;
                    (part, frontier) = (part | barred, frontier | barred);
                }
            }
            parts.push(Colours { open: at.open.map(|open| open & part), taken: [Bits::EMPTY; 2] });
            rest = rest - part;
        }
    }

    #[inline]
    fn canonical(
        &self,
        &Colours { open: [left, right], .. }: &Colours<W>,
        key: &mut Key,
    ) -> Option<Sign> {
        let (sides, sign) =
            (self.sorted([left, right]), Sign::Plus).min((self.sorted([right, left]), Sign::Minus));
        key.extend(
            sides.iter().flat_map(|words| &words[..self.neighbours.len().div_ceil(64)]).copied(),
        );
        Some(sign)
    }

    fn is_small(&self, at: &Colours<W>) -> bool {
        (at.open[0] | at.open[1]).len() <= 8
    }
}
