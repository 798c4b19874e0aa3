//! What every user of a game checks of its answers.

use super::{Game, Score};
use crate::limits::{MAX_MOVES, check_moves, check_points};
use crate::{Error, ErrorKind, Result};

/// Fails if the rules have failed, since nothing that they said can then be believed.
pub fn check_fault<G: Game>(game: &G) -> Result<()> {
    refuse_fault(game.fault())
}

#[inline]
pub(super) fn refuse_fault(fault: Option<String>) -> Result<()> {
    fault.map_or(Ok(()), |fault| Err(Error::new(ErrorKind::Input, fault)))
}

/// The mover's score at an end. An impartial game has nimbers only if every end is a loss.
pub fn end_score<G: Game>(game: &G, at: &G::Position) -> Result<Score> {
    check_end(game.score(at), game.impartial())
}

pub(super) fn check_end(score: Score, is_impartial: bool) -> Result<Score> {
    if score != Score::LOSS && is_impartial {
        let cause = "the game is declared impartial, but has an end that is not a loss";
        return Err(Error::new(ErrorKind::Input, cause).with_help("declare it not impartial"));
    }
    Ok(score)
}

/// What the mover collects by a move. An impartial game has nimbers only if that is nothing.
pub fn move_points<G: Game>(game: &G, at: &G::Position, mv: &G::Move) -> Result<Score> {
    let points = game.points(at, mv);
    check_move(points.get().unsigned_abs(), || game.impartial()).map(|()| points)
}

/// Fails if a move may not have points of this size.
#[inline]
pub(super) fn check_move(size: u64, is_impartial: impl FnOnce() -> bool) -> Result<()> {
    if size > 0 && is_impartial() {
        let cause = "the game is declared impartial, but has a move with points";
        return Err(Error::new(ErrorKind::Input, cause).with_help("declare it not impartial"));
    }
    check_points(size)
}

/// A total with some more points. Only then does [`check_points`] limit it.
#[inline]
pub fn plus_points(total: Score, points: Score) -> Result<Score> {
    if points == Score::DRAW {
        return Ok(total);
    }
    let sum = total.get().saturating_add(points.get());
    check_points(sum.unsigned_abs()).map(|()| Score::new(sum))
}

/// All the moves at a position, unless they are too many or the rules fail.
pub fn all_moves<G: Game>(game: &G, at: &G::Position) -> Result<Vec<G::Move>> {
    let moves: Vec<_> = game.moves(at).take(MAX_MOVES + 1).collect();
    check_moves(moves.len()).and_then(|()| check_fault(game)).map(|()| moves)
}
