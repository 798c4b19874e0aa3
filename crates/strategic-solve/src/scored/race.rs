//! When a game with points is given to retrograde analysis, and for how long.
//!
//! Alpha-beta asks of a position whether it gets what is still needed, and that depends on the way
//! there. Where the points vary widely it comes back to each position many times, and it is quicker to
//! solve each once. Nobody knows beforehand how many there are, so each attempt gets as many moves as
//! alpha-beta has made. The first is made at once, to look for a cycle with points.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::limits::{Limits, MAX_BRANCHES};

/// The moves of the first attempt, unless the game is a file that lists them all.
const FIRST_MOVES: u64 = 50_000;

/// What alpha-beta has done since points were met.
#[derive(Default)]
pub(super) struct Race {
    moves: AtomicU64,
    nodes: AtomicU64,
    positions: AtomicU64,
    /// The moves that the last attempt was given.
    given: AtomicU64,
}

impl Race {
    pub(super) fn count(&self, moves: u64, nodes: u64, positions: u64) {
        self.moves.fetch_add(moves, Relaxed);
        self.nodes.fetch_add(nodes, Relaxed);
        self.positions.fetch_add(positions, Relaxed);
    }

    pub(super) fn has_begun(&self) -> bool {
        self.given.load(Relaxed) > 0
    }

    pub(super) fn is_due(&self) -> bool {
        !self.has_begun()
            || self.nodes.load(Relaxed) > 3 * self.positions.load(Relaxed)
                && self.moves.load(Relaxed) / 4 >= self.given.load(Relaxed)
    }

    /// Starts an attempt on positions of so many bytes, and returns the moves that it may make.
    pub(super) fn start(&self, is_listed: bool, bytes: usize, limits: &Limits) -> u64 {
        let most = MAX_BRANCHES.min((limits.memory.table_bytes() / (64 + 4 * bytes)) as u64);
        let moves = if is_listed { most } else { self.moves.load(Relaxed).max(FIRST_MOVES) };
        self.given.store(if moves < most { moves } else { u64::MAX }, Relaxed);
        moves.min(most)
    }
}
