//! What all the threads of one search share.

use std::sync::{Arc, Mutex};

use strategic_core::game::Rules;

use super::bounds::Bounds;
use super::hashed::Hashed;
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
    pub(super) method: Mutex<Method<P>>,
    pub(super) section: Option<Section>,
}

pub(super) enum Method<P> {
    /// The tables of positions with keys, and of those without. None is made until one is needed.
    AlphaBeta(Option<Box<(Store, Hashed<P>)>>),
    Retrograde(Retrograde<P>),
}

impl<P> ScoreSearch<'_, P> {
    /// What can be told of a position without a search or a table.
    pub(super) fn glance(&self, at: &P) -> Bounds {
        let (low, high) = self.game.glance(at, self.widest.high, self.is_flipped);
        Bounds { low, high }
    }
}
