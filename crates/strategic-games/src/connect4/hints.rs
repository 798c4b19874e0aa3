//! What a search of Connect Four is told: keys, bounds, and which moves to try.

use super::{Connect4, Stones, win};
use crate::word::Word;

impl<W: Word> Connect4<W> {
    /// The mover's stones, under a bit that marks each column's height. A search seldom meets the
    /// mirror image of a position once the rack is a third full.
    #[inline]
    pub(super) fn key(&self, at: &Stones<W>) -> W {
        let key = at.own + at.all + self.rack.bottom;
        let is_early = 3 * at.empty >= 2 * self.rack.columns * self.rack.rows;
        if is_early { key.min(self.rack.mirror(key)) } else { key }
    }

    /// The moves after which the other player cannot win at once.
    #[inline]
    fn safe(&self, at: &Stones<W>) -> W {
        let playable = self.rack.playable(at.all);
        let forced = playable & at.other_threats;
        let moves = match forced.any() {
            false => playable,
            true if forced.has_several() => W::ZERO,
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

    /// Prefers the move that leaves its maker the most threats. One counts twice if it is in a row
    /// that its owner gets when the rack fills up in step.
    #[inline]
    pub(super) fn unpromising(&self, at: &Stones<W>) -> u32 {
        let rows = if at.empty.is_multiple_of(2) { self.rack.upper } else { !self.rack.upper };
        let lasting = at.other_threats & rows & !self.rack.playable(at.all);
        4 * W::BITS - 3 * at.other_threats.count() - 2 * lasting.count()
    }

    /// The least and the most that the mover gets. A forced line is played out first.
    #[inline]
    pub(super) fn range(&self, at: &Stones<W>) -> (i64, i64) {
        let exactly = |value| (value, value);
        if at.is_lost {
            return exactly(-win(at.empty + 1));
        }
        if (self.rack.playable(at.all) & at.own_threats).any() {
            return exactly(win(at.empty));
        }
        let (mut at, mut is_flipped) = (*at, false);
        let (least, most) = loop {
            let safe = self.safe(&at);
            if !safe.any() {
                break exactly(-win(at.empty.saturating_sub(1)));
            }
            if safe.has_several() {
                let most = win(at.empty - 2);
                let most = self.against_follow_up(&at).map_or(most, |bound| bound.min(most));
                break (-win(at.empty.saturating_sub(3)), most);
            }
            (at, is_flipped) = (self.take(&at, safe), !is_flipped);
        };
        if is_flipped { (-most, -least) } else { (least, most) }
    }
}
