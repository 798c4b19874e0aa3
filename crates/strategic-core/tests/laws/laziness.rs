//! A fold unfolds nothing that its answer does not need.

use itertools::Itertools;
use proptest::prelude::*;
use strategic_core::Strategic;
use strategic_core::tree::{
    Event, Strategy, choose, defer, each_of, either_of, fail, logged, pure, recursive, viable,
};

use crate::model::{modelled, plays_of, seeded, unlimited};

fn trap<L>() -> Strategic<'static, u32, L> {
    defer(|| panic!("this branch must not be forced"))
}

fn naturals() -> Strategic<'static, u32> {
    recursive(0, |recur, n| either_of(vec![pure(n), recur(n + 1)]))
}

fn values(strategy: Strategy<'_, u32>) -> Vec<u32> {
    strategy.plays().map(|play| play.into_value()).collect()
}

#[test]
fn building_forces_nothing() {
    let tree: Strategic<_> = either_of(vec![pure((1, 2)), trap().map(|x| x + 1) * trap()]);
    assert_eq!(tree.nth(0).unwrap().plays().next().unwrap().value(), &(1, 2));
}

#[test]
fn endlessly_many_strategies_are_listed_and_indexed() {
    let odd = naturals().guard(|n| n % 2 == 1);
    assert_eq!(odd.strategies().take(3).map(values).collect_vec(), [[1], [3], [5]]);
    assert_eq!(values(odd.nth(1000).unwrap()), [2001]);
    let pairs = each_of(vec![naturals(), choose([0, 1, 2])]);
    assert_eq!(values(pairs.nth(3001).unwrap()), [1000, 1]);
    assert_eq!(values(each_of(vec![naturals(), naturals()]).nth(50).unwrap()), [0, 50]);
}

#[test]
fn the_last_strategy_is_found_without_a_search_for_the_next() {
    let few = naturals().and_then(|n| if n < 5 { pure(n) } else { trap() });
    assert_eq!(few.strategies().take(5).flat_map(values).collect_vec(), [0, 1, 2, 3, 4]);
}

#[test]
fn a_reply_is_counted_only_as_far_as_its_digit() {
    let tree = each_of(vec![either_of(vec![pure(0), pure(1), trap()]), choose(0..10)]);
    assert_eq!(values(tree.nth(19).unwrap()), [1, 9]);
}

#[test]
fn nothing_after_a_failed_reply_is_forced() {
    let tree = either_of(vec![each_of(vec![fail(), trap()]), pure(1)]);
    assert_eq!(tree.to_lists(), [[1]]);
    assert_eq!(tree.count(), 1);
    assert_eq!(values(tree.smallest().unwrap()), [1]);
    assert_eq!(values(tree.samples(0).unwrap().next().unwrap()), [1]);
}

#[test]
fn a_viable_tree_is_unfolded_only_as_it_is_walked() {
    let endless = recursive(0, |recur, n| viable(each_of(vec![pure(n), recur(n + 1)])));
    let plays = endless.log(|_| ()).nth(0).unwrap().plays();
    assert_eq!(plays.take(3).map(|play| play.into_value()).collect_vec(), [0, 1, 2]);
}

#[test]
fn a_pruned_subtree_is_not_forced() {
    let tree = viable(each_of(vec![logged('a', trap()), pure(1)]));
    let mut walk = unlimited(&tree).nth(0_u8.into()).unwrap().unwrap().walk();
    assert_eq!(walk.next(), Some(Ok(Event::Entry { depth: 0, entry: 'a' })));
    walk.prune();
    assert_eq!(walk.collect_vec(), [Ok(Event::End { depth: 0, value: 1 })]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_strategy_forces_what_comes_after_it((program, model) in modelled()) {
        let (tree, expected) = (either_of(vec![program.build(1), trap()]), model.plays());
        let listed = tree.strategies().take(expected.len()).map(|s| plays_of(&s));
        prop_assert_eq!(listed.collect_vec(), expected);
    }
}
