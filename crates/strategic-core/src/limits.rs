//! The fixed limits on a play and on a position, and the errors that report them.

use crate::{Error, ErrorKind, Reason, Result};

/// The most moves in one play.
pub const MAX_PLAY: usize = 4_000_000;
/// The most moves at one position, where all of them must be listed.
pub const MAX_MOVES: usize = 2_000_000;
/// The greatest size of a move's points, and of any total in a game with points. It leaves room for
/// a search to ask about totals that are some way beyond.
pub const MAX_POINTS: u64 = 1 << 60;

#[cold]
fn past(what: &str, limit: usize) -> Error {
    Error::new(ErrorKind::Limit, format!("{what} has over {limit} moves, which is the limit"))
        .with_help("use a smaller game")
}

/// Fails if a play of so many moves is too long.
#[inline]
pub fn check_play(length: usize) -> Result<()> {
    if length > MAX_PLAY { Err(past("a play", MAX_PLAY)) } else { Ok(()) }
}

/// Fails if a position with so many moves has too many.
#[inline]
pub fn check_moves(count: usize) -> Result<()> {
    if count > MAX_MOVES { Err(past("a position", MAX_MOVES)) } else { Ok(()) }
}

/// Fails if points, or a total of points and a score, are of too great a size.
#[inline]
pub fn check_points(size: u64) -> Result<()> {
    if size <= MAX_POINTS {
        return Ok(());
    }
    let cause = "the points and the score of a play come to more than ±2^60, which is the limit";
    Err(Error::new(ErrorKind::Limit, cause).with_help("scale them down"))
}

/// The error for a program or a game in which a position leads back to itself.
pub(crate) fn endless() -> Error {
    let cause = "a position leads back to itself, so play can go on for ever";
    Error::new(ErrorKind::Input, cause).because(Reason::Cycle)
}

/// The same for a [`Game`](crate::Game), with what can still be asked of it.
pub fn cycle() -> Error {
    endless().with_help(
        "a game with cycles has a value and a graph proof, unless it is declared impartial; \
         it has no counts, lists or trees",
    )
}

/// The error for a cycle with points on some move. Endless play would have no total.
pub fn cycle_with_points() -> Error {
    Error::new(ErrorKind::Input, "points can be collected for ever, so the game has no value")
        .with_help("give the moves of a cycle no points, or make the game end")
}
