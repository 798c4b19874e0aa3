//! Nimbers as the mex of all options, for games without hooks in which a search that asks about
//! one value at a time would only come back to each position again and again.
//!
//! Every position is needed many times, so the table forgets none, and too many is a limit.

use strategic_core::Result;
use strategic_core::game::{Position, Rules};

use super::Known;
use super::keyless::Keyless;
use crate::Limits;
use crate::meter::Meter;
use crate::trail::Trail;

struct Pass<'p, P: Position> {
    game: &'p dyn Rules<P>,
    limits: &'p Limits,
    meter: &'p Meter<'p>,
    table: &'p mut Keyless<P>,
    /// The nimbers from 64 up of the options so far of every position on the line of play.
    high: Vec<u64>,
    unreported: u64,
}

pub(super) fn nimber<P: Position>(
    game: &dyn Rules<P>,
    limits: &Limits,
    table: &mut Keyless<P>,
    at: &P,
) -> Result<u64> {
    let meter = &Meter::new(limits);
    let mut pass = Pass { game, limits, meter, table, high: Vec::new(), unreported: 0 };
    let nimber = Trail::search(at, (), |at, (), trail| {
        pass.high.clear();
        trail.enter(at, (), |trail| pass.mex(at, trail))
    })?;
    limits.report(pass.unreported).map(|()| nimber)
}

impl<P: Position> Pass<'_, P> {
    fn mex(&mut self, at: &P, trail: &Trail<'_, P>) -> Result<u64> {
        let (game, meter, base) = (self.game, self.meter, self.high.len());
        let mut low = 0_u64;
        let moves = meter.options(game, at, |_, option| {
            let nimber = match self.table.read(&option).nimber() {
                Some(nimber) => nimber,
                None => trail.enter(&option, (), |trail| self.mex(&option, trail))?,
            };
            if nimber < 64 {
                low |= 1 << nimber
            } else {
                self.high.push(nimber)
            }
            Result::<()>::Ok(())
        })?;
        if moves == 0 {
            game.end_score(at)?;
        }
        self.high[base..].sort_unstable();
        let step = |mex: u64, nimber: u64| mex + u64::from(nimber == mex);
        let mex = self.high.drain(base..).fold(low.trailing_ones().into(), step);
        self.game.check_fault()?;
        let known = Known::exactly(mex).expect("a nimber is at most the number of moves");
        self.unreported += u64::from(self.table.learn(at, known, 0));
        if self.unreported >= 64 {
            self.limits.report(std::mem::take(&mut self.unreported))?;
        }
        Ok(mex)
    }
}
