//! Nim-sequences, periods and moves, against a naive mex over the options that the rules list.

mod periods;
mod queries;
mod values;

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use strategic_core::game::heap_options;
use strategic_core::{Heap, HeapRules, Watchdog};

use super::rules::Rules;
use crate::Limits;

const KAYLES: HeapRules<'_> = HeapRules::Octal(&[0, 7, 7]);
const OFFICERS: HeapRules<'_> = HeapRules::Octal(&[0, 6]);

fn unlimited() -> Limits {
    Limits::new(Watchdog::default(), std::num::NonZero::new(1))
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Continues `values` until there are `len`.
fn naive_from(rules: HeapRules<'_>, mut values: Vec<u32>, len: usize) -> Vec<u32> {
    for heap in values.len()..len {
        let mut seen = vec![false; 2 * values.iter().max().map_or(1, |&max| max as usize + 1)];
        heap_options(Heap::new(rules, heap as u64), u64::MAX)
            .for_each(|[a, b]| seen[(values[a as usize] ^ values[b as usize]) as usize] = true);
        values.push(seen.iter().position(|&is_seen| !is_seen).unwrap_or(seen.len()) as u32);
    }
    values
}

fn naive(rules: HeapRules<'_>, len: usize) -> Vec<u32> {
    naive_from(rules, Vec::new(), len)
}

/// Every code of up to two digits after the point, every set of numbers to 5, and Grundy's game.
fn short_rules() -> impl Iterator<Item = Rules> {
    let codes = (0..128).map(|i| vec![i / 64 * 4, i / 8 % 8, i % 8]);
    let codes = codes.chain((0..16).map(|i| vec![i / 8 * 4, i % 8])).chain([vec![0], vec![4]]);
    let sets = (0..32).map(|bits| (1..=5).filter(|n| bits >> (n - 1) & 1 == 1).collect());
    let octal = codes.map(|code| Rules::Octal(code.into()));
    octal.chain(sets.map(Rules::Subtraction)).chain([Rules::Grundy])
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let octal = |digits| {
        (prop_oneof![Just(0), Just(4)], digits).prop_map(|(first, rest): (u8, Vec<u8>)| {
            Rules::Octal([first].into_iter().chain(rest).collect())
        })
    };
    prop_oneof![
        4 => octal(vec(0..8_u8, 3..6).boxed()),
        1 => octal(vec(prop_oneof![9 => Just(0), 1 => 0..8_u8], 6..40).boxed()),
        1 => btree_set(1..40_u64, 1..6).prop_map(|set| Rules::Subtraction(set.into_iter().collect())),
    ]
}
