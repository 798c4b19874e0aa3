//! From which end a dense pass takes a position's options.
//!
//! If a game lists its smallest step first, as in "take 1, 2, 3, ...", each position waits for its first
//! option, and threads end up queueing on one long line of play. From the other end, a position finds
//! most of its options solved, the line is short, and each thread has a part of the game to itself.

use strategic_core::game::Rules;
use strategic_core::{Error, Result};

use crate::Limits;
use crate::meter::Meter;

/// A play of at most so many moves is short.
const SHORT: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Direction {
    Forward,
    Backward,
}

impl Direction {
    /// Backward if there are threads to share the work, and the last moves from `at` make a short play
    /// where the first moves do not.
    pub(super) fn choose<P: Clone>(game: &dyn Rules<P>, limits: &Limits, at: &P) -> Result<Self> {
        let meter = Meter::new(limits);
        let first = |at: &P| meter.tick().map(|()| game.option(at, 0));
        let last = |at: &P| {
            let mut last = None;
            meter.options(game, at, |_, option, _| {
                last = Some(option);
                Ok::<_, Error>(())
            })?;
            Ok(last)
        };
        let is_backward =
            limits.threads.get() > 1 && !is_short(at, &first)? && is_short(at, &last)?;
        Ok(if is_backward { Self::Backward } else { Self::Forward })
    }
}

fn is_short<P: Clone>(at: &P, next: &dyn Fn(&P) -> Result<Option<P>>) -> Result<bool> {
    let mut at = at.clone();
    for _ in 0..=SHORT {
        let Some(option) = next(&at)? else { return Ok(true) };
        at = option;
    }
    Ok(false)
}
