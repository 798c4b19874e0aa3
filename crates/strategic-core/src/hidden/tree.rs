//! A sure win as a decision tree. A set that several branches reach is kept once.

use std::fmt;
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::{PuzzleMove, Reply, Rules, Set, Split};
use crate::game::AnyMove;
use crate::game::spelling::readable;
use crate::text::printable;

/// Branches that are nested deeper than this are indented no further.
const MAX_INDENT: usize = 12;

/// What to do when one set is known.
#[expect(missing_docs)]
pub struct Decision {
    pub action: AnyMove,
    pub label: String,
    pub split: Split,
    /// It wins within so many rounds, which is more than the decision for any of its parts needs.
    pub rounds: u32,
}

/// A decision for some sets. Each part that one leaves is done, or has a decision too.
#[derive(Default)]
pub struct Decisions(HashMap<Set, Decision>);

impl Decisions {
    /// The rounds within which a set is won, if it has a decision.
    pub fn rounds(&self, set: &Set) -> Option<u32> {
        self.0.get(set).map(|decision| decision.rounds)
    }

    /// Keeps the quicker of two decisions for a set, so that none leads back to itself.
    pub fn insert(&mut self, set: Set, decision: Decision) {
        if self.rounds(&set).is_none_or(|rounds| decision.rounds < rounds) {
            self.0.insert(set, decision);
        }
    }

    /// The tree from a set that is done or has a decision.
    pub fn tree(self, rules: Arc<dyn Rules>, known: Set) -> DecisionTree {
        DecisionTree { rules, decisions: Arc::new(self), known }
    }
}

/// A strategy that is sure to win a puzzle: an action, and a tree for each observation that may follow.
///
/// It displays as indented text, with a line for each observation and the action that answers it. An action
/// that wins has no line for that.
#[derive(Clone)]
pub struct DecisionTree {
    rules: Arc<dyn Rules>,
    decisions: Arc<Decisions>,
    known: Set,
}

/// The root of a tree, or one reply in it.
pub struct Line<'t> {
    /// The round that begins here, from 1.
    pub round: usize,
    /// `None` at the root.
    pub reply: Option<&'t Reply>,
    /// The states that fit.
    pub known: &'t Set,
    /// What to do next, unless the puzzle is won.
    pub decision: Option<&'t Decision>,
    /// Whether an earlier line has that decision. Its replies follow only that line.
    pub is_repeat: bool,
    /// How many other observations of the same action come before it, and how many after.
    others: [usize; 2],
}

impl DecisionTree {
    fn decision(&self) -> Option<&Decision> {
        self.decisions.0.get(&self.known)
    }

    /// The action to take, unless the puzzle is won by what is known.
    pub fn action(&self) -> Option<PuzzleMove> {
        self.decision().map(|decision| PuzzleMove::acting(decision.action.clone()))
    }

    /// The text of each observation that may follow, with its tree. Where the action itself wins, there is none.
    pub fn branches(&self) -> impl Iterator<Item = (&str, Self)> {
        let parts = self.decision().into_iter().flat_map(|decision| decision.split.parts());
        parts.map(|(text, known)| (text, Self { known: Arc::clone(known), ..self.clone() }))
    }

    /// It wins within so many rounds.
    pub fn rounds(&self) -> u32 {
        self.decision().map_or(0, |decision| decision.rounds)
    }

    /// Its lines, in preorder.
    #[doc(hidden)]
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let (mut stack, mut met) = (vec![(1, None, &self.known, [0, 0])], HashSet::new());
        std::iter::from_fn(move || {
            let (round, reply, known, others) = stack.pop()?;
            let decision = self.decisions.0.get(known).filter(|_| reply != Some(&Reply::Won));
            let is_repeat = decision.is_some() && !met.insert(known);
            let replies = decision.filter(|_| !is_repeat).map_or(&[][..], |it| &it.split.0);
            let seen = replies.partition_point(|(reply, _)| *reply != Reply::Won);
            for (place, (reply, known)) in replies.iter().enumerate().rev() {
                stack.push((
                    round + 1,
                    Some(reply),
                    known,
                    [place, seen.saturating_sub(place + 1)],
                ));
            }
            Some(Line { round, reply, known, decision, is_repeat, others })
        })
    }
}

impl fmt::Display for DecisionTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let repeated =
            HashSet::<&Set>::from_iter(self.lines().filter(|it| it.is_repeat).map(|it| it.known));
        let (mut marks, width) = (HashMap::new(), self.rounds().to_string().len());
        // The round of each branch on the way to a line, and whether another follows it.
        let mut forks = Vec::<(usize, bool)>::new();
        for Line { round, reply, known, decision, is_repeat, others } in self.lines() {
            let is_fork = others != [0, 0];
            if reply == Some(&Reply::Won) {
                continue;
            }
            forks.truncate(forks.partition_point(|fork| fork.0 < round));
            write!(f, "{:>width$}  ", decision.map(|_| round.to_string()).unwrap_or_default())?;
            for &(_, goes_on) in forks.iter().take(MAX_INDENT) {
                f.write_str(if goes_on { "│  " } else { "   " })?;
            }
            if is_fork {
                f.write_str(if others[1] > 0 { "├─ " } else { "└─ " })?;
                forks.push((round, others[1] > 0));
            }
            let said = reply.map(|reply| printable(&reply.to_string()).into_owned());
            let Some(decision) = decision else {
                let known = self.rules.describe(known);
                writeln!(f, "{} → {}", said.as_deref().unwrap_or("won"), printable(&known))?;
                continue;
            };
            said.map_or(Ok(()), |said| write!(f, "{said}: "))?;
            f.write_str(&printable(readable(&decision.label)))?;
            if repeated.contains(known) {
                let fresh = marks.len() + 1;
                let mark = *marks.entry(known).or_insert(fresh);
                write!(f, "  {}({mark})", if is_repeat { "and on as at " } else { "" })?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

impl fmt::Debug for DecisionTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tree = f.debug_struct("DecisionTree");
        tree.field("action", &self.action()).field("rounds", &self.rounds()).finish_non_exhaustive()
    }
}
