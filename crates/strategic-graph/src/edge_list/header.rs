//! The header of an edge list, and the titles above it.
//!
//! A row is a header if it has two well-known column names, or if it is the last row of words
//! above rows that are all numbers.

use itertools::Itertools;
use strategic_core::text::clipped;
use strategic_core::{Error, Result};

use super::dialect::{Dialect, Record};
use super::row::Cell;
use crate::source;

/// How many rows may be titles or the header.
const REACH: usize = 10;

/// Names for the two ends of an edge, which a noun or `id` may accompany.
const ENDS: [(&str, &str); 12] = [
    ("source", "target"),
    ("source", "destination"),
    ("source", "dest"),
    ("src", "dst"),
    ("src", "dest"),
    ("src", "tgt"),
    ("src", "trg"),
    ("from", "to"),
    ("origin", "destination"),
    ("start", "end"),
    ("parent", "child"),
    ("tail", "head"),
];

/// Names that `1` and `2`, or `a` and `b`, turn into a pair.
const NOUNS: [&str; 8] = ["node", "vertex", "endpoint", "id", "name", "label", "column", "col"];

/// The rows that open a file and are not edges.
pub(super) struct Header<'a> {
    /// How many there are, titles included.
    pub rows: usize,
    /// The columns that hold the two ends of an edge.
    pub columns: [usize; 2],
    /// The cells that name those columns.
    pub names: [Cell<'a>; 2],
}

impl<'a> Header<'a> {
    pub fn find(dialect: &Dialect<'a>) -> Result<Option<Self>> {
        let top: Vec<_> = dialect.records().take(REACH).try_collect()?;
        match top.iter().enumerate().find_map(|(index, record)| Some((index, named(record)?))) {
            Some((index, columns)) => Self::by_name(dialect, &top[..=index], columns),
            None => Self::by_contrast(dialect, &top),
        }
    }

    /// Whether the row is this header again, as in files that were joined.
    pub fn is_repeated_by(&self, record: &Record) -> bool {
        let label = |column: usize| record.cells.get(column).map(|cell| cell.label());
        self.columns.map(label) == self.names.map(|name| Some(name.label()))
    }

    fn new(rows: &[Record<'a>], columns: [usize; 2]) -> Self {
        let names = columns.map(|column| rows[rows.len() - 1].cells[column]);
        Self { rows: rows.len(), columns, names }
    }

    /// The last of `rows` has column names, but vertices too may be called `source` or `node1`.
    fn by_name(
        dialect: &Dialect,
        rows: &[Record<'a>],
        columns: [usize; 2],
    ) -> Result<Option<Self>> {
        let header = Self::new(rows, columns);
        let names = header.names.map(Cell::label);
        let [stem, other] = names.each_ref().map(|name| name.trim_end_matches(char::is_numeric));
        let is_serial = stem == other;
        let (mut has_name, mut has_stem) = (false, false);
        for record in dialect.records().filter_ok(|record| !header.is_repeated_by(record)) {
            for label in record?.cells.iter().map(|cell| cell.label()) {
                has_name |= names.contains(&label);
                has_stem |= is_serial && label.strip_prefix(stem).is_some_and(source::is_digits);
            }
        }
        let is_first = are_titles_above(rows);
        if has_name && (is_serial || !is_first) {
            return Ok(None);
        }
        if is_first && !has_name && !has_stem {
            return Ok(Some(header));
        }
        Err(header_or_edge(dialect, &rows[rows.len() - 1]))
    }

    /// Words above numbers. Where only most rows are numbers, the words may be labels too.
    fn by_contrast(dialect: &Dialect, top: &[Record<'a>]) -> Result<Option<Self>> {
        let has_number = |record: &Record| record.cells.iter().take(2).any(is_number);
        let rows = &top[..top.iter().position(has_number).unwrap_or(0)];
        let Some(last) = rows.last() else { return Ok(None) };
        if !are_titles_above(rows) {
            return Ok(None);
        }
        let (mut numeric, mut other) = (0_usize, 0);
        for record in dialect.records().skip(rows.len()) {
            let record = record?;
            let cells = &record.cells[..record.cells.len().min(2)];
            let is_reused =
                |cell: &Cell| last.cells.iter().any(|name| name.label() == cell.label());
            if cells.iter().all(|cell| cell.is_empty() || is_number(cell)) {
                numeric += 1;
            } else if record.raw != last.raw {
                if cells.iter().any(|cell| !cell.is_empty() && is_reused(cell)) {
                    return Ok(None);
                }
                other += 1;
            }
        }
        match filled(last).next_tuple() {
            Some((a, b)) if other == 0 => Ok(Some(Self::new(rows, [a, b]))),
            Some(_) if numeric > 2 * other => Err(header_or_edge(dialect, last)),
            _ if other > 0 => Ok(None),
            _ => Err(dialect.refuse(
                last.raw,
                format!("`{}` is either a title or an isolated vertex", clipped(last.raw)),
                "put `#` before a title, or move a vertex below the first edge",
            )),
        }
    }
}

/// Whether no row above the last is written as an edge would be under it.
fn are_titles_above(rows: &[Record]) -> bool {
    rows.split_last().is_some_and(|(last, above)| {
        above.iter().all(|row| {
            !is_number(&row.cells[0])
                && (row.separator != last.separator || filled(row).nth(1).is_none())
        })
    })
}

fn is_number(cell: &Cell) -> bool {
    source::is_number(&cell.label())
}

/// The indices of the cells that are not empty.
fn filled(record: &Record) -> impl Iterator<Item = usize> {
    record.cells.iter().positions(|cell| !cell.is_empty())
}

fn header_or_edge(dialect: &Dialect, record: &Record) -> Error {
    dialect.refuse(
        record.raw,
        format!("`{}` is either a header or an edge", clipped(record.raw)),
        "put `#` before a header and its titles; for an edge, add the header `from` and `to` on top",
    )
}

/// The two columns that the row names as the ends of an edge.
fn named(record: &Record) -> Option<[usize; 2]> {
    let key = |cell: &Cell| cell.label().to_lowercase().replace([' ', '_', '-', '.', ':'], "");
    let keys = record.cells.iter().map(key).collect_vec();
    let find = |is_match: &dyn Fn(&str) -> bool| keys.iter().position(|key| is_match(key));
    let end = |name: &str| {
        find(&|key| {
            let rest = key.strip_prefix(name).or_else(|| key.strip_suffix(name));
            rest.is_some_and(|rest| rest.is_empty() || rest == "nodeid" || NOUNS.contains(&rest))
        })
    };
    let noun = |noun: &str, mark: &str| find(&|key| key.strip_prefix(noun) == Some(mark));
    let by_end = ENDS.iter().map(|(a, b)| [end(a), end(b)]);
    let by_noun = NOUNS.iter().cartesian_product([["1", "2"], ["a", "b"]]);
    let by_noun = by_noun.map(|(name, marks)| marks.map(|mark| noun(name, mark)));
    by_end.chain(by_noun).find_map(|[a, b]| Some([a?, b?]))
}
