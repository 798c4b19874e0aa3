//! What a search of Connect Four is told: keys, bounds, and which moves to try.

use super::{Connect4, Stones, win};
use crate::word::Word;

impl<W: Word> Connect4<W> {
    /// The mover's stones, under a bit that marks each column's height.
    #[inline]
    pub(super) fn key(&self, at: &Stones<W>) -> W {
        let key = at.own + at.all + self.rack.bottom;
        key.min(self.rack.mirror(key))
    }

    /// The moves after which the other player cannot win at once.
    #[inline]
    fn safe(&self, at: &Stones<W>) -> W {
        let playable = self.rack.playable(at.all);
        let forced = playable & at.other_threats;
        let moves = match forced.any() {
            false => playable,
            true if (forced & (forced - W::ONE)).any() => W::ZERO,
            true => forced,
        };
        moves & !(at.other_threats >> 1)
    }

    #[inline]
    pub(super) fn worth_trying(&self, at: &Stones<W>) -> W {
        let legal = self.legal(at);
        let wins = legal & at.own_threats;
        let safe = legal & self.safe(at);
        [wins, safe].into_iter().find(|cells| cells.any()).unwrap_or(legal)
    }

    #[inline]
    pub(super) fn unpromising(&self, at: &Stones<W>) -> u32 {
        W::BITS - at.other_threats.count()
    }

    #[inline]
    pub(super) fn range(&self, at: &Stones<W>) -> (i64, i64) {
        let playable = self.rack.playable(at.all);
        let exactly = |value| (value, value);
        if at.is_lost {
            return exactly(-win(at.room + 1));
        }
        if (playable & at.own_threats).any() {
            return exactly(win(at.room));
        }
        if !self.safe(at).any() {
            return exactly(-win(at.room.saturating_sub(1)));
        }
        let (least, most) = (-win(at.room.saturating_sub(3)), win(at.room.saturating_sub(2)));
        let empty = self.rack.cells ^ at.all;
        if at.room.is_multiple_of(2)
            && !self.rack.has_four(at.own | playable | empty & !self.rack.upper)
        {
            return (least, 0);
        }
        (least, most)
    }
}
