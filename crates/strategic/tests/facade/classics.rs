//! Cram, Chomp, Wythoff's game and the heap games, against the naive model and published facts.

use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::prelude::*;
use strategic::{AnyGame, ErrorKind, Game, Outcome, Solver, SolverBuilder};

use crate::agreement::{counts, proves};
use crate::naive::Naive;
use crate::support::{parse, seeded};

/// The value, the nimber and the best move, in both conventions, on one thread and on two.
fn agrees(name: &str) {
    for game in [parse(name), parse(&format!("misere({name})"))] {
        let (mut naive, start) = (Naive::new(&game), game.start());
        let (value, nimber) = (naive.value(&start), game.impartial().then(|| naive.nimber(&start)));
        for threads in [1, 2] {
            let found = SolverBuilder::new().threads(threads).build(&game).solve().unwrap();
            assert_eq!((found.value(), found.nimber()), (Some(value), nimber), "{game}");
            let worth = found.best_move().map(|mv| -naive.value(&game.play(&start, mv)));
            assert_eq!(worth, game.moves(&start).next().map(|_| value), "{game}");
        }
    }
}

fn cram(side: usize) -> impl Strategy<Value = String> {
    let cell = || prop::bool::weighted(0.75).prop_map(|free| if free { '.' } else { '#' });
    let rows = (1..=side).prop_flat_map(move |columns| vec(vec(cell(), columns + 1), 2..=side));
    rows.prop_map(|rows| format!("cram:{}", rows.iter().map(String::from_iter).join("/")))
}

fn chomp(side: u64) -> impl Strategy<Value = String> {
    (1..=side, 1..=side).prop_map(|(rows, columns)| format!("chomp:{rows}x{columns}"))
}

fn wythoff(most: u64) -> impl Strategy<Value = String> {
    (0..=most, 0..=most).prop_map(|(a, b)| format!("wythoff:{a},{b}"))
}

fn heap_game(most: u64) -> impl Strategy<Value = String> {
    let set = vec(1..7, 1..4).prop_map(|set| format!("subtraction:{}", set.iter().join(",")));
    let rules = prop_oneof![3 => "octal:[04]\\.[0-7]{1,4}", 1 => "kayles", 1 => "grundy", 1 => set];
    (rules, 0..=most, 0..=most / 2).prop_map(|(rules, a, b)| format!("{rules}:{a},{b}"))
}

fn small() -> impl Strategy<Value = String> {
    prop_oneof![cram(3), chomp(3), wythoff(4), heap_game(5)]
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn cram_is_solved(name in cram(4)) {
        agrees(&name);
    }

    #[test]
    fn chomp_is_solved(name in chomp(6)) {
        agrees(&name);
    }

    #[test]
    fn wythoff_is_solved(name in wythoff(20)) {
        agrees(&name);
    }

    #[test]
    fn heap_games_are_solved(name in heap_game(7)) {
        agrees(&name);
    }

    #[test]
    fn sums_are_solved(first in small(), second in small()) {
        agrees(&format!("{first} + {second}"));
    }

    #[test]
    fn each_is_counted_and_proved(name in prop_oneof![cram(2), chomp(3), wythoff(3), heap_game(4)]) {
        for game in [parse(&name), parse(&format!("misere({name})"))] {
            counts(&game);
            proves(&game);
        }
    }
}

#[test]
fn large_boards_with_few_positions_are_solved() {
    // The same region of Cram, on boards of two words and of sixteen.
    for blocked in [20, 90] {
        let row = |cells: &str| format!("{}{cells}", "#".repeat(blocked));
        agrees(&format!("cram:{}", ["....", "..#.", "...."].map(row).join("/")));
    }
    // Too long for a path in one word, and too large for an array.
    for name in ["chomp:2x31", "chomp:70x1", "after(chomp:32x32; d1; a5)"] {
        agrees(name);
    }
    agrees("after(wythoff:70000,70000; 7,7)");
    agrees("chomp:2x2 * wythoff:2,3 * kayles:4");
}

fn losing(game: &AnyGame, solver: &Solver<'_, AnyGame>, moves: &[String]) -> bool {
    let at = game.after(moves).unwrap().start();
    solver.solve_outcome_at(&at).unwrap().outcome() == Outcome::Loss
}

/// Wythoff (1907): the mover loses at just the pairs ⌊kφ⌋, ⌊kφ²⌋.
#[test]
fn wythoff_is_lost_at_the_golden_pairs() {
    let is_golden = |a: u64, b: u64| {
        let k = a.abs_diff(b);
        a.min(b) == (k + (5 * k * k).isqrt()) / 2
    };
    for (a, b) in iproduct!(0..30, 0..30).chain([(161, 261), (261, 162)]) {
        let game = parse(&format!("wythoff:{a},{b}"));
        assert_eq!(losing(&game, &Solver::new(&game), &[]), is_golden(a, b), "{game}");
    }
}

#[test]
fn huge_heaps_of_wythoff_are_refused_where_the_theorem_does_not_reach() {
    let huge = ["wythoff:9223372036854775807,9223372036854775807", "wythoff:0,100000000"];
    for name in huge.into_iter().flat_map(|it| [format!("{it} + nim:1"), format!("misere({it})")]) {
        let error = Solver::new(&parse(&name)).solve().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit, "{name}");
        assert!(error.cause().starts_with("a position has over"), "{name}: {error}");
    }
}

/// Gale (1974), by stealing the strategy.
#[test]
fn every_bar_of_chomp_but_the_poisoned_square_is_won() {
    for (rows, columns) in iproduct!(1..=8, 1..=8).chain([(1, 1024), (150, 2), (3, 40)]) {
        let game = parse(&format!("chomp:{rows}x{columns}"));
        assert_eq!(losing(&game, &Solver::new(&game), &[]), rows * columns == 1, "{game}");
    }
}

/// Gale (1974): two lines are lost just when the second is shorter by one.
#[test]
fn two_lines_of_chomp_are_lost_when_they_differ_by_one() {
    for length in [20, 40] {
        let game = parse(&format!("chomp:{length}x2"));
        let solver = Solver::new(&game);
        for [second, first] in (0..length).array_combinations() {
            let moves = [format!("a{}", first + 1), format!("b{}", second + 1)];
            assert_eq!(losing(&game, &solver, &moves), first == second + 1, "{moves:?}");
        }
    }
}
