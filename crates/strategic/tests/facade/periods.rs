//! Nim-sequences and their periods, against published ones.

use itertools::Itertools;
use strategic::hooks::HeapRules;
use strategic::{ErrorKind, Periodicity, Solver, SolverBuilder};
use strategic_games::parse_heap_rules;

use crate::support::{parse, rows};

/// The rows of `periods.tsv` with a preperiod below this are quick.
const QUICK: u64 = 1_000_000;

fn search(rules: &str, max_heap: u64) -> Periodicity {
    SolverBuilder::new().period(parse_heap_rules(rules).unwrap().rules(), max_heap).unwrap()
}

fn periods_are_found(is_chosen: impl Fn(u64) -> bool) {
    for [code, preperiod, period] in rows("expected/periods.tsv") {
        let (preperiod, period) = (preperiod.parse().unwrap(), period.parse().unwrap());
        if is_chosen(preperiod) {
            let found = search(&format!("octal:{code}"), 1 << 25);
            assert_eq!((found.preperiod(), found.period()), (Some(preperiod), Some(period)));
        }
    }
}

#[test]
fn the_quick_published_periods_are_found() {
    periods_are_found(|preperiod| preperiod < QUICK);
}

#[test]
#[ignore = "slow unless it is built with --release"]
fn the_long_published_periods_are_found() {
    periods_are_found(|preperiod| preperiod >= QUICK);
}

/// OEIS A002186 (Guy).
#[test]
fn kayles_has_its_published_values() {
    let published = "012314321426 412714321467 412854721867 412314721827 412814721427 \
                     412814721867 412814721827";
    let published = published.chars().filter_map(|it| it.to_digit(10).map(u64::from)).collect_vec();
    let found = search("kayles", u64::MAX);
    for heap in (0..300).chain([i64::MAX as u64]) {
        let nimber = published[if heap < 72 { heap } else { 72 + heap % 12 } as usize];
        assert_eq!(found.nimber(heap), Some(nimber));
        let game = parse(&format!("kayles:{heap}"));
        assert_eq!(Solver::new(&game).solve().unwrap().nimber(), Some(nimber));
    }
}

/// OEIS A002188 and A036685, and heap 10,000 as printed by ogsolve 0.0.7 (Beling).
#[test]
fn grundys_game_has_its_published_values() {
    let found = search("grundy", 10_000);
    let start = (0..50).map(|heap| found.nimber(heap).unwrap()).join("");
    assert_eq!(start, "00010210210213213243043043041231241241241541541541");
    let losses = [
        0, 1, 2, 4, 7, 10, 20, 23, 26, 50, 53, 270, 273, 276, 282, 285, 288, 316, 334, 337, 340,
        346, 359, 362, 365, 386, 389, 392, 566, 630, 633, 636, 639, 673, 676, 682, 685, 923, 926,
        929, 932, 1222,
    ];
    assert_eq!((0..=10_000).filter(|&heap| found.nimber(heap) == Some(0)).collect_vec(), losses);
    assert_eq!(
        (found.nimber(10_000), found.nimber(10_001), found.period()),
        (Some(39), None, None)
    );
}

#[test]
fn nim_has_no_period() {
    let error = SolverBuilder::new().period(HeapRules::Nim, 10).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
}
