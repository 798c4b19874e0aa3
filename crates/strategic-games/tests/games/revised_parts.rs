//! Revision 2 of the parts of the games on graphs, against a solver that uses no hook.
//!
//! Only a graph of over 24 vertices has that revision, so each small case is a position on a large one.

use std::collections::HashMap;

use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use strategic_core::game::parts_of;
use strategic_core::{Bits, Game};
use strategic_games::board::Board;
use strategic_games::{ArcKayles, Cram, NodeKayles};
use strategic_graph::{Graph, NamedGraph, families};

use crate::support::{edge_lists, seeded};

struct Naive<G: Game>(G, HashMap<G::Position, (usize, usize)>);

impl<const W: usize, G: Game<Position = Bits<W>>> Naive<G> {
    fn new(game: G) -> Self {
        assert_eq!(game.parts_revision(), 2);
        Self(game, HashMap::new())
    }

    /// The nimber, and the length of the longest play.
    fn solve(&mut self, at: Bits<W>) -> (usize, usize) {
        if let Some(&known) = self.1.get(&at) {
            return known;
        }
        let options = self.options(at).into_iter().map(|option| self.solve(option)).collect_vec();
        let mex = (0..).find(|&n| options.iter().all(|&(nimber, _)| nimber != n)).unwrap();
        let longest = options.iter().map(|(_, longest)| longest + 1).max().unwrap_or(0);
        *self.1.entry(at).or_insert((mex, longest))
    }

    fn options(&self, at: Bits<W>) -> Vec<Bits<W>> {
        self.0.moves(&at).map(|mv| self.0.play(&at, &mv)).collect()
    }

    /// Checks the law of parts in each revision, and returns the latest parts.
    fn check(&mut self, at: Bits<W>) -> Vec<Bits<W>> {
        let (nimber, longest) = self.solve(at);
        let [_, latest] = [1, 2].map(|revision| {
            let parts = parts_of(&self.0, revision, &at);
            let solved = parts.iter().map(|&part| self.solve(part)).collect_vec();
            assert_eq!(solved.iter().fold(0, |sum, (own, _)| sum ^ own), nimber, "{at:?}");
            assert!(solved.iter().all(|&(_, own)| own <= longest), "{at:?}");
            parts
        });
        latest
    }

    /// Checks that the options get the same parts together as one by one.
    fn check_options(&self, at: Bits<W>) {
        let mut together = Vec::new();
        if self.0.option_parts(&at, &mut together).is_some() {
            let apart = (0..).zip(self.options(at)).flat_map(|(number, option)| {
                parts_of(&self.0, 2, &option).into_iter().map(move |part| (number, part))
            });
            assert_eq!(together.into_iter().counts(), apart.counts(), "{at:?}");
        }
    }

    /// Checks every set of these vertices.
    fn check_subsets(mut self, vertices: &[usize]) {
        for (i, set) in vertices.iter().copied().powerset().map(Bits::from_iter).enumerate() {
            self.check(set);
            if i % 16 == 0 {
                self.check_options(set);
            }
        }
    }
}

/// Checks the three games with every set of holes in a window of a grid.
fn check_window<const W: usize>(
    [rows, columns]: [usize; 2],
    top: usize,
    left: usize,
    size: [usize; 2],
) {
    let cell = |(row, column)| (top + row) * columns + left + column;
    let cells = iproduct!(0..size[0], 0..size[1]).map(cell).collect_vec();
    let (rows, columns) = (rows as u64, columns as u64);
    let grid = families::grid(rows, columns).unwrap().into();
    Naive::new(Cram::<W>::new(Board::new(rows, columns).unwrap()).unwrap()).check_subsets(&cells);
    Naive::new(NodeKayles::<W>::new(&grid)).check_subsets(&cells);
    Naive::new(ArcKayles::<W>::new(&grid)).check_subsets(&cells);
}

#[test]
fn every_board_of_up_to_16_cells_keeps_its_nimber() {
    check_window::<1>([6, 5], 1, 1, [4, 4]);
    check_window::<1>([5, 5], 2, 0, [3, 5]);
    check_window::<1>([8, 8], 6, 1, [2, 7]);
}

#[test]
fn so_does_one_at_the_ends_of_rows_or_across_words() {
    check_window::<1>([1, 64], 0, 52, [1, 12]);
    check_window::<1>([30, 1], 9, 0, [12, 1]);
    check_window::<1>([16, 2], 3, 0, [6, 2]);
    check_window::<2>([11, 11], 4, 7, [3, 4]);
    check_window::<2>([2, 64], 0, 58, [2, 6]);
    check_window::<16>([32, 32], 29, 28, [3, 4]);
    check_window::<16>([3, 200], 0, 126, [3, 4]);
}

fn padded(edges: impl IntoIterator<Item = (usize, usize)>) -> NamedGraph {
    Graph::numbered(26, 0, edges).unwrap().into()
}

#[test]
fn every_graph_on_six_vertices_keeps_its_nimbers() {
    for edges in (0..6).array_combinations().map(|[u, v]| (u, v)).powerset() {
        let (graph, all) = (padded(edges), (0..6).collect());
        Naive::new(NodeKayles::<1>::new(&graph)).check(all);
        Naive::new(ArcKayles::<1>::new(&graph)).check(all);
    }
}

#[test]
fn a_board_with_even_sides_has_no_parts_and_one_with_an_odd_side_has() {
    let parts = |rows, columns| {
        let game = Cram::<2>::new(Board::new(rows, columns).unwrap()).unwrap();
        parts_of(&game, 2, &game.start()).len()
    };
    assert_eq!([parts(10, 12), parts(10, 11), parts(11, 11)], [0, 1, 1]);
}

#[test]
fn a_cell_whose_neighbours_all_have_leaves_is_dropped() {
    // The middle cell of a row of five, which then falls into two dominoes.
    let game = Cram::<1>::new(Board::new(5, 5).unwrap()).unwrap();
    assert_eq!(Naive::new(game).check((10..15).collect()), [Bits::from_iter([0, 1]); 2]);
}

proptest! {
    #![proptest_config(seeded(64))]

    /// Two copies of a graph, joined so that swapping them is an automorphism. It is a mirror unless a
    /// vertex is joined to its own copy.
    #[test]
    fn a_doubled_graph_keeps_its_nimbers(
        (_, within) in edge_lists(5..=5, 1),
        (_, across) in edge_lists(5..=5, 1),
        names in Just(Vec::from_iter(0..10_usize)).prop_shuffle(),
    ) {
        let within = within.iter().flat_map(|&(u, v)| [(u, v), (u + 5, v + 5)]);
        let edges = within.chain(across.iter().flat_map(|&(u, v)| [(u, v + 5), (u + 5, v)]));
        let graph = padded(edges.map(|(u, v)| (names[u], names[v])));
        let (node_kayles, vertices) = (NodeKayles::<1>::new(&graph), Vec::from_iter(0..10));
        if across.iter().all(|(u, v)| u != v) {
            prop_assert_eq!(parts_of(&node_kayles, 2, &node_kayles.start()), []);
        }
        Naive::new(node_kayles).check_subsets(&vertices);
        Naive::new(ArcKayles::<1>::new(&graph)).check_subsets(&vertices);
    }
}
