//! What a session finds out about a puzzle of hidden information.

use serde::{Deserialize, Serialize};
use strategic_core::game::spelling::{readable, spell_all};
use strategic_core::hidden::{DecisionTree, Phase, PuzzleMove};
use strategic_core::searching::searching;
use strategic_solve::{has_sure_win, watched};

use super::Session;
use crate::json::Line;
use crate::players::typed;
use crate::{AnyMove, AnyPosition, Game, Result};

/// Whether a puzzle is sure to be won, and how fast, according to a search or to a proof.
#[derive(Clone, Serialize, Deserialize)]
pub struct RoundsAnswer {
    /// Whether it is.
    pub sure_win: bool,
    /// The fewest rounds, if it is and those were asked for.
    pub rounds: Option<u32>,
    /// The label of a first action that gets that, unless none is needed.
    pub best_move: Option<String>,
    /// The same for each first action, if that was asked for.
    pub moves: Option<Vec<ActionRounds>>,
    /// The best move itself, if a search found it.
    #[serde(skip)]
    pub found_move: Option<AnyMove>,
}

/// A first move, and how the puzzle stands with it. An action's own round counts.
#[derive(Clone, Serialize, Deserialize)]
#[expect(missing_docs)]
pub struct ActionRounds {
    #[serde(rename = "move")]
    pub label: String,
    pub sure_win: bool,
    pub rounds: Option<u32>,
}

impl RoundsAnswer {
    /// The labels of the first actions that are as good as any, if the actions were asked for.
    pub(crate) fn best_moves(&self) -> Option<impl Iterator<Item = &str>> {
        let best = self.moves.as_ref()?.iter().filter(|it| it.sure_win && it.rounds == self.rounds);
        Some(best.map(|it| &*it.label))
    }

    /// Adds its fields to a line of JSON.
    pub fn add_to(&self, line: Line) -> Line {
        let line =
            line.sure_win(Some(self.sure_win), self.rounds).field("best_move", &self.best_move);
        self.moves.iter().fold(line, |line, moves| line.field("moves", moves))
    }

    /// Adds the same fields for a puzzle that has no answer.
    pub fn add_none(line: Line) -> Line {
        line.sure_win(None, None).field("best_move", ())
    }
}

impl Session {
    /// Solves a puzzle. `outcome_only` skips the search for the fewest rounds.
    pub fn solve_puzzle(&self, outcome_only: bool, has_moves: bool) -> Result<RoundsAnswer> {
        let (game, start) = (self.game(), self.game().start());
        searching(&self.solver().0.limits.memory, || {
            let (sure_win, rounds, found_move) = self.standing(&start, outcome_only)?;
            let label =
                |mv: &AnyMove| match game.hidden(&start).zip(mv.get::<PuzzleMove>().any_action()) {
                    Some((at, action)) => {
                        at.rules.label(&at.known, action, &mut || self.watchdog().check())
                    }
                    None => Ok(typed::label(game, &start, mv)),
                };
            let best_move =
                found_move.as_ref().map(label).transpose()?.map(|it| readable(&it).to_owned());
            let moves = has_moves.then(|| self.action_rounds(&start, outcome_only)).transpose()?;
            Ok(RoundsAnswer { sure_win, rounds, best_move, moves, found_move })
        })
    }

    /// A strategy that wins a puzzle in the fewest rounds, if any is sure to win.
    pub fn decision_tree(&self) -> Result<Option<DecisionTree>> {
        self.solver().decision_tree()
    }

    fn standing(
        &self,
        at: &AnyPosition,
        outcome_only: bool,
    ) -> Result<(bool, Option<u32>, Option<AnyMove>)> {
        if outcome_only {
            return has_sure_win(&self.solver().0, at).map(|(sure_win, mv)| (sure_win, None, mv));
        }
        let found = self.solver().fewest_rounds_at(at)?;
        Ok((
            found.is_some(),
            found.as_ref().map(|it| it.rounds()),
            found.and_then(|it| it.best_move().cloned()),
        ))
    }

    fn action_rounds(&self, start: &AnyPosition, outcome_only: bool) -> Result<Vec<ActionRounds>> {
        let game = self.game();
        watched(game.moves(start), self.watchdog()).try_for_each(|mv| mv.map(drop))?;
        let own = u32::from(game.hidden(start).is_some_and(|at| at.phase == Phase::Acting));
        let each = |(label, mv): (String, _)| {
            let (sure_win, rounds, _) = self.standing(&game.play(start, &mv), outcome_only)?;
            Ok(ActionRounds {
                label: readable(&label).to_owned(),
                sure_win,
                rounds: rounds.map(|it| it + own),
            })
        };
        spell_all(game.moves(start)).map(each).collect()
    }
}
