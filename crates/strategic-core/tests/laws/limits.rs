//! Folds that cannot finish say why, and never give a number instead.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use strategic_core::tree::{
    Forest, choose, defer, each_of, either_of, fail, logged, pure, recursive, respond, stop, viable,
};
use strategic_core::{Error, ErrorKind, Result, Strategic, Watchdog};

use crate::model::unlimited;

type Tree = Strategic<'static, u32>;
type Fold = fn(&Forest<'static, u32, ()>) -> Result<()>;

/// The folds that need every strategy of a small tree.
const FOLDS: [Fold; 4] = [
    |forest| forest.count().map(drop),
    |forest| forest.nth(u64::MAX.into()).map(drop),
    |forest| forest.smallest().map(drop),
    |forest| forest.samples(0).map(drop),
];
const COUNT_PLAYS: Fold = |forest| forest.count_plays().map(drop);

fn check_refused(forest: impl Fn() -> Forest<'static, u32, ()>, kind: ErrorKind, words: &str) {
    for fold in FOLDS.into_iter().chain([COUNT_PLAYS]) {
        let error = fold(&forest()).unwrap_err();
        assert!(error.kind() == kind && error.cause().contains(words), "{error}");
    }
}

fn endless_trees() -> [Tree; 4] {
    [
        recursive(0, |recur, n| either_of(vec![pure(n), recur(n + 1)])),
        recursive(0, |recur, n| logged((), recur(n + 1))),
        recursive(0, |recur, n| recur(n + 1)),
        recursive(0, |recur, n| recur(n).map(|x| x + 1)),
    ]
}

#[test]
fn a_key_that_leads_back_to_itself_is_an_error() {
    let cycles: [Tree; 5] = [
        recursive(0, |recur, n| recur(n)),
        recursive(0, |recur, n| recur((n + 1) % 3)),
        recursive(0, |recur, n| respond([n + 1]).and_then(move |n| recur(n % 3))),
        recursive(0, |recur, n| either_of(vec![pure(n), logged((), recur(n))])),
        recursive(0, |recur, n| viable(either_of(vec![pure(n), recur(1 - n)]))),
    ];
    for tree in cycles {
        check_refused(|| unlimited(&tree), ErrorKind::Input, "leads back to itself");
    }
}

#[test]
#[should_panic(expected = "leads back to itself")]
fn a_fold_without_errors_panics_on_a_cycle() {
    recursive(0, |recur, n| -> Tree { recur(n) }).count();
}

#[test]
fn a_deadline_stops_an_endless_tree() {
    for tree in endless_trees() {
        let forest = || Forest::new(&tree, Watchdog::after(Duration::ZERO), u64::MAX);
        check_refused(forest, ErrorKind::Limit, "time limit");
    }
}

#[test]
fn a_deadline_stops_a_walk_with_one_error() {
    let tree: Tree = recursive(0, |recur, n| viable(logged((), recur(n + 1))));
    let forest = Forest::new(&tree, Watchdog::after(Duration::ZERO), u64::MAX);
    let walk = forest.nth(0_u8.into()).unwrap().unwrap().walk();
    let errors: Vec<_> = walk.filter_map(|event| Some(event.err()?.kind())).collect();
    assert_eq!(errors, [ErrorKind::Limit]);
}

#[test]
fn the_edge_limit_stops_an_endless_tree() {
    for tree in endless_trees() {
        let forest = || Forest::new(&tree, Watchdog::default(), 1000);
        check_refused(forest, ErrorKind::Limit, "over 1000 distinct branches");
    }
}

#[test]
fn the_edge_limit_counts_a_shared_subtree_once() {
    let tree: Tree = (0..50).fold(pure(0), |tree, _| either_of(vec![tree.clone(), tree]));
    assert_eq!(Forest::new(&tree, Watchdog::default(), 100).count().unwrap(), 1 << 50);
    check_refused(|| Forest::new(&tree, Watchdog::default(), 99), ErrorKind::Limit, "over 99");
}

#[test]
fn an_unknown_subtree_is_an_error_only_where_it_is_needed_and_then_for_good() {
    let error = Error::new(ErrorKind::Limit, "unsolved");
    let tree: Tree = either_of(vec![choose([0, 1, 2]), stop(error.clone())]);
    check_refused(|| unlimited(&tree), ErrorKind::Limit, "unsolved");
    let forest = unlimited(&tree);
    assert!((0..3_u8).all(|k| forest.nth(k.into()).unwrap().is_some()));
    assert_eq!(forest.nth(3_u8.into()).err().as_ref(), Some(&error));
    assert_eq!(forest.clone().nth(0_u8.into()).err(), Some(error));
}

#[test]
fn a_false_promise_is_an_error() {
    let lies: [Tree; 2] = [viable(fail()), viable(each_of(vec![choose([0, 1]), fail()]))];
    let walk: Fold = |f| f.nth(0_u8.into())?.unwrap().walk().try_for_each(|event| event.map(drop));
    for tree in lies {
        for fold in FOLDS.into_iter().chain([walk]) {
            assert!(fold(&unlimited(&tree)).unwrap_err().cause().contains("but it has none"));
        }
    }
}

#[test]
fn a_forest_gives_no_answer_after_its_program_panicked() {
    let trap: Tree = defer(|| panic!("the program's own panic"));
    let forest = unlimited(&either_of(vec![pure(0), trap.clone(), trap]));
    assert!(catch_unwind(AssertUnwindSafe(|| forest.count())).is_err());
    check_refused(|| forest.clone(), ErrorKind::Input, "panicked");
}

#[test]
fn what_needs_an_exact_count_is_refused_without_one() {
    let tree: Tree = (0..2000).fold(choose([0, 1]), |tree, _| each_of(vec![tree.clone(), tree]));
    for error in [tree.samples(0).err().unwrap(), tree.smallest().unwrap().index().unwrap_err()] {
        assert!(error.kind() == ErrorKind::Limit && error.cause().contains("1000000 digits"));
    }
    assert!(tree.nth(tree.count()).is_none());
    assert_eq!(tree.nth(u64::MAX).unwrap().index().unwrap(), u64::MAX);
}

/// A count of 2^(2^21), which takes 262 kB, below `levels` calls of `level`.
fn above_a_huge_count(levels: u32, level: fn(Tree) -> Tree) -> Tree {
    let huge = (0..21).fold(choose([0, 1]), |tree, _| each_of(vec![tree.clone(), tree]));
    (0..levels).fold(huge, |tree, _| level(tree))
}

#[test]
fn samples_are_refused_if_the_counts_would_fill_the_memory() {
    let levels: [fn(Tree) -> Tree; 2] =
        [|rest| either_of(vec![pure(0), rest]), |rest| each_of(vec![rest, choose([0, 1])])];
    for level in levels {
        let forest = unlimited(&above_a_huge_count(8000, level));
        let error = forest.samples(0).err().unwrap();
        assert!(error.kind() == ErrorKind::Limit && error.cause().contains("over 2 GB"), "{error}");
        assert!(forest.nth(5_u8.into()).unwrap().is_some());
    }
}

#[test]
fn a_long_forced_line_above_a_huge_count_can_be_sampled() {
    let level = |rest| logged((), either_of(vec![fail(), each_of(vec![rest, pure(0)])]));
    let sample = above_a_huge_count(20_000, level).samples(0).unwrap().next().unwrap();
    assert_eq!(sample.plays().next().unwrap().history().len(), 20_000);
}
