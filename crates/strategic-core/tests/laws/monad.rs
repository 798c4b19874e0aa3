//! The monad's laws and the product's, exactly: order and logs included.

use proptest::prelude::*;
use strategic_core::Strategic;
use strategic_core::tree::{choose, fail, pure, respond};

use crate::model::{Program, modelled, observe, seeded};

#[test]
fn choosing_first_gives_two_strategies_of_two_plays() {
    let tree: Strategic<_> = choose([1, 2]).and_then(|a| respond([3, 4]).map(move |b| (a, b)));
    assert_eq!(tree.to_lists(), [[(1, 3), (1, 4)], [(2, 3), (2, 4)]]);
}

#[test]
fn responding_first_gives_four_strategies_of_two_plays() {
    let tree: Strategic<_> = respond([3, 4]) * choose([1, 2]);
    let lists = [[(3, 1), (4, 1)], [(3, 1), (4, 2)], [(3, 2), (4, 1)], [(3, 2), (4, 2)]];
    assert_eq!(tree.to_lists(), lists);
}

#[test]
fn an_empty_choice_has_no_strategy_and_an_empty_response_has_no_play() {
    assert_eq!(choose::<u8, ()>([]).to_lists(), [[]; 0] as [[u8; 0]; 0]);
    assert_eq!(respond::<u8, ()>([]).and_then(|_| fail::<u8, ()>()).to_lists(), [[0_u8; 0]]);
}

#[test]
fn one_bad_play_discards_the_whole_strategy() {
    let tree: Strategic<_> = (choose([1, 2]) * respond([3, 4])).guard(|&play| play != (1, 4));
    assert_eq!(tree.to_lists(), [[(2, 3), (2, 4)]]);
}

/// A program that stays small when two more follow it.
fn small() -> impl Strategy<Value = Program> {
    modelled().prop_filter_map("too many leaves", |(p, model)| (model.leaves() <= 6).then_some(p))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn pure_is_a_left_identity((f, _) in modelled()) {
        let expected = observe(&f.build(1));
        prop_assert_eq!(observe(&pure(1).and_then(move |x| f.build(x))), expected);
    }

    #[test]
    fn pure_is_a_right_identity((m, _) in modelled()) {
        prop_assert_eq!(observe(&m.build(1).and_then(pure)), observe(&m.build(1)));
    }

    #[test]
    fn and_then_is_associative(m in small(), f in small(), g in small()) {
        let (f, g) = (move |x| f.build(x), move |x| g.build(x));
        let left = m.build(1).and_then(f.clone()).and_then(g.clone());
        let right = m.build(1).and_then(move |x| f(x).and_then(g.clone()));
        prop_assert_eq!(observe(&left), observe(&right));
    }

    #[test]
    fn maps_compose((m, _) in modelled()) {
        let twice = m.build(1).map(|x| x + 1).map(|x| x * 2);
        prop_assert_eq!(observe(&twice), observe(&m.build(1).map(|x| (x + 1) * 2)));
    }

    #[test]
    fn pure_is_the_unit_of_the_product((g, _) in modelled()) {
        let g = g.build(1);
        prop_assert_eq!(observe(&(pure(()) * g.clone()).map(|((), x)| x)), observe(&g));
        prop_assert_eq!(observe(&(g.clone() * pure(())).map(|(x, ())| x)), observe(&g));
    }

    #[test]
    fn the_product_is_associative(g in small(), h in small(), k in small()) {
        let (g, h, k) = (g.build(1), h.build(1), k.build(1));
        let (left, right) = ((g.clone() * h.clone()) * k.clone(), g * (h * k));
        prop_assert_eq!(observe(&left.clone().associate_right()), observe(&right));
        prop_assert_eq!(observe(&right.associate_left()), observe(&left));
    }
}
