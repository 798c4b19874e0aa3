//! Partitions against the definition: knowledge as a relation between worlds.

use itertools::Itertools;
use proptest::prelude::*;
use strategic_core::ErrorKind;
use strategic_knowledge::{Agent, Fact, Knowledge, Model, Worlds, about, common, implies, is_true};

use crate::seeded;

const WORLDS: usize = 7;

/// Knowing the value of one table, and that another is not 0.
#[derive(Clone, Debug)]
struct Piece([u8; WORLDS], [u8; WORLDS]);

impl Piece {
    fn allows(&self, actual: usize, other: usize) -> bool {
        self.0[actual] == self.0[other] && self.1[other] != 0
    }

    fn build(&self, worlds: &Worlds<usize>) -> Knowledge<usize> {
        about(&worlds.fact(|&w| self.0[w])).and(&is_true(&worlds.fact(|&w| self.1[w] != 0)))
    }

    fn implies(&self, goal: &Self, actual: usize) -> bool {
        (0..WORLDS).all(|other| !self.allows(actual, other) || goal.allows(actual, other))
    }
}

fn pieces(classes: u8) -> impl Strategy<Value = Piece> {
    (prop::array::uniform(0..classes), prop::array::uniform(0..8_u8)).prop_map(|(a, b)| Piece(a, b))
}

fn table(fact: &Fact<usize>) -> Vec<bool> {
    fact.iter().map(|(_, &holds)| holds).collect()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn and_intersects_and_implies_includes(a in pieces(3), b in pieces(2)) {
        let worlds = Worlds::new(0..WORLDS);
        let (first, second) = (a.build(&worlds), b.build(&worlds));
        for w in 0..WORLDS {
            let both = (0..WORLDS).filter(|&v| a.allows(w, v) && b.allows(w, v)).collect_vec();
            prop_assert_eq!(first.and(&second).possible(&w).copied().collect_vec(), both);
            prop_assert_eq!(table(&implies(&first, &second))[w], a.implies(&b, w));
        }
    }

    #[test]
    fn common_knowledge_is_everyone_knowing_to_any_depth(
        group in prop::collection::vec(pieces(12), 0..4),
        goal in pieces(2),
    ) {
        let mut holds = (0..WORLDS).map(|w| group.iter().all(|a| a.implies(&goal, w))).collect_vec();
        for _ in 0..WORLDS {
            let is_known = |w| (0..WORLDS).all(|v| holds[v] || !group.iter().any(|a| a.allows(w, v)));
            holds = (0..WORLDS).map(|w| holds[w] && is_known(w)).collect();
        }
        let worlds = Worlds::new(0..WORLDS);
        let group = group.iter().map(|member| member.build(&worlds)).collect_vec();
        prop_assert_eq!(table(&common(&group, &goal.build(&worlds))), holds);
    }

    #[test]
    fn after_the_last_round_the_votes_never_change(
        tables in prop::collection::vec((pieces(3), pieces(3)), 0..4),
        world in 0..WORLDS,
    ) {
        let worlds = Worlds::new(0..WORLDS);
        let value = |piece: &Piece| about(&worlds.fact(|&w| piece.0[w]));
        let mut model = Model::new(&worlds, tables.iter().map(|(a, b)| Agent::new(value(a), value(b))));
        let last = model.rounds(&world).unwrap().last();
        for _ in 0..WORLDS {
            prop_assert_eq!(model.round().at(&world).cloned(), last.clone());
        }
    }
}

#[test]
fn worlds_count_once_and_a_list_of_facts_is_a_fact() {
    let worlds = Worlds::new([3, 4, 3, 6]);
    assert_eq!(worlds.iter().collect_vec(), [&3, &4, &6]);
    let list = worlds.list([2, 3].map(|divisor| worlds.fact(move |n| n % divisor)));
    assert_eq!([list.at(&4), list.at(&5)], [Some(&vec![0, 1]), None]);
    assert_eq!(about(&list).possible(&5).count(), 0);
}

#[test]
fn rounds_need_a_world_that_is_possible() {
    let worlds = Worlds::new(0..3);
    let mut model = Model::new(&worlds, []);
    model.announce(&is_true(&worlds.fact(|&n| n > 0)));
    for world in [0, 3] {
        assert_eq!(model.rounds(&world).unwrap_err().kind(), ErrorKind::Input);
    }
}

#[test]
#[should_panic(expected = "different `Worlds`")]
fn facts_about_different_worlds_do_not_mix() {
    let [first, second] = [0..2, 2..4].map(|range| Worlds::new(range).fact(|_| true));
    let _ = first.and(&second);
}
