//! The search for rounds, as the oracle of a puzzle's game. A sure win is worth 1 to the player, and all else 0.

use std::sync::Arc;

use strategic_core::game::spelling;
use strategic_core::hidden::{Phase, PuzzleMove, Situation, move_of};
use strategic_core::limits::MAX_MOVES;
use strategic_core::{Game, Result, Score};

use super::RoundsSearch;
use crate::oracle::{Oracle, ScoreOracle};

struct OnSets<'g, G> {
    game: &'g G,
    search: Arc<RoundsSearch>,
}

impl RoundsSearch {
    /// The oracle of the game that this is the search of.
    pub(crate) fn oracle<G: Game>(self: Arc<Self>, game: &G) -> Oracle<'_, G::Position, G::Move> {
        Oracle::Scores(Box::new(OnSets { game, search: self }))
    }
}

/// A puzzle's move as one of the game that wraps the puzzle.
pub(super) fn own_move<G: Game>(game: &G, at: &G::Position, mv: PuzzleMove) -> Option<G::Move> {
    let text = mv.to_string();
    move_of(mv).or_else(|| spelling::find(game.moves(at).take(MAX_MOVES), &text))
}

impl<G: Game> OnSets<'_, G> {
    fn situation(&self, at: &G::Position) -> Situation {
        self.game.hidden(at).expect("every position of the game is one of its puzzle")
    }
}

impl<G: Game> ScoreOracle<G::Position, G::Move> for OnSets<'_, G> {
    fn value(&self, at: &G::Position) -> Result<Score> {
        let at = self.situation(at);
        let score = if self.search.is_won(&at)? { Score::WIN } else { Score::DRAW };
        Ok(if matches!(at.phase, Phase::Answering(_)) { -score } else { score })
    }

    fn reaches(&self, at: &G::Position, least: Score) -> Result<bool> {
        Ok(least <= Score::LOSS || least <= Score::WIN && self.value(at)? >= least)
    }

    /// It is the best move, whatever is asked for. So a player who has a sure win never goes round in a circle.
    fn move_reaching(&self, at: &G::Position, _: Score) -> Result<Option<G::Move>> {
        let situation = self.situation(at);
        let best = self.search.best_move(&situation)?;
        Ok(best.map_or_else(|| super::likely_move(self.game, at), |mv| own_move(self.game, at, mv)))
    }

    fn expect_cycles(&self) {}

    fn so_far(&self, at: &G::Position) -> Option<String> {
        self.search.so_far(&self.situation(at).known)
    }
}
