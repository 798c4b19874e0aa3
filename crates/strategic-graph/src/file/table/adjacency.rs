//! Adjacency lists: a vertex and then its neighbours on each row, as in `1 2 3` or `1: 2 3`. An edge
//! may be listed at one of its ends or at both.

use strategic_core::Result;
use strategic_core::text::clipped;

use super::{Table, has_attributes};
use crate::Graph;
use crate::file::source::Source;
use crate::file::vertices::{Set, Vertices};
use crate::file::{Format, Reading, reading};

struct Lists<'a> {
    vertices: Vertices<'a>,
    /// The vertices that have had their row.
    heads: Set,
    /// Whether some row names a vertex twice.
    has_repeats: bool,
    /// The least and the most labels in a row.
    widths: (usize, usize),
}

/// A label, and the slice of the text where it stands.
type Label<'a> = (std::borrow::Cow<'a, str>, &'a str);

impl<'a> Lists<'a> {
    fn new(source: &'a Source<'a>) -> Self {
        Self {
            vertices: Vertices::new(source),
            heads: Set::EMPTY,
            has_repeats: false,
            widths: (usize::MAX, 0),
        }
    }

    fn of(table: &Table<'a>) -> Result<Self> {
        let mut lists = Self::new(table.source);
        for row in &table.rows {
            if has_attributes(row.raw) {
                let cause = "this row has attributes, so the file is not a plain adjacency list";
                return Err(table.source.refuse(row.raw, cause, "save the graph as GraphML"));
            }
            lists.add(&mut row.filled().map(|cell| (cell.label(), cell.raw)))?;
        }
        Ok(lists)
    }

    fn add(&mut self, row: &mut dyn Iterator<Item = Label<'a>>) -> Result<()> {
        let Some((label, part)) = row.next() else { return Ok(()) };
        let head = self.vertices.declare(&mut self.heads, &label, part)?;
        let mut width = 1;
        for (label, part) in row {
            width += 1;
            let neighbour = self.vertices.add(&label, part)?;
            self.has_repeats |= !self.vertices.arcs.insert(head, neighbour) || neighbour == head;
        }
        self.widths = (self.widths.0.min(width), self.widths.1.max(width));
        Ok(())
    }

    /// A word with no row of its own may be half of a label.
    fn finish(self, source: &Source) -> Result<(Graph, Reading)> {
        match self.vertices.undeclared(self.heads).filter(|_| !source.has_format) {
            None => Ok(reading(self.vertices.graph()?, Format::AdjacencyList, None)),
            Some((label, part)) => Err(source.doubt(
                part,
                &format!(
                    "`{}` has no row, so it is either a vertex or part of a label",
                    clipped(label)
                ),
                "give each vertex a row, and quote a label that has a space",
                &[Format::AdjacencyList],
            )),
        }
    }
}

pub(super) fn read(table: &Table) -> Result<(Graph, Reading)> {
    let source = table.source;
    let doubt = |part, cause, fix| Err(source.doubt(part, cause, fix, &[Format::AdjacencyList]));
    // NetworkX's first line is a comment with no space in front.
    let hash = table.hashes.iter().find(|hash| hash.comment.as_ptr() != source.text.as_ptr());
    let has_degrees =
        table.rows.iter().all(|row| matches!(row.cells[..], [_, degree] if degree.raw == "0"));
    match (hash, table.rows.first()) {
        _ if source.has_format => {}
        (Some(hash), _) => {
            let cause = "this `#` starts either a comment or a label";
            return doubt(hash.comment, cause, "put a space after it, or quote the label");
        }
        (_, Some(row)) if has_degrees => {
            return doubt(
                row.raw,
                "each `0` is either a neighbour or a degree",
                "save the graph as GraphML",
            );
        }
        _ => {}
    }
    Lists::of(table)?.finish(source)
}

/// Whether a table reads as whole adjacency lists, by its own separator or by spaces, and would be
/// another graph as an edge list.
pub(super) fn is_likely(table: &Table) -> bool {
    let by_spaces = || -> Result<Lists> {
        let mut lists = Lists::new(table.source);
        for line in table.source.text.lines().filter(|line| !line.starts_with("# ")) {
            lists.add(&mut line.split_whitespace().map(|word| (word.into(), word)))?;
        }
        Ok(lists)
    };
    let is_whole = |Lists { vertices, heads, has_repeats, widths }| {
        let is_closed = widths.0 == 1 || vertices.arcs.one_way().is_none();
        widths.1 > 2 && is_closed && !has_repeats && vertices.undeclared(heads).is_none()
    };
    Lists::of(table).is_ok_and(is_whole) || by_spaces().is_ok_and(is_whole)
}

/// The vertex before the colon of `1: 2 3` or `1 : 2 3;`, and the text of its neighbours.
fn split(line: &str) -> Option<(&str, &str)> {
    let (head, rest) = line
        .split_once(": ")
        .or(line.split_once(":\t"))
        .or(line.strip_suffix(':').map(|head| (head, "")))?;
    Some((head.trim(), rest.trim_end_matches(';'))).filter(|_| !line.contains(['"', '{']))
}

/// The signature: one word and a colon on every line, perhaps after the number of lines.
pub(super) fn has_colons(source: &Source) -> bool {
    let is_list = |line| split(line).is_some_and(|(head, _)| !head.contains([' ', '\t', ',', ';']));
    let mut lines = colon_lines(source).peekable();
    lines.peek().is_some() && lines.all(is_list)
}

fn colon_lines<'a>(source: &Source<'a>) -> impl Iterator<Item = &'a str> {
    let count = source.lines().next().and_then(|first| first.parse::<usize>().ok());
    source.lines().skip(usize::from(count.is_some_and(|count| source.lines().count() - 1 == count)))
}

pub(super) fn read_with_colons(source: &Source) -> Result<(Graph, Reading)> {
    let mut lists = Lists::new(source);
    for (head, rest) in colon_lines(source).filter_map(split) {
        let neighbours = rest.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        lists.add(&mut [head].into_iter().chain(neighbours).map(|word| (word.into(), word)))?;
    }
    lists.finish(source)
}
