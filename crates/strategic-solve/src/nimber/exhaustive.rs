//! Nimbers as the mex of all options, for games without hooks in which a search that asks about
//! one value at a time would only come back to each position again and again.

use strategic_core::game::check_fault;
use strategic_core::stack::deep;
use strategic_core::{Game, Result};

use super::keyless::{self, Keyless};
use super::{Known, check_end};
use crate::Limits;
use crate::limits::{MAX_MOVES, Trail, check_moves};

struct Pass<'p, G: Game> {
    game: &'p G,
    limits: &'p Limits,
    table: &'p mut Keyless<G::Position>,
    /// The options of every position on the line of play, each with its hash and then its nimber.
    options: Vec<(u64, G::Position)>,
    reached: Vec<bool>,
    unreported: u64,
}

pub(super) fn nimber<G: Game>(
    game: &G,
    limits: &Limits,
    table: &mut Keyless<G::Position>,
    at: &G::Position,
) -> Result<u64> {
    let mut pass =
        Pass { game, limits, table, options: Vec::new(), reached: Vec::new(), unreported: 0 };
    let nimber = pass.mex(at, &Trail::START)?;
    limits.report(pass.unreported).map(|()| nimber)
}

impl<G: Game> Pass<'_, G> {
    fn mex(&mut self, at: &G::Position, trail: &Trail<'_, G::Position>) -> Result<u64> {
        let (trail, base) = (trail.to(at)?, self.options.len());
        self.game.moves(at).take(MAX_MOVES + 1).for_each(|mv| {
            let option = self.game.play(at, &mv);
            let hash = keyless::hash(&option);
            self.table.prefetch(hash);
            self.options.push((hash, option));
        });
        let moves = self.options.len() - base;
        check_moves(moves)?;
        if moves == 0 {
            check_end(self.game, at)?;
        }
        for i in base..base + moves {
            let (hash, option) = &self.options[i];
            self.options[i].0 = match self.table.read_hashed(*hash, option).nimber() {
                Some(nimber) => nimber,
                None => {
                    let option = option.clone();
                    deep(|| self.mex(&option, &trail))?
                }
            };
        }
        self.reached.clear();
        self.reached.resize(moves + 1, false);
        for (nimber, _) in self.options.drain(base..) {
            self.reached[(nimber as usize).min(moves)] = true;
        }
        let mex = self.reached[..moves].iter().take_while(|&&flag| flag).count() as u64;
        check_fault(self.game)?;
        let known = Known::exactly(mex).expect("a nimber is at most the number of moves");
        self.unreported += u64::from(self.table.learn(at, known));
        if self.unreported >= 64 {
            self.limits.report(std::mem::take(&mut self.unreported))?;
        }
        Ok(mex)
    }
}
