//! Heap games: small ones against the naive model, and huge ones against the theorems.

use std::sync::LazyLock;

use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::prelude::*;
use strategic::{AnyGame, AnyPosition, Game, Outcome, Solver};
use strategic_engine::{View, Viewable};

use crate::agreement::solves;
use crate::support::{parse, rows, seeded};

const MAX_HEAP: u64 = i64::MAX as u64;

fn sizes() -> impl Strategy<Value = u64> {
    prop_oneof![2 => 0..3_u64, 1 => 0..200_u64, 2 => 0..=MAX_HEAP, 1 => Just(MAX_HEAP)]
}

/// Heaps of any size, often with a nim-sum of 0 or 1, where the theorems have their cases.
fn heaps() -> impl Strategy<Value = Vec<u64>> {
    (vec(sizes(), 1..6), proptest::option::of(0..2_u64)).prop_map(|(mut heaps, sum)| {
        heaps.extend(sum.map(|sum| sum ^ nim_sum(&heaps)));
        heaps
    })
}

fn nim(heaps: &[u64]) -> String {
    format!("nim:{}", heaps.iter().join(","))
}

fn nim_sum(heaps: &[u64]) -> u64 {
    heaps.iter().fold(0, |sum, heap| sum ^ heap)
}

/// Bouton: misère Nim is lost where normal Nim is, unless no heap is above 1.
fn is_misere_loss(heaps: &[u64]) -> bool {
    (nim_sum(heaps) == 0) == heaps.iter().any(|&heap| heap > 1)
}

/// Guy and Smith: Dawson's chess has period 34, and its last exception is at 51.
fn dawson(row: u64) -> u64 {
    static PUBLISHED: LazyLock<Vec<u64>> = LazyLock::new(|| {
        let rows = rows("expected/nimbers.tsv").into_iter();
        let rows = rows.filter(|[name, _]| name.starts_with("kayles-prime:"));
        rows.map(|[_, nimber]| nimber.parse().unwrap()).collect()
    });
    PUBLISHED[if row < 68 { row } else { 68 + row % 34 } as usize]
}

fn nimber_by_theorem(view: &View) -> u64 {
    match view {
        View::Heaps(heaps) => nim_sum(heaps),
        View::Skittles { runs, .. } => runs.iter().fold(0, |sum, run| sum ^ dawson(run.1)),
        View::Sum(views) => views.iter().fold(0, |sum, view| sum ^ nimber_by_theorem(view)),
        other => panic!("{other:?} is no heap game"),
    }
}

fn agrees_with_theorems<G: Game>(game: &G, view: impl Fn(&G::Position) -> View) {
    let nimber = nimber_by_theorem(&view(&game.start()));
    let solution = Solver::new(game).solve().unwrap();
    assert_eq!(solution.nimber(), Some(nimber));
    assert_eq!(solution.outcome(), if nimber == 0 { Outcome::Loss } else { Outcome::Win });
    if nimber != 0 {
        let reached = game.play(&game.start(), solution.best_move().unwrap());
        assert_eq!(nimber_by_theorem(&view(&reached)), 0);
    }
}

/// The heaps that the best move leaves, which must differ from `before` by one that is lowered.
fn after_best_move(game: &AnyGame, before: &[u64]) -> Option<Vec<u64>> {
    let reached: AnyPosition =
        game.play(&game.start(), Solver::new(game).solve().unwrap().best_move()?);
    let View::Heaps(after) = game.view(&reached) else { panic!("Nim has heaps") };
    let (old, new) = before.iter().zip(&after).filter(|(a, b)| a != b).exactly_one().ok().unwrap();
    assert!(new < old);
    Some(after)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn nim_follows_bouton(heaps in heaps()) {
        let game = parse(&nim(&heaps));
        agrees_with_theorems(&game, |at| game.view(at));
        let is_over = heaps.iter().all(|&heap| heap == 0);
        prop_assert_eq!(after_best_move(&game, &heaps).is_none(), is_over);
    }

    #[test]
    fn misere_nim_follows_bouton(heaps in heaps()) {
        let game = parse(&format!("misere({})", nim(&heaps)));
        let outcome = if is_misere_loss(&heaps) { Outcome::Loss } else { Outcome::Win };
        let solution = Solver::new(&game).solve().unwrap();
        prop_assert_eq!((solution.outcome(), solution.nimber()), (outcome, None));
        if let Some(after) = after_best_move(&game, &heaps) {
            prop_assert_eq!(is_misere_loss(&after), outcome == Outcome::Win);
        }
        let built = parse(&nim(&heaps)).misere();
        prop_assert_eq!(Solver::new(&built).solve().unwrap().outcome(), outcome);
    }

    #[test]
    fn kayles_follows_its_period(row in sizes()) {
        let game = parse(&format!("kayles-prime:{row}"));
        agrees_with_theorems(&game, |at| game.view(at));
    }

    #[test]
    fn sums_of_huge_heaps_are_solved(rows in [sizes(), sizes()], heap in 0..12) {
        let game = parse(&format!("kayles-prime:{} + nim:{heap} + kayles-prime:{}", rows[0], rows[1]));
        agrees_with_theorems(&game, |at| game.view(at));
    }
}

#[test]
fn every_small_nim_is_solved() {
    for (a, b, c, d) in iproduct!(0..5, 0..4, 0..3, 0..2) {
        let name = nim(&[c, a, d, b]);
        solves(&parse(&name));
        solves(&parse(&format!("misere({name})")));
    }
}

#[test]
fn every_short_row_is_solved() {
    for row in 0..=18 {
        solves(&parse(&format!("kayles-prime:{row}")));
        solves(&parse(&format!("misere(kayles-prime:{row})")));
    }
}
