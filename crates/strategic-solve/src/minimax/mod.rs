//! Minimax as it is taught: every move is tried, and no hook or hint is asked.
//!
//! A value is the mover's, so a move is worth its points less the position that it reaches.

mod argmax;
mod guard;
mod memory;

pub use argmax::{argmax, argmax_mem};
use guard::Guarded;
pub use memory::{Forgetful, Hashed, Memory, Persistent, Stats};
use strategic_core::{Game, Result, Score};

/// A best move, or `None` if the game is over, and the value for the player to move.
pub type Best<M> = (Option<M>, Score);

/// The best move and its value, from every play of the game. On a tie the later move wins.
///
/// # Errors
/// Here and with a memory: if a position leads back to itself, if a play passes the limit on its
/// length, or if the rules fail.
pub fn minimax<G: Game>(game: &G, at: &G::Position) -> Result<Best<G::Move>> {
    Guarded::run(game, |game| plain(game, at))
}

fn plain<G: Game>(game: &Guarded<'_, G>, at: &G::Position) -> Best<G::Move> {
    let value = |mv: &G::Move| game.worth(at, mv, game.after(at, mv, |next| plain(game, next)).1);
    or_end(game, at, argmax(game.moves(at), value))
}

/// [`minimax`] with a memory of position → (move, value), which it returns with what it has learnt.
pub fn minimax_by_position<G: Game, M: Memory<G::Position, Best<G::Move>>>(
    game: &G,
    at: &G::Position,
    memory: M,
) -> Result<(Best<G::Move>, M)> {
    Guarded::run(game, |game| by_position(game, at, memory))
}

fn by_position<G: Game, M: Memory<G::Position, Best<G::Move>>>(
    game: &Guarded<'_, G>,
    at: &G::Position,
    memory: M,
) -> (Best<G::Move>, M) {
    if let Some(best) = memory.get(at) {
        return (best, memory);
    }
    let (found, memory) = argmax_mem(game.moves(at), memory, |mv, memory| {
        let ((_, value), memory) = game.after(at, mv, |next| by_position(game, next, memory));
        (game.worth(at, mv, value), memory)
    });
    let best = or_end(game, at, found);
    (best.clone(), memory.insert(at.clone(), best))
}

/// [`minimax`] with a memory of (position, move) → value, which it returns with what it has learnt.
pub fn minimax_by_move<G: Game, M: Memory<(G::Position, G::Move), Score>>(
    game: &G,
    at: &G::Position,
    memory: M,
) -> Result<(Best<G::Move>, M)> {
    Guarded::run(game, |game| by_move(game, at, memory))
}

/// What a legal move is worth to the player who makes it, with the memory of [`minimax_by_move`].
pub fn move_value<G: Game, M: Memory<(G::Position, G::Move), Score>>(
    game: &G,
    at: &G::Position,
    mv: &G::Move,
    memory: M,
) -> Result<(Score, M)> {
    Guarded::run(game, |game| value_of(game, at, mv, memory))
}

fn by_move<G: Game, M: Memory<(G::Position, G::Move), Score>>(
    game: &Guarded<'_, G>,
    at: &G::Position,
    memory: M,
) -> (Best<G::Move>, M) {
    let (found, memory) =
        argmax_mem(game.moves(at), memory, |mv, memory| value_of(game, at, mv, memory));
    (or_end(game, at, found), memory)
}

fn value_of<G: Game, M: Memory<(G::Position, G::Move), Score>>(
    game: &Guarded<'_, G>,
    at: &G::Position,
    mv: &G::Move,
    memory: M,
) -> (Score, M) {
    let pair = (at.clone(), mv.clone());
    if let Some(value) = memory.get(&pair) {
        return (value, memory);
    }
    let ((_, reply), memory) = game.after(at, mv, |next| by_move(game, next, memory));
    let value = game.worth(at, mv, reply);
    (value, memory.insert(pair, value))
}

/// The move that was found, or the score of a position that has none.
fn or_end<G: Game>(
    game: &Guarded<'_, G>,
    at: &G::Position,
    found: Option<(G::Move, Score)>,
) -> Best<G::Move> {
    match found {
        Some((mv, value)) => (Some(mv), value),
        None => (None, game.score(at)),
    }
}
