//! The plain method and the sieve in each instruction set.

use super::*;
use crate::heaps::mex::Mex;
use crate::heaps::rules::Moves;
use crate::heaps::sparse::{Kernels, Sieve};

fn computed(rules: &Rules, kernels: Kernels, start: &[u32], len: usize) -> Vec<u32> {
    let mut mex = Mex::new(rules, kernels);
    start.iter().for_each(|&value| mex.push(value));
    mex.extend(len, &unlimited(), None).unwrap();
    mex.into_values()
}

/// Both the method that is chosen, and a sieve from heap `start` on whether or not it pays.
fn agrees(rules: &Rules, start: usize, expected: &[u32]) {
    let (moves, head) = (Moves::new(rules), &expected[..start]);
    for kernels in Kernels::available() {
        assert_eq!(
            computed(rules, kernels, head, expected.len()),
            expected,
            "{rules:?} {kernels:?}"
        );
        let bound = (*head.iter().max().unwrap() as usize + 1).next_power_of_two();
        let Some(mut sieve) = Sieve::new(&moves, head, bound, kernels) else { continue };
        for heap in start..expected.len() {
            let value = sieve.mex(&moves, &expected[..heap]);
            assert_eq!(value, expected[heap], "{rules:?} {kernels:?} heap {heap}");
            assert!(sieve.push(value));
        }
    }
}

#[test]
fn all_short_rules_have_their_naive_values() {
    for rules in short_rules() {
        let expected = naive(rules.get(), 420);
        assert_eq!(computed(&rules, Kernels::fastest(), &[], 420), expected, "{rules:?}");
        agrees(&rules, 4, &expected);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn random_rules_have_their_naive_values(rules in any_rules(), start in 1..200_usize) {
        agrees(&rules, start, &naive(rules.get(), 500));
    }

    /// The recurrence holds after any start, so this reaches large values and high masks early.
    #[test]
    fn any_values_are_continued(rules in any_rules(), noise in vec(0..700_u32, 50..300), bit in 0..10) {
        let start: Vec<u32> = [0].into_iter().chain(noise.iter().map(|value| value | 1_u32 << bit)).collect();
        agrees(&rules, start.len(), &naive_from(rules.get(), start, 450));
    }
}

#[test]
fn values_pass_a_byte() {
    let rules = Rules::Octal([0].into_iter().chain([7; 150]).collect());
    let expected = naive(rules.get(), 330);
    assert!(expected.iter().any(|&value| value > 255));
    agrees(&rules, 160, &expected);
}

#[test]
fn values_outgrow_the_sieve_and_sixteen_bits() {
    for bits in [14, 16] {
        // The last heaps, all of which a move can leave, hold each value up to near a power of two.
        let start: Vec<u32> = [0; 64].into_iter().chain(0..(1 << bits) - 9).collect();
        let rules = Rules::Octal([4].into_iter().chain(vec![2; (1 << bits) + 30]).collect());
        let expected = naive_from(rules.get(), start.clone(), start.len() + 12);
        assert!(expected[start.len()..].iter().any(|&value| value >= 1 << bits));
        for kernels in Kernels::available() {
            assert_eq!(computed(&rules, kernels, &start, expected.len()), expected);
        }
        let sieve = Sieve::new(&Moves::new(&rules), &start, 1 << bits, Kernels::fastest());
        assert_eq!(sieve.map(|mut sieve| sieve.push(1 << bits)), (bits == 14).then_some(false));
    }
}

#[test]
fn instruction_sets_agree_far_into_a_sequence() {
    for rules in [OFFICERS, HeapRules::Grundy, HeapRules::Octal(&[0, 1, 0, 4])] {
        let rules = Rules::new(rules).unwrap();
        let mut all = Kernels::available().map(|kernels| computed(&rules, kernels, &[], 12_000));
        let scalar = all.next().unwrap();
        assert!(all.all(|values| values == scalar), "{rules:?}");
        assert_eq!(naive_from(rules.get(), scalar[..11_900].to_vec(), 12_000), scalar);
    }
}
