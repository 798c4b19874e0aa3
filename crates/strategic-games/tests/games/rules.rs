//! Each game's moves against a naive statement of its rules, along random plays.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::Index;
use strategic_core::Game;
use strategic_core::cursor::MAX_NUMBER;
use strategic_games::view::{View, Viewable};
use strategic_games::{HeapGame, KaylesPrime, NodeKayles, OwnedRules, SimpleGame};
use strategic_graph::Graph;

use crate::support::{edge_lists, labels, path_labelled, seeded};

/// Plays the game beside a model, whose `options` are each move's label and next state.
pub fn follow<G: Game, S: PartialEq + std::fmt::Debug>(
    game: &G,
    mut state: S,
    options: impl Fn(&S) -> Vec<(String, S)>,
    state_of: impl Fn(&G::Position) -> S,
    picks: &[Index],
) {
    let mut at = game.start();
    assert_eq!(state_of(&at), state);
    for pick in picks {
        let mut expected = options(&state);
        let option = |mv: G::Move| (mv.to_string(), state_of(&game.play(&at, &mv)));
        assert_eq!(game.moves(&at).map(option).collect_vec(), expected);
        if expected.is_empty() {
            return;
        }
        let index = pick.index(expected.len());
        let mv = game.moves(&at).nth(index).unwrap();
        (at, state) = (game.play(&at, &mv), expected.swap_remove(index).1);
    }
}

fn follow_node_kayles<const W: usize>(order: usize, edges: &[(usize, usize)], picks: &[Index]) {
    let game = NodeKayles::<W>::new(&Graph::numbered(order, 1, edges.to_vec()).unwrap().into());
    let options = |left: &Vec<usize>| {
        let take = |&v: &usize| {
            let near = edges.iter().filter(|e| e.0 == v || e.1 == v).flat_map(|e| [e.0, e.1]);
            let gone = near.chain([v]).collect_vec();
            ((v + 1).to_string(), left.iter().copied().filter(|u| !gone.contains(u)).collect())
        };
        left.iter().map(take).collect()
    };
    follow(&game, (0..order).collect(), options, |at| at.iter().collect(), picks);
}

pub fn picks(most: usize) -> impl Strategy<Value = Vec<Index>> {
    prop::collection::vec(any::<Index>(), most)
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn nim_lowers_one_heap(heaps in prop::collection::vec(0..9_u64, 1..7), picks in picks(50)) {
        let options = |heaps: &Vec<u64>| {
            let mut options = Vec::new();
            for i in 0..heaps.len() {
                for size in 0..heaps[i] {
                    let next = [&heaps[..i], &[size], &heaps[i + 1..]].concat();
                    options.push((format!("h{}={size}", i + 1), next));
                }
            }
            options
        };
        follow(&HeapGame::new(OwnedRules::NIM, heaps.clone()).unwrap(), heaps, options, |at| at.heaps().to_vec(), &picks);
    }

    #[test]
    fn kayles_prime_fells_a_skittle_and_its_neighbours(row in 0..40_u64, picks in picks(21)) {
        let options = |standing: &Vec<u64>| {
            let left = |hit: u64| standing.iter().copied().filter(move |s| s.abs_diff(hit) > 1);
            standing.iter().map(|&hit| (hit.to_string(), left(hit).collect())).collect()
        };
        let game = KaylesPrime::new(row).unwrap();
        follow(&game, (1..=row).collect(), options, |at| at.standing().collect(), &picks);
    }

    #[test]
    fn node_kayles_removes_a_vertex_and_its_neighbours(
        (order, edges) in edge_lists(0..=64, 3),
        picks in picks(64),
    ) {
        follow_node_kayles::<1>(order, &edges, &picks);
    }

    #[test]
    fn node_kayles_reaches_across_words((order, edges) in edge_lists(60..=256, 3), picks in picks(3)) {
        follow_node_kayles::<4>(order, &edges, &picks);
    }
}

