//! The header of an edge list, and the titles above it.
//!
//! A row is a header if it has two well-known column names, if it leaves a corner empty above the
//! names of the rows, or if it is the last row of words above rows of numbers.

use itertools::Itertools;
use strategic_core::text::clipped;
use strategic_core::{Error, Result};

use super::row::Cell;
use super::{Row, Table, has_attributes};
use crate::file::source;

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
    /// Whether their names say so. Otherwise they are just the first two.
    pub is_named: bool,
    /// How many columns it accounts for.
    pub width: usize,
    row: &'a Row<'a>,
}

impl<'a> Header<'a> {
    pub fn find(table: &'a Table<'a>) -> Result<Option<Self>> {
        let header = match named(table) {
            Some((index, columns)) => Self::by_name(table, Self::new(table, index, columns, true))?,
            None => Self::by_contrast(table)?,
        };
        Ok(header.map(|header| header.after_row_names(table)))
    }

    /// Whether the row is this header again, as in files that were joined.
    pub fn is_repeated_by(&self, row: &Row) -> bool {
        row.filled().map(Cell::label).eq(self.row.filled().map(Cell::label))
    }

    /// Whether the first column's name says that it holds something other than labels.
    pub fn starts_with_a_note(&self) -> bool {
        let name = self.row.cells[0].label().to_lowercase();
        ["id", "index", "row", "no", "edge", "weight", "cost", "length"].contains(&&*name)
    }

    fn new(table: &'a Table<'a>, index: usize, columns: [usize; 2], is_named: bool) -> Self {
        let row = &table.rows[index];
        Self { rows: index + 1, columns, is_named, width: row.cells.len(), row }
    }

    fn body(&self, table: &'a Table<'a>) -> impl Iterator<Item = &'a Row<'a>> + Clone {
        table.rows[self.rows..].iter().filter(|row| !self.is_repeated_by(row))
    }

    /// R's `write.table` puts each row's name first, in quotes, and has no header for that column.
    fn after_row_names(self, table: &'a Table<'a>) -> Self {
        let is_named = |row: &Row| row.cells.len() == self.width + 1 && row.cells[0].is_quoted;
        let has_names = self.row.cells.iter().all(|cell| cell.is_quoted)
            && self.body(table).all(is_named)
            && self.body(table).map(|row| row.cells[0].raw).all_unique();
        let shift = usize::from(has_names);
        Self { columns: self.columns.map(|it| it + shift), width: self.width + shift, ..self }
    }

    /// The row has column names, but vertices too may be called `source` or `node1`.
    fn by_name(table: &'a Table<'a>, header: Self) -> Result<Option<Self>> {
        let names = header.columns.map(|column| header.row.cells[column].label());
        let [stem, other] = names.each_ref().map(|name| name.trim_end_matches(char::is_numeric));
        let is_serial = stem == other;
        let (mut has_name, mut has_stem) = (false, false);
        for row in table.rows.iter().filter(|row| !header.is_repeated_by(row)) {
            for label in row.cells.iter().map(|cell| cell.label()) {
                has_name |= names.contains(&label);
                has_stem |= is_serial && label.strip_prefix(stem).is_some_and(source::is_digits);
            }
        }
        let is_first = are_titles_above(&table.rows[..header.rows]);
        if corner(header.row).is_some() || is_first && !has_name && !has_stem {
            return Ok(Some(header));
        }
        if has_name && (is_serial || !is_first) {
            return Ok(None);
        }
        Err(header_or_edge(table, header.row))
    }

