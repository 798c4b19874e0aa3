//! Counts as text, and large ones against known values.
//!
//! The leading digits and exponents here are from Python's `decimal` module at 2,300 digits, as
//! `10 ** (exponent × log10(base))`, and the last digits are from its `pow(base, exponent, 10**12)`.

use num_bigint::BigUint;
use strategic_core::count::from_big;
use strategic_core::tree::{choose, each_of, either_of, fail, respond};
use strategic_core::{Count, ErrorKind, Strategic};

use crate::model::unlimited;

type Tree = Strategic<'static, u8>;

fn squared(tree: Tree) -> Tree {
    each_of(vec![tree.clone(), tree])
}

/// A tree with `base^exponent` strategies.
fn power(base: u8, exponent: u64) -> Tree {
    (0..64).rev().fold(respond([]), |root, bit| {
        each_of(vec![squared(root), choose(0..if exponent >> bit & 1 == 1 { base } else { 1 })])
    })
}

/// A tree with `base^(2^height)` strategies.
fn tower(base: u8, height: u32) -> Tree {
    (0..height).fold(choose(0..base), |tree, _| squared(tree))
}

#[test]
fn a_count_is_read_and_written_as_its_digits() {
    for text in ["0", "7", "18446744073709551616", "340282366920938463463374607431768211456"] {
        let count: Count = text.parse().unwrap();
        assert_eq!(format!("{count} {count:?}"), format!("{text} {text}"));
        assert_eq!((count.to_u128(), count.is_zero()), (text.parse().ok(), text == "0"));
    }
    for text in ["1,234,567", " 1_234_567\n", "001234567"] {
        assert_eq!(text.parse::<Count>().unwrap(), 1_234_567);
    }
    assert_eq!(
        format!("{:>4}|{:<16}|", Count::from(42), tower(2, 22).count()),
        "  42|2.06506e1262611 |"
    );
}

#[test]
fn anything_but_digits_is_refused() {
    let too_long = "1".repeat(1_000_001);
    for text in ["", " ", ",", "_", "-1", "+1", "1.0", "1e3", "0x1", "1 2", "١", &too_long] {
        let error = text.parse::<Count>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.to_string().len() < 200);
    }
}

#[test]
fn a_million_digits_are_exact_and_one_more_is_not() {
    let limit = BigUint::from(10_u8).pow(1_000_000);
    assert_eq!("9".repeat(1_000_000).parse::<Count>().unwrap(), from_big(&limit - 1_u8));
    assert!(from_big(&limit - 1_u8).is_exact());
    let past = from_big(limit);
    assert_eq!((past.is_exact(), past.is_zero(), past.to_u128()), (false, false, None));
    assert_eq!(past.to_string(), "1.00000e1000000");
    assert_eq!(power(10, 1_000_000).count(), past);
}

#[test]
fn the_last_exact_powers_have_all_their_digits() {
    let known = [
        (2, 3_321_928, "9363453492", "917343379456"),
        (3, 2_095_903, "7398278991", "145495146027"),
    ];
    for (base, exponent, first, last) in known {
        let digits = power(base, exponent).count().to_string();
        assert_eq!((digits.len(), &digits[..10], &digits[999_988..]), (1_000_000, first, last));
    }
}

#[test]
fn samples_end_exactly_where_exact_counts_do() {
    assert!(power(2, 3_321_928).samples(0).unwrap().next().is_some());
    assert_eq!(power(2, 3_321_929).samples(0).err().unwrap().kind(), ErrorKind::Limit);
}

#[test]
fn larger_powers_show_six_right_digits() {
    let known = [
        (power(2, 3_321_929), "1.87269e1000000"),
        (power(3, 2_095_904), "2.21948e1000000"),
        (power(2, 10_000_000), "9.04982e3010299"),
        (power(3, 10_000_000), "3.52530e4771212"),
        (power(7, 123_456_789), "2.57249e104333090"),
        (power(3, 10_u64.pow(18)), "1.97255e477121254719662437"),
        (tower(2, 40), "8.05723e330985980541"),
        (tower(3, 40), "2.20581e524600367423"),
        (tower(2, 64), "1.90697e5553023288523357132"),
        (tower(2, 120), "5.42838e400137497807575639648484801758215752"),
        (tower(2, 200), "1.52912e483736552495570264612957885066036017814076813494583656293573"),
        (tower(3, 200), "5.41733e766704295933609890553916845832714817786277099584749524882919"),
    ];
    for (tree, text) in known {
        assert_eq!(tree.count().to_string(), text);
    }
}

#[test]
fn no_digit_is_wrong_where_the_first_precision_runs_out() {
    let known = [
        "2.56126", "1.17635", "1.80807", "1.70176", "2.44759", "2.75182", "1.16901", "1.47954",
        "2.77983", "1.61655", "4.72967", "3.93176",
    ];
    for (height, digits) in (100..).step_by(5).zip(known) {
        assert_eq!(tower(3, height).count().to_string().split('e').next(), Some(digits));
    }
}

#[test]
fn a_long_exponent_is_written_out() {
    let text = tower(2, 6000).count().to_string();
    assert!(text.starts_with("2.42270e45560004282860758057"), "{text}");
    assert!(text.ends_with("04098496639600034816") && text.len() == 8 + 1806, "{text}");
}

#[test]
fn with_no_digit_known_the_logarithm_is_shown() {
    assert_eq!(tower(2, 7000).count().to_string(), "10^4.88179e2106");
}

#[test]
fn sums_of_approximate_counts_are_right_whatever_their_ratio() {
    // 2^(2^22) is 2.0650635398e1262611.
    let known =
        [(0, "4.13013"), (3, "2.32320"), (10, "2.06708"), (200, "2.06506"), (1 << 22, "2.06506")];
    for (halvings, digits) in known {
        let terms = [tower(2, 22), power(2, (1 << 22) - halvings)];
        for order in [[0, 1], [1, 0]] {
            let sum = either_of(order.map(|i| terms[i].clone()).into());
            assert_eq!(sum.count().to_string(), format!("{digits}e1262611"));
        }
    }
}

#[test]
fn rounding_up_carries_into_the_exponent() {
    let nines = (0..7).map(|place| each_of(vec![choose(0..9), power(10, 2_000_000 - place)]));
    assert_eq!(either_of(nines.collect()).count().to_string(), "1.00000e2000001");
}

#[test]
fn a_huge_subtree_that_is_discarded_leaves_the_count_exact() {
    let tree = either_of(vec![each_of(vec![tower(2, 200), fail()]), power(3, 200)]);
    assert_eq!(tree.count(), from_big(BigUint::from(3_u8).pow(200)));
}

#[test]
fn plays_are_counted_past_every_machine_integer() {
    assert_eq!(unlimited(&tower(3, 500)).count_plays(), Ok(from_big(BigUint::from(3_u8) << 500)));
}
