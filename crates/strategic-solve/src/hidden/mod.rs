//! The fewest rounds that are sure to win a puzzle of hidden information.
//!
//! Both methods deepen one round at a time, try the most even split first, and keep bounds on each set's rounds.
//! `still` reads a table of every step, and serves where states never move. `moving` serves for any puzzle.

mod adversary;
mod crew;
mod moving;
mod oracle;
mod solution;
mod still;

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use moving::Moving;
pub(crate) use solution::likely_move;
pub use solution::{SureWin, decision_tree, fewest_rounds, has_sure_win};
use still::Still;
use strategic_core::game::AnyMove;
use strategic_core::hidden::{
    Decision, DecisionTree, Decisions, ENDLESS, Phase, PuzzleMove, Reply,
};
use strategic_core::hidden::{Rules, Set, Situation, Split, Table, one_less};
use strategic_core::stack::deep;
use strategic_core::{Game, Result};

use crate::facts::contradiction;
use crate::limits::Limits;
use crate::meter::Meter;

/// Is shown an action with the sets that it leaves, the largest first.
type Visit<'v> = &'v mut dyn FnMut(&AnyMove, &[Set]) -> Result<()>;

/// A way to search. Any number of rounds may be [`ENDLESS`].
trait Method: Send + Sync {
    /// Whether a set can be won within so many rounds.
    fn wins(&self, known: &Set, rounds: u32) -> Result<bool>;

    /// The fewest rounds that win it, if those are at most `most`.
    fn fewest(&self, known: &Set, most: u32) -> Result<Option<u32>>;

    /// An action that wins a set that is not done, and the rounds that it may take, which are at most `rounds`. It does
    /// not depend on what has been searched before.
    fn winning_action(&self, known: &Set, rounds: u32) -> Result<Option<(AnyMove, u32)>>;

    /// The fewest rounds that a set is known to need so far.
    fn at_least(&self, known: &Set) -> u32;

    /// Whether a set that the search has met cannot be won in so many rounds.
    fn is_refuted(&self, known: &Set, rounds: u32) -> Result<bool> {
        self.wins(known, rounds).map(|wins| !wins)
    }

    /// Visits each action that the checker cannot answer without a record, and gives the checker's work on that: its
    /// calls of the rules, and its looks at the table.
    fn open_actions(&self, known: &Set, rounds: u32, visit: Visit<'_>) -> Result<[u64; 2]>;

    /// Some of a set's states that can never be won, if that shows that the set cannot.
    fn hopeless_part(&self, _known: &Set) -> Option<Set> {
        None
    }

    fn table(&self) -> Option<&Table> {
        None
    }
}

/// The search of one puzzle, and all that it has learnt.
pub(crate) struct RoundsSearch {
    rules: Arc<dyn Rules>,
    limits: Limits,
    /// Chosen at the first question, since a table takes time to make.
    method: OnceLock<Box<dyn Method>>,
}

impl RoundsSearch {
    /// The search for a game that is a puzzle.
    pub(crate) fn of<G: Game>(game: &G, limits: &Limits) -> Option<Arc<Self>> {
        let Situation { rules, .. } = game.hidden(&game.start())?;
        let limits = game.erased().into_iter().fold(limits.clone(), Limits::suited_to);
        Some(Arc::new(Self { rules, limits, method: OnceLock::new() }))
    }

    fn method(&self) -> Result<&dyn Method> {
        if let Some(method) = self.method.get() {
            return Ok(&**method);
        }
        let (meter, rules, limits) =
            (Meter::new(&self.limits), self.rules.clone(), self.limits.clone());
        let method: Box<dyn Method> = match Table::new(&*rules, &mut || meter.tick())? {
            Some(table) => Box::new(Still::new(rules, table, limits)),
            None => Box::new(Moving::new(rules, limits)),
        };
        Ok(&**self.method.get_or_init(|| method))
    }

    fn split(&self, known: &Set, action: &AnyMove) -> Result<Split> {
        let meter = Meter::new(&self.limits);
        self.rules.split(known, action, &mut || meter.tick())
    }

    pub(crate) fn label(&self, known: &Set, action: &AnyMove) -> Result<String> {
        let meter = Meter::new(&self.limits);
        self.rules.label(known, action, &mut || meter.tick())
    }

