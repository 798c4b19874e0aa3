//! The engine as a player: its moves and hints, each within the time limit.

use super::monitor::Monitor;
use super::session::Session;
use crate::players::{Turns, cautious_move, typed};
use crate::{
    AnyGame, AnyMove, AnyPosition, ErrorKind, Outcome, Player, Result, Score, SolverBuilder,
};

/// Plays perfectly, and still makes a move if its search reaches a limit.
pub struct EnginePlayer {
    game: AnyGame,
    builder: SolverBuilder,
    has_timeout: bool,
    session: Option<Session>,
    /// The first player's turns, and the second's.
    turns: [Turns<AnyPosition>; 2],
}

/// The move that the engine would make in a person's place.
pub struct Hint {
    /// How the move is typed.
    pub label: String,
    /// The person's outcome after it, unless the search reached a limit.
    pub outcome: Option<Outcome>,
}

impl EnginePlayer {
    /// `has_timeout` says whether the builder has a time limit, which then applies to each move.
    pub fn new(game: AnyGame, builder: SolverBuilder, has_timeout: bool) -> Self {
        Self { game, builder, has_timeout, session: None, turns: Default::default() }
    }

    /// A move, and whether it is known to be best. It is not if the search reached a limit.
    pub fn choose(
        &mut self,
        mover: Player,
        at: &AnyPosition,
        monitor: &dyn Monitor,
    ) -> Result<(AnyMove, bool)> {
        // A session's time starts when it is made. One with no limit keeps what it has searched.
        if self.has_timeout {
            self.session = None;
        }
        let session =
            self.session.get_or_insert_with(|| Session::new(&self.builder, self.game.clone()));
        let _watching = monitor.searching(session);
        let turns = &mut self.turns[usize::from(mover == Player::Second)];
        match within_limits(session.perfect_move(turns, at), monitor)?.flatten() {
            Some(mv) => Ok((mv, true)),
            None => Ok((cautious_move(&self.game, at)?, false)),
        }
    }

    /// Advice for `mover`, who is to move at this position and is `lead` points ahead.
    pub fn hint(
        &mut self,
        mover: Player,
        at: &AnyPosition,
        lead: Score,
        monitor: &dyn Monitor,
    ) -> Result<Hint> {
        let (mv, is_best) = self.choose(mover, at, monitor)?;
        let reply = self.session.as_ref().filter(|_| is_best).map(|session| {
            let _watching = monitor.searching(session);
            session.worth((at, &mv), lead, true)
        });
        let outcome =
            within_limits(reply.transpose(), monitor)?.flatten().map(|(outcome, _)| outcome);
        Ok(Hint { label: typed::label(&self.game, at, &mv), outcome })
    }
}

/// The answer, or `None` if a limit has left it unknown.
fn within_limits<T>(answer: Result<T>, monitor: &dyn Monitor) -> Result<Option<T>> {
    match answer {
        Err(error) if error.kind() == ErrorKind::Limit && !monitor.is_interrupted() => Ok(None),
        answer => answer.map(Some),
    }
}
