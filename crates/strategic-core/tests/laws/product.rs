//! The product of simple games, on every small shape, empty sets included.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};
use strategic_core::Count;
use strategic_core::simple::{Simple, associativity, left_unit, play_out, right_unit};

/// `<a,b>`, with values that tell the factors apart.
fn game(factor: u32, (a, b): (u32, u32)) -> Simple<u32, u32> {
    Simple::new((0..a).map(|i| factor * 100 + i), (0..b).map(|i| factor * 100 + 50 + i))
}

fn shapes(most: u32) -> Vec<(u32, u32)> {
    iproduct!(0..=most, 0..=most).collect()
}

fn counts(strategies: u32, plays: u32) -> (Count, Count) {
    (u64::from(strategies).into(), u64::from(plays).into())
}

#[test]
fn a_product_has_the_shape_of_the_formula() {
    for ((a, b), (c, d)) in iproduct!(shapes(3), shapes(3)) {
        let product = game(1, (a, b)) * game(2, (c, d));
        assert_eq!(product.shape(), counts(a * c.pow(b), b * d));
        assert_eq!(product.strategies().count() as u32, a * c.pow(b));
        assert_eq!(product.plays().count() as u32, b * d);
        assert!(product.strategies().all_unique() && product.plays().all_unique());
    }
}

#[test]
fn three_factors_have_the_shape_of_the_formula() {
    for ((a, b), (c, d), (e, f)) in iproduct!(shapes(3), shapes(3), shapes(3)) {
        let (g, h, k) = (game(1, (a, b)), game(2, (c, d)), game(3, (e, f)));
        let shape = counts(a * c.pow(b) * e.pow(b * d), b * d * f);
        assert_eq!(((g.clone() * h.clone()) * k.clone()).shape(), shape);
        assert_eq!((g * (h * k)).shape(), shape);
    }
}

#[test]
fn the_product_agrees_with_that_of_strategic_values() {
    for (g, h) in iproduct!(shapes(3), shapes(3)) {
        let (g, h) = (game(1, g), game(2, h));
        let expected = (g.to_strategic() * h.to_strategic()).to_lists();
        let product = g * h;
        let played = |s| product.plays().map(|p| play_out(&s, &p).unwrap()).collect_vec();
        assert_eq!(product.strategies().map(played).collect_vec(), expected);
        assert_eq!(
            product.to_strategic().map(|(s, p)| play_out(&s, &p).unwrap()).to_lists(),
            expected
        );
    }
}

#[test]
fn a_right_nested_product_has_the_order_of_do_notation() {
    for (g, h, k) in iproduct!(shapes(2), shapes(2), shapes(2)) {
        let (g, h, k) = (game(1, g), game(2, h), game(3, k));
        let expected = (g.to_strategic() * h.to_strategic() * k.to_strategic()).associate_right();
        let played = (g * (h * k)).to_strategic().map(|(s, p)| {
            let (first, (s, p)) = play_out(&s, &p).unwrap();
            (first, play_out(&s, &p).unwrap())
        });
        assert_eq!(played.to_lists(), expected.to_lists());
    }
}

#[test]
fn associativity_is_a_bijection_that_keeps_the_resulting_play() {
    let uneven = [((1, 3), (2, 2), (2, 1)), ((2, 2), (1, 3), (3, 2))];
    for (g, h, k) in iproduct!(shapes(2), shapes(2), shapes(2)).chain(uneven) {
        let (g, h, k) = (game(1, g), game(2, h), game(3, k));
        let (forth, back) = (associativity(&g, &h, &k), associativity(&g, &h, &k).inverse());
        let (left, right) = ((g.clone() * h.clone()) * k.clone(), g * (h * k));
        let images: HashSet<_> = left.strategies().map(|s| forth.strategy(s).unwrap()).collect();
        assert_eq!(images, right.strategies().collect());
        assert!(left.plays().map(|p| forth.play(p)).eq(right.plays()));
        assert!(right.plays().map(|p| back.play(p)).eq(left.plays()));
        for s in left.strategies() {
            let image = forth.strategy(s.clone()).unwrap();
            assert_eq!(back.strategy(image.clone()).as_ref(), Some(&s));
            for p in left.plays() {
                let ((s12, p12), in_k) = play_out(&s, &p).unwrap();
                let (in_g, in_h) = play_out(&s12, &p12).unwrap();
                let (first, (s23, p23)) = play_out(&image, &forth.play(p)).unwrap();
                assert_eq!((first, play_out(&s23, &p23).unwrap()), (in_g, (in_h, in_k)));
            }
        }
    }
}

