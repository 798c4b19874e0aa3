//! Shared subtrees are folded once, and programs may borrow and cross threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;
use strategic_core::simple::{Isomorphism, Table};
use strategic_core::tree::{
    Forest, History, Play, Recur, Selection, Strategies, Strategy, Walk, choose, defer, each_of,
    either_of, guard, pure, recursive, respond,
};
use strategic_core::{Count, Simple, Strategic};

use crate::model::unlimited;

type Heaps = Vec<u8>;

fn nim_moves(heaps: &Heaps) -> Vec<Heaps> {
    let lowered = |i: usize, size| [&heaps[..i], &[size], &heaps[i + 1..]].concat();
    (0..heaps.len()).flat_map(|i| (0..heaps[i]).map(move |size| lowered(i, size))).collect()
}

/// All of S's strategies. A play's result is whether S won, and `runs` lists each run of the body.
fn nim<'a>(heaps: &[u8], runs: &'a Mutex<Vec<(Heaps, bool)>>) -> Strategic<'a, bool, Heaps> {
    recursive((heaps.to_vec(), true), move |recur, (heaps, s_moves)| {
        runs.lock().unwrap().push((heaps.clone(), s_moves));
        let moves = nim_moves(&heaps);
        if moves.is_empty() {
            return pure(!s_moves);
        }
        let picked = if s_moves { choose(moves) } else { respond(moves) };
        picked.log(Heaps::clone).and_then(move |next| recur((next, !s_moves)))
    })
}

/// The counts are those of a direct recursion over the whole game tree.
#[test]
fn nim_has_its_known_counts() {
    let known =
        [([1, 2, 2], 152, 1, 60), ([1, 2, 3], 34054, 0, 182), ([2, 2, 3], 4260866174, 3, 734)];
    for (heaps, strategies, winning, plays) in known {
        let runs = Mutex::default();
        let tree = nim(&heaps, &runs);
        assert_eq!(tree.count(), strategies);
        assert_eq!(unlimited(&tree).count_plays().unwrap(), plays);
        assert_eq!(tree.and_then(guard).count(), winning);
    }
}

#[test]
fn the_winning_strategy_of_nim_2_3_5_opens_with_2_3_1_and_has_20_plays() {
    let runs = Mutex::default();
    let plays = nim(&[2, 3, 5], &runs).guard(|&won| won).nth(0).unwrap().plays().collect_vec();
    assert_eq!(plays.len(), 20);
    assert!(plays.iter().all(|play| play.history().get(0).unwrap() == &[2, 3, 1]));
}

#[test]
fn a_body_runs_once_a_key_in_every_fold_and_under_later_grafts() {
    let runs = Mutex::default();
    let tree = nim(&[2, 3, 4], &runs);
    let grafted = tree.clone().and_then(|won| choose([won, true])).guard(|&won| won).map(|x| !x);
    type Fold = fn(&Strategic<'_, bool, Heaps>) -> bool;
    let folds: [Fold; 5] = [
        |tree| !tree.count().is_zero(),
        |tree| tree.nth(u64::MAX).is_some(),
        |tree| tree.smallest().unwrap().index().is_ok(),
        |tree| tree.samples(0).unwrap().take(3).all(|s| s.plays().count() > 0),
        |tree| tree.strategies().take(50).all(|s| s.plays().count() > 0),
    ];
    for (tree, fold) in [tree, grafted].iter().cartesian_product(folds) {
        assert!(fold(tree));
        let keys = std::mem::take(&mut *runs.lock().unwrap());
        assert!(!keys.is_empty() && keys.iter().all_unique());
    }
}

#[test]
fn a_cloned_subtree_is_folded_once() {
    let runs = AtomicUsize::new(0);
    let leaf: Strategic<_> = pure(1).map(|x| x + runs.fetch_add(1, Relaxed) / 100);
    let tree = (0..100).fold(leaf, |tree, _| either_of(vec![tree.clone(), tree]));
    assert_eq!(tree.map(|x| x + 1).count().to_u128(), Some(1 << 100));
    assert_eq!(runs.load(Relaxed), 1);
}

#[test]
fn a_subtree_that_a_closure_captured_is_folded_once() {
    let tree: Strategic<_> =
        (0..100).fold(pure(0), |rest, _| choose([0, 1]).and_then(move |_| rest.clone()));
    assert_eq!(tree.count().to_u128(), Some(1 << 100));
}

#[test]
fn a_shared_subtree_keeps_apart_what_is_grafted_onto_it() {
    let shared: Strategic<_> = recursive(1, |_, n| choose([n, n + 1]));
    let tree = either_of(vec![shared.clone().map(|x| x * 10), shared.clone(), shared.map(|x| -x)]);
    assert_eq!(tree.to_lists(), [[10], [20], [1], [2], [-1], [-2]]);
}

#[test]
fn short_lived_definitions_with_equal_keys_are_kept_apart() {
    let tree: Strategic<_> = respond(0..1000).and_then(|n| recursive((), move |_, ()| pure(n)));
    assert_eq!(tree.to_lists(), [(0..1000).collect_vec()]);
}

#[test]
fn keys_that_only_pass_on_to_another_share_its_tree() {
    let tree: Strategic<_> = recursive(0, |recur, n| match n {
        0 => each_of(vec![recur(3), recur(1), pure(0), recur(2), recur(1)]),
        3 => pure(3),
        _ => recur(n + 1),
    });
    assert_eq!(tree.to_lists(), [[3, 3, 0, 3, 3]]);
}

#[test]
fn a_folded_program_frees_what_it_captured() {
    let captured = std::sync::Arc::new(3);
    let own = captured.clone();
    let tree: Strategic<_> = recursive(0, move |recur, n| {
        if n == *own { pure(n) } else { choose([n; 2]).and_then(move |n| recur(n + 1)) }
    });
    let strategy = tree.nth(7).unwrap();
    drop(tree);
    assert_eq!(strategy.plays().map(Play::into_value).collect_vec(), [3]);
    drop(strategy);
    assert_eq!(std::sync::Arc::strong_count(&captured), 1);
}

#[test]
fn a_program_that_borrows_is_folded_by_several_threads() {
    let words = ["a".to_owned(), "b".to_owned(), "c".to_owned()];
    let tree: Strategic<&str> =
        respond(0..4).and_then(|_| defer(|| choose(words.iter().map(|w| &**w))));
    let (lists, forest) = (tree.to_lists(), unlimited(&tree));
    assert_eq!((lists.len(), &lists[5]), (81, &vec!["a", "a", "b", "c"]));
    std::thread::scope(|scope| {
        for first in 0..3_usize {
            let (tree, lists, forest) = (&tree, &lists, &forest);
            scope.spawn(move || {
                assert_eq!(tree.count(), 81);
                for k in (first..81).step_by(3) {
                    let plays = forest.nth(k.into()).unwrap().unwrap().walk().plays();
                    assert_eq!(plays.map(|play| play.unwrap().1).collect_vec(), lists[k]);
                }
            });
        }
    });
}

const _: () = {
    const fn crosses_threads<X: Send + Sync>() {}
    crosses_threads::<(Strategic<u8>, Strategies<u8>, Strategy<u8>, Play<u8>, History<u8>)>();
    crosses_threads::<(Forest<u8, u8>, Selection<u8, u8>, Walk<u8, u8>, Recur<u8, u8>)>();
    crosses_threads::<(Count, Simple<u8, u8>, Table<u8, u8>, Isomorphism<u8, u8, u8, u8>)>();
};
