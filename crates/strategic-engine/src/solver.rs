//! The entry point for every question about a game.

use std::fmt;

use strategic_core::hidden::DecisionTree;
use strategic_solve::players::Perfect;
use strategic_solve::{Analysis, SureWin};
use strategic_values::Value;

use crate::{Count, Game, Goal, Player, Prover, Result, Solution, Step, Strategies};

/// Answers questions about one game, and remembers what it has searched between them.
///
/// A search that reaches a limit returns an error of kind [`Limit`](crate::ErrorKind::Limit),
/// never a guess.
///
/// ```
/// use strategic::{AnyGame, Goal, Outcome, Player, Solver};
///
/// let game: AnyGame = "nim:2,3,5".parse()?;
/// let solver = Solver::new(&game);
/// let solution = solver.solve()?;
/// assert_eq!((solution.outcome(), solution.nimber()), (Outcome::Win, Some(4)));
/// assert_eq!(solver.strategies(Player::First, Goal::Win).count()?, 1);
/// # Ok::<(), strategic::Error>(())
/// ```
pub struct Solver<'g, G: Game>(pub(crate) Analysis<'g, G>);

impl<'g, G: Game> Solver<'g, G> {
    /// Who wins from the start, with the nimber or the exact score, and a best move.
    pub fn solve(&self) -> Result<Solution<G::Move>> {
        self.solve_at(&self.0.game.start())
    }

    /// The same as [`solve`](Self::solve) for any position of the game.
    pub fn solve_at(&self, at: &G::Position) -> Result<Solution<G::Move>> {
        strategic_solve::solve(&self.0, at)
    }

    /// Who wins from the start, without the further search for the nimber or the exact score.
    pub fn solve_outcome(&self) -> Result<Solution<G::Move>> {
        self.solve_outcome_at(&self.0.game.start())
    }

    /// The same as [`solve_outcome`](Self::solve_outcome) for any position of the game.
    pub fn solve_outcome_at(&self, at: &G::Position) -> Result<Solution<G::Move>> {
        strategic_solve::solve_outcome(&self.0, at)
    }

    /// Whether the game has this nimber. Finding that it has not can cost far less than finding the
    /// one that it has. [`Prover::whether_nimber`] proves the answer.
    ///
    /// # Errors
    /// [`Input`](crate::ErrorKind::Input) unless the game is impartial and in normal play.
    pub fn is_nimber(&self, nimber: u64) -> Result<bool> {
        self.is_nimber_at(&self.0.game.start(), nimber)
    }

    /// The same as [`is_nimber`](Self::is_nimber) for any position of the game.
    pub fn is_nimber_at(&self, at: &G::Position, nimber: u64) -> Result<bool> {
        strategic_solve::is_nimber(&self.0, at, nimber)
    }

    /// The game's value as a partizan game, whoever starts. That of an impartial game is its nimber.
    ///
    /// # Errors
    /// [`Input`](crate::ErrorKind::Input) unless the game is partizan or impartial, and in normal play.
    pub fn canonical_form(&self) -> Result<Value> {
        self.canonical_form_at(&self.0.game.start())
    }

    /// The same as [`canonical_form`](Self::canonical_form) for any position of the game.
    pub fn canonical_form_at(&self, at: &G::Position) -> Result<Value> {
        strategic_solve::canonical_form(&self.0, at)
    }

    /// The fewest rounds that are sure to win a puzzle of hidden information, with a best move. `None` if no number is.
    ///
    /// # Errors
    /// [`Input`](crate::ErrorKind::Input) unless the game is such a puzzle.
    pub fn fewest_rounds(&self) -> Result<Option<SureWin<G::Move>>> {
        self.fewest_rounds_at(&self.0.game.start())
    }

    /// The same as [`fewest_rounds`](Self::fewest_rounds) for any position of the game.
    pub fn fewest_rounds_at(&self, at: &G::Position) -> Result<Option<SureWin<G::Move>>> {
        strategic_solve::fewest_rounds(&self.0, at)
    }

    /// A strategy that wins a puzzle in its [`fewest_rounds`](Self::fewest_rounds), if any is sure to win. It is the
    /// one that a proof holds.
    pub fn decision_tree(&self) -> Result<Option<DecisionTree>> {
        strategic_solve::decision_tree(&self.0)
    }

    /// Each move at a position, with its spelling and the position that it reaches.
    pub fn options(&self, at: &G::Position) -> Result<Vec<Step<G>>> {
        self.0.options(at)
    }

    /// `player`'s strategies that reach `goal`, to be counted, listed or sampled.
    pub fn strategies(&self, player: Player, goal: Goal) -> Strategies<'_, G> {
        self.0.strategies(player, goal)
    }

    /// A player that plays perfectly by asking this solver. A time limit is the solver's, so it
    /// covers all of the player's moves together.
    pub fn player(&self) -> Perfect<'_, G> {
        self.0.player()
    }

    /// The number of complete plays of the game.
    pub fn count_plays(&self) -> Result<Count> {
        strategic_solve::count_plays(&self.0)
    }

    /// Starts on a proof of who wins.
    pub fn prover(&self) -> Prover<'_, G> {
        self.0.prover()
    }
}

impl<G: Game> fmt::Debug for Solver<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("game", &self.0.game.name()).finish_non_exhaustive()
    }
}
