//! Arc Kayles, against the naive model and the games that it is known to equal.

use proptest::prelude::*;
use strategic::{Game, Laws, Solver};

use crate::agreement::{counts, proves, solves};
use crate::games::node_kayles;
use crate::support::{parse, seeded};

fn graphs(orders: std::ops::Range<usize>) -> impl Strategy<Value = String> {
    node_kayles(orders).prop_map(|name| name.replace("node-kayles:", ""))
}

fn nimber(name: &str) -> u64 {
    Solver::new(&parse(name)).solve().unwrap().nimber().unwrap()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn both_conventions_are_solved(graph in graphs(1..12)) {
        let game = parse(&format!("arc-kayles:{graph}"));
        solves(&game);
        Laws::new().check(&game).unwrap();
        solves(&game.misere());
    }

    #[test]
    fn both_are_counted_and_proved(graph in graphs(1..7)) {
        for name in [format!("arc-kayles:{graph}"), format!("misere(arc-kayles:{graph})")] {
            counts(&parse(&name));
            proves(&parse(&name));
        }
    }

    #[test]
    fn it_is_node_kayles_on_the_line_graph(graph in graphs(1..13)) {
        let on_edges = nimber(&format!("node-kayles:line({graph})"));
        prop_assert_eq!(nimber(&format!("arc-kayles:{graph}")), on_edges);
    }
}

/// Dawson's Kayles has the octal code 0.07. These paths take up to three words.
#[test]
fn on_a_path_it_is_dawsons_kayles() {
    for order in (1..40).chain([64, 65, 130]) {
        let on_heap = nimber(&format!("octal:0.07:{order}"));
        assert_eq!(nimber(&format!("arc-kayles:path:{order}")), on_heap, "{order}");
    }
}

#[test]
fn on_a_grid_it_is_cram() {
    for size in ["2x7", "3x3", "3x5", "3x6", "4x5"] {
        assert_eq!(nimber(&format!("arc-kayles:grid:{size}")), nimber(&format!("cram:{size}")));
    }
}

/// Every move removes two vertices, or one from each side, so all plays are equally long.
#[test]
fn on_complete_graphs_only_parity_counts() {
    for order in 1..14 {
        assert_eq!(nimber(&format!("arc-kayles:complete:{order}")), order / 2 % 2);
        assert_eq!(nimber(&format!("arc-kayles:bipartite:{order},7")), order.min(7) % 2);
        assert_eq!(nimber(&format!("arc-kayles:star:{order}")), 1);
    }
}