    /// Words above numbers. Where only most rows are numbers, the words may be labels too.
    fn by_contrast(table: &'a Table<'a>) -> Result<Option<Self>> {
        let Some(first) = table.rows.first() else { return Ok(None) };
        if let Some(corner) = corner(first)
            && table.rows[1..].iter().all(|row| !row.cells[0].is_empty())
        {
            return Ok(Some(Self::new(table, 0, [corner, corner + 1], false)));
        }
        let has_number = |row: &Row| row.cells.iter().any(|cell| cell.is_number());
        let top = table.rows.iter().take(REACH).position(has_number).unwrap_or(0);
        let Some(last) = table.rows[..top].last() else { return Ok(None) };
        if has_attributes(last.raw) || !are_titles_above(&table.rows[..top]) {
            return Ok(None);
        }
        let columns = last.cells.iter().positions(|cell| !cell.is_empty()).next_array();
        let header = Self::new(table, top - 1, columns.unwrap_or([0, 1]), false);
        let is_word = |cell: &Cell| !cell.is_empty() && !cell.is_number();
        let is_reused = |cell: &Cell| last.filled().any(|name| name.label() == cell.label());
        let body = header.body(table);
        if body.clone().flat_map(|row| &row.cells).filter(|it| is_word(it)).any(is_reused) {
            return Ok(None);
        }
        let with_words = body.clone().filter(|row| row.cells.iter().take(2).any(is_word)).count();
        // As in `person,friend,years`, or above R's names of rows.
        let has_numbers = |column| {
            body.clone().all(|row| row.cells.get(column).is_some_and(|it: &Cell| it.is_number()))
        };
        let is_header = with_words == 0
            || (2..header.width).any(has_numbers)
            || has_numbers(0) && body.clone().all(|row| row.cells.len() == header.width + 1);
        let is_mostly_numbers = body.count() > 3 * with_words;
        match columns {
            Some(_) if is_header => Ok(Some(header)),
            Some(_) if is_mostly_numbers => Err(header_or_edge(table, last)),
            _ if with_words > 0 => Ok(None),
            _ => Err(table.source.refuse(
                last.raw,
                &format!("`{}` is either a title or an isolated vertex", clipped(last.raw)),
                "put `#` before a title, or move a vertex below the first edge",
            )),
        }
    }
}

/// How many columns a row leaves unnamed before it names two or more. pandas and R put the names of
/// the rows there, and pandas calls such a column `Unnamed: 0` once it has read it back.
fn corner(row: &Row) -> Option<usize> {
    let is_unnamed = |cell: &Cell| cell.is_empty() || cell.label().starts_with("Unnamed: ");
    let corner = row.cells.iter().take_while(|cell| is_unnamed(cell)).count();
    let named = &row.cells[corner..];
    let is_padded = row.cells[1..].iter().any(|cell| cell.is_empty());
    (corner > 0 && named.len() > 1 && !is_padded).then_some(corner)
}

/// Whether no row above the last is written as an edge would be under it.
fn are_titles_above(rows: &[Row]) -> bool {
    rows.split_last().is_some_and(|(last, above)| {
        above.iter().all(|row| {
            !row.cells[0].is_number()
                && (row.separator != last.separator || row.filled().count() == 1)
        })
    })
}

fn header_or_edge(table: &Table, row: &Row) -> Error {
    table.source.refuse(
        row.raw,
        &format!("`{}` is either a header or an edge", clipped(row.raw)),
        "put `#` before a header and its titles; for an edge, add the header `from` and `to` on top",
    )
}

/// The first row that names two columns as the ends of an edge, and those columns.
pub(super) fn named(table: &Table) -> Option<(usize, [usize; 2])> {
    let mut top = table.rows.iter().take(REACH).enumerate().filter(|it| !has_attributes(it.1.raw));
    top.find_map(|(index, row)| Some((index, named_columns(row)?)))
}

fn named_columns(row: &Row) -> Option<[usize; 2]> {
    let key = |cell: &Cell| cell.label().to_lowercase().replace([' ', '_', '-', '.', ':'], "");
    let keys = row.cells.iter().map(key).collect_vec();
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
    // R's own names for columns.
    let exactly = |name| row.cells.iter().position(|cell| cell.label() == name);
    let by_default = [["V1", "V2"], ["X1", "X2"]].into_iter().map(|names| names.map(exactly));
    by_end.chain(by_noun).chain(by_default).find_map(|[a, b]| Some([a?, b?]))
}