#[test]
fn the_unit_changes_nothing_on_the_left() {
    for g in shapes(3).into_iter().map(|shape| game(1, shape)) {
        let (product, forth) = (Simple::unit() * g.clone(), left_unit(&g));
        assert!(product.strategies().map(|s| forth.strategy(s).unwrap()).eq(g.strategies()));
        assert!(product.plays().map(|p| forth.play(p)).eq(g.plays()));
        let back = forth.inverse();
        assert!(g.strategies().map(|s| back.strategy(s).unwrap()).eq(product.strategies()));
        assert!(g.plays().map(|p| back.play(p)).eq(product.plays()));
        for (a, b) in g.strategies().cartesian_product(g.plays().collect_vec()) {
            let played = play_out(&back.strategy(a).unwrap(), &back.play(b));
            assert_eq!(played, Some((((), ()), (a, b))));
        }
    }
}

#[test]
fn the_unit_changes_nothing_on_the_right() {
    for g in shapes(3).into_iter().map(|shape| game(1, shape)) {
        let (product, forth) = (g.clone() * Simple::unit(), right_unit(&g));
        assert!(product.strategies().map(|s| forth.strategy(s).unwrap()).eq(g.strategies()));
        assert!(product.plays().map(|p| forth.play(p)).eq(g.plays()));
        let back = forth.inverse();
        assert!(g.strategies().map(|s| back.strategy(s).unwrap()).eq(product.strategies()));
        assert!(g.plays().map(|p| back.play(p)).eq(product.plays()));
        for (a, b) in g.strategies().cartesian_product(g.plays().collect_vec()) {
            let played = play_out(&back.strategy(a).unwrap(), &back.play(b));
            assert_eq!(played, Some(((a, b), ((), ()))));
        }
    }
}

#[test]
fn a_strategy_of_another_game_has_no_image() {
    let (g, longer, h) = (game(1, (2, 2)), game(1, (2, 3)), game(2, (2, 2)));
    let stranger = (longer.clone() * h.clone() * h.clone()).strategies().next().unwrap();
    assert_eq!(associativity(&g, &h, &h).strategy(stranger), None);
    let stranger = (g.clone() * (longer.clone() * h.clone())).strategies().next().unwrap();
    assert_eq!(associativity(&g, &h, &h).inverse().strategy(stranger), None);
    let stranger = (g.clone() * Simple::unit()).strategies().next().unwrap();
    assert_eq!(right_unit(&longer).strategy(stranger), None);
    let stranger = (Simple::new([()], []) * g.clone()).strategies().next().unwrap();
    assert_eq!(left_unit(&g).strategy(stranger), None);
    assert_eq!(play_out(&(g * h).strategies().next().unwrap(), &(7, 250)), None);
}

#[test]
fn a_huge_product_is_not_listed() {
    let product = Simple::new([7], 0..1000) * Simple::new(0..10, [()]);
    assert_eq!(product.to_string(), format!("<1{},1000>", "0".repeat(1000)));
    let (_, table) = product.strategies().nth(123).unwrap();
    assert_eq!(table.iter().map(|(_, digit)| digit).join(""), format!("{:01000}", 123));
    let strategy = product.to_strategic().strategies().next().unwrap();
    assert_eq!(strategy.plays().count(), 1000);
}

#[test]
fn an_empty_factor_empties_a_product_of_any_size() {
    let wide = || Simple::new(0..10, 0..100_000);
    assert_eq!((wide() * wide() * wide()).to_string(), "<1.00000e10000100001,1000000000000000>");
    let product = wide() * wide() * wide() * Simple::new(0..0, 0..1);
    assert_eq!(product.shape().0, 0);
    assert!(product.strategies().next().is_none());
}

#[test]
fn tables_are_applied_and_printed() {
    let product = Simple::new(['a'], [3, 4, 3]) * Simple::new([1, 2], ['z']);
    assert_eq!(format!("{product} {product:?}"), "<4,2> Simple<4,2>");
    let (_, table) = product.strategies().nth(1).unwrap();
    assert_eq!([3, 4, 5].map(|b| table.apply(&b)), [Some(&1), Some(&2), None]);
    assert_eq!(format!("{table} {table:?}"), "{3 → 1, 4 → 2} {3: 1, 4: 2}");
}
