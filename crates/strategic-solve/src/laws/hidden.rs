//! Tests a puzzle's hooks, against the rounds that all of its actions give.
//!
//! Sets are listed as far as the budget goes. A set's rounds count as known only if all that it can
//! reach was listed.

use hashbrown::HashMap;
use itertools::Itertools;
use strategic_core::game::AnyMove;
use strategic_core::hidden::{ENDLESS, Rules, Set, Situation};
use strategic_core::text::clipped;
use strategic_core::{Error, ErrorKind, Result, Watchdog};

use super::Checked;

/// Each action with the sets that it leaves, unless it can lose.
type Choices = Vec<(AnyMove, Option<Vec<usize>>)>;

struct Node {
    known: Set,
    /// `None` until all are listed.
    choices: Option<Choices>,
    /// Enough rounds to win it. They are the fewest if it `is_solved`.
    rounds: u32,
    is_solved: bool,
}

struct Explored<'e> {
    rules: &'e (dyn Rules + 'static),
    watchdog: &'e Watchdog,
    nodes: Vec<Node>,
    numbers: HashMap<Set, usize>,
}

pub(super) fn examine(start: &Situation, budget: usize, watchdog: &Watchdog) -> Result<Checked> {
    let mut explored =
        Explored { rules: &*start.rules, watchdog, nodes: Vec::new(), numbers: HashMap::new() };
    explored.explore(&start.known, budget)?;
    explored.solve()?;
    let nodes = &explored.nodes;
    for node in nodes.iter().sorted_by_key(|node| node.known.len()) {
        watchdog.check()?;
        if let Some((hook, breach)) = explored.breach(node) {
            let known = start.rules.describe(&node.known);
            let cause = format!("`{hook}` breaks its law at {}: {breach}", clipped(&known));
            return Err(Error::new(ErrorKind::BrokenLaw, cause));
        }
    }
    let count = |test: fn(&&Node) -> bool| nodes.iter().filter(test).count() as u64;
    let (positions, solved) = (count(|it| it.choices.is_some()), count(|it| it.is_solved));
    Ok(Checked { positions, solved, is_whole: solved == nodes.len() as u64 })
}

fn in_words(rounds: u32) -> String {
    match rounds {
        ENDLESS => "is never won".to_owned(),
        1 => "is won in 1 round".to_owned(),
        _ => format!("is won in {rounds} rounds"),
    }
}

impl Explored<'_> {
    fn number(&mut self, known: &Set) -> usize {
        *self.numbers.entry(known.clone()).or_insert_with(|| {
            let is_done = self.rules.done(known);
            let (choices, rounds) = (is_done.then(Vec::new), if is_done { 0 } else { ENDLESS });
            self.nodes.push(Node { known: known.clone(), choices, rounds, is_solved: is_done });
            self.nodes.len() - 1
        })
    }

    /// The smallest sets come first, since those are the likeliest to be solved.
    fn explore(&mut self, start: &Set, mut budget: usize) -> Result<()> {
        let (rules, watchdog) = (self.rules, self.watchdog);
        let mut waiting = std::collections::BTreeSet::from([(start.len(), self.number(start))]);
        while let Some((_, number)) = waiting.pop_first() {
            let (known, mut choices) = (self.nodes[number].known.clone(), Vec::new());
            if self.nodes[number].choices.is_some() {
                continue;
            }
            for action in rules.actions(&known) {
                let Some(left) = budget.checked_sub(1) else { return Ok(()) };
                let split = rules.split(&known, &action, &mut || watchdog.check())?;
                let parts = split.parts().map(|(_, part)| self.number(part)).collect_vec();
                waiting.extend(parts.iter().map(|&part| (self.nodes[part].known.len(), part)));
                choices.push((action, (!split.can_lose()).then_some(parts)));
                budget = left;
            }
            self.nodes[number].choices = Some(choices);
        }
        Ok(())
    }

    fn rounds_by(&self, parts: Option<&Vec<usize>>) -> u32 {
        let most = |parts: &Vec<usize>| {
            parts.iter().map(|&part| self.nodes[part].rounds).max().unwrap_or(0)
        };
        parts.map_or(ENDLESS, most).saturating_add(1)
    }

    fn solve(&mut self) -> Result<()> {
        self.nodes.iter_mut().for_each(|node| node.is_solved = node.choices.is_some());
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            self.watchdog.check()?;
            for number in (0..self.nodes.len()).rev() {
                let Node { ref choices, rounds, is_solved, .. } = self.nodes[number];
                let each = || choices.iter().flatten().map(|(_, parts)| parts.as_ref());
                let fewest = each().map(|parts| self.rounds_by(parts)).fold(rounds, u32::min);
                let is_still =
                    is_solved && each().flatten().flatten().all(|&part| self.nodes[part].is_solved);
                has_changed |= (fewest, is_still) != (rounds, is_solved);
                (self.nodes[number].rounds, self.nodes[number].is_solved) = (fewest, is_still);
            }
        }
        Ok(())
    }

    fn breach(&self, node: &Node) -> Option<(&'static str, String)> {
        let Node { ref known, ref choices, rounds, is_solved } = *node;
        if let Some(most) = self.rules.capacity(rounds).filter(|&most| known.len() as u64 > most) {
            return Some((
                "capacity",
                format!("the set {}, for which it allows {most} states", in_words(rounds)),
            ));
        }
        let choices = choices.as_ref().filter(|_| rounds > 0)?;
        let text = |action: &AnyMove| clipped(&action.to_string()).into_owned();
        let misread = |action: &AnyMove| {
            self.rules.read(known, &action.to_string()).is_some_and(|it| it != *action)
        };
        if let Some((action, _)) = choices.iter().find(|(action, _)| misread(action)) {
            return Some(("read", format!("`{}` is read as another action", text(action))));
        }
        if let Some(distinct) = self.rules.distinct(known) {
            let (legal, mut fewest) =
                (HashMap::<_, _>::from_iter(choices.iter().map(|it| (&it.0, &it.1))), ENDLESS);
            for action in distinct.take(2 * choices.len() + 1) {
                let Some(parts) = legal.get(&action) else {
                    return Some((
                        "distinct",
                        format!("`{}` is not a legal action", text(&action)),
                    ));
                };
                fewest = fewest.min(self.rounds_by(parts.as_ref()));
            }
            if is_solved && fewest > rounds {
                let breach = format!(
                    "the set {}, but by those actions it {}",
                    in_words(rounds),
                    in_words(fewest)
                );
                return Some(("distinct", breach));
            }
        }
        let is_subset =
            |part: &Node| part.known.iter().all(|state| known.binary_search(state).is_ok());
        let parts =
            choices.iter().filter_map(|it| it.1.as_ref()).flatten().map(|&part| &self.nodes[part]);
        let harder = parts
            .filter(|_| self.rules.is_monotone())
            .find(|it| it.is_solved && it.rounds > rounds && is_subset(it))?;
        Some((
            "is_monotone",
            format!(
                "the set {}, but one of its subsets {}",
                in_words(rounds),
                in_words(harder.rounds)
            ),
        ))
    }
}
