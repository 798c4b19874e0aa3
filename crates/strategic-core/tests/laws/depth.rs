//! Very deep trees, built in every way, on a test thread's small stack.

use strategic_core::Strategic;
use strategic_core::tree::{
    Event, Recur, choose, defer, each_of, either_of, logged, pure, recursive, respond,
};

use crate::model::unlimited;

/// The lesser depth is quicker, and leaves a recursion only ten bytes of stack for each level.
const LEVELS: u32 = if cfg!(debug_assertions) { 200_000 } else { 1_000_000 };

type Tree = Strategic<'static, u32>;

/// Runs every fold on a tree with two strategies, each one play with `entries` log entries, whose
/// results are `LEVELS` and one more. The folds share one unfolding, as that takes most of the time.
fn check_folds(tree: Tree, entries: u32) {
    let forest = unlimited(&tree);
    drop(tree);
    let first = forest.nth(0_u8.into()).unwrap().unwrap();
    let (history, value) = first.walk().plays().next().unwrap().unwrap();
    assert_eq!((history.len(), value), (entries as usize, LEVELS));
    let second = forest.nth(1_u8.into()).unwrap().unwrap();
    assert_eq!(
        second.walk().last(),
        Some(Ok(Event::End { depth: entries as usize, value: LEVELS + 1 }))
    );
    assert!(forest.nth(2_u8.into()).unwrap().is_none());
    assert_eq!(forest.count_plays().unwrap(), 2);
    assert_eq!(forest.count().unwrap(), 2);
    let smallest = forest.smallest().unwrap().unwrap();
    assert_eq!(smallest.index().unwrap(), 0);
    assert_eq!(smallest.walk().count(), entries as usize + 1);
    let sample = forest.samples(0).unwrap().next().unwrap().unwrap();
    assert_eq!(sample.walk().count(), entries as usize + 1);
}

fn bottom() -> Tree {
    choose([LEVELS, LEVELS + 1])
}

fn left_nested(bottom: Tree) -> Tree {
    (0..LEVELS).fold(bottom, |tree, _| tree.and_then(|n| pure(n + 1)))
}

fn eager(bottom: Tree) -> Tree {
    (0..LEVELS).fold(bottom, |tree, level| match level % 4 {
        0 => either_of(vec![tree]),
        1 => each_of(vec![tree]),
        _ => logged((), tree),
    })
}

fn captured(bottom: Tree) -> Tree {
    (0..LEVELS).fold(bottom, |tree, level| match level % 2 {
        0 => defer(move || tree.clone()),
        _ => respond([()]).and_then(move |()| tree.clone()),
    })
}

#[test]
fn a_left_nested_chain() {
    check_folds(left_nested(choose([0, 1])), 0);
}

#[test]
fn a_right_nested_chain() {
    fn from(n: u32) -> Tree {
        if n == LEVELS { bottom() } else { choose([n + 1]).and_then(from) }
    }
    check_folds(from(0), 0);
}

#[test]
fn an_eager_nest() {
    check_folds(eager(bottom()), LEVELS / 2);
}

#[test]
fn closures_that_capture_trees() {
    check_folds(captured(bottom()), 0);
}

#[test]
fn a_recursion() {
    let tree =
        recursive(0, |recur, n| if n == LEVELS { bottom() } else { logged((), recur(n + 1)) });
    check_folds(tree, LEVELS);
}

#[test]
fn a_recursion_with_work_after_each_call() {
    let body = |recur: Recur<'static, u32, u32>, n| match n {
        LEVELS => choose([0, 1]),
        _ => recur(n + 1).map(|result| result + 1),
    };
    check_folds(recursive(0, body), 0);
}

#[test]
fn definitions_that_capture_the_one_around_them() {
    fn inside(outer: Recur<'static, u32, u32>, level: u32) -> Tree {
        recursive(level, move |recur, n| match n {
            LEVELS => outer(0),
            0 => bottom(),
            _ => inside(recur, n + 1),
        })
    }
    let tree = recursive(1, inside);
    assert_eq!(tree.count(), 2);
}

#[test]
fn trees_that_were_never_folded_are_dropped_whole() {
    for build in [left_nested, eager, captured] {
        let witness = std::sync::Arc::new(0);
        let own = witness.clone();
        drop(build(defer(move || pure(*own))));
        assert_eq!(std::sync::Arc::strong_count(&witness), 1);
    }
}

#[test]
fn the_last_of_a_million_nested_choices_is_found_by_its_index() {
    let naturals: Tree = recursive(0, |recur, n| either_of(vec![pure(n), recur(n + 1)]));
    let play = naturals.nth(1_000_000).unwrap().plays().next().unwrap();
    assert_eq!(play.into_value(), 1_000_000);
}

#[test]
fn a_million_replies_are_counted() {
    let choice: Tree = choose([0, 1]);
    let count = each_of(vec![choice; 1_000_000]).count().to_string();
    assert_eq!((count.len(), &count[..10]), (301_030, "9900656229"));
}
