//! Hackenbush. A position is the set of edges that are left, a bit each.

use itertools::Itertools;
use strategic_core::cursor::{Cursor, is_in_word};
use strategic_core::partizan::{PartizanGame, Side, Sign};
use strategic_core::{Bits, Key, Result};

use crate::atom::Atom;
use crate::entry::{Entry, Syntax};
use crate::view::{Branch, View};

pub(crate) const ENTRY: Entry = Entry {
    name: "hackenbush",
    aliases: &[],
    notation: "hackenbush:STALK",
    rules: "Cut an edge of your own colour or a green one. All that no longer reaches the ground \
            falls.",
    notes: "Blue is Left and starts, and cuts L or E; Red cuts R or E. A stalk is written from \
            the ground up. Any graph is a list such as 0-1L,1-2E,1-3R, where vertex 0 is the \
            ground. A move is an edge's number, from 1.",
    example_move: "4",
    example: "hackenbush:LRRE",
    syntax: Syntax::Text(|cursor, _| {
        const PLAYERS: [&str; 2] = ["Blue", "Red"];
        Ok(match read(cursor)? {
            edges if edges.len() <= 64 => {
                Atom::partizan(Hackenbush::<1>::new(edges), PLAYERS, Hackenbush::view)
            }
            edges => Atom::partizan(Hackenbush::<16>::new(edges), PLAYERS, Hackenbush::view),
        })
    }),
};

const MAX_EDGES: usize = 1024;
const EXAMPLE: &str = "hackenbush:0-1L,1-2E,1-3R";
const HELP: &str = "write a stalk like `hackenbush:LRRE`, or a graph like `hackenbush:0-1L,1-2E,1-3R`: \
                    `L` is blue, `R` is red and `E` is green";

fn read(cursor: &mut Cursor<'_>) -> Result<Vec<Branch>> {
    let (start, is_graph, mut edges) = (cursor.offset(), cursor.at_number(), Vec::new());
    let (stalk_end, mut offsets) = (start + cursor.peek_while(is_in_word).len(), Vec::new());
    while edges.is_empty() || if is_graph { cursor.eat(",") } else { cursor.offset() < stalk_end } {
        offsets.push(cursor.offset());
        let mut ends = [edges.len() as u64, edges.len() as u64 + 1];
        if is_graph {
            ends[0] = cursor.number("a vertex", EXAMPLE)?;
            if !cursor.eat("-") {
                return Err(cursor.expected("`-`").with_help(HELP));
            }
            ends[1] = cursor.number("a vertex", EXAMPLE)?;
        }
        let colour = ["L", "R", "E"].into_iter().find(|colour| cursor.eat(colour));
        let colour = colour.ok_or_else(|| cursor.expected("`L`, `R` or `E`").with_help(HELP))?;
        edges.push(Branch { ends, colour: char::from(colour.as_bytes()[0]), stands: true });
        if edges.len() > MAX_EDGES {
            let cause = format!("the graph has over {MAX_EDGES} edges, which is the limit");
            return Err(cursor.too_large(start, cause).with_help("use a smaller graph"));
        }
    }
    cursor.count_vertices(edges.len(), start)?;
    let game = Hackenbush::<16>::new(edges);
    match (game.start() - game.standing(game.start())).first() {
        Some(edge) => Err(cursor
            .error(offsets[edge], "this edge does not reach the ground")
            .with_help("join it to vertex 0, which is the ground")),
        None => Ok(game.edges),
    }
}

/// Moves come in the order of the edges.
struct Hackenbush<const W: usize> {
    edges: Vec<Branch>,
    /// For each edge, those that share a vertex with it above the ground.
    touching: Vec<Bits<W>>,
    grounded: Bits<W>,
    /// What Left may cut, and what Right may.
    cuts: [Bits<W>; 2],
}

impl<const W: usize> Hackenbush<W> {
    fn new(edges: Vec<Branch>) -> Self {
        let such = |test: &dyn Fn(&Branch) -> bool| Bits::from_iter(edges.iter().positions(test));
        let touching = |edge: &Branch| {
            such(&|other| edge.ends.iter().any(|&end| end != 0 && other.ends.contains(&end)))
        };
        let (grounded, cuts) = (
            such(&|edge| edge.ends.contains(&0)),
            ['R', 'L'].map(|barred| such(&|edge| edge.colour != barred)),
        );
        Self { touching: edges.iter().map(touching).collect(), grounded, cuts, edges }
    }

    /// All of `edges` that are joined to `first` above the ground.
    fn joined(&self, first: Bits<W>, edges: Bits<W>) -> Bits<W> {
        let (mut rest, mut frontier) = (edges - first, first);
        while let Some(edge) = frontier.pop_first() {
            (frontier, rest) =
                (frontier | (self.touching[edge] & rest), rest - self.touching[edge]);
        }
        edges - rest
    }

    fn standing(&self, edges: Bits<W>) -> Bits<W> {
        self.joined(edges & self.grounded, edges)
    }

    fn is_stalk(&self) -> bool {
        (0..).zip(&self.edges).all(|(i, edge)| edge.ends == [i, i + 1])
    }

    fn text(&self, at: Bits<W>) -> String {
        let edges = at.iter().map(|edge| &self.edges[edge]);
        match self.is_stalk() {
            _ if at.is_empty() => "-".to_owned(),
            true => edges.map(|edge| edge.colour).collect(),
            false => edges
                .map(|Branch { ends: [a, b], colour, .. }| format!("{a}-{b}{colour}"))
                .join(","),
        }
    }

    fn view(&self, at: &Bits<W>) -> View {
        View::Branches(
            self.edges
                .iter()
                .enumerate()
                .map(|(i, &edge)| Branch { stands: at.contains(i), ..edge })
                .collect(),
        )
    }
}

impl<const W: usize> PartizanGame for Hackenbush<W> {
    type Position = Bits<W>;
    type Move = usize;

    fn start(&self) -> Bits<W> {
        (0..self.edges.len()).collect()
    }

    fn moves(&self, at: &Bits<W>, side: Side) -> impl Iterator<Item = usize> {
        (*at & self.cuts[side as usize]).iter().map(|edge| edge + 1)
    }

    fn play(&self, at: &Bits<W>, _: Side, number: &usize) -> Bits<W> {
        self.standing(*at - Bits::EMPTY.with(number - 1))
    }

    fn name(&self) -> String {
        format!("hackenbush:{}", self.text(self.start()))
    }

    fn show(&self, at: &Bits<W>) -> Option<String> {
        Some(self.text(*at))
    }

    /// The sets of edges that meet only at the ground, in the order of their first edges.
    fn parts(&self, at: &Bits<W>, parts: &mut Vec<Bits<W>>) {
        let mut rest = *at;
        while !rest.is_empty() {
            parts.push(self.joined(rest.least(), rest));
            rest = rest - parts[parts.len() - 1];
        }
    }

    fn canonical(&self, at: &Bits<W>, key: &mut Key) -> Option<Sign> {
        key.extend_from_slice(&at.words()[..self.edges.len().div_ceil(64)]);
        Some(Sign::Plus)
    }

    fn is_small(&self, at: &Bits<W>) -> bool {
        at.len() <= 10
    }
}
