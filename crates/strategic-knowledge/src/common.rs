//! Common knowledge, as a greatest fixed point.
//!
//! Common knowledge fails in a world where some agent lacks the knowledge. It then also fails in
//! any world where some agent considers a failing world possible. The failure spreads through each
//! class of each agent's partition at most once, so the time is linear in the number of worlds,
//! however long the chains of reasoning are.

use crate::{Fact, Knowledge, implies};

/// The fact that `goal` is common knowledge in `group`: every member has the knowledge `goal`,
/// every member knows that every member has it, and so on without end.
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

    /// Empties a class, and returns the worlds that were in it.
    fn take(&mut self, class: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.first[class].take(), |&world| self.next[world])
    }
}
