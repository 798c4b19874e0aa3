//! Minimax as it is taught. The manual's page on it counts the visits of every memory.

use std::collections::HashMap;
use std::sync::Mutex;

use proptest::prelude::*;
use strategic::minimax::{
    Forgetful, Hashed, Memory, Persistent, argmax, argmax_mem, minimax, minimax_by_move,
    minimax_by_position, move_value,
};
use strategic::{AnyGame, AnyMove, AnyPosition, ErrorKind, Game, Score};

use crate::games::{Chain, Table, dags};
use crate::naive::Naive;
use crate::support::{parse, seeded};

#[test]
fn the_later_item_wins_a_tie_and_the_memory_passes_through_each_in_order() {
    assert_eq!(argmax(["a", "bb", "cc", "d"], |word| word.len()), Some(("cc", 2)));
    assert_eq!(argmax(0..0, |&n| n), None);
    let noting = |&n: &i32, seen: String| (n % 3, format!("{seen}{n}"));
    assert_eq!(argmax_mem(1..=6, String::new(), noting), (Some((5, 2)), "123456".to_owned()));
}

/// A game that notes each position that is expanded, and each move that is played.
struct Watched {
    game: AnyGame,
    expanded: Mutex<HashMap<AnyPosition, usize>>,
    played: Mutex<Option<HashMap<(AnyPosition, AnyMove), usize>>>,
}

impl Watched {
    fn magic_sum(notes_moves: bool) -> Self {
        let played = Mutex::new(notes_moves.then(HashMap::new));
        Self { game: parse("magic-sum"), expanded: Mutex::default(), played }
    }
}

/// How many differ, and how many there were.
fn tally<K>(counts: HashMap<K, usize>) -> (usize, usize) {
    (counts.len(), counts.values().sum())
}

impl Game for Watched {
    type Position = AnyPosition;
    type Move = AnyMove;

    fn start(&self) -> AnyPosition {
        self.game.start()
    }

    fn moves(&self, at: &AnyPosition) -> impl Iterator<Item = AnyMove> {
        *self.expanded.lock().unwrap().entry(at.clone()).or_default() += 1;
        self.game.moves(at)
    }

    fn play(&self, at: &AnyPosition, mv: &AnyMove) -> AnyPosition {
        if let Some(played) = &mut *self.played.lock().unwrap() {
            *played.entry((at.clone(), mv.clone())).or_default() += 1;
        }
        self.game.play(at, mv)
    }

    fn score(&self, at: &AnyPosition) -> Score {
        self.game.score(at)
    }
}

#[test]
fn memory_spares_magic_sum_every_repeat() {
    let game = Watched::magic_sum(false);
    let best = minimax(&game, &game.start()).unwrap();
    assert_eq!((best.0.as_ref().unwrap().to_string(), best.1), ("9".to_owned(), Score::DRAW));
    assert_eq!(tally(game.expanded.into_inner().unwrap()), (5_478, 549_946));

    let game = Watched::magic_sum(false);
    let (found, memory) = minimax_by_position(&game, &game.start(), Hashed::empty()).unwrap();
    assert_eq!((&found, memory.stats().size()), (&best, 5_478));
    assert_eq!(tally(game.expanded.into_inner().unwrap()), (5_478, 5_478));

    let game = Watched::magic_sum(true);
    let (found, memory) = minimax_by_move(&game, &game.start(), Hashed::empty()).unwrap();
    assert_eq!((&found, memory.stats().size()), (&best, 16_167));
    assert_eq!(tally(game.played.into_inner().unwrap().unwrap()), (16_167, 16_167));
}

#[test]
fn a_persistent_memory_stays_as_it_was() {
    let game = Chain { length: 9, impartial: false };
    let (_, early) = minimax_by_position(&game, &3, Persistent::empty()).unwrap();
    let (_, late) = minimax_by_position(&game, &9, early.clone()).unwrap();
    assert_eq!((early.stats().size(), early.get(&9)), (4, None));
    assert_eq!((late.stats().size(), late.get(&9)), (10, Some((Some('x'), Score::WIN))));
    assert_eq!(move_value(&game, &4, &'x', Persistent::empty()).unwrap().0, Score::LOSS);
}

#[test]
fn a_long_play_is_followed_and_an_endless_one_refused() {
    let chain = Chain { length: 100_001, impartial: false };
    assert_eq!(minimax(&chain, &chain.start()), Ok((Some('x'), Score::WIN)));
    let ring = Table::new(&[&[("a", 1), ("b", 1)], &[("a", 2), ("b", 2)], &[("a", 0), ("b", 0)]]);
    let errors = [
        minimax(&ring, &0).unwrap_err(),
        minimax_by_position(&ring, &0, Hashed::empty()).unwrap_err(),
        minimax_by_move(&ring, &0, Forgetful::empty()).unwrap_err(),
    ];
    for error in errors {
        assert_eq!(error.kind(), ErrorKind::Input, "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_memory_gives_the_last_best_move(game in dags(-3..=3_i64)) {
        let mut naive = Naive::new(&game);
        let value = naive.value(&0);
        let last = game.moves(&0).filter(|mv| -naive.value(&game.play(&0, mv)) == value).last();
        let found = [
            minimax(&game, &0).unwrap(),
            minimax_by_position(&game, &0, Persistent::empty()).unwrap().0,
            minimax_by_position(&game, &0, Hashed::empty()).unwrap().0,
            minimax_by_position(&game, &0, Forgetful::empty()).unwrap().0,
            minimax_by_move(&game, &0, Forgetful::empty()).unwrap().0,
        ];
        for best in found {
            prop_assert_eq!(best, (last.clone(), value));
        }
    }
}
