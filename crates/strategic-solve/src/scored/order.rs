//! The order of moves in a game that gives no hint at one.
//!
//! A move that collects more comes first, and then one that leaves the opponent fewer replies. Ties
//! go by merit: the work at the positions where the move has settled the question for this side, less
//! the work at those where it was tried in vain before another that did.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use strategic_core::game::{MoveNumbers, Rules};

/// So many positions are searched in the game's order, and asked for a hint. A small game is solved by
/// then, and its best move is the first that its author lists.
const LOOKS: u32 = 1024;
const KEPT: u32 = u32::MAX;
const POLLS_PER_POOLING: u32 = 32;

/// Whose order a search uses: a count of the positions that have given no hint, or [`KEPT`].
#[derive(Default)]
pub(super) struct Choice(AtomicU32);

impl Choice {
    pub(super) fn is_own(&self) -> bool {
        (LOOKS..KEPT).contains(&self.0.load(Relaxed))
    }

    /// Keeps the game's order for good.
    pub(super) fn keep(&self) {
        self.0.store(KEPT, Relaxed);
    }

    /// Notes a position that is searched in the game's order. True if it is time for the search's own.
    #[inline]
    pub(super) fn look<P>(&self, game: &dyn Rules<P>, at: &P) -> bool {
        if self.0.load(Relaxed) == KEPT {
            return false;
        }
        let is_hinted = game.has_order(at);
        let next = |looks| (looks != KEPT).then(|| if is_hinted { KEPT } else { looks + 1 });
        self.0.fetch_update(Relaxed, Relaxed, next).is_ok() && self.is_own()
    }
}

/// By a move's number, and then by the side that makes it.
pub(super) type Merits = Vec<[i64; 2]>;

/// What one thread has learnt about moves.
#[derive(Default)]
pub(super) struct Order {
    pub(super) numbers: MoveNumbers,
    merits: Merits,
    /// The merits after they were last pooled, and the polls since.
    pooled: Merits,
    polls: u32,
    /// The numbers of the moves tried so far at every position on the line of play.
    pub(super) tried: Vec<u16>,
}

impl Order {
    /// Now and then, adds what it has learnt to what all threads have, and takes that for its own.
    /// Threads that favour different moves reach different positions, and so gain little from each other.
    pub(super) fn pool(&mut self, all: &Mutex<Merits>) {
        self.polls += 1;
        if self.polls % POLLS_PER_POOLING != 1 {
            return;
        }
        let all = &mut *all.lock().unwrap_or_else(PoisonError::into_inner);
        for merits in [&mut *all, &mut self.merits, &mut self.pooled] {
            merits.resize(MoveNumbers::COUNT, [0; 2]);
        }
        let own = self.merits.as_flattened_mut().iter_mut().zip(self.pooled.as_flattened_mut());
        for ((own, pooled), all) in own.zip(all.as_flattened_mut()) {
            *all += *own - *pooled;
            (*own, *pooled) = (*all, *all);
        }
    }

    /// The rank of move `number`, which is the `place`-th of its position. A lower one goes first.
    #[inline]
    pub(super) fn rank(
        &self,
        side: usize,
        number: u16,
        place: u32,
        points: i64,
        replies: u8,
    ) -> u64 {
        let merit = self.merits.get(usize::from(number)).map_or(0, |merits| merits[side]);
        // The bits of a float, in the order of its value.
        let bits = (-merit as f32).to_bits();
        let demerit = if merit > 0 { !bits } else { bits | 1 << 31 };
        let forgone = (2047 - points.clamp(-2047, 2047)) as u64;
        forgone << 52 | u64::from(replies) << 44 | u64::from(demerit) << 12 | place.min(4095) as u64
    }

    /// The last of the moves tried from number `first` on has settled a position, after so much work.
    #[inline]
    pub(super) fn credit(&mut self, side: usize, first: usize, nodes: u64) {
        for (i, &number) in self.tried[first..].iter().rev().enumerate() {
            if usize::from(number) >= self.merits.len() {
                self.merits.resize(usize::from(number) + 1, [0; 2]);
            }
            self.merits[usize::from(number)][side] += if i == 0 { 1 } else { -1 } * nodes as i64;
        }
    }
}
