//! One game with its solver, and the questions that front ends ask about it.

pub(super) mod answer;
mod listing;
mod options;
mod rounds;
mod strategies;

use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use answer::{Answer, Counts, MoveValue, NimberAnswer};
pub use listing::Listing;
pub use options::{ProofOptions, Selection};
pub use rounds::{ActionRounds, RoundsAnswer};
use strategic_core::game::plus_points;
use strategic_core::game::spelling::{readable, spell_all};
use strategic_core::limits::{MAX_MOVES, check_moves};
use strategic_core::searching::searching;
use strategic_scripts::Format;
use strategic_solve::players::{Turns, perfect_move};
pub use strategies::{Numbered, OwnedPlays};

use crate::values::Arithmetic;
use crate::{AnyGame, AnyMove, AnyPosition, Game, Goal, Outcome, Player, Proved, Prover, Result};
use crate::{Canonical, Score, Solver, SolverBuilder, Value, Watchdog, words};

type AnySolver<'g> = Solver<'g, AnyGame>;

self_cell::self_cell!(
    struct GameAndSolver {
        owner: AnyGame,
        #[covariant]
        dependent: AnySolver,
    }
);

/// A game and its solver, which remembers what it has searched from one question to the next.
///
/// A session borrows nothing, so it can be kept anywhere and moved to another thread.
pub struct Session {
    game: AnyGame,
    /// Its game is the same, or [includes](AnyGame::includes) that one.
    search: GameAndSolver,
}

impl Session {
    /// A session within the builder's limits. Its time limit starts now.
    pub fn new(builder: &SolverBuilder, game: AnyGame) -> Self {
        Self { search: GameAndSolver::new(game.clone(), |game| builder.build(game)), game }
    }

    /// The session on another game, with all that it has searched, if its solver can answer for that game.
    /// Its time limit starts anew. It then solves and gives values, but must not count or prove.
    pub(crate) fn turned_to(mut self, game: &AnyGame) -> Option<Self> {
        self.search.borrow_owner().includes(game).then_some(())?;
        self.search.with_dependent_mut(|_, Solver(analysis)| {
            analysis.subject = Some(game.start());
            analysis.limits.watchdog.restart();
        });
        Some(Self { game: game.clone(), ..self })
    }

    /// The game.
    pub fn game(&self) -> &AnyGame {
        &self.game
    }

    /// Its limits.
    pub fn watchdog(&self) -> &Watchdog {
        &self.solver().0.limits.watchdog
    }

