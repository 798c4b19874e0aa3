//! Hunters and a rabbit, on a graph. With one shot on a path, it is the fox in the holes.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use itertools::Itertools;
use strategic_core::hidden::{HiddenGame, Known, Next};
use strategic_core::{Error, ErrorKind};
use strategic_graph::{Graph, NamedGraph};

use crate::atom::Atom;
use crate::entry::{Entry, Syntax};

pub(crate) const ENTRY: Entry = Entry {
    name: "hunt",
    aliases: &[],
    notation: "hunt:SHOTS:GRAPH",
    rules: "Hit an unseen rabbit. Each day, shoot at so many vertices. Each night, the rabbit must cross an edge, and is \
            caught if it has none.",
    notes: "Several shots are written like 2,5.",
    example_move: "2",
    example: "hunt:1:path:4",
    syntax: Syntax::NumberAndGraph("the number of shots", |shots, named| {
        if shots == 0 || named.graph.order() == 0 {
            let error = Error::new(ErrorKind::Input, "a hunt needs a shot and a vertex");
            return Err(error.with_help("write it like `hunt:1:path:4`"));
        }
        Ok(Atom::hidden(Hunt { shots, named: named.clone() }.puzzle()))
    }),
};

struct Hunt {
    shots: u64,
    named: NamedGraph,
}

/// The vertices that are shot at on one day, ascending.
#[derive(Clone)]
struct Volley(Vec<usize>, Arc<Graph>);

impl PartialEq for Volley {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Volley {}

impl Hash for Volley {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl fmt::Display for Volley {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.iter().map(|&vertex| &self.1.labels()[vertex]).format(","))
    }
}

impl HiddenGame for Hunt {
    type State = usize;
    type Action = Volley;
    type Observation = &'static str;

    fn states(&self) -> impl Iterator<Item = usize> {
        0..self.named.graph.order()
    }

    fn actions(&self, _: &Known<usize>) -> impl Iterator<Item = Volley> {
        let shots = self.shots.min(self.named.graph.order() as u64) as usize;
        self.states()
            .combinations(shots)
            .map(|vertices| Volley(vertices, Arc::clone(&self.named.graph)))
    }

    /// A rabbit that is hit has no next state.
    fn step(
        &self,
        &rabbit: &usize,
        volley: &Volley,
    ) -> impl IntoIterator<Item = Next<&'static str, usize>> {
        let ways = if volley.0.binary_search(&rabbit).is_ok() {
            &[]
        } else {
            self.named.graph.neighbours(rabbit)
        };
        ways.iter().map(|&next| Next::Seen("miss", next))
    }

    fn name(&self) -> String {
        format!("hunt:{}:{}", self.shots, self.named.name)
    }

    fn show(&self, &rabbit: &usize) -> Option<String> {
        Some(self.named.graph.labels()[rabbit].clone())
    }
}
