//! Labels and edges, gathered into a graph.
//!
//! The order of the vertices depends only on their labels, never on their order in the file.

use std::collections::HashMap;

use strategic_core::system::read::SAVE_AS_UTF8;
use strategic_core::text::clipped;
use strategic_core::{Bits, Result};

use super::source::{self, Source};
use crate::{Graph, MAX_VERTICES};

/// A set of vertices.
pub(super) type Set = Bits<{ MAX_VERTICES / 64 }>;

/// The pairs of vertices that a file has listed, each in its own direction.
pub(super) struct Arcs(Vec<Set>);

impl Arcs {
    pub fn new() -> Self {
        Self(vec![Set::EMPTY; MAX_VERTICES])
    }

    /// Adds an arc, and says whether it is new.
    pub fn insert(&mut self, from: usize, to: usize) -> bool {
        let is_new = !self.0[from].contains(to);
        self.0[from] = self.0[from].with(to);
        is_new
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, usize)> {
        self.0.iter().enumerate().flat_map(|(from, set)| set.iter().map(move |to| (from, to)))
    }

    /// An arc that is not listed the other way too.
    pub fn one_way(&self) -> Option<(usize, usize)> {
        self.iter().find(|&(from, to)| !self.0[to].contains(from))
    }

    /// The graph with the vertices from 1 to `order`.
    pub fn numbered(&self, order: usize) -> Result<Graph> {
        Graph::numbered(order, 1, self.iter())
    }
}

/// The vertices and edges met so far. A vertex is an index into `labels`.
pub(super) struct Vertices<'a> {
    source: &'a Source<'a>,
    /// Each label, with the slice of the text where it first stands.
    pub labels: Vec<(String, &'a str)>,
    indices: HashMap<String, usize>,
    pub arcs: Arcs,
}

impl<'a> Vertices<'a> {
    pub fn new(source: &'a Source<'a>) -> Self {
        Self { source, labels: Vec::new(), indices: HashMap::new(), arcs: Arcs::new() }
    }

    pub fn find(&self, label: &str) -> Option<usize> {
        self.indices.get(label).copied()
    }

    /// The vertex with this label, which stands at `part`. It is added if it is new.
    pub fn add(&mut self, label: &str, part: &'a str) -> Result<usize> {
        self.source.step()?;
        if let Some(index) = self.find(label) {
            return Ok(index);
        }
        let refuse = |fault: &str, help| {
            Err(self.source.refuse(part, &format!("the label `{}` {fault}", clipped(label)), help))
        };
        if label.trim().is_empty() {
            return refuse("is blank", "give the vertex a name");
        }
        if label.contains(char::REPLACEMENT_CHARACTER) {
            return refuse("is not valid UTF-8", SAVE_AS_UTF8);
        }
        if label.contains(|c: char| c.is_control() || matches!(c, '\u{200b}' | '\u{feff}')) {
            return refuse("has a line break or an invisible character", "remove that character");
        }
        if source::is_spreadsheet_error(label) {
            return refuse("is a spreadsheet's error", "fix that cell, or leave it empty");
        }
        if self.labels.len() == MAX_VERTICES {
            let fault = format!("takes the graph past the limit of {MAX_VERTICES} vertices");
            return refuse(&fault, "use a smaller graph");
        }
        self.indices.insert(label.to_owned(), self.labels.len());
        self.labels.push((label.to_owned(), part));
        Ok(self.labels.len() - 1)
    }

    /// The same, for a format that declares each vertex once.
    pub fn declare(&mut self, declared: &mut Set, label: &str, part: &'a str) -> Result<usize> {
        let vertex = self.add(label, part)?;
        if declared.contains(vertex) {
            let cause = format!("the vertex `{}` is listed twice", clipped(label));
            let help = "give each vertex a name of its own, and keep one graph in each file";
            return Err(self.source.refuse(part, &cause, help));
        }
        *declared = declared.with(vertex);
        Ok(vertex)
    }

    /// The vertices that have an edge.
    pub fn ends(&self) -> Set {
        self.arcs.iter().flat_map(|(from, to)| [from, to]).collect()
    }

    /// The label and the place of a vertex that only edges have named.
    pub fn undeclared(&self, declared: Set) -> Option<&(String, &'a str)> {
        (0..self.labels.len()).find(|&it| !declared.contains(it)).map(|it| &self.labels[it])
    }

    pub fn refuse_undeclared(&self, declared: Set) -> Result<()> {
        let Some((label, part)) = self.undeclared(declared) else { return Ok(()) };
        let cause = format!("this edge ends at `{}`, which is not a node", clipped(label));
        Err(self.source.refuse(part, &cause, "add that node, or correct the edge"))
    }

    /// The graph, with integers first, by value, and then the other labels by text.
    pub fn graph(&self) -> Result<Graph> {
        let key = |(index, (label, _)): (usize, &(String, &str))| {
            let integer = label.parse::<i128>().ok();
            (integer.is_none(), integer, label.clone(), index)
        };
        let mut sorted: Vec<_> = self.labels.iter().enumerate().map(key).collect();
        sorted.sort_unstable();
        let (mut ranks, mut labels) = (vec![0; sorted.len()], Vec::new());
        for (.., label, index) in sorted {
            ranks[index] = labels.len();
            labels.push(label);
        }
        Graph::new(labels, self.arcs.iter().map(|(u, v)| (ranks[u], ranks[v])))
    }
}