    /// Whether the player is sure to win from here.
    pub(crate) fn is_won(&self, at: &Situation) -> Result<bool> {
        match &at.phase {
            Phase::Acting => self.method()?.wins(&at.known, at.left),
            Phase::Answering(split) if !split.can_lose() => {
                let wins = split.parts().map(|(_, part)| self.method()?.wins(part, at.left));
                wins.process_results(|mut wins| wins.all(|wins| wins))
            }
            phase => Ok(*phase == Phase::Won),
        }
    }

    /// The fewest further rounds that are sure to win from here.
    pub(crate) fn fewest(&self, at: &Situation) -> Result<Option<u32>> {
        match &at.phase {
            Phase::Acting => self.method()?.fewest(&at.known, at.left),
            Phase::Answering(split) => self.hardest(split, at.left).map(|(_, rounds)| rounds),
            phase => Ok((*phase == Phase::Won).then_some(0)),
        }
    }

    /// The reply that leaves the player the most rounds to go, with those. Of several, it leaves the most states.
    fn hardest(&self, split: &Split, left: u32) -> Result<(Option<Reply>, Option<u32>)> {
        if split.can_lose() {
            return Ok((Some(Reply::Lost), None));
        }
        let (method, mut hardest) = (self.method()?, None);
        for (text, part) in split.parts().sorted_by_key(|(_, part)| Reverse(part.len())) {
            hardest = match hardest {
                Some((_, None)) => break,
                Some((_, Some(rounds))) if method.wins(part, rounds)? => continue,
                _ => Some((text, method.fewest(part, left)?)),
            };
        }
        let won = || (split.0.first().map(|(reply, _)| reply.clone()), Some(0));
        Ok(hardest.map_or_else(won, |(text, rounds)| (Some(Reply::Seen(text.into())), rounds)))
    }

    /// The player's quickest sure way to a win if there is one, or else the adversary's hardest reply.
    pub(crate) fn best_move(&self, at: &Situation) -> Result<Option<PuzzleMove>> {
        match (&at.phase, self.fewest(at)?) {
            (Phase::Answering(split), _) => {
                Ok(self.hardest(split, at.left)?.0.map(PuzzleMove::answering))
            }
            (_, Some(rounds @ 1..)) => self.action_within(&at.known, rounds).map(Some),
            _ => Ok(None),
        }
    }

    /// An action that wins a set within so many rounds. There must be one.
    pub(crate) fn action_within(&self, known: &Set, rounds: u32) -> Result<PuzzleMove> {
        let (action, _) =
            self.method()?.winning_action(known, rounds)?.ok_or_else(contradiction)?;
        Ok(PuzzleMove::acting(action))
    }

    /// A tree that wins a set within so many rounds. There must be one.
    pub(crate) fn tree(&self, known: &Set, rounds: u32) -> Result<DecisionTree> {
        let mut decisions = Decisions::default();
        self.decide(known, rounds, &mut decisions)?;
        Ok(decisions.tree(self.rules.clone(), known.clone()))
    }

    /// Gives a set and all below it their decisions, and returns the rounds that those take.
    fn decide(&self, known: &Set, rounds: u32, decisions: &mut Decisions) -> Result<u32> {
        let taken = decisions.rounds(known).or_else(|| self.rules.done(known).then_some(0));
        if let Some(taken) = taken.filter(|&taken| taken <= rounds) {
            return Ok(taken);
        }
        let (action, rounds) =
            self.method()?.winning_action(known, rounds)?.ok_or_else(contradiction)?;
        let (label, split, mut most) =
            (self.label(known, &action)?, self.split(known, &action)?, 0);
        if split.can_lose() {
            return Err(contradiction());
        }
        for (_, part) in split.parts() {
            most = most.max(deep(|| self.decide(part, one_less(rounds), decisions))?);
        }
        decisions.insert(known.clone(), Decision { action, label, split, rounds: most + 1 });
        Ok(most + 1)
    }

    /// What is known of a set without more search, in words.
    fn so_far(&self, known: &Set) -> Option<String> {
        let least = self.method.get()?.at_least(known);
        (2..ENDLESS).contains(&least).then(|| format!("fewer than {least} rounds are not enough"))
    }
}
