//! Named families of graphs. Vertices are labelled 1, 2, 3, and so on.

use itertools::Itertools;
use strategic_core::game::spelling::spell_all;
use strategic_core::{Reason, Result};

use super::{Graph, MAX_VERTICES, check_order, invalid};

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

/// The cycle 1, 2, …, n, for n of at least 3, and the hub n + 1, which is joined to all of it.
pub fn wheel(n: u64) -> Result<Graph> {
    if n < 3 {
        let cause = format!("a wheel has at least 3 vertices on its rim, not {n}");
        return Err(invalid(cause, "use 3 or more"));
    }
    let rim = cycle(n)?;
    let hub = rim.order();
    Graph::numbered(hub + 1, 1, rim.edges().chain((0..hub).map(|v| (v, hub))))
}

/// The leaves 1, 2, …, n, each joined to the hub n + 1.
pub fn star(n: u64) -> Result<Graph> {
    bipartite(n, 1)
}

/// The complete bipartite graph: each of the first `a` vertices is joined to each of the other `b`.
pub fn bipartite(a: u64, b: u64) -> Result<Graph> {
    check_order(u128::from(a) + u128::from(b))?;
    let (a, n) = (a as usize, (a + b) as usize);
    Graph::numbered(n, 1, (0..a).cartesian_product(a..n))
}

/// The cube in so many dimensions. Vertices u + 1 and v + 1 are joined if u and v differ in one bit.
pub fn hypercube(dimensions: u64) -> Result<Graph> {
    if dimensions > MAX_VERTICES.ilog2().into() {
        let cause =
            format!("the graph has 2^{dimensions} vertices, and the limit is {MAX_VERTICES}");
        return Err(invalid(cause, "use a smaller graph").because(Reason::GameSize));
    }
    let n = 1_usize << dimensions;
    Graph::numbered(n, 1, (0..n).cartesian_product(0..dimensions).map(|(v, bit)| (v, v ^ 1 << bit)))
}

/// The line graph. It has a vertex `a-b` for each edge, and joins those of edges that share an end.
pub fn line(graph: &Graph) -> Result<Graph> {
    /// Labels double in length with each line graph of a line graph.
    const MAX_LABEL: usize = 1024;
    check_order(graph.edges().count() as u128)?;
    let (edges, labels) = (graph.edges().collect_vec(), graph.labels());
    if edges.iter().any(|&(u, v)| labels[u].len() + labels[v].len() >= MAX_LABEL) {
        let cause =
            format!("a label of the line graph has over {MAX_LABEL} bytes, which is the limit");
        return Err(invalid(cause, "use shorter labels").because(Reason::GameSize));
    }
    let names = spell_all(edges.iter().map(|&(u, v)| format!("{}-{}", labels[u], labels[v])));
    let meet = |(a, b), (c, d)| a == c || a == d || b == c || b == d;
    let joined = pairs(edges.len()).filter(|&(i, j)| meet(edges[i], edges[j]));
    Graph::new(names.map(|(name, _)| name).collect(), joined)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph6;
    use crate::testing::{assert_refused, sketch};

    #[test]
    fn vertices_count_from_one_and_row_by_row() {
        assert_eq!(sketch(&path(3).unwrap()), "1 2 3 | 1~2 2~3");
        assert_eq!(sketch(&grid(2, 3).unwrap()), "1 2 3 4 5 6 | 1~2 1~4 2~3 2~5 3~6 4~5 5~6");
        assert_eq!(queens(3).unwrap().neighbours(1), [0, 2, 3, 4, 5, 7]);
    }

    /// The texts are those of nauty's `genspecialg`.
    #[test]
    fn families_agree_with_nauty() {
        let graphs =
            [path(5), cycle(5), complete(5), petersen(5, 2), hypercube(3), bipartite(3, 4)];
        let texts = graphs.map(|graph| graph6::write(&graph.unwrap()));
        assert_eq!(texts, ["DhC", "Dhc", "D~{", "IheA@GUAo", "Gr`HOk", "FFzf?"]);
    }

    #[test]
    fn hubs_come_last_and_a_line_graph_names_the_edges() {
        assert_eq!(sketch(&star(2).unwrap()), "1 2 3 | 1~3 2~3");
        assert_eq!(wheel(3), complete(4));
        assert_eq!(wheel(6).unwrap().neighbours(6), [0, 1, 2, 3, 4, 5]);
        assert_eq!(sketch(&line(&path(4).unwrap()).unwrap()), "1-2 2-3 3-4 | 1-2~2-3 2-3~3-4");
        let labels = ["a-b", "c", "a", "b-c"].map(str::to_owned).into();
        let alike = line(&Graph::new(labels, [(0, 1), (2, 3)]).unwrap()).unwrap();
        assert_eq!(alike.labels(), ["a-b-c", "a-b-c#2"]);
        let nested = (0..64).try_fold(cycle(3).unwrap(), |graph, _| line(&graph));
        assert_refused(nested, "over 1024 bytes");
    }

    #[test]
    fn edge_counts_follow_their_formulas() {
        for n in [1, 2, 5, 8, 32] {
            let edges = queens(n).unwrap().edges().count() as u64;
            assert_eq!(edges, n * (n - 1) * (5 * n - 1) / 3);
        }
        assert_eq!(petersen(6, 3).unwrap().edges().count(), 6 + 6 + 3);
        assert_eq!(petersen(7, 2), petersen(7, 5));
    }

    #[test]
    fn order_zero_is_a_graph() {
        for graph in [path(0), complete(0), queens(0), grid(0, u64::MAX), grid(u64::MAX, 0)] {
            assert_eq!(graph.unwrap().order(), 0);
        }
    }

    #[test]
    fn senseless_and_large_parameters_are_refused() {
        assert_refused(cycle(2), "at least 3 vertices");
        assert_refused(petersen(2, 1), "at least 3 outer");
        assert_refused(petersen(5, 0), "from 1 to 4");
        assert_refused(petersen(5, 5), "from 1 to 4");
        let max = u64::MAX;
        for graph in [
            path(1025),
            cycle(max),
            complete(max),
            grid(max, max),
            queens(1 << 32),
            petersen(513, 1),
            wheel(1024),
            star(max),
            bipartite(max, max),
            hypercube(11),
            hypercube(max),
            line(&complete(46).unwrap()),
            petersen(max, max - 1),
        ] {
            assert_refused(graph, "the limit is 1024");
        }
        assert_eq!(petersen(512, 1).unwrap().order(), 1024);
    }
}
