//! Edge lists: two labels a row, or one for a vertex that may have no edge.

use strategic_core::text::clipped;
use strategic_core::{Error, Result};

use super::header::Header;
use super::row::Cell;
use super::{Edge, Row, Table, doubts, has_attributes};
use crate::file::source::{self, Source};
use crate::file::vertices::Vertices;
use crate::file::{Format, Reading, reading};
use crate::{Graph, invalid};

const ONE_SEPARATOR: &str = "use one separator throughout, or put the label in double quotes";

pub(super) fn read(table: &Table) -> Result<(Graph, Reading)> {
    let (source, header) = (table.source, Header::find(table)?);
    let header = header.as_ref();
    let body = table.rows[header.map_or(0, |header| header.rows)..].iter();
    let body = body.filter(|row| !header.is_some_and(|header| header.is_repeated_by(row)));
    let (mut vertices, mut edges) = (Vertices::new(source), Vec::new());
    // The labels of the regular rows decide how the others are read.
    let is_regular = |row: &&Row| row.separator == table.separator;
    for row in body.clone().filter(is_regular).chain(body.filter(|row| !is_regular(row))) {
        let (first, second) = ends(source, row, header.filter(|_| is_regular(&row)))?;
        let (first, second) = match second.filter(|_| !is_regular(&row)) {
            Some(second) if is_one_label(table, &vertices, row, [first, second])? => {
                vertices.add(row.raw, row.raw)?;
                continue;
            }
            _ => (row.cells[first], second),
        };
        let from = vertices.add(&first.label(), first.raw)?;
        if let Some(second) = second {
            let to = vertices.add(&row.cells[second].label(), row.cells[second].raw)?;
            vertices.arcs.insert(from, to);
            let further = if has_attributes(row.raw) { &[] } else { &row.cells[second + 1..] };
            edges.push(Edge { row, ends: [from, to], further });
        }
    }
    if vertices.labels.is_empty() {
        return Err(invalid("the file has no vertex", "write an edge on each line, such as `1 2`"));
    }
    doubts::labels::spellings(source, &vertices)?;
    if !source.has_format {
        doubts::labels::hashes(table, &vertices, &edges)?;
        doubts::labels::lists(table, &vertices, &edges)?;
        doubts::labels::separators(table, &vertices, &edges)?;
        doubts::columns::check(table, header, &vertices, &edges)?;
    }
    // A header of unknown words reads as an edge of its own.
    let is_apart = header.is_none()
        && matches!(&edges[..], [first, _, _, ..] if {
            let is_word = |cell: Cell| !cell.is_number();
            first.row.filled().all(is_word)
                && edges[1..].iter().all(|edge| edge.ends.iter().all(|end| !first.ends.contains(end)))
        });
    let remark = is_apart.then_some("the first row is an edge, not a header");
    Ok(reading(vertices.graph()?, Format::EdgeList, remark))
}

/// The columns of a row's one or two labels.
fn ends(source: &Source, row: &Row, header: Option<&Header>) -> Result<(usize, Option<usize>)> {
    let at = |column: usize| row.cells.get(column).filter(|cell| !cell.is_empty()).map(|_| column);
    let mut filled = (0..row.cells.len()).filter_map(at);
    let columns = header.map_or([0, 1], |header| header.columns);
    let (first, second) = match (columns.map(at), header) {
        ([Some(first), Some(1)], _) if row.cells[1].is_arrow() && at(2).is_some() => (first, at(2)),
        ([Some(first), Some(second)], _) => (first, Some(second)),
        ([Some(total), None], Some(_)) if is_total(row.cells[total], row) => {
            let cause = "this row is either a sum of the columns or an isolated vertex";
            return Err(source.refuse(row.raw, cause, "remove a sum, or quote the label"));
        }
        ([Some(only), None] | [None, Some(only)], Some(_)) => (only, None),
        // Tabs indent and align; any other empty cell may be a missing label.
        (_, None) => match (filled.next(), filled.next(), filled.next()) {
            (Some(only), None, _) => (only, None),
            (Some(first), second, None) if row.separator == '\t' => (first, second),
            _ => return Err(missing_label(source, row)),
        },
        ([None, None], Some(_)) => return Err(missing_label(source, row)),
    };
    let is_next =
        |second: usize| row.cells.get(second + 1).is_some_and(|it| it.raw.starts_with('{'));
    if header.is_none() && has_attributes(row.raw) && !second.is_some_and(is_next) {
        let cause = "this row has attributes, and not just two labels before them";
        let help = "write the file with a tab between the labels, or as GraphML";
        return Err(source.refuse(row.raw, cause, help));
    }
    for cell in [Some(first), second].into_iter().flatten().map(|column| row.cells[column]) {
        if is_compound(cell, row) {
            let cause = format!("`{}` is either one label or several", clipped(cell.raw));
            return Err(source.refuse(cell.raw, &cause, ONE_SEPARATOR));
        }
    }
    Ok((first, second))
}

fn missing_label(source: &Source, row: &Row) -> Error {
    source.refuse(
        row.raw,
        "a label is missing from this row, or stands in another column",
        "fill the empty cell, or name the columns `source` and `target` in a header",
    )
}

fn is_total(cell: Cell, row: &Row) -> bool {
    cell.raw.eq_ignore_ascii_case("total") && row.cells[1..].iter().any(|cell| !cell.is_empty())
}

/// Whether a cell looks as if another separator should have cut it.
fn is_compound(cell: Cell, row: &Row) -> bool {
    if cell.is_quoted || cell.raw.starts_with(['(', '[', '{']) {
        return false;
    }
    if cell.raw.starts_with('"') {
        return true;
    }
    if row.separator == ' ' {
        return cell.raw.contains([',', ';']);
    }
    let words: Vec<_> = cell.raw.split([' ', '\t', ',', ';']).filter(|w| !w.is_empty()).collect();
    // `a b 0,5` has a weight with a decimal comma.
    let has_weight = row.separator == ','
        && matches!(words[..], [_, _, whole] if source::is_digits(whole))
        && matches!(row.cells[..], [_, fraction] if source::is_digits(fraction.raw));
    has_weight || matches!(words[..], [a, b, ..] if source::is_number(a) && source::is_number(b))
}

/// Whether a row without the file's separator is one label, and not an edge written with another.
fn is_one_label(
    table: &Table,
    vertices: &Vertices,
    row: &Row,
    columns: [usize; 2],
) -> Result<bool> {
    let is_label = |&column: &usize| {
        let (cell, label) = (row.cells[column], row.cells[column].label());
        cell.is_quoted
            || cell.is_number()
            || vertices.find(&label).is_some()
            || label.chars().count() == 1
    };
    if vertices.find(row.raw).is_some() {
        Ok(true)
    } else if columns.iter().all(is_label) {
        Ok(false)
    } else if table.separator != ' '
        && vertices.labels.iter().any(|(label, _)| label.contains(row.separator))
    {
        Ok(true)
    } else {
        let cause = format!("`{}` is either an edge or one label", clipped(row.raw));
        Err(table.source.refuse(row.raw, &cause, ONE_SEPARATOR))
    }
}
