//! Nimbers as the mex of all options, for games without hooks in which a search that asks about
//! one value at a time would only come back to each position again and again.
//!
//! Every position is needed many times, so the table forgets none, and too many is a limit.

use strategic_core::game::{check_fault, end_score};
use strategic_core::stack::deep;
use strategic_core::{Game, Result};

use super::Known;
use super::keyless::Keyless;
use crate::Limits;
use crate::limits::check_moves;
use crate::trail::Trail;

struct Pass<'p, G: Game> {
    game: &'p G,
    limits: &'p Limits,
    table: &'p mut Keyless<G::Position>,
    /// The nimbers from 64 up of the options so far of every position on the line of play.
    high: Vec<u64>,
    unreported: u64,
}

pub(super) fn nimber<G: Game>(
    game: &G,
    limits: &Limits,
    table: &mut Keyless<G::Position>,
    at: &G::Position,
) -> Result<u64> {
    let mut pass = Pass { game, limits, table, high: Vec::new(), unreported: 0 };
    let nimber = pass.mex(at, &Trail::START)?;
    limits.report(pass.unreported).map(|()| nimber)
}

impl<G: Game> Pass<'_, G> {
    fn mex(&mut self, at: &G::Position, trail: &Trail<'_, G::Position>) -> Result<u64> {
        let (game, trail, base) = (self.game, trail.to(at)?, self.high.len());
        let (mut low, mut moves) = (0_u64, 0);
        for mv in game.moves(at) {
            moves += 1;
            check_moves(moves)?;
            let option = game.play(at, &mv);
            let nimber = match self.table.read(&option).nimber() {
                Some(nimber) => nimber,
                None => deep(|| self.mex(&option, &trail))?,
            };
            if nimber < 64 { low |= 1 << nimber } else { self.high.push(nimber) }
        }
        if moves == 0 {
            end_score(game, at)?;
        }
        self.high[base..].sort_unstable();
        let step = |mex: u64, nimber: u64| mex + u64::from(nimber == mex);
        let mex = self.high.drain(base..).fold(low.trailing_ones().into(), step);
        check_fault(self.game)?;
        let known = Known::exactly(mex).expect("a nimber is at most the number of moves");
        self.unreported += u64::from(self.table.learn(at, known, 0));
        if self.unreported >= 64 {
            self.limits.report(std::mem::take(&mut self.unreported))?;
        }
        Ok(mex)
    }
}
