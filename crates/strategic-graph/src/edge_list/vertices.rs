//! The labels of an edge list, gathered into a graph.
//!
//! The order of the vertices depends only on their labels, never on the order of the rows.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use strategic_core::Result;
use strategic_core::text::clipped;

use super::dialect::Dialect;
use super::row::Cell;
use crate::{Graph, MAX_VERTICES, source};
use strategic_core::system::read::SAVE_AS_UTF8;

/// The vertices and edges met so far. A vertex is an index into `cells`.
pub(super) struct Vertices<'a> {
    dialect: &'a Dialect<'a>,
    /// Where each label first stands.
    cells: Vec<Cell<'a>>,
    indices: HashMap<Cow<'a, str>, usize>,
    edges: BTreeSet<(usize, usize)>,
}

impl<'a> Vertices<'a> {
    pub fn new(dialect: &'a Dialect<'a>) -> Self {
        Self { dialect, cells: Vec::new(), indices: HashMap::new(), edges: BTreeSet::new() }
    }

    pub fn contains(&self, label: &str) -> bool {
        self.indices.contains_key(label)
    }

    pub fn has_label_with(&self, c: char) -> bool {
        self.cells.iter().any(|cell| cell.raw.contains(c))
    }

    /// Adds an edge, or with no second end a vertex.
    pub fn add(&mut self, first: Cell<'a>, second: Option<Cell<'a>>) -> Result<()> {
        let u = self.index(first)?;
        if let Some(second) = second {
            let v = self.index(second)?;
            self.edges.insert((u, v));
        }
        Ok(())
    }

    /// The graph, with integers first, by value, and then the other labels by text.
    pub fn into_graph(self) -> Result<Graph> {
        self.refuse_unknown_separator()?;
        self.refuse_second_spelling()?;
        self.refuse_missing_value()?;
        let key = |(label, _): &(Cow<str>, usize)| {
            let integer = label.parse::<i128>().ok();
            (integer.is_none(), integer, label.to_string())
        };
        let mut ranks = vec![0; self.cells.len()];
        let mut labels = Vec::new();
        for (label, index) in self.indices.into_iter().sorted_by_cached_key(key) {
            ranks[index] = labels.len();
            labels.push(label.into_owned());
        }
        Graph::new(labels, self.edges.into_iter().map(|(u, v)| (ranks[u], ranks[v])))
    }

    fn index(&mut self, cell: Cell<'a>) -> Result<usize> {
        let label = cell.label();
        if let Some(&index) = self.indices.get(&label) {
            return Ok(index);
        }
        let refuse = |fault: &str, help| {
            let cause = format!("the label `{}` {fault}", clipped(&label));
            Err(self.dialect.refuse(cell.raw, cause, help))
        };
        if label.contains(char::REPLACEMENT_CHARACTER) {
            return refuse("is not valid UTF-8", SAVE_AS_UTF8);
        }
        if label.contains(|c: char| c.is_control() || matches!(c, '\u{200b}' | '\u{feff}')) {
            return refuse("has a line break or an invisible character", "remove that character");
        }
        if source::is_spreadsheet_error(&label) {
            return refuse("is a spreadsheet's error", "fix that cell, or leave it empty");
        }
        if self.cells.len() == MAX_VERTICES {
            let fault = format!("takes the graph past the limit of {MAX_VERTICES} vertices");
            return refuse(&fault, "use a smaller graph");
        }
        self.indices.insert(label, self.cells.len());
        self.cells.push(cell);
        Ok(self.cells.len() - 1)
    }

    /// Rows such as `1-2` or `a|b` would all be isolated vertices.
    fn refuse_unknown_separator(&self) -> Result<()> {
        let is_pair = |cell: &&Cell| {
            let words = cell.raw.split(|c: char| !c.is_alphanumeric() && !"_.".contains(c));
            words.filter(|word| !word.is_empty()).nth(1).is_some()
        };
        let mostly_pairs = 2 * self.cells.iter().filter(is_pair).count() > self.cells.len();
        match self.cells.iter().find(is_pair) {
            Some(cell) if mostly_pairs && self.edges.is_empty() => Err(self.dialect.refuse(
                cell.raw,
                format!(
                    "`{}` would be one label, and the graph would have no edge",
                    clipped(cell.raw)
                ),
                "put a space, a tab, a comma or a semicolon between the two ends of an edge",
            )),
            _ => Ok(()),
        }
    }

    /// pandas writes a column of integers as `2.0` if it has a gap, and spaces differ unseen.
    fn refuse_second_spelling(&self) -> Result<()> {
        for cell in &self.cells {
            let label = cell.label();
            let plain = match label.parse::<f64>() {
                Ok(x) if x.fract() == 0.0 && label.contains(['.', 'E']) => x.to_string(),
                _ => label.split_whitespace().join(" "),
            };
            if plain != label && self.contains(&plain) {
                let (plain, label) = (clipped(&plain), clipped(&label));
                let cause = format!("{plain:?} and {label:?} are either one vertex or two");
                return Err(self.dialect.refuse(cell.raw, cause, "spell each vertex in one way"));
            }
        }
        Ok(())
    }

    /// R writes an empty cell as `NA`, which would join all the vertices that have no edge.
    fn refuse_missing_value(&self) -> Result<()> {
        const MISSING: [&str; 6] = ["na", "n/a", "nan", "null", "none", "-"];
        let words = self.cells.iter().filter(|cell| !source::is_number(&cell.label()));
        match words.exactly_one() {
            Ok(cell) if MISSING.contains(&&*cell.raw.to_lowercase()) => Err(self.dialect.refuse(
                cell.raw,
                format!("`{}` is either a missing value or a vertex", cell.raw),
                "leave a missing value empty, or put the label in double quotes",
            )),
            _ => Ok(()),
        }
    }
}
