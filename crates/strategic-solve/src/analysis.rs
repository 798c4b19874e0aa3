//! A game with its search, and the gate that every answer passes on its way out.
//!
//! Rules that have failed may have said anything, so a search may end in a wrong value or in an
//! error about something else. A fault is sticky, so one look at the end catches both.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use strategic_core::game::{Erased, check_fault, refuse_cycles};
use strategic_core::hidden::{ENDLESS, Situation};
use strategic_core::partizan::Turn;
use strategic_core::searching::searching;
use strategic_core::{Error, ErrorKind, Game, Result};

use crate::endless;
use crate::hidden::RoundsSearch;
use crate::limits::{Limits, is_cycle};
use crate::oracle::{NimberOracle, Oracle};
use crate::partizan::PartizanSearch;
use crate::plan::Searches;
use crate::reuse::Reused;
use crate::theorems::with_theorems;

/// A game, with the search that answers questions about it.
pub struct Analysis<'g, G: Game> {
    /// The rules.
    pub game: &'g G,
    /// The position that an error says what is known of, if that is not the start.
    pub subject: Option<G::Position>,
    /// The search, and what it has learnt.
    pub(crate) oracle: Oracle<'g, G::Position, G::Move>,
    /// The search for values, if the game is partizan.
    pub(crate) partizan: Option<Arc<PartizanSearch>>,
    /// The search for rounds, if the game is a puzzle of hidden information.
    pub(crate) rounds: Option<Arc<RoundsSearch>>,
    /// What bounds the work.
    pub limits: Limits,
    /// An error that is the answer to every question.
    pub refusal: Option<Error>,
}

impl<'g, G: Game> Analysis<'g, G> {
    /// Chooses the searches for `game`, and starts them from the facts that are theirs.
    pub fn new(game: &'g G, limits: Limits, reused: &Reused) -> Self {
        let is_reused = Cell::new(false);
        let partizan = PartizanSearch::of(game, &limits);
        // Alpha-beta keeps a game that has bounds for it, and only its table can be saved.
        let is_by_parts = || limits.checkpoint.is_none() && game.bounds(&game.start()).is_none();
        let rounds = RoundsSearch::of(game, &limits);
        let unsaved = (rounds.is_some() && limits.checkpoint.is_some()).then(|| {
            Error::new(ErrorKind::Input, "the search of a puzzle cannot be saved in a checkpoint")
                .with_help("leave it out")
        });
        let oracle = match (rounds.clone(), partizan.clone().filter(|_| is_by_parts())) {
            (Some(search), _) => search.oracle(game),
            (_, Some(search)) => search.oracle(game),
            _ => game.plan(&Searches::new(limits.clone(), reused, &is_reused)),
        };
        let oracle = with_theorems(game, oracle, &limits);
        Self {
            game,
            subject: None,
            oracle,
            partizan,
            rounds,
            limits,
            refusal: unsaved.or(reused.refusal().filter(|_| !is_reused.get())),
        }
    }

    /// The search for nimbers, or the error for a game that has none.
    pub(crate) fn nimbers(&self) -> Result<&dyn NimberOracle<G::Position, G::Move>> {
        let Oracle::Nimbers(nimbers) = &self.oracle else {
            let cause = "this game has no nimber: only an impartial game in normal play has one";
            return Err(Error::new(ErrorKind::Input, cause).with_help("ask who wins instead"));
        };
        Ok(&**nimbers)
    }

    /// The search for values with a position as it sees that, or the error for a game that has none.
    pub(crate) fn partizan(&self, at: &G::Position) -> Result<(&PartizanSearch, Turn)> {
        self.partizan.as_deref().zip(self.game.partizan(at)).ok_or_else(|| {
            let cause = "this game has no value: only a partizan or an impartial game in normal play has one";
            Error::new(ErrorKind::Input, cause).with_help("ask who wins instead")
        })
    }

    /// The search for rounds with a position as it sees that, or the error for a game that is no puzzle.
    pub(crate) fn puzzle(&self, at: &G::Position) -> Result<(&RoundsSearch, Situation)> {
        self.rounds.as_deref().zip(self.game.hidden(at)).ok_or_else(|| {
            let cause = "this game has no rounds: only a puzzle of hidden information has them";
            Error::new(ErrorKind::Input, cause).with_help("ask who wins instead")
        })
    }

    /// The same at the start, where the player must be the one to act.
    pub(crate) fn puzzle_to_act(&self) -> Result<(&RoundsSearch, Situation)> {
        let (search, start) = self.puzzle(&self.game.start())?;
        start.check_acting().map(|()| (search, start))
    }

    /// Fails for a puzzle with no limit on its rounds. An action that tells nothing can be taken for ever.
    pub(crate) fn refuse_endless(&self) -> Result<()> {
        if self.game.hidden(&self.game.start()).is_none_or(|start| start.left != ENDLESS) {
            return Ok(());
        }
        let cause = "a puzzle needs a limit on its rounds for a count, a list of strategies, or the form tree or graph";
        Err(Error::new(ErrorKind::Input, cause).with_help("give one, as in `within(coins:4; 3)`"))
    }

    /// What `work` gives, unless the time is up before it starts or the rules have failed by
    /// its end.
    pub(crate) fn answer<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.refusal.clone().map_or(Ok(()), Err)?;
        let result =
            self.limits.watchdog.check().and_then(|()| searching(&self.limits.memory, work));
        check_fault(self.game).and(result).map_err(|error| self.explained(error))
    }

    /// The same error, with what is known if it is a limit, or with a cycle that a short walk finds.
    #[cold]
    fn explained(&self, error: Error) -> Error {
        // A script that passes a limit of its own has a fault, but still gives what it has said.
        let is_limit = error.kind() == ErrorKind::Limit;
        if (is_limit || error.cause().ends_with("which is the limit")) && error.known().is_none() {
            let stored = self.limits.stored.load(Relaxed);
            let found = (is_limit && stored > 0).then(|| {
                let found =
                    self.oracle.so_far(&self.subject.clone().unwrap_or_else(|| self.game.start()));
                let found = found.unwrap_or_else(|| "nothing is settled at the start".to_owned());
                format!("{found}; positions searched: {stored}")
            });
            // The built-in games all end, and a puzzle need not.
            let is_own = self.rounds.is_none() && self.game.erased().is_none_or(Erased::has_script);
            let growth =
                searching(&self.limits.memory, || is_own.then(|| endless::growth(self.game))?);
            let known = [growth, found].into_iter().flatten().reduce(|a, b| format!("{a}; {b}"));
            return known.into_iter().fold(error, Error::knowing);
        }
        // A cycle that has been named comes with the play that leads to it. In a partizan game, the
        // sides need not alternate on a cycle, and the search's own error says so.
        if !is_cycle(&error) || error.play().is_some() || self.partizan.is_some() {
            return error;
        }
        let named = refuse_cycles(self.game, &self.limits.watchdog, 1_000_000).err();
        named.filter(is_cycle).unwrap_or(error)
    }

    /// Each of `items` as an [`answer`](Self::answer), up to the first error.
    pub(crate) fn answers<T>(
        &self,
        items: impl Iterator<Item = Result<T>>,
    ) -> impl Iterator<Item = Result<T>> {
        let mut items = Some(items);
        std::iter::from_fn(move || {
            let rest = items.as_mut()?;
            self.answer(|| rest.next().transpose()).inspect_err(|_| items = None).transpose()
        })
    }
}
