//! What all the threads of one search share.

use std::sync::{Arc, Mutex};

use strategic_core::game::Rules;

use super::bounds::Bounds;
use super::keyless::Keyless;
use super::order::{Choice, Merits, Order};
use super::race::Race;
use super::retrograde::Retrograde;
use super::store::Store;
use crate::checkpoint::Section;
use crate::limits::Limits;

pub(crate) struct ScoreSearch<'g, P> {
    pub(super) game: Arc<dyn Rules<P> + 'g>,
    /// Whether the game is searched in misère play.
    pub(super) is_flipped: bool,
    pub(super) limits: Limits,
    /// What holds of every position.
    pub(super) widest: Bounds,
    pub(super) methods: Mutex<Methods<P>>,
    pub(super) section: Option<Section>,
    pub(super) race: Race,
    /// What threads that are not searching have learnt about moves, and what all have pooled.
    pub(super) orders: Mutex<Vec<Order>>,
    pub(super) merits: Mutex<Merits>,
    pub(super) choice: Choice,
}

pub(super) struct Methods<P> {
    /// Alpha-beta's tables of positions with keys, and of those without, once one is needed.
    pub(super) tables: Option<Box<(Store, Keyless<P>)>>,
    pub(super) retrograde: Retrograde<P>,
    /// Whether the game is known to have a cycle, so that alpha-beta is of no more use.
    pub(super) has_cycle: bool,
}

impl<P> ScoreSearch<'_, P> {
    /// What can be told of a position without a search or a table, and its number of moves, up to 255.
    #[inline]
    pub(super) fn glance(&self, at: &P) -> (Bounds, u8) {
        let (low, high, moves) = self.game.glance(at, self.widest.high, self.is_flipped);
        (Bounds { low, high }, moves)
    }

    /// The points of a move, as this search counts them.
    pub(super) fn counted(&self, points: strategic_core::Score) -> i64 {
        if self.is_flipped { -points.get() } else { points.get() }
    }
}
