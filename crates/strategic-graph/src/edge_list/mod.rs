//! Edge lists: two labels a row, or one for a vertex that may have no edge.
//!
//! A row that has two likely readings is refused, with a way to write each.

mod dialect;
mod header;
mod row;
#[cfg(test)]
mod tests;
mod vertices;

use strategic_core::text::clipped;
use strategic_core::{Error, Result};

use super::{Graph, invalid, source};
use dialect::{Dialect, Record};
use header::Header;
use row::Cell;
use vertices::Vertices;

const ONE_SEPARATOR: &str = "use one separator throughout, or put the label in double quotes";

/// The graph in the text.
#[cold]
pub(super) fn read(text: &str) -> Result<Graph> {
    let dialect = Dialect::of(text)?;
    let header = Header::find(&dialect)?;
    let header = header.as_ref();
    let records = || {
        let body = dialect.records().skip(header.map_or(0, |header| header.rows));
        body.filter(|record| !matches!((header, record), (Some(h), Ok(r)) if h.is_repeated_by(r)))
    };
    // The labels of the regular rows decide how the others are read.
    let is_stray =
        |record: &Record| dialect.separator != ' ' && record.separator != dialect.separator;
    let (mut vertices, mut has_strays) = (Vertices::new(&dialect), false);
    for record in records() {
        let record = record?;
        if is_stray(&record) {
            has_strays = true;
        } else if let Some((first, second)) = ends(&dialect, &record, header)? {
            vertices.add(first, second)?;
        }
    }
    if has_strays {
        let in_labels: Vec<_> = " ,;".chars().filter(|&c| vertices.has_label_with(c)).collect();
        for record in records().filter(|record| record.as_ref().map_or(true, is_stray)) {
            add_stray(&dialect, &record?, &in_labels, &mut vertices)?;
        }
    }
    let graph = vertices.into_graph()?;
    if graph.order() == 0 {
        return Err(invalid("the file has no vertex", "write an edge on each line, such as `1 2`"));
    }
    Ok(graph)
}

/// The one or two labels of a row, if it has any.
fn ends<'a>(
    dialect: &Dialect,
    record: &Record<'a>,
    header: Option<&Header>,
) -> Result<Option<(Cell<'a>, Option<Cell<'a>>)>> {
    let mut filled = record.cells.iter().copied().filter(|cell| !cell.is_empty());
    let at = |column: usize| record.cells.get(column).copied().filter(|cell| !cell.is_empty());
    let columns = header.map_or([0, 1], |header| header.columns);
    let (first, second) = match (columns.map(at), header) {
        ([Some(first), Some(arrow)], _) if is_arrow(arrow) && at(2).is_some() => (first, at(2)),
        ([Some(first), Some(second)], _) => (first, Some(second)),
        ([Some(total), None], Some(_)) if is_total(total, record) => {
            let cause = "this row is either a sum of the columns or an isolated vertex";
            return Err(dialect.refuse(record.raw, cause, "remove a sum, or quote the label"));
        }
        ([Some(only), None] | [None, Some(only)], Some(_)) => (only, None),
        // Tabs indent and align; any other empty cell may be a missing label.
        (_, None) => match (filled.next(), filled.next(), filled.next()) {
            (None, ..) => return Ok(None),
            (Some(only), None, _) => (only, None),
            (Some(first), second, None) if record.separator == '\t' => (first, second),
            _ => return Err(missing_label(dialect, record)),
        },
        ([None, None], Some(_)) => return Err(missing_label(dialect, record)),
    };
    for cell in [Some(first), second].into_iter().flatten() {
        if is_compound(cell, record) {
            let cause = format!("`{}` is either one label or several", clipped(cell.raw));
            return Err(dialect.refuse(cell.raw, cause, ONE_SEPARATOR));
        }
    }
    Ok(Some((first, second)))
}

fn missing_label(dialect: &Dialect, record: &Record) -> Error {
    dialect.refuse(
        record.raw,
        "a label is missing from this row, or stands in another column",
        "fill the empty cell, or name the columns `source` and `target` in a header",
    )
}

fn is_total(cell: Cell, record: &Record) -> bool {
    cell.raw.eq_ignore_ascii_case("total") && record.cells[1..].iter().any(|cell| !cell.is_empty())
}

fn is_arrow(cell: Cell) -> bool {
    ["-", "--", "->", "-->", "<-", "<->", "=>", "|", "–", "—", "→", "↔"].contains(&cell.raw)
}

/// Whether a cell looks as if another separator should have cut it.
fn is_compound(cell: Cell, record: &Record) -> bool {
    if cell.is_quoted || cell.raw.starts_with(['(', '[', '{']) {
        return false;
    }
    if cell.raw.starts_with('"') {
        return true;
    }
    if record.separator == ' ' {
        return cell.raw.contains([',', ';']);
    }
    let words: Vec<_> = cell.raw.split([' ', '\t', ',', ';']).filter(|w| !w.is_empty()).collect();
    // `a b 0,5` has a weight with a decimal comma.
    let has_weight = record.separator == ','
        && matches!(words[..], [_, _, whole] if source::is_digits(whole))
        && matches!(record.cells[..], [_, fraction] if source::is_digits(fraction.raw));
    has_weight || matches!(words[..], [a, b, ..] if source::is_number(a) && source::is_number(b))
}

/// A row without the file's separator is a lone label, or an edge written with another.
fn add_stray<'a>(
    dialect: &Dialect,
    record: &Record<'a>,
    in_labels: &[char],
    vertices: &mut Vertices<'a>,
) -> Result<()> {
    let whole = Cell { raw: record.raw, is_quoted: false };
    if vertices.contains(record.raw) {
        return Ok(());
    }
    let Some((first, second)) = ends(dialect, record, None)? else { return Ok(()) };
    let is_label = |cell: Cell| {
        let label = cell.label();
        cell.is_quoted
            || vertices.contains(&label)
            || source::is_number(&label)
            || label.chars().count() == 1
    };
    if second.is_none_or(|second| is_label(first) && is_label(second)) {
        vertices.add(first, second)
    } else if in_labels.contains(&record.separator) {
        vertices.add(whole, None)
    } else {
        let cause = format!("`{}` is either an edge or one label", clipped(record.raw));
        Err(dialect.refuse(record.raw, cause, ONE_SEPARATOR))
    }
}
