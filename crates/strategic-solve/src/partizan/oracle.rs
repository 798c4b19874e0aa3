//! The search for who wins, as the oracle of a game that is played by turns.

use std::sync::Arc;

use itertools::Itertools;
use strategic_core::{Game, Result, Score};

use super::{FIRST_ROUND, PartizanSearch};
use crate::meter::watched;
use crate::oracle::{Oracle, ScoreOracle};

struct ByTurns<'g, G> {
    game: &'g G,
    search: Arc<PartizanSearch>,
}

impl PartizanSearch {
    /// The oracle of the game that this is the search of.
    pub(crate) fn oracle<G: Game>(self: Arc<Self>, game: &G) -> Oracle<'_, G::Position, G::Move> {
        Oracle::Scores(Box::new(ByTurns { game, search: self }))
    }
}

impl<G: Game> ByTurns<'_, G> {
    fn wins(&self, at: &G::Position, most: u64) -> Result<Option<bool>> {
        self.search
            .wins(&self.game.partizan(at).expect("every position of the game is partizan"), most)
    }
}

impl<G: Game> ScoreOracle<G::Position, G::Move> for ByTurns<'_, G> {
    fn value(&self, at: &G::Position) -> Result<Score> {
        Ok(if self.wins(at, u64::MAX)? == Some(true) { Score::WIN } else { Score::LOSS })
    }

    fn reaches(&self, at: &G::Position, least: Score) -> Result<bool> {
        Ok(least <= Score::LOSS || least <= Score::WIN && self.value(at)? == Score::WIN)
    }

    /// The search has usually settled one winning move already. So the moves take turns, with ever more work.
    fn move_reaching(&self, at: &G::Position, least: Score) -> Result<Option<G::Move>> {
        if least <= Score::LOSS {
            return Ok(self.game.moves(at).next());
        }
        let mut open: Vec<_> =
            watched(self.game.moves(at), &self.search.limits.watchdog).try_collect()?;
        let mut most = 0;
        while !open.is_empty() {
            for mv in std::mem::take(&mut open) {
                match self.wins(&self.game.play(at, &mv), most)? {
                    Some(false) => return Ok(Some(mv)),
                    Some(true) => {}
                    None => open.push(mv),
                }
            }
            most = most.saturating_mul(4).max(FIRST_ROUND);
        }
        Ok(None)
    }

    fn expect_cycles(&self) {}
}
