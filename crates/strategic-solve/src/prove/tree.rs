//! The `tree` form: a strategy's walk, written down.

use strategic_core::tree::Event;
use strategic_core::{Error, ErrorKind, Game, Result, Score, Watchdog};
use strategic_proof::format::{Mover, Record, Writer};

use crate::Strategy;
use crate::limits::is_cycle;
use crate::meter::watched;

/// The largest tree that is written unasked.
const DEFAULT_PLAYS: usize = 10_000;
const DEFAULT_RECORDS: u64 = 100_000;

/// Whether the strategies together make a tree that a person could still look through.
pub(super) fn are_small<G: Game>(strategies: &[Strategy<'_, G>]) -> Result<bool> {
    let (mut plays, mut records) = (0, 0);
    for event in strategies.iter().flat_map(|strategy| strategy.events_within(DEFAULT_PLAYS)) {
        if event.as_ref().is_err_and(shows_large) {
            return Ok(false);
        }
        match event? {
            Event::Entry { .. } => records += 1,
            Event::End { .. } => plays += 1,
        }
        if plays > DEFAULT_PLAYS || records > DEFAULT_RECORDS {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether any strategy is likely to be too large, as far as that can be told with no search. It
/// multiplies P's choices along a play in which each move leaves as few replies as it can.
pub(super) fn all_look_large<G: Game>(game: &G, first: Mover, watchdog: &Watchdog) -> Result<bool> {
    const MAX_COUNTED: usize = 256;
    let (mut at, mut mover, mut plays) = (game.start(), first, 1);
    for _ in 0..DEFAULT_RECORDS {
        let (mut moves, mut narrowest) = (0, None);
        for mv in watched(game.moves(&at).take(DEFAULT_PLAYS + 1), watchdog) {
            let option = game.play(&at, &mv?);
            let replies = game.moves(&option).take(MAX_COUNTED).count();
            if narrowest.as_ref().is_none_or(|&(fewest, _)| replies < fewest) {
                narrowest = Some((replies, option));
            }
            moves += 1;
        }
        let Some((_, next)) = narrowest else { return Ok(false) };
        plays *= if mover == Mover::P { moves } else { 1 };
        if plays > DEFAULT_PLAYS {
            break;
        }
        (at, mover) = (next, mover.other());
    }
    Ok(true)
}

/// Whether a move in the strategies has points. Only a file says so beforehand.
pub(super) fn have_points<G: Game>(game: &G, strategies: &[Strategy<'_, G>]) -> Result<bool> {
    if game.declares_points() || game.impartial() || game.erased().is_some() {
        return Ok(game.declares_points());
    }
    let events = strategies.iter().flat_map(Strategy::events);
    for event in events.take(2 * super::MAX_RECORDS as usize) {
        if matches!(event?, Event::Entry { entry, .. } if entry.points() != Score::DRAW) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// What is too wide, too deep or endless is not small. If time is up, the next step says so.
pub(super) fn shows_large(error: &Error) -> bool {
    error.kind() == ErrorKind::Limit || is_cycle(error)
}

pub(super) fn write<G: Game>(strategy: &Strategy<'_, G>, writer: &mut Writer<'_>) -> Result<()> {
    let first = Mover::starting(strategy.player);
    for event in strategy.events() {
        if let Event::Entry { depth, entry } = event? {
            let mover = if depth.is_multiple_of(2) { first } else { first.other() };
            writer.record(&Record {
                depth: depth + 1,
                mover,
                label: entry.label().to_owned(),
                link: None,
                position: strategy.analysis.game.show(entry.position()),
            })?;
            writer.needs.moves(if mover == Mover::S { entry.rank() + 1 } else { 1 });
        }
    }
    Ok(())
}
