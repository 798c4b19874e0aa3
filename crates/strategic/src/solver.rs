//! The entry point for every question about a game.

use std::fmt;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use strategic_core::Deadline;
use strategic_solve::{Analysis, Limits, Oracle, Sequences};

use crate::any::Reused;
use crate::players::Perfect;
use crate::{
    AnyGame, Count, Game, Goal, Player, Proof, Prover, Result, Solution, Step, Strategies,
};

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

/// The limits of a [`Solver`]. No value depends on them. Solvers from one builder share the
/// nimbers of heaps that they compute.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SolverBuilder {
    timeout: Option<Duration>,
    threads: Option<NonZero<usize>>,
    reused: Arc<Reused>,
    sequences: Sequences,
}

impl SolverBuilder {
    /// No time limit, and all cores.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives up this long after [`build`](Self::build).
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Searches on at most this many threads. 0 means one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZero::new(threads), ..self }
    }

    /// Verifies a proof of `game` in the [nimbers](crate::Form::Nimbers) form, and starts searches
    /// from its facts. Those about Cram and Node Kayles can serve other boards and graphs.
    ///
    /// A solver's first question fails if no proof that was given has its game's rules and
    /// convention. A new proof restates the facts that it needs.
    pub fn reuse(self, game: &AnyGame, proof: &Proof) -> Result<Self> {
        let reused = Arc::unwrap_or_clone(self.reused).add(game, proof)?;
        Ok(Self { reused: Arc::new(reused), ..self })
    }

    /// The solver for `game`.
    pub fn build<'g, G: Game>(&self, game: &'g G) -> Solver<'g, G> {
        let limits = self.limits();
        let parsed = game.as_any().and_then(|any| any.downcast_ref::<AnyGame>());
        let oracle = match (self.reused.refusal(parsed), parsed) {
            (Some(refusal), _) => Oracle::Nimbers(Box::new(refusal)),
            (None, Some(parsed)) => parsed.oracle_as::<G>(&limits, &self.reused),
            (None, None) => Oracle::new(game, &limits),
        };
        Solver(Analysis { game, oracle, limits })
    }

    /// The limits of a search that starts now.
    pub(crate) fn limits(&self) -> Limits {
        let deadline = self.timeout.map_or_else(Deadline::default, Deadline::after);
        Limits { sequences: self.sequences.clone(), ..Limits::new(deadline, self.threads) }
    }
}

impl<'g, G: Game> Solver<'g, G> {
    /// The solver for `game`, with the default limits of [`SolverBuilder`].
    pub fn new(game: &'g G) -> Self {
        SolverBuilder::new().build(game)
    }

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
