//! Finds a cycle, so that a refusal can name it.

use hashbrown::HashMap;
use itertools::Itertools;

use super::{Game, all_moves, check_fault, spelling};
use crate::limits::cycle;
use crate::text::clipped;
use crate::{Error, Result, Watchdog};

/// A position on the line of play.
struct Frame<G: Game> {
    position: G::Position,
    moves: Vec<G::Move>,
    /// How many of them have been made.
    made: usize,
}

/// Fails if a cycle is met within so many moves of a depth-first walk, and names it.
pub fn refuse_cycles<G: Game>(game: &G, watchdog: &Watchdog, max_moves: u64) -> Result<()> {
    let frame = |position| {
        Ok::<_, Error>(Frame::<G> { moves: all_moves(game, &position)?, position, made: 0 })
    };
    let mut path = vec![frame(game.start())?];
    // Each position so far, with its depth while it is on the path.
    let mut depths: HashMap<_, _> = HashMap::from_iter([(game.start(), Some(0))]);
    let mut listed = 0;
    while let Some(last) = path.last_mut().filter(|_| listed <= max_moves) {
        watchdog.check()?;
        let Some(mv) = last.moves.get(last.made) else {
            depths.extend(path.pop().map(|frame| (frame.position, None)));
            continue;
        };
        let next = game.play(&last.position, mv);
        last.made += 1;
        match depths.get(&next) {
            Some(&Some(depth)) => return check_fault(game).and(Err(named(game, &path, depth))),
            Some(None) => {}
            None => {
                depths.insert(next.clone(), Some(path.len()));
                let frame = frame(next)?;
                listed += frame.moves.len() as u64;
                path.push(frame);
            }
        }
    }
    check_fault(game)
}

/// The error for a path whose last move leads back to the position at `depth`.
fn named<G: Game>(game: &G, path: &[Frame<G>], depth: usize) -> Error {
    let label = |Frame { moves, made, .. }: &Frame<G>| {
        spelling::spell(moves[..made - 1].iter().cloned(), &moves[made - 1])
    };
    let (lead, round) = path.split_at(depth);
    let mut round = round.iter().map(|frame| (game.show(&frame.position), label(frame)));
    named_cycle(cycle(), &mut round).after_play(lead.iter().map(label))
}

/// The same error, with a cycle: the text of each position, if it has one, and the move from there.
pub fn named_cycle(
    error: Error,
    round: &mut dyn Iterator<Item = (Option<String>, String)>,
) -> Error {
    const SHOWN: usize = 12;
    let (positions, moves): (Vec<_>, Vec<_>) = round.take(SHOWN).unzip();
    let more = round.next().map(|_| "…".into());
    let listed = |texts: &[String], separator: &str| {
        texts.iter().map(|text| clipped(text)).chain(more.clone()).join(separator)
    };
    let positions = Option::<Vec<String>>::from_iter(positions)
        .map(|texts| format!(" {} → {},", listed(&texts, " → "), clipped(&texts[0])))
        .unwrap_or_default();
    let (noun, moves) = (if moves.len() == 1 { "move" } else { "moves" }, listed(&moves, ", "));
    error.reworded(|cause| format!("{cause}: the cycle{positions} by the {noun} {moves}"))
}
