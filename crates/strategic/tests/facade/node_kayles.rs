//! Node Kayles on random graphs, against the naive model.

use proptest::prelude::*;

use crate::agreement::{counts, proves, solves};
use crate::games::node_kayles;
use crate::support::{parse, seeded};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn normal_play_is_solved(name in node_kayles(1..18)) {
        solves(&parse(&name));
    }

    #[test]
    fn misere_play_is_solved(name in node_kayles(1..16)) {
        solves(&parse(&format!("misere({name})")));
    }

    #[test]
    fn both_are_counted_and_proved(name in node_kayles(1..9)) {
        for game in [parse(&name), parse(&format!("misere({name})"))] {
            counts(&game);
            proves(&game);
        }
    }
}

proptest! {
    #![proptest_config(seeded(1))]

    /// Dense, so that plays are short although a position takes several words.
    #[test]
    fn graphs_past_one_word_are_solved(gaps in proptest::collection::vec(0..8, 130 * 130)) {
        for order in [64, 65, 130] {
            let pairs = (0..order).flat_map(|v| (0..v).map(move |u| (u, v)));
            let edges = pairs.zip(&gaps).filter(|&(_, &gap)| gap > 1);
            let text: String = edges.map(|((u, v), _)| format!("{u} {v}\n")).collect();
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("dense.edgelist");
            std::fs::write(&path, text).unwrap();
            let game = crate::support::load_graph(&path);
            solves(&game);
            solves(&strategic::Game::misere(game));
        }
    }
}
