//! Before a costly search, a thread looks ahead: it finds what is already known of each option, and of that
//! option's own options. This refutes some with no search, and shows which others are nearly solved.

use strategic_core::game::{Position, single_heaps};

use super::Known;
use super::worker::{KEY_MOVES, Worker};
use crate::team::Searched;

impl<P: Position> Worker<'_, P> {
    /// Keeps at hand what can be learnt of the options just listed, with no search.
    pub(super) fn look_ahead(&mut self) -> Searched<()> {
        let (game, listing) = (&*self.search.game, self.options.take_listing());
        for (_, part) in &listing.parts {
            let is_heaps = || single_heaps(game.heaps(part)).is_some();
            if self.memory.recall(part).nimber().is_some() || is_heaps() {
                continue;
            }
            let slot = self.memory.slot(game, part);
            self.spend(KEY_MOVES)?;
            if slot.is_none() || self.memory.fetch(slot, part) != Known::NOTHING {
                continue;
            }
            let moves = self.options.list(game, part, self.meter)?;
            self.spend(moves)?;
            let mark = self.options.mark();
            let refuted = self.options.look_up(&self.memory);
            self.options.rewind(mark);
            if refuted != Known::NOTHING {
                self.memory.note(part, refuted);
            }
        }
        self.options.restore_listing(listing);
        Ok(())
    }
}
