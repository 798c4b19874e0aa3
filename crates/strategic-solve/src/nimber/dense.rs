//! Nimbers in an array, each the mex of all its options, for games in which a search would visit
//! nearly every position.

use std::sync::{Mutex, PoisonError};

use strategic_core::game::check_fault;
use strategic_core::stack::deep;
use strategic_core::{Game, Result};

use crate::Limits;
use crate::limits::{Trail, all_moves};

pub(super) struct Dense {
    size: usize,
    /// Each position's nimber plus one, or 0. Empty until it is needed.
    nimbers: Mutex<Vec<u32>>,
}

impl Dense {
    pub(super) fn new(size: usize) -> Self {
        Self { size, nimbers: Mutex::default() }
    }

    pub(super) fn nimber<G: Game>(
        &self,
        game: &G,
        limits: &Limits,
        at: &G::Position,
    ) -> Result<u64> {
        let mut nimbers = self.nimbers.lock().unwrap_or_else(PoisonError::into_inner);
        nimbers.resize(self.size, 0);
        fill(game, limits, &mut nimbers, at, &Trail::START).map(u64::from)
    }
}

fn fill<G: Game>(
    game: &G,
    limits: &Limits,
    nimbers: &mut [u32],
    at: &G::Position,
    trail: &Trail<'_, G::Position>,
) -> Result<u32> {
    if let Some(nimber) = nimbers[game.dense_index(at)].checked_sub(1) {
        return Ok(nimber);
    }
    limits.report(1)?;
    let (trail, moves) = (trail.to(at)?, all_moves(game, at)?);
    let mut reached = vec![false; moves.len()];
    for mv in moves {
        let nimber = deep(|| fill(game, limits, nimbers, &game.play(at, &mv), &trail))?;
        if let Some(flag) = reached.get_mut(nimber as usize) {
            *flag = true;
        }
    }
    let mex = reached.iter().take_while(|&&flag| flag).count() as u32;
    check_fault(game)?;
    nimbers[game.dense_index(at)] = mex + 1;
    Ok(mex)
}
