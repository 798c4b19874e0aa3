//! The formats that are rows of cells: edge lists, adjacency lists and adjacency matrices.
//!
//! A file has one separator, that of most rows, so that its labels may hold the others.

mod adjacency;
mod doubts;
mod edge_list;
mod header;
mod matrix;
mod row;
#[cfg(test)]
mod tests;

use row::{Cell, Line};
use strategic_core::Result;
use strategic_core::text::clipped;

use super::source::Source;
use super::{Format, Reading};
use crate::Graph;

/// A tie goes to the earlier one: commas turn up inside cells far more often than tabs do.
const SEPARATORS: [char; 3] = ['\t', ';', ','];

struct Table<'a> {
    source: &'a Source<'a>,
    /// A space stands for any run of spaces and tabs.
    separator: char,
    rows: Vec<Row<'a>>,
    /// The comments whose `#` may be the start of a label instead.
    hashes: Vec<row::Hash<'a>>,
}

/// A row, cut into at least one cell.
struct Row<'a> {
    raw: &'a str,
    cells: Vec<Cell<'a>>,
    /// What cut it, which is the file's separator unless the row lacks that.
    separator: char,
}

/// A row with two labels.
struct Edge<'a> {
    row: &'a Row<'a>,
    ends: [usize; 2],
    /// The cells after the second label, unless they are NetworkX's attributes.
    further: &'a [Cell<'a>],
}

/// The graph in a text of this format. An edge list stands for any text that has no signature yet.
pub(super) fn read(source: &Source, format: Format, extension: &str) -> Result<(Graph, Reading)> {
    let is_open = format == Format::EdgeList && !source.has_format;
    if (is_open || format == Format::AdjacencyList) && adjacency::has_colons(source) {
        return adjacency::read_with_colons(source);
    }
    let table = Table::read(source)?;
    let square = matrix::Square::find(&table);
    let is_matrix = |square: &matrix::Square| square.has_signature() || extension == "mat";
    match format {
        Format::AdjacencyList => adjacency::read(&table),
        Format::Matrix => square?.read(),
        _ if !is_open => edge_list::read(&table),
        _ if square.as_ref().is_ok_and(is_matrix) => square?.read(),
        _ => {
            doubts::formats::check(&table, square.ok(), extension)?;
            edge_list::read(&table)
        }
    }
}

/// Whether a line ends in the attributes of an edge, as NetworkX writes them.
pub(super) fn has_attributes(line: &str) -> bool {
    line.ends_with("{}") || line.ends_with('}') && line.contains("': ")
}

impl<'a> Table<'a> {
    fn read(source: &'a Source<'a>) -> Result<Self> {
        let (start, separator) = separator(source)?;
        let (mut rows, mut hashes) = (Vec::new(), Vec::new());
        row::scan(source, start, &mut |line| {
            hashes.extend(line.hash());
            if !line.is_blank() {
                let separator = separator_of(line, separator);
                rows.push(Row { raw: line.raw(), cells: line.cells(separator), separator });
            }
        })?;
        Ok(Self { source, separator, rows, hashes })
    }
}

impl<'a> Row<'a> {
    /// The cells that are not empty.
    fn filled(&self) -> impl Iterator<Item = Cell<'a>> + Clone {
        self.cells.iter().copied().filter(|cell| !cell.is_empty())
    }

    /// The number of cells, without the empty ones at the end.
    fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }
}

/// Where the rows start, and their separator. Excel's `sep=;` line sets it.
fn separator(source: &Source) -> Result<(usize, char)> {
    let first = source.text.lines().next().unwrap_or("");
    if let Some(("sep" | "SEP" | "Sep", named)) = first.trim_matches('"').split_once('=') {
        let separator = named.chars().next().filter(|&c| c == ' ' || SEPARATORS.contains(&c));
        let cause = format!("`{}` is not a separator that is read", clipped(named));
        let help = "separate labels by commas, semicolons, tabs or spaces";
        return Ok((first.len(), separator.ok_or_else(|| source.refuse(named, &cause, help))?));
    }
    let (mut counts, mut spaced) = ([0_usize; 3], 0);
    row::scan(source, 0, &mut |line| {
        let splits = SEPARATORS.map(|separator| !line.is_blank() && line.is_split_by(separator));
        counts.iter_mut().zip(splits).for_each(|(count, split)| *count += usize::from(split));
        spaced += usize::from(line.has(' ') && !splits.contains(&true));
    })?;
    let most = counts.into_iter().max().unwrap_or(0);
    let winner = counts.iter().position(|&count| count == most && most >= spaced.max(1));
    Ok((0, winner.map_or(' ', |index| SEPARATORS[index])))
}

fn separator_of(line: &Line, usual: char) -> char {
    if usual != ' ' && line.has(usual) {
        return usual;
    }
    // In `a b 0,5` the comma belongs to a further column; in `a, b` it follows the first word.
    let follows_first_word = |&separator: &char| {
        let first = line.cells(separator)[0];
        first.is_quoted || !first.raw.contains(char::is_whitespace)
    };
    let mut present = [';', ','].into_iter().filter(|&separator| line.has(separator));
    present.find(follows_first_word).unwrap_or(' ')
}
