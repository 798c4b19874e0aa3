//! Every fold against the list-of-lists model.

use itertools::Itertools;
use proptest::prelude::*;
use strategic_core::tree::{Event, Selection, choose, each_of, either_of, logged, pure, respond};
use strategic_core::{Count, Strategic};

use crate::model::{Events, Model, Tree, modelled, plays_of, seeded, unlimited};

fn events(selection: &Selection<'_, u32, u32>) -> Events {
    selection.walk().map(Result::unwrap).collect()
}

fn check_folds(tree: &Tree, model: &Model) {
    let (plays, all_events) = (model.plays(), model.events());
    let count = plays.len() as u64;
    assert_eq!(tree.strategies().map(|s| plays_of(&s)).collect_vec(), plays);
    let values = plays.iter().map(|plays| plays.iter().map(|play| play.1).collect_vec());
    assert_eq!(tree.to_lists(), values.collect_vec());
    assert_eq!(tree.count(), count);
    assert_eq!(unlimited(tree).count_plays().unwrap(), model.leaves());
    for k in 0..count + 2 {
        let strategy = tree.nth(k);
        assert_eq!(strategy.as_ref().map(plays_of).as_ref(), plays.get(k as usize));
        assert!(strategy.is_none_or(|strategy| strategy.index().unwrap() == k));
    }

    let size = |events: &Events| {
        let entries = events.iter().filter(|event| matches!(event, Event::Entry { .. })).count();
        (entries, events.len() - entries)
    };
    let expected = all_events.iter().position_min_by_key(size);
    let smallest = unlimited(tree).smallest().unwrap();
    assert_eq!(smallest.as_ref().map(events).as_ref(), expected.map(|k| &all_events[k]));
    assert_eq!(smallest.map(|s| s.index().unwrap()), expected.map(|k| Count::from(k as u64)));

    let samples = tree.samples(count).unwrap().take(5).collect_vec();
    assert_eq!(samples.len(), if count == 0 { 0 } else { 5 });
    for sample in samples {
        assert_eq!(plays_of(&sample), plays[sample.index().unwrap().to_u128().unwrap() as usize]);
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn every_fold_agrees_with_the_model((program, model) in modelled()) {
        check_folds(&program.build(1), &model);
    }

    #[test]
    fn true_promises_change_nothing((_, model) in modelled()) {
        check_folds(&model.promised(), &model);
    }

    #[test]
    fn one_forest_answers_in_any_order(
        (program, model) in modelled(),
        indices in proptest::collection::vec(any::<usize>(), 8),
    ) {
        let (forest, expected) = (unlimited(&program.build(1)), model.events());
        let mut found = Vec::new();
        for index in indices {
            let k = index % (expected.len() + 1);
            found.push((k, forest.nth(k.into()).unwrap()));
            match index % 11 {
                0 => prop_assert_eq!(forest.count().unwrap(), expected.len() as u64),
                1 => prop_assert_eq!(forest.count_plays().unwrap(), model.leaves()),
                2 => prop_assert_eq!(forest.smallest().unwrap().is_none(), expected.is_empty()),
                _ => {}
            }
            for (k, selection) in &found {
                prop_assert_eq!(selection.as_ref().map(events), expected.get(*k).cloned());
            }
        }
    }

    #[test]
    fn pruning_leaves_out_just_what_follows_an_entry((program, model) in modelled()) {
        // Each entry gets a twin that is logged once its subtree is over, to mark where that is.
        fn bracketed(model: &Model) -> Model {
            match model {
                Model::Leaf(x) => Model::Leaf(*x),
                Model::Choice(all) => Model::Choice(all.iter().map(bracketed).collect()),
                Model::Response(all) => Model::Response(all.iter().map(bracketed).collect()),
                Model::Entry(x, rest) => Model::Response(vec![
                    Model::Entry(*x, bracketed(rest).into()),
                    Model::Entry(u32::MAX, Model::Response(Vec::new()).into()),
                ]),
            }
        }
        let forest = unlimited(&program.build(1));
        for (k, all) in bracketed(&model).events().into_iter().enumerate() {
            let (mut expected, mut pruned_at) = (Vec::new(), None);
            for event in all {
                match event {
                    Event::Entry { depth, entry: u32::MAX } => {
                        pruned_at = pruned_at.filter(|&at| at != depth);
                    }
                    _ if pruned_at.is_some() => {}
                    Event::Entry { depth, entry } => {
                        pruned_at = (entry % 3 == 0).then_some(depth);
                        expected.push(event);
                    }
                    Event::End { .. } => expected.push(event),
                }
            }
            let (mut walk, mut seen) = (forest.nth(k.into()).unwrap().unwrap().walk(), Vec::new());
            while let Some(event) = walk.next().transpose().unwrap() {
                if matches!(event, Event::Entry { entry, .. } if entry % 3 == 0) {
                    walk.prune();
                }
                seen.push(event);
            }
            prop_assert_eq!(seen, expected);
        }
    }
}

#[test]
fn pruning_anywhere_but_after_an_entry_does_nothing() {
    let tree: Tree = each_of(vec![logged(9, pure(0)), pure(1), pure(2)]);
    let mut walk = unlimited(&tree).nth(0_u8.into()).unwrap().unwrap().walk();
    let mut seen = Vec::new();
    for _ in 0..4 {
        walk.prune();
        walk.prune();
        seen.extend(walk.next().map(Result::unwrap));
    }
    let end = |value| Event::End { depth: 0, value };
    assert_eq!(seen, [Event::Entry { depth: 0, entry: 9 }, end(1), end(2)]);
}

#[test]
fn a_wide_choice_is_listed_in_order() {
    let tree: Strategic<_> = choose(0..200_000).and_then(|n| choose(vec![n; n % 3]));
    let expected = (0..200_000).flat_map(|n| vec![[n]; n % 3]);
    assert!(tree.to_lists().into_iter().eq(expected));
}

#[test]
fn an_index_past_every_machine_integer_is_read_in_mixed_radix() {
    let tree: Strategic<_> = respond(0..60).and_then(|_| choose(0..10));
    let digits = "314159265358979323846264338327950288419716939937510582097494";
    let strategy = tree.nth(digits.parse::<Count>().unwrap()).unwrap();
    assert_eq!(strategy.plays().map(|play| play.into_value()).join(""), digits);
    assert_eq!(strategy.index().unwrap().to_string(), digits);
    assert!(tree.nth("9".repeat(60).parse::<Count>().unwrap()).is_some());
    assert!(tree.nth(tree.count()).is_none());
}

#[test]
fn skipping_strategies_agrees_with_their_indices() {
    let tree: Strategic<_> = respond(0..18).and_then(|_| choose(0..10));
    let mut strategies = tree.strategies();
    assert_eq!(strategies.nth(4_000_000_000).unwrap().index().unwrap(), 4_000_000_000);
    assert_eq!(strategies.next().unwrap().index().unwrap(), 4_000_000_001);
}

/// Ten strategies, of which a fair coin at each choice would take the first half of the time.
fn lopsided() -> Strategic<'static, u32> {
    either_of(vec![pure(9), each_of(vec![choose([0, 3, 6]), choose([0, 1, 2])])])
}