#[test]
fn a_simple_game_is_one_choice_each() {
    let game = SimpleGame::new(2, 3).unwrap();
    assert_eq!(game.name(), "simple:2,3");
    let stages = [game.start(), game.play(&game.start(), &2), game.play(&1, &3)];
    assert_eq!(stages.map(|at| labels(&game, &at).join(" ")), ["1 2", "1 2 3", ""]);
    assert_eq!(stages.map(|at| game.show(&at).unwrap()), ["0", "1", "2"]);
}

#[test]
fn the_largest_heaps_are_played_without_listing_their_moves() {
    let nim = HeapGame::new(OwnedRules::NIM, [MAX_NUMBER, MAX_NUMBER, MAX_NUMBER]).unwrap();
    assert_eq!(nim.moves(&nim.start()).take(2).join(" "), "h1=0 h1=1");
    let mv = nim.heap_move(&nim.start(), 2, [0, MAX_NUMBER - 1]).unwrap();
    assert_eq!(mv.to_string(), "h3=9223372036854775806");
    assert_eq!(nim.weight(&nim.start()), u32::MAX);

    let kayles = KaylesPrime::new(MAX_NUMBER).unwrap();
    let after = |skittle| kayles.show(&kayles.play(&kayles.start(), &skittle)).unwrap();
    assert_eq!(kayles.moves(&kayles.start()).take(2).join(" "), "1 2");
    assert_eq!(after(MAX_NUMBER), "1-9223372036854775805");
    assert_eq!(after(3), "1,5-9223372036854775807");
    assert_eq!(kayles.heap_move(&kayles.start(), 0, [5, MAX_NUMBER - 8]), Some(7));
    assert_eq!(kayles.heap_move(&kayles.start(), 0, [u64::MAX, u64::MAX]), None);

    let simple = SimpleGame::new(MAX_NUMBER, MAX_NUMBER).unwrap();
    assert_eq!(simple.moves(&simple.start()).take(2).join(" "), "1 2");
}

#[test]
fn constructors_refuse_what_no_name_could_spell() {
    assert!(HeapGame::new(OwnedRules::NIM, []).is_err());
    assert!(HeapGame::new(OwnedRules::NIM, [1, MAX_NUMBER + 1]).is_err());
    assert!(KaylesPrime::new(MAX_NUMBER + 1).is_err());
    assert!(SimpleGame::new(1, 0).is_err());
    assert!(SimpleGame::new(MAX_NUMBER + 1, 1).is_err());
}

#[test]
fn positions_are_shown_and_viewed() {
    fn look<G: Viewable>(game: G, moves: &[&str]) -> (String, View) {
        let game = game.after(moves).unwrap();
        (game.show(&game.start()).unwrap(), game.inner().view(&game.start()))
    }
    let nim = |heaps: [u64; 2]| HeapGame::new(OwnedRules::NIM, heaps).unwrap();
    let kayles = |row| KaylesPrime::new(row).unwrap();
    let skittles = |row, runs: &[(u64, u64)]| View::Skittles { row, runs: runs.to_vec() };
    let map = std::sync::Arc::new(path_labelled(&["a", "b", "New York", "7"]));
    let towns = NodeKayles::<1>::new(&(*map).clone().into());

    assert_eq!(look(nim([2, 3]), &["h1=0"]), ("0,3".into(), View::Heaps(vec![0, 3])));
    assert_eq!(look(kayles(13), &["7"]), ("1-5,9-13".into(), skittles(13, &[(1, 5), (9, 5)])));
    assert_eq!(look(kayles(7), &["5", "2"]), ("7".into(), skittles(7, &[(7, 1)])));
    assert_eq!(look(kayles(3), &["2"]), ("-".into(), skittles(3, &[])));
    let left = View::Vertices(vec!["New York".into(), "7".into()], map.clone());
    assert_eq!(look(towns.clone(), &["a"]), ("New York,7".into(), left));
    assert_eq!(look(towns, &["New York", "a"]), ("-".into(), View::Vertices(vec![], map)));
    let (text, heading, cards) =
        ("1".into(), "the reply".into(), vec![(1, '.'), (2, '.'), (3, '.')]);
    assert_eq!(
        look(SimpleGame::new(2, 3).unwrap(), &["2"]).1,
        View::Cards { text, heading, cards }
    );
}
