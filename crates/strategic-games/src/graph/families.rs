//! Named families of graphs. Vertices are labelled 1, 2, 3, and so on.

use itertools::Itertools;
use strategic_core::Result;

use super::{Graph, check_order, invalid};

/// The path 1, 2, …, n.
pub fn path(n: u64) -> Result<Graph> {
    let n = order(n, 1)?;
    Graph::numbered(n, 1, (0..n).tuple_windows())
}

/// The cycle 1, 2, …, n, for n of at least 3.
pub fn cycle(n: u64) -> Result<Graph> {
    if n < 3 {
        let cause = format!("a cycle has at least 3 vertices, not {n}");
        return Err(invalid(cause, "use 3 or more, or a path"));
    }
    let n = order(n, 1)?;
    Graph::numbered(n, 1, (0..n).map(|v| (v, (v + 1) % n)))
}

/// The complete graph on n vertices.
pub fn complete(n: u64) -> Result<Graph> {
    let n = order(n, 1)?;
    Graph::numbered(n, 1, pairs(n))
}

/// The squares of a board, row by row, each joined to those that share a side with it.
pub fn grid(rows: u64, columns: u64) -> Result<Graph> {
    board(rows, columns, |down, across| down + across == 1)
}

/// The squares of an n × n board, row by row, joined by a queen's moves.
pub fn queens(n: u64) -> Result<Graph> {
    board(n, n, |down, across| down == 0 || across == 0 || down == across)
}

/// The generalised Petersen graph: the outer cycle 1..n, a spoke from each i to n + i, and each
/// inner vertex joined to the one k steps on. It needs n ≥ 3 and 1 ≤ k < n.
pub fn petersen(n: u64, k: u64) -> Result<Graph> {
    if n < 3 {
        let cause = format!("a Petersen graph has at least 3 outer vertices, not {n}");
        return Err(invalid(cause, "use 3 or more; 5 with a step of 2 is Petersen's own graph"));
    }
    if !(1..n).contains(&k) {
        let cause = format!("a Petersen graph with {n} outer vertices cannot have a step of {k}");
        return Err(invalid(cause, format!("use a step from 1 to {}", n - 1)));
    }
    let (n, k) = (order(n, 2)? / 2, k as usize);
    let edges = (0..n).flat_map(|v| [(v, (v + 1) % n), (v, n + v), (n + v, n + (v + k) % n)]);
    Graph::numbered(2 * n, 1, edges)
}

/// Joins two squares according to how many rows and columns they lie apart.
fn board(rows: u64, columns: u64, joins: impl Fn(usize, usize) -> bool) -> Result<Graph> {
    let (n, width) = (order(rows, columns)?, columns as usize);
    let edges = pairs(n)
        .filter(|(u, v)| joins((u / width).abs_diff(v / width), (u % width).abs_diff(v % width)));
    Graph::numbered(n, 1, edges)
}

fn pairs(n: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..n).flat_map(|v| (0..v).map(move |u| (u, v)))
}

/// The product `a × b`, if a graph may have that many vertices.
fn order(a: u64, b: u64) -> Result<usize> {
    let order = u128::from(a) * u128::from(b);
    check_order(order).map(|()| order as usize)
}
