use std::cmp::Ordering::{Equal, Greater, Less};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strategic_core::partizan::Side;
use strategic_values::{Dyadic, Value};

use crate::naive::{Tree, trees};
use crate::value;

/// Leaves of many sizes make most of these hot.
fn values() -> impl Strategy<Value = Value> {
    let leaves = (-12..12, prop::sample::select(&["", "", "*", "^", "v2*", "*2"][..]));
    leaves.prop_map(|(quarters, rest)| value(&format!("{quarters}/4{rest}"))).prop_recursive(
        3,
        16,
        3,
        |inner| {
            let side = || prop::collection::vec(inner.clone(), 0..3);
            (side(), side()).prop_map(|(left, right)| Value::new(&left, &right))
        },
    )
}

fn all_small() -> impl Strategy<Value = Value> {
    trees(4, 1..3).prop_map(|tree| tree.value())
}

fn stops(value: &Value) -> [Dyadic; 2] {
    Side::BOTH.map(|side| value.stop(side))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(16),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_form_is_canonical_and_equals_its_game(tree in prop_oneof![trees(5, 0..3), trees(4, 1..4)]) {
        let form = Tree::of(&tree.value());
        prop_assert!(form.equals(&tree) && form.is_canonical());
    }

    #[test]
    fn order_and_sums_are_as_defined(a in trees(3, 0..3), b in prop_oneof![trees(3, 0..3), trees(3, 1..3)]) {
        prop_assert_eq!(a.value() <= b.value(), a.is_at_most(&b));
        prop_assert_eq!(a.value() == b.value(), a.equals(&b));
        prop_assert_eq!(a.value() + b.value(), a.plus(&b).value());
    }

    #[test]
    fn values_are_a_group(a in values(), b in values(), c in all_small()) {
        prop_assert_eq!(&a + &b, &b + &a);
        prop_assert_eq!((&a + &b) + &c, &a + (&b + &c));
        prop_assert_eq!(&a + &b - &a, b);
        prop_assert_eq!(&c + -&c, Value::default());
    }

    /// The right side lists the nimber's options, which the left side may rule out.
    #[test]
    fn a_large_nimber_is_added_as_defined(a in values()) {
        prop_assume!(a.as_number().is_none());
        let [left, right] = Side::BOTH.map(|side| {
            let in_nimber = (0..17).map(|nimber| &a + Value::nimber(nimber));
            Vec::from_iter(a.options(side).map(|it| it + Value::nimber(17)).chain(in_nimber))
        });
        prop_assert_eq!(&a + Value::nimber(17), Value::new(&left, &right));
    }

    #[test]
    fn sums_respect_the_order(a in values(), b in values(), c in values()) {
        prop_assert_eq!((&a + &c).partial_cmp(&(&b + &c)), a.partial_cmp(&b));
        prop_assert_eq!((-&b).partial_cmp(&-&a), a.partial_cmp(&b));
        prop_assert_eq!(a.partial_cmp(&b) == Some(Equal), a == b);
    }

    #[test]
    fn text_reads_back(a in values(), b in all_small()) {
        prop_assert_eq!(value(&format!("{a} - {b}")), a - b);
    }

    #[test]
    fn the_walls_are_the_stops_of_the_cooled_game(game in values(), eighths in 0..32) {
        let (tax, thermograph) = (format!("{eighths}/8").parse::<Dyadic>().unwrap(), game.thermograph());
        let cooled = game.cooled(&tax).unwrap();
        prop_assert_eq!(cooled.as_number().is_some(), tax > game.temperature());
        prop_assert_eq!(cooled.mean(), game.mean());
        for side in Side::BOTH {
            for (tax, stop) in thermograph.wall(side) {
                prop_assert_eq!(&game.cooled(tax).unwrap().stop(side), stop);
            }
        }
    }

    #[test]
    fn cooling_and_the_mean_are_additive(a in values(), b in values(), quarters in 0..8) {
        let cooled = |game: &Value| game.cooled(&format!("{quarters}/4").parse().unwrap()).unwrap();
        prop_assert_eq!(cooled(&(&a + &b)), cooled(&a) + cooled(&b));
        prop_assert_eq!((&a + &b).mean(), &a.mean() + &b.mean());
        prop_assert!((&a + &b).temperature() <= a.temperature().max(b.temperature()));
    }

    #[test]
    fn atomic_weights_add_and_two_ahead_wins(a in all_small(), b in all_small()) {
        let [one, other, sum] = [&a, &b, &(&a + &b)].map(|game| game.atomic_weight().unwrap());
        prop_assert_eq!(&one + other, sum);
        prop_assert!(!matches!(one.partial_cmp(&2.into()), Some(Greater | Equal)) || a > Value::default());
        prop_assert!(!matches!(one.partial_cmp(&(-2).into()), Some(Less | Equal)) || a < Value::default());
    }

    #[test]
    fn games_that_differ_by_an_infinitesimal_have_one_reduced_form(a in values(), b in all_small()) {
        prop_assert_eq!((&a + b).reduced(), a.reduced());
        prop_assert_eq!(stops(&(a.reduced() - &a)), [0, 0].map(Dyadic::from));
    }

    /// One far larger than any within the game has options that are never listed.
    #[test]
    fn remote_stars_are_alike(game in all_small(), ups in -2..=2_i64) {
        let [near, far] = [9, u64::MAX].map(|nimber| Value::nimber(nimber) + Value::ups(ups));
        let (tree, near_tree) = (Tree::of(&game), Tree::of(&near));
        prop_assert_eq!([game <= far, far <= game], [tree.is_at_most(&near_tree), near_tree.is_at_most(&tree)]);
    }
}
