//! What the search and the prover ask: nimbers, moves and evidence, and their limits.

use std::sync::atomic::Ordering;
use std::time::Duration;

use strategic_core::{ErrorKind, Heaps};

use super::*;
use crate::heaps::{HeapValues, MAX_COMPUTED_HEAP};

const MAX_HEAP: u64 = i64::MAX as u64;

fn one(rules: HeapRules<'_>, size: u64) -> Heaps<'_> {
    [Heap::new(rules, size)].into_iter().collect()
}

#[test]
fn threads_share_the_values_of_many_rules() {
    let values = HeapValues::new(Default::default(), &unlimited());
    let ask = |step| {
        for rules in short_rules().step_by(step) {
            for (heap, value) in (0..).zip(naive(rules.get(), 300)) {
                assert_eq!(values.nimber(&one(rules.get(), heap)), Ok(value.into()), "{rules:?}");
            }
        }
    };
    std::thread::scope(|scope| {
        scope.spawn(|| ask(7));
        ask(14);
    });
}

#[test]
fn every_lower_value_has_a_move_from_any_heap() {
    let periodic: [&[u8]; 5] = [&[0, 7, 7], &[0, 1, 3, 7], &[4], &[4, 7], &[0, 5]];
    let periodic = periodic.map(HeapRules::Octal).into_iter();
    let periodic = periodic.chain([HeapRules::Subtraction(&[2, 4, 7])]);
    let huge = periodic.flat_map(|rules| (0..40).map(move |i| (rules, MAX_HEAP - i)));
    let small = [OFFICERS, HeapRules::Grundy].map(|rules| (250..400).map(move |n| (rules, n)));
    let values = HeapValues::new(Default::default(), &unlimited());
    let nimber = |rules, size| values.nimber(&one(rules, size)).unwrap();
    for (rules, size) in huge.chain(small.into_iter().flatten()) {
        for wanted in 0..nimber(rules, size) {
            let (_, [a, b]) = values.move_to(&one(rules, size), wanted).unwrap().unwrap();
            assert!(heap_options(Heap::new(rules, size), a).any(|leaves| leaves == [a, b]));
            assert_eq!(nimber(rules, a) ^ nimber(rules, b), wanted);
        }
    }
}

#[test]
fn evidence_is_the_shorter_of_values_and_period() {
    let values = HeapValues::new(Default::default(), &unlimited());
    let shape = |rules, size| {
        let (values, period) = values.sequence(Heap::new(rules, size)).unwrap();
        assert_eq!(values, naive(rules, values.len()));
        (values.len(), period)
    };
    assert_eq!(shape(KAYLES, 167), (168, None));
    assert_eq!(shape(KAYLES, 168), (168, Some((71, 12))));
    assert_eq!(shape(KAYLES, MAX_HEAP), (168, Some((71, 12))));
    assert_eq!(shape(KAYLES, 0), (1, None));
    assert_eq!(shape(HeapRules::Octal(&[0, 1, 3, 7]), 1000), (175, Some((52, 34))));
    let set = HeapRules::Subtraction(&[1, 3, 4]);
    assert_eq!(shape(set, 10), (11, None));
    assert_eq!(shape(set, 11), (11, Some((0, 7))));
    assert_eq!(shape(HeapRules::Grundy, 500), (501, None));
}

#[test]
fn a_subtraction_larger_than_the_heap_is_no_obstacle() {
    let (values, rules) = (
        HeapValues::new(Default::default(), &unlimited()),
        HeapRules::Subtraction(&[1, 2, MAX_HEAP]),
    );
    for size in [5, 1000, MAX_HEAP - 2] {
        assert_eq!(values.nimber(&one(rules, size)), Ok(size % 3));
        assert_eq!(values.move_to(&one(rules, size), 0), Ok(Some((0, [0, size - size % 3]))));
    }
}

#[test]
fn a_heap_that_no_period_can_reach_is_refused_at_once() {
    let limits = unlimited();
    let values = HeapValues::new(Default::default(), &limits);
    for heaps in [
        one(HeapRules::Grundy, MAX_COMPUTED_HEAP + 1),
        one(HeapRules::Subtraction(&[1, MAX_COMPUTED_HEAP + 1]), MAX_HEAP),
        one(HeapRules::Subtraction(&[u64::MAX]), u64::MAX),
    ] {
        let error = values.nimber(&heaps).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
        assert!(error.cause().contains("67108864 is the limit"), "{error}");
    }
    assert_eq!(limits.stored.load(Ordering::Relaxed), 0);
}

#[test]
fn computed_heaps_are_counted_and_the_deadline_stops_them() {
    let limits = unlimited();
    HeapValues::new(Default::default(), &limits).nimber(&one(OFFICERS, 2000)).unwrap();
    assert_eq!(limits.stored.load(Ordering::Relaxed), 2001);
    let limits = Limits::new(Watchdog::after(Duration::from_millis(5)), None);
    let error =
        HeapValues::new(Default::default(), &limits).nimber(&one(OFFICERS, MAX_HEAP)).unwrap_err();
    assert!(error.cause().contains("time limit"), "{error}");
}

#[test]
fn malformed_rules_are_refused() {
    let values = HeapValues::new(Default::default(), &unlimited());
    let codes = [&[][..], &[1, 7], &[0, 8]].map(HeapRules::Octal);
    let sets = [&[0, 1][..], &[2, 1], &[3, 3]].map(HeapRules::Subtraction);
    for rules in codes.into_iter().chain(sets) {
        assert_eq!(values.nimber(&one(rules, 9)).unwrap_err().kind(), ErrorKind::Input);
    }
}
