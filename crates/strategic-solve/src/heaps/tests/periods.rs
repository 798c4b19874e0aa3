//! Periods: the least, true far past their proof, and claimed exactly at the theorem's bound.

use super::*;
use crate::heaps::period::Period;
use crate::heaps::periodicity;

/// The least preperiod and period that the theorems prove from `values`, trying every period, and
/// how many values they need.
fn by_theorem(rules: &Rules, values: &[u32]) -> Option<(u64, u64, u64)> {
    (1..=values.len()).find_map(|p| {
        let s = (0..values.len() - p).rfind(|&n| values[n] != values[n + p]).map_or(0, |n| n + 1);
        let needed = match rules {
            Rules::Octal(code) => 2 * s.max(1) + 2 * p + (code.len() - 1),
            Rules::Subtraction(set) => s + p + set.last().map_or(0, |&most| most as usize),
            Rules::Grundy => return None,
        };
        (needed <= values.len()).then_some((s as u64, p as u64, needed as u64))
    })
}

fn follows_the_theorem(rules: &Rules) {
    let values = naive(rules.get(), 500);
    let up_to = |max_heap| periodicity(rules.get(), max_heap, &unlimited()).unwrap();
    let claim = |max_heap| up_to(max_heap).preperiod().zip(up_to(max_heap).period());
    let Some((s, p, needed)) = by_theorem(rules, &values[..300]) else {
        assert_eq!((claim(299), up_to(299).heaps()), (None, 300), "{rules:?}");
        return assert_eq!(up_to(299).nimber(300), None);
    };
    assert_eq!([claim(needed - 1), claim(u64::MAX)], [Some((s, p)); 2], "{rules:?}");
    assert_eq!(needed.checked_sub(2).and_then(claim), None, "{rules:?}");
    let found = up_to(u64::MAX);
    assert!(found.heaps() <= needed + needed / 8, "{rules:?}");
    assert!((0..).zip(values).all(|(heap, value)| found.nimber(heap) == Some(value.into())));
}

#[test]
fn short_rules_follow_the_theorem() {
    short_rules().for_each(|rules| follows_the_theorem(&rules));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn random_rules_follow_the_theorem(rules in any_rules()) {
        follows_the_theorem(&rules);
    }

    #[test]
    fn the_candidate_is_the_repetition_that_begins_soonest(values in vec(0..2_u8, 1..40)) {
        let repeats = |s: usize, p: usize| (s..values.len() - p).all(|n| values[n] == values[n + p]);
        let mut pairs = (1..).flat_map(|end| (1..=end).map(move |p| (end - p, p)));
        let (s, p) = pairs.find(|&(s, p)| repeats(s, p)).unwrap();
        prop_assert_eq!(Period::candidate(&values), Period { start: s as u64, length: p as u64 });
    }
}
