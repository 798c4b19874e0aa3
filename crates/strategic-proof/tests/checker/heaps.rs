//! `Values` and `Period`, and the theorems about heaps.

use strategic_core::{ErrorKind, HeapRules};

use crate::games::{Piles, nim};
use crate::support::{nimbers, rejection, trusted, verdict_within};

/// Kayles, as in Winning Ways and OEIS A002186. From heap 71 it has period 12.
const KAYLES: [u32; 83] = [
    0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7, 1, 4, 3, 2, 1, 4, 6, 7, 4, 1, 2, 8, 5, 4, 7, 2,
    1, 8, 6, 7, 4, 1, 2, 3, 1, 4, 7, 2, 1, 8, 2, 7, 4, 1, 2, 8, 1, 4, 7, 2, 1, 4, 2, 7, 4, 1, 2, 8,
    1, 4, 7, 2, 1, 8, 6, 7, 4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2,
];

fn heap(rules: HeapRules<'static>, size: u64) -> Piles {
    Piles { rules, sizes: vec![size], hooks: "heaps" }
}

fn kayles(size: u64) -> Piles {
    heap(HeapRules::Octal(&[0, 7, 7]), size)
}

fn kayles_values(length: usize) -> String {
    let values = KAYLES.iter().chain(KAYLES[71..].iter().cycle()).take(length);
    format!("Values(Octal([0, 7, 7]), 0, {:?})", values.collect::<Vec<_>>())
}

/// Take 1 or 2: the nimber is the size modulo 3.
fn take(size: u64) -> Piles {
    heap(HeapRules::Subtraction(&[1, 2]), size)
}

const TAKE_VALUES: &str = "Values(Subtraction([1, 2]), 0, [0, 1, 2, 0, 1])";

#[test]
fn nim_needs_no_record() {
    assert_eq!(trusted(&nim(&[u64::MAX, 6], "heaps"), u64::MAX - 6, &[]), "moves heaps bouton");
}

#[test]
fn misere_heaps_answer_nothing() {
    rejection(&nim(&[3], "heaps misere"), 3, &[], "the start is not shown", 2);
}

#[test]
fn a_period_is_trusted_only_for_a_heap_past_the_values() {
    let lines = [&kayles_values(168), "Period(Octal([0, 7, 7]), 71, 12)"];
    assert_eq!(trusted(&kayles(70), 6, &lines), "moves heaps");
    assert_eq!(trusted(&kayles(167), 7, &lines), "moves heaps");
    assert_eq!(trusted(&kayles(168), 4, &lines), "moves heaps guy-smith");
    assert_eq!(trusted(&kayles(12_000_000_000_003), 8, &lines), "moves heaps guy-smith");
    rejection(&kayles(168), 4, &lines[..1], "the start is not shown", 3);

    let lines = [TAKE_VALUES, "Period(Subtraction([1, 2]), 0, 3)"];
    assert_eq!(trusted(&take(u64::MAX - 1), 2, &lines), "moves heaps guy-smith");
    assert_eq!(trusted(&nim(&[2], "heaps"), 2, &lines), "moves heaps bouton");
}

#[test]
fn values_continue_overlap_and_stand_among_facts() {
    // Grundy's game, OEIS A002188.
    let lines = [
        "Values(Grundy, 0, [0, 0, 0, 1])",
        r#"Has(1, "", 0, 2)"#,
        TAKE_VALUES,
        "Values(Grundy, 4, [0, 2])",
        "Values(Grundy, 5, [2, 1, 0])",
    ];
    assert_eq!(trusted(&heap(HeapRules::Grundy, 8), 2, &lines), "moves heaps");
}

#[test]
fn values_serve_only_their_own_rules() {
    rejection(&kayles(4), 1, &[TAKE_VALUES], "the start is not shown", 3);
}

#[test]
fn a_bad_record() {
    let cases = [
        ("Values(Octal([0, 8]), 0, [0])", "these are no rules"),
        ("Values(Subtraction([0, 1]), 0, [0])", "these are no rules"),
        ("Values(Subtraction([2, 1]), 0, [0])", "these are no rules"),
        ("Period(Subtraction([1, 1]), 0, 2)", "these are no rules"),
        ("Values(Nim, 0, [0])", "Nim"),
        ("Values(Subtraction([1, 2]), 6, [0])", "start at heap 6, but heap 5 has none yet"),
        ("Values(Subtraction([1, 2]), 5, [3])", "heap 5 is listed with nimber 3, but the mex"),
        ("Values(Subtraction([1, 2]), 2, [1])", "heap 2 is listed with nimber 1, but the mex"),
        ("Values(Grundy, 0, [4294967295])", "the mex of its options is 0"),
        ("Period(Subtraction([1, 2]), 0, 0)", "a period must be at least 1"),
        ("Period(Grundy, 0, 1)", "no theorem proves a period of Grundy's game"),
        ("Period(Subtraction([1, 2]), 1, 3)", "the first 6 heaps, and 5 are listed"),
        ("Period(Octal([0, 3, 3]), 0, 3)", "the first 10 heaps, and 0 are listed"),
        ("Period(Octal([]), 18446744073709551615, 1)", "the first 36893488147419103232 heaps"),
        ("Period(Subtraction([1, 2]), 0, 2)", "heaps 0 and 2 are a period apart"),
    ];
    for (line, cause) in cases {
        rejection(&take(4), 1, &[TAKE_VALUES, line], cause, 3);
    }
}

#[test]
fn a_period_needs_every_value_that_the_theorem_asks_for() {
    let (short, long) = (kayles_values(167), kayles_values(168));
    let period = |start| format!("Period(Octal([0, 7, 7]), {start}, 12)");
    rejection(&kayles(1), 1, &[&short, &period(71)], "the first 168 heaps", 3);
    rejection(&kayles(1), 1, &[&long, &period(70)], "heaps 70 and 82", 3);
}

#[test]
fn the_budget_bounds_the_values_and_their_options() {
    let refusal = |line: String, budget| {
        let error = verdict_within(&kayles(1), nimbers(&kayles(1), 1, &[line]), budget).err();
        error.inspect(|error| assert_eq!(error.kind(), ErrorKind::Limit, "{error}"))
    };
    assert!(refusal(kayles_values(200), 1).is_none());
    assert!(refusal(kayles_values(257), 1).is_some());
    // A heap of n has about n options, so 1,000 heaps have about 500,000.
    let error = refusal(kayles_values(1000), 9).unwrap();
    assert!(error.help().unwrap().contains("the heaps so far need 10"), "{error}");
    assert!(refusal(kayles_values(1000), 11).is_none());
}
