//! Reads an adversary out of the search.
//!
//! Sets are met breadth first, so each is written once, with the most rounds that it is needed for.

use hashbrown::{HashMap, HashSet};
use strategic_core::Result;
use strategic_core::game::{AnyMove, spelling};
use strategic_core::hidden::{Set, one_less};
use strategic_proof::format::{Round, Writer};

use super::{Method, RoundsSearch};
use crate::facts::contradiction;

/// A set that cannot be won in so many rounds.
struct Fact {
    known: Set,
    rounds: u32,
    /// The action that leads to it from its parent. Without one, it is a subset of that.
    action: Option<AnyMove>,
    children: std::ops::Range<usize>,
}

impl RoundsSearch {
    /// Writes the list that shows that a set cannot be won in so many rounds, which must be so.
    pub(crate) fn write_adversary(
        &self,
        start: &Set,
        rounds: u32,
        writer: &mut Writer<'_>,
    ) -> Result<()> {
        let (method, is_script) = (self.method()?, self.limits.has_slow_rules);
        let facts = self.facts(method, start, rounds, writer)?;
        let actions = method.table().map_or(&[][..], |table| &table.actions);
        writer.needs.steps((actions.len() * self.rules.start().len()) as u64, is_script);
        let mut labels = HashMap::new();
        for (label, action) in spelling::spell_all(actions.iter()) {
            labels.entry(action).or_insert(label);
        }
        let mut stack = vec![(0, facts[0].children.clone())];
        while let (depth, Some((parent, rest))) = (stack.len(), stack.last_mut()) {
            let Some(number) = rest.next() else {
                stack.pop();
                continue;
            };
            let (before, Fact { known, action, children, .. }) =
                (&facts[*parent].known, &facts[number]);
            writer.needs.steps(before.len() as u64, is_script);
            writer.round(&match action {
                None => Round::Only(depth, known.to_vec()),
                Some(action) => {
                    let label = labels
                        .get(action)
                        .cloned()
                        .map_or_else(|| self.label(before, action), Ok)?;
                    let split = self.split(before, action)?;
                    let (observation, _) =
                        split.parts().find(|it| it.1 == known).ok_or_else(contradiction)?;
                    Round::Answer(depth, label, observation.to_owned())
                }
            })?;
            stack.push((number, children.clone()));
        }
        Ok(())
    }

    fn facts(
        &self,
        method: &dyn Method,
        start: &Set,
        rounds: u32,
        writer: &mut Writer<'_>,
    ) -> Result<Vec<Fact>> {
        let fact = |known: &Set, rounds, action| Fact {
            known: known.clone(),
            rounds,
            action,
            children: 0..0,
        };
        let (mut facts, mut met) =
            (vec![fact(start, rounds, None)], HashSet::<Set>::from_iter([start.clone()]));
        if let Some(part) = method.hopeless_part(start).filter(|part| part != start) {
            // Each action then loses or leaves that part whole, which needs no record.
            facts.push(fact(&part, rounds, None));
            facts[0].children = 1..2;
            return Ok(facts);
        }
        let mut next = 0;
        while let Some(&Fact { ref known, rounds: rounds @ 1.., .. }) = facts.get(next) {
            let (known, rest, first) = (known.clone(), one_less(rounds), facts.len());
            let [steps, looks] = method.open_actions(&known, rounds, &mut |action, parts| {
                if rest == 0 || parts.iter().any(|part| met.contains(part)) {
                    return Ok(());
                }
                for part in parts {
                    if method.is_refuted(part, rest)? {
                        met.insert(part.clone());
                        facts.push(fact(part, rest, Some(action.clone())));
                        return Ok(());
                    }
                }
                Err(contradiction())
            })?;
            self.limits.watchdog.check()?;
            writer.needs.steps(steps, self.limits.has_slow_rules);
            writer.needs.options(looks);
            facts[next].children = first..facts.len();
            next += 1;
        }
        Ok(facts)
    }
}