fn drawn(seed: u64, draws: usize) -> Vec<u32> {
    let samples = lopsided().samples(seed).unwrap().take(draws);
    samples.map(|sample| sample.plays().map(|play| play.into_value()).sum()).collect()
}

#[test]
fn samples_are_uniform() {
    let tally = drawn(1, 20_000).into_iter().counts();
    assert_eq!(tally.len(), 10);
    let chi_square: f64 = tally.values().map(|&n| (n as f64 - 2000.0).powi(2) / 2000.0).sum();
    // With 9 degrees of freedom, a uniform sample passes 27.88 once in a thousand times.
    assert!(chi_square < 27.88, "{tally:?}");
}

#[test]
fn samples_of_a_huge_count_are_uniform_in_every_digit() {
    let tree: Strategic<_> = respond(0..100).and_then(|_| choose(0..3));
    let samples = tree.samples(2).unwrap().take(900);
    let tally = samples.flat_map(|s| s.plays().map(|play| play.into_value()).enumerate()).counts();
    assert_eq!(tally.len(), 300);
    // Each is 300 with a standard deviation of 14.1.
    assert!(tally.values().all(|n| n.abs_diff(300) < 71), "{tally:?}");
}

#[test]
fn samples_depend_on_the_seed_alone() {
    assert_eq!(drawn(7, 50), drawn(7, 50));
    assert_ne!(drawn(7, 50), drawn(8, 50));
}

#[test]
fn a_history_is_read_like_a_list() {
    let tree = logged('a', logged('b', pure(())));
    let play = tree.nth(0).unwrap().plays().next().unwrap();
    let history = play.history();
    assert_eq!((history.len(), history.is_empty()), (2, false));
    assert_eq!((history.get(1), history.get(2)), (Some(&'b'), None));
    assert_eq!(history.iter().rev().collect::<String>(), "ba");
    assert_eq!(format!("{history:?}"), "['a', 'b']");
}
