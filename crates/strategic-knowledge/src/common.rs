//! Common knowledge, as a greatest fixed point.
//!
//! It fails in the worlds where someone lacks the knowledge, and in every world from which someone
//! holds one of those possible. Each class of each agent passes a failure on once, so the time is
//! linear in the worlds, however long the chains are.

use crate::{Fact, Knowledge, implies};

/// The fact that each of `group` has `goal`, each knows that each has, and so on without end.
#[track_caller]
pub fn common<'k, W: 'k>(
    group: impl IntoIterator<Item = &'k Knowledge<W>>,
    goal: &Knowledge<W>,
) -> Fact<W> {
    let group: Vec<&Knowledge<W>> = group.into_iter().collect();
    let everywhere = goal.open.map(|_| true);
    let everyone = group.iter().fold(everywhere, |all, member| all.and(&implies(member, goal)));
    let mut holds = everyone.values.to_vec();
    let mut failures: Vec<usize> = (0..holds.len()).filter(|&world| !holds[world]).collect();
    let mut unvisited: Vec<Classes> = group.iter().map(|member| Classes::of(member)).collect();
    while let Some(failure) = failures.pop() {
        for (member, classes) in group.iter().zip(&mut unvisited) {
            if member.open.values[failure] {
                let doubtful = classes.take(member.classes[failure]);
                failures.extend(doubtful.filter(|&world| std::mem::take(&mut holds[world])));
            }
        }
    }
    Fact::new(goal.worlds(), holds)
}

/// The worlds of each class, as linked lists.
struct Classes {
    first: Vec<Option<usize>>,
    next: Vec<Option<usize>>,
}

impl Classes {
    fn of<W>(knowledge: &Knowledge<W>) -> Self {
        let mut first = vec![None; knowledge.classes.len()];
        let worlds = knowledge.classes.iter().enumerate();
        let next = worlds.map(|(world, &class)| first[class].replace(world)).collect();
        Self { first, next }
    }

    /// Empties a class, and gives the worlds that it had.
    fn take(&mut self, class: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.first[class].take(), |&world| self.next[world])
    }
}
