//! The engine's moves and hints, each within the time limit.

use strategic::internal::{self, Course};
use strategic::{AnyGame, AnyMove, AnyPosition, ErrorKind, Game, Outcome, Player, Result, Solver};

use crate::args::Limits;
use crate::{interrupt, progress};

pub struct Engine<'g> {
    game: &'g AnyGame,
    limits: &'g Limits,
    solver: Option<Solver<'g, AnyGame>>,
    /// The first player's turns, and the second's.
    courses: [Course<AnyPosition>; 2],
}

/// The engine's move for a person.
pub struct Hint {
    pub label: String,
    /// What it gets, unless the search reached a limit.
    pub outcome: Option<Outcome>,
}

impl<'g> Engine<'g> {
    pub fn new(game: &'g AnyGame, limits: &'g Limits) -> Self {
        Self { game, limits, solver: None, courses: Default::default() }
    }

    /// A move, and whether it is known to be best. It is not if the search reached a limit.
    pub fn choose(&mut self, mover: Player, at: &AnyPosition) -> Result<(AnyMove, bool)> {
        // A solver's time starts when it is built. One with no limit keeps what it has learnt.
        if self.limits.has_timeout() {
            self.solver = None;
        }
        let solver = self.solver.get_or_insert_with(|| self.limits.builder().build(self.game));
        let watch = progress::watch(internal::caption(self.game), Some(internal::stored(solver)));
        if !self.limits.has_timeout() {
            watch.advise("  (--timeout limits a move)");
        }
        let course = &mut self.courses[usize::from(mover == Player::Second)];
        match within_limits(internal::perfect_move(solver, course, at))?.flatten() {
            Some(mv) => Ok((mv, true)),
            None => Ok((internal::cautious_move(self.game, at)?, false)),
        }
    }

    pub fn hint(&mut self, mover: Player, at: &AnyPosition) -> Result<Hint> {
        let (mv, is_best) = self.choose(mover, at)?;
        let solver = self.solver.as_ref().filter(|_| is_best);
        let _watch = progress::watch(internal::caption(self.game), solver.map(internal::stored));
        let reply = solver.map(|solver| solver.solve_outcome_at(&self.game.play(at, &mv)));
        let outcome = within_limits(reply.transpose())?.flatten().map(|reply| -reply.outcome());
        Ok(Hint { label: internal::typed::label(self.game, at, &mv), outcome })
    }
}

/// The answer, or `None` if a limit has left it unknown.
fn within_limits<T>(answer: Result<T>) -> Result<Option<T>> {
    match answer {
        Err(error) if error.kind() == ErrorKind::Limit && !interrupt::has_come() => Ok(None),
        answer => answer.map(Some),
    }
}
