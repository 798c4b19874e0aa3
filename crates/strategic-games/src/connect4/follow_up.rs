//! What the player who is not to move can be sure of by always answering in kind. These are
//! Allis's rules claimeven, baseinverse, aftereven and odd threat, as one pairing.
//!
//! Each column is taken to end at its top, or lower at a threat of the *follower*, since the game is
//! over once that is playable. Its empty cells are paired from that end down. If an even number of
//! columns are left with a spare, playable cell, those are paired with each other. The follower
//! answers each move with its partner, and so gets the upper cell of every pair in a column, and one
//! of every two spare cells. The mover can then complete no line that needs an upper cell or two
//! paired spare cells, nor one that lies above a whole line of the follower's.

use super::rack::fours;
use super::{Connect4, Stones, win};
use crate::word::Word;

impl<W: Word> Connect4<W> {
    /// The most that the mover gets against the pairing, unless the mover may beat it.
    #[inline]
    pub(super) fn against_follow_up(&self, at: &Stones<W>) -> Option<i64> {
        let rack = &self.rack;
        let (empty, playable) = (rack.cells ^ at.all, rack.playable(at.all));
        let threats = at.other_threats & !playable;
        let (mut ends, mut upper) = (threats & rack.upper, rack.upper);
        if !at.empty.is_multiple_of(2) {
            // Only a column that ends out of step can make the number of cells even.
            let odd = threats & !upper & rack.below_lowest(ends);
            let lowest = (odd & rack.below_lowest(odd) << 1).members().next()?;
            ends = ends | W::ONE << lowest;
            upper = upper ^ rack.column(lowest / (rack.rows + 1));
        }
        let reach = empty & rack.below_lowest(ends);
        let claimed = upper & empty & !playable;
        let own = at.own | reach & !claimed;
        let other = at.own ^ at.all | claimed & (reach | reach << 1);
        let [across, down, up] = rack.steps;
        let lines = [across, down, up, 1].map(|step| (fours(own, step), step));
        let (spare, wins) = (playable & upper, rack.has_four(other));
        if lines.iter().any(|(starts, _)| starts.any()) {
            if !wins && !spare.has_several() {
                return None;
            }
            self.refutes(at.all, lines, spare, if wins { other } else { W::ZERO })?;
        }
        // The follower has won by the time that all but the cells above the ends are taken.
        Some(if wins { -win((empty & !reach).count().saturating_sub(ends.count()) + 1) } else { 0 })
    }

    /// Whether each of the mover's `lines` needs two `spare` cells that can be paired, or comes too
    /// late for a line of `other`.
    #[inline]
    fn refutes(&self, stones: W, lines: [(W, u32); 4], mut spare: W, other: W) -> Option<()> {
        let mut pairs = [W::ZERO; 2];
        for (starts, step) in lines {
            let shape = W::ONE | W::ONE << step | W::ONE << (2 * step) | W::ONE << (3 * step);
            for line in starts.members().map(|start| shape << start) {
                if pairs.iter().any(|&pair| pair.any() && line & pair == pair) {
                    continue;
                }
                if other.any()
                    && self.rack.has_four(other & (stones | self.rack.under(line & !stones)))
                {
                    continue;
                }
                let mut cells = (line & spare).members();
                let pair = W::of([cells.next()?, cells.next()?]);
                (pairs, spare) = ([pair, pairs[0]], spare ^ pair);
            }
        }
        Some(())
    }
}
