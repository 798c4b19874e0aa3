//! Signs that the whole text is in another format.

use itertools::Itertools;
use strategic_core::Result;
use strategic_core::text::clipped;

use crate::file::Format::{self, AdjacencyList, EdgeList, Matrix, Metis, Pace};
use crate::file::table::matrix::Square;
use crate::file::table::row::Cell;
use crate::file::table::{Row, Table, adjacency, header};
use crate::file::{metis, nauty};

/// Fails if the whole text fits another format.
pub fn check(table: &Table, square: Option<Square>, extension: &str) -> Result<()> {
    let Table { source, rows, .. } = table;
    // A header that names the ends of the edges is a signature, unless a plain matrix is below it.
    let has_header = header::named(table).is_some()
        && !square.as_ref().is_some_and(|it| it.is_likely() && it.is_symmetric() && it.is_hollow());
    let Some(first) = rows.first().filter(|_| !has_header) else { return Ok(()) };
    let either = |other: Format| {
        let cause = format!("this is either {} or an edge list", other.in_words());
        Err(source.doubt(first.raw, &cause, "save the graph as GraphML", &[other, EdgeList]))
    };
    // A matrix whose entries are blanks or marks still has the same labels above it and beside it.
    let beside = rows[1..].iter().map(|row| row.cells[0].label());
    let is_labelled = rows.len() > 2 && first.cells[1..].iter().map(|it| it.label()).eq(beside);
    if square.map_or(is_labelled && first.cells[0].is_empty(), |square| square.is_likely()) {
        return either(Matrix);
    }
    let is_mermaid = matches!(first.cells[..], [kind, way]
        if matches!((kind.raw, way.raw), ("graph" | "flowchart", "TD" | "TB" | "BT" | "LR" | "RL")));
    if is_mermaid || extension == "sif" {
        let name = if is_mermaid { "a Mermaid diagram" } else { "Cytoscape's SIF" };
        let cause = format!("this is either {name}, which is not read, or an edge list");
        return Err(source.doubt(first.raw, &cause, "save the graph as GraphML", &[EdgeList]));
    }
    if adjacency::is_likely(table) {
        return either(AdjacencyList);
    }
    if are_counts(first, &rows[1..]) {
        let cause = format!("`{}` is either the graph's size or a part of it", clipped(first.raw));
        let fix = "put `#` before counts and give each isolated vertex a row";
        return Err(source.doubt(first.raw, &cause, fix, &[Pace, Metis, EdgeList]));
    }
    if metis::read(source).is_ok() {
        return either(Metis);
    }
    if matches!(extension, "csv" | "tsv" | "edgelist" | "edges") {
        return Ok(());
    }
    let is_dimacs = |row: &&Row| matches!(row.cells[..], [e, u, v, ..] if e.raw == "e" && u.is_number() && v.is_number());
    let mut lines = rows.iter().filter(|row| !row.raw.starts_with(['c', 'p'])).peekable();
    if let Some(row) = lines.peek().copied().filter(|_| lines.all(|row| is_dimacs(&row))) {
        let cause = "this is either DIMACS with no `p` line, or an edge list about a vertex `e`";
        return Err(source.doubt(
            row.raw,
            cause,
            "add `p edge VERTICES EDGES` above it",
            &[EdgeList],
        ));
    }
    nauty::doubt(source).map_or(Ok(()), Err)
}

/// Whether a first row such as `5`, `5 4` or `5 5 4` counts the vertices or the edges of the rest.
fn are_counts(first: &Row, rest: &[Row]) -> bool {
    let Some(counts) = first.filled().map(Cell::integer).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let edges = rest.iter().filter(|row| row.filled().count() > 1);
    let labels =
        edges.clone().flat_map(|row| row.filled().take(2)).unique_by(|it| it.raw).collect_vec();
    let (order, size) = (labels.len() as u64, edges.count() as u64);
    let numbers = labels.iter().map(|cell| cell.integer()).collect::<Option<Vec<_>>>();
    let are_within = |most| numbers.as_ref().is_some_and(|all| all.iter().all(|&it| it <= most));
    let fits =
        |n| n == order || n > order && (are_within(n) || !labels.iter().any(|it| it.is_number()));
    match counts[..] {
        // A count adds nothing to a graph whose vertices are just 1 to that number.
        [n] if are_within(n) && size > 0 => {
            numbers.iter().flatten().filter(|it| (1..n).contains(it)).count() as u64 + 1 < n
                || numbers.iter().flatten().contains(&0)
        }
        [n] => size > 0 && (n == order || n == size && size == rest.len() as u64),
        [n, m] => {
            fits(n) && (m == size || m > 0 && 2 * m == size) || fits(m) && n == size && size > 2
        }
        [n, columns, m] => n == columns && fits(n) && m == size,
        _ => false,
    }
}
