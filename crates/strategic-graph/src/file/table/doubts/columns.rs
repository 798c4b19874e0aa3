//! Signs that the columns after the first two are more than notes on the edges.

use itertools::Itertools;
use strategic_core::Result;
use strategic_core::text::clipped;

use crate::file::Format::{AdjacencyList, EdgeList};
use crate::file::table::header::Header;
use crate::file::table::row::Cell;
use crate::file::table::{Edge, Table};
use crate::file::vertices::{Arcs, Vertices};

const ADD_HEADER: &str = "name the columns in a header, with `source` and `target` for the labels";

/// Fails unless every row of an edge list is wholly accounted for.
pub fn check(
    table: &Table,
    header: Option<&Header>,
    vertices: &Vertices,
    edges: &[Edge],
) -> Result<()> {
    let width = edges.first().map_or(2, |edge| edge.row.cells.len());
    let Some(first) = edges.first() else { return Ok(()) };
    // The cells that no header names.
    let unnamed = |edge: &'_ Edge<'_>| -> usize {
        let count = edge
            .further
            .len()
            .min(edge.row.cells.len().saturating_sub(header.map_or(0, |it| it.width)));
        edge.further.len() - count
    };
    let extra =
        |edge: &Edge| edge.further[unnamed(edge)..].iter().filter(|it| !it.is_empty()).count();
    let is_ragged = |edge: &&Edge| extra(edge) != extra(first) && edge.row.cells.len() != width;
    if let Some(edge) = edges.iter().find(is_ragged) {
        let cause = "the rows differ in length, so either they list neighbours or labels hold the separator";
        let fix = "put such labels in double quotes";
        return Err(table.source.doubt(edge.row.raw, cause, fix, &[AdjacencyList, EdgeList]));
    }
    let (mut listed, is_label) = (Arcs::new(), |word: &str| vertices.find(word).is_some());
    for edge @ Edge { row, ends: [u, v], further } in edges {
        let words = further[unnamed(edge)..].iter().filter(|it| !it.is_empty() && !it.is_number());
        let is_repeated = !listed.insert(*u, *v);
        let is_doubtful = |(i, word): &(usize, &Cell)| {
            is_label(&word.label())
                || is_repeated
                || (*i > 0 || row.cells[1].is_arrow()) && row.separator == ' ' && !word.is_quoted
        };
        if let Some((_, word)) = words.enumerate().find(is_doubtful) {
            let cause = format!(
                "`{}` is either a note on an edge or belongs to a label",
                clipped(word.raw)
            );
            return Err(table.source.doubt(
                word.raw,
                &cause,
                ADD_HEADER,
                &[AdjacencyList, EdgeList],
            ));
        }
    }
    columns(table, header, vertices, edges)
}

/// Fails if the two columns that were read may not be the ends of the edges.
fn columns(
    table: &Table,
    header: Option<&Header>,
    vertices: &Vertices,
    edges: &[Edge],
) -> Result<()> {
    // A header of unknown words has been taken for an edge.
    let has_words_on_top =
        edges.len() > 2 && !edges[0].row.cells[0].is_number() && edges[1].row.cells[0].is_number();
    let edges = &edges[usize::from(has_words_on_top)..];
    let (first, rest) = (&edges[0], &edges[1..]);
    let number = |vertex: usize| vertices.labels[vertex].0.parse::<u64>().ok();
    let is_accounted = header.is_some_and(|it| it.is_named && it.width >= first.row.width());
    let has_further = !is_accounted && first.further.first().is_some_and(|cell| !cell.is_empty());
    let row_number =
        |i: usize| edges[i].row.cells[0].integer().and_then(|it| it.checked_sub(i as u64));
    let are_numbered = (0..edges.len()).all(|i| row_number(i) == row_number(0))
        && row_number(0).is_some_and(|start| start <= 1 || header.is_some());
    // The rows of a weighted path start with their own numbers too.
    let is_step = |edge: &Edge| {
        number(edge.ends[0]).is_some_and(|u| number(edge.ends[1]) == u.checked_add(1))
    };
    let is_path = header.is_none_or(|it| it.width >= first.row.width())
        && edges[..rest.len()].iter().all(is_step);
    let has_fraction = edges
        .iter()
        .flat_map(|edge| edge.further.first())
        .any(|it| it.is_number() && it.raw.contains('.') && vertices.find(it.raw).is_none());
    let has_row_names = header.is_some_and(|header| header.columns[0] > 0);
    // R leaves the rows their old numbers when it filters or sorts a table.
    let are_renumbered = header.is_some_and(|it| it.width + 1 == first.row.width())
        && edges.iter().all(|edge| edge.row.cells[0].integer().is_some())
        && edges.iter().map(|edge| edge.ends[0]).all_unique();
    let has_row_numbers = (are_numbered && !is_path || are_renumbered) && !has_fraction;
    let cause = if has_further && has_row_numbers && !has_row_names {
        "the first column holds either labels or the numbers of the rows"
    } else if has_further && !has_row_names && header.is_some_and(Header::starts_with_a_note) {
        "the first column holds either labels or notes on the edges"
    } else if has_row_names && !is_accounted && first.row.cells[0].integer().is_none() {
        "the first column holds either labels or the names of the rows"
    } else if has_further
        && rest.len() > 1
        && vertices.labels.iter().all(|it| it.0 == "0" || it.0 == "1")
    {
        "this is either a matrix that is not square, or a list of edges between 0 and 1"
    } else if header.is_none()
        && rest.len() < 2
        && first.further.len() > 1
        && first.row.filled().all(|it| it.integer().is_some())
    {
        "each row holds either one edge with its weights, or the ends of several edges"
    } else if header.is_none()
        && first.row.filled().zip(0..).all(|(cell, column)| cell.integer() == Some(column))
        && !rest.is_empty()
        && rest.iter().all(|edge| edge.ends.iter().all(|&end| number(end).is_none()))
    {
        "the first row is either an edge or the numbers of the columns"
    } else {
        return Ok(());
    };
    Err(table.source.doubt(first.row.raw, cause, ADD_HEADER, &[EdgeList]))
}