    /// The solver. Its methods are generic, so each crate that calls one compiles it again: prefer
    /// to add a method here.
    pub fn solver(&self) -> &Solver<'_, AnyGame> {
        self.search.borrow_dependent()
    }

    /// Who wins, and by which move. `outcome_only` skips the search for the nimber or exact score.
    pub fn solve(&self, outcome_only: bool) -> Result<Answer> {
        let (solver, start) = (self.solver(), &self.game.start());
        let solution =
            if outcome_only { solver.solve_outcome_at(start) } else { solver.solve_at(start) }?;
        // To spell the move, a script is asked for the moves again, which is quick only within a search.
        Ok(searching(&solver.0.limits.memory, || Answer::of(self.game(), &solution)))
    }

    /// The same, with what every move is worth if `has_moves`.
    pub fn solve_with(&self, outcome_only: bool, has_moves: bool) -> Result<Answer> {
        let answer = self.solve(outcome_only)?;
        let moves = || searching(&self.solver().0.limits.memory, || self.move_values(outcome_only));
        Ok(Answer { moves: has_moves.then(moves).transpose()?, ..answer })
    }

    /// What a position is worth to its mover. The answer has no move.
    pub(crate) fn evaluate(&self, at: &AnyPosition) -> Result<Answer> {
        Ok(Answer::of(self.game(), &strategic_solve::evaluate(&self.solver().0, at)?))
    }

    /// Whether the game has this nimber.
    pub fn is_nimber(&self, nimber: u64) -> Result<NimberAnswer> {
        Ok(NimberAnswer { nimber, has: self.solver().is_nimber(nimber)? })
    }

    /// The value of a partizan or an impartial game.
    pub fn canonical_form(&self) -> Result<Canonical> {
        self.solver().canonical_form_at(&self.game.start())
    }

    /// Arithmetic within what is left of the session's limits.
    pub fn arithmetic(&self) -> Arithmetic {
        Arithmetic(self.watchdog().clone())
    }

    /// The outcome for the player who is to move at a position.
    pub fn outcome_at(&self, at: &AnyPosition) -> Result<Outcome> {
        Ok(self.solver().solve_outcome_at(at)?.outcome())
    }

    /// The outcome of a move for its maker, who is `lead` points ahead, and the final score if that is
    /// known. `outcome_only` skips the search for the score where it can.
    pub fn worth(
        &self,
        (at, mv): (&AnyPosition, &AnyMove),
        lead: Score,
        outcome_only: bool,
    ) -> Result<(Outcome, Option<Score>)> {
        let (game, solver) = (self.game(), self.solver());
        let (next, lead) = (game.play(at, mv), plus_points(lead, game.points(at, mv))?);
        let mut reply = solver.solve_outcome_at(&next)?;
        if reply.value().is_none() && !(outcome_only && lead == Score::DRAW) {
            reply = solver.solve_at(&next)?;
        }
        let value = reply.value().map(|value| plus_points(-value, lead)).transpose()?;
        Ok((value.map_or(-reply.outcome(), Score::outcome), value))
    }

    /// What each move from the start is worth. `outcome_only` skips the search for nimbers and exact scores.
    fn move_values(&self, outcome_only: bool) -> Result<Vec<MoveValue>> {
        let (game, start) = (self.game(), self.game().start());
        check_moves(game.moves(&start).take(MAX_MOVES + 1).count())?;
        // The moves are played one at a time, so that the time limit can fall between any two.
        let value = |(label, mv): (String, _)| {
            let (outcome, value) = self.worth((&start, &mv), Score::DRAW, outcome_only)?;
            let next = game.play(&start, &mv);
            let reached = words::position(game, &next).map(|it| words::short(&it));
            let has_nimber = game.impartial() && !outcome_only;
            let nimber = if has_nimber { self.evaluate(&next)?.nimber } else { None };
            let (label, value) = (readable(&label).to_owned(), value.map(Value::of(game)));
            Ok(MoveValue { label, reached, outcome, value, nimber })
        };
        spell_all(game.moves(&start)).map(value).collect()
    }

    /// Counts a player's strategies, and the game's plays.
    pub fn counts(&self, player: Player) -> Result<Counts> {
        self.check_strategies(player)?;
        let count = |goal| self.solver().strategies(player, goal).count();
        let (strategies, game) = (count(Goal::Any)?, self.game());
        let winning = game.has_values().then(|| count(Goal::Win)).transpose()?;
        let has_draws = game.has_values() && game.convention().has_draws;
        let non_losing = if has_draws {
            Some(count(Goal::NotLose)?)
        } else {
            winning.clone().filter(|_| !game.is_puzzle())
        };
        Ok(Counts { strategies, winning, non_losing, plays: self.solver().count_plays()? })
    }

    /// Gives each selected strategy to `visit`.
    pub fn for_each_strategy(
        &self,
        selection: &Selection,
        visit: &mut dyn FnMut(&Listing<'_>) -> Result<()>,
    ) -> Result<()> {
        self.check_strategies(selection.player)?;
        let strategies = self.solver().strategies(selection.player, selection.goal);
        let chosen: Box<dyn Iterator<Item = _>> = match (selection.seed, &selection.first) {
            (Some(seed), _) => Box::new(strategies.samples(seed)?),
            (None, Some(first)) => {
                strategies.get(first.clone())?;
                Box::new(strategies.iter_from(first.clone()))
            }
            (None, None) => Box::new(strategies.iter()),
        };
        let mut chosen = chosen.take(selection.limit);
        chosen.try_for_each(|strategy| visit(&Listing::new(self.game(), strategy?)?))
    }

    /// Writes a proof to a stream.
    pub fn write_proof(
        &self,
        options: &ProofOptions,
        out: &mut dyn Write,
    ) -> Result<Proved<Option<Outcome>>> {
        self.prover(options).write(out)
    }

    /// Saves a proof in a file. A failure leaves the file as it was.
    pub fn save_proof(
        &self,
        options: &ProofOptions,
        path: &Path,
    ) -> Result<Proved<Option<Outcome>>> {
        self.prover(options).save(path)
    }

    /// A best move, unless the game is over. `earlier` holds the same player's earlier turns, so
    /// that it does not go round in a circle; they may have been played in other sessions.
    pub fn perfect_move(
        &self,
        earlier: &mut Turns<AnyPosition>,
        at: &AnyPosition,
    ) -> Result<Option<AnyMove>> {
        perfect_move(&self.solver().0, earlier, at)
    }

    /// How many positions its searches have stored so far.
    pub fn positions_stored(&self) -> u64 {
        self.position_counter().load(Relaxed)
    }

    /// The same number, for another thread to watch.
    pub fn position_counter(&self) -> Arc<AtomicU64> {
        Arc::clone(&self.solver().0.limits.stored)
    }

    fn prover(&self, options: &ProofOptions) -> Prover<'_, AnyGame, Option<Outcome>> {
        let prover =
            options.form.into_iter().fold(self.solver().prover().of_any_claim(), Prover::form);
        let prover = options.whether_nimber.into_iter().fold(prover, Prover::whether_nimber);
        let prover = options.nth.clone().into_iter().fold(prover, Prover::nth);
        let prover = if options.outcome_only { prover.outcome_only() } else { prover };
        if options.smallest { prover.smallest() } else { prover }
    }

    /// Fails if a user's own game has a cycle, whether or not a strategy would meet it. A script may
    /// have endlessly many positions, so only its first moves are followed. A puzzle has only one player.
    fn check_strategies(&self, player: Player) -> Result<()> {
        let (game, watchdog) = (self.game(), self.watchdog());
        match game.file_games() {
            _ if game.is_puzzle() && player == Player::Second => Err(words::no_second_player()),
            _ if game.is_puzzle() => {
                game.hidden(&game.start()).iter().try_for_each(|it| it.check_acting())
            }
            [own] if !own.impartial() => {
                let max_moves = if own.format() == Format::Lua { 50_000 } else { u64::MAX };
                strategic_core::game::refuse_cycles(game, watchdog, max_moves)
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_session_moves_to_another_thread_and_keeps_what_it_has_searched() {
        let session = Session::new(&SolverBuilder::new(), "tic-tac-toe".parse().unwrap());
        let counter = session.position_counter();
        let asking = std::thread::spawn(move || (session.solve(false), session));
        let (answer, session) = asking.join().unwrap();
        assert_eq!(answer.unwrap().outcome, Outcome::Draw);
        assert!(counter.load(Relaxed) > 0 && counter.load(Relaxed) == session.positions_stored());
        let moves = session.move_values(false).unwrap();
        assert_eq!(Vec::from_iter(moves.iter().map(|mv| mv.outcome)), [Outcome::Draw; 9]);
    }
}
