//! What every user of a game checks of its answers.

use super::{Game, Score};
use crate::limits::{MAX_MOVES, check_moves};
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

/// All the moves at a position, unless they are too many or the rules fail.
pub fn all_moves<G: Game>(game: &G, at: &G::Position) -> Result<Vec<G::Move>> {
    let moves: Vec<_> = game.moves(at).take(MAX_MOVES + 1).collect();
    check_moves(moves.len()).and_then(|()| check_fault(game)).map(|()| moves)
}
