//! What all the threads of one search share.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex};

use strategic_core::Result;
use strategic_core::game::{Position, Rules, single_heaps};

use super::dense::Dense;
use super::options::Options;
use super::store::{Recent, Store};
use crate::checkpoint::Section;
use crate::heaps::HeapValues;
use crate::limits::Limits;

pub(crate) struct NimberSearch<'g, P> {
    pub(super) game: Arc<dyn Rules<P> + 'g>,
    pub(super) limits: Limits,
    pub(super) heaps: HeapValues,
    pub(super) dense: Option<Dense>,
    pub(super) store: Store<P>,
    pub(super) section: Option<Section>,
    /// The memory of threads that are not searching.
    pub(super) idle: Mutex<Vec<Scratch<P>>>,
}

/// A thread's memory, which outlives one question.
type Scratch<P> = (Recent<P>, Options<P>);

impl<P: Position> NimberSearch<'_, P> {
    /// The part's nimber, if something other than the search gives it.
    #[inline]
    pub(super) fn outside(&self, part: &P) -> Result<Option<u64>> {
        if let Some(heaps) = single_heaps(self.game.heaps(part)) {
            return self.heaps.nimber(&heaps).map(Some);
        }
        self.dense.as_ref().map(|dense| dense.nimber(&*self.game, &self.limits, part)).transpose()
    }
}

/// Moves the first of the heaviest parts to the front, and returns its weight.
pub(super) fn heaviest_first<P>(game: &dyn Rules<P>, parts: &mut [P]) -> u32 {
    let weights = parts.iter().map(|part| game.weight(part)).enumerate();
    let Some((place, weight)) = weights.min_by_key(|&(_, weight)| Reverse(weight)) else {
        return 0;
    };
    parts.swap(0, place);
    weight
}
