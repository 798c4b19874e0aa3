//! What a solver says of a puzzle.

use std::cmp::Reverse;
use std::time::Duration;

use strategic_core::hidden::{DecisionTree, Phase, PuzzleMove, Reply, Situation, Split};
use strategic_core::{Game, Result, Watchdog};

use super::oracle::own_move;
use crate::Analysis;

/// The quickest sure way to win a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SureWin<M> {
    rounds: u32,
    best_move: Option<M>,
}

impl<M> SureWin<M> {
    /// The fewest further rounds that always suffice.
    pub fn rounds(&self) -> u32 {
        self.rounds
    }

    /// An action that wins in so many rounds, or at the adversary's turn a reply that needs them all. `None` if the
    /// puzzle is won already.
    pub fn best_move(&self) -> Option<&M> {
        self.best_move.as_ref()
    }
}

/// The quickest sure win from a position, if there is one.
pub fn fewest_rounds<G: Game>(
    analysis: &Analysis<'_, G>,
    at: &G::Position,
) -> Result<Option<SureWin<G::Move>>> {
    analysis.answer(|| {
        let (search, situation) = analysis.puzzle(at)?;
        let Some(rounds) = search.fewest(&situation)? else { return Ok(None) };
        let best_move =
            search.best_move(&situation)?.and_then(|mv| own_move(analysis.game, at, mv));
        Ok(Some(SureWin { rounds, best_move }))
    })
}

/// Whether there is a sure win, with an action that keeps it. That needs no lower bound, and so can be much quicker.
pub fn has_sure_win<G: Game>(
    analysis: &Analysis<'_, G>,
    at: &G::Position,
) -> Result<(bool, Option<G::Move>)> {
    analysis.answer(|| {
        let (search, situation) = analysis.puzzle(at)?;
        let is_won = search.is_won(&situation)?;
        let acts =
            is_won && situation.phase == Phase::Acting && analysis.game.moves(at).next().is_some();
        let action =
            acts.then(|| search.action_within(&situation.known, situation.left)).transpose()?;
        Ok((is_won, action.and_then(|mv| own_move(analysis.game, at, mv))))
    })
}

/// A tree that wins from the start in the fewest rounds, if any is sure to win.
pub fn decision_tree<G: Game>(analysis: &Analysis<'_, G>) -> Result<Option<DecisionTree>> {
    analysis.answer(|| {
        let (search, start) = analysis.puzzle_to_act()?;
        search.fewest(&start)?.map(|rounds| search.tree(&start.known, rounds)).transpose()
    })
}

/// A sensible move without a search: an action that splits the set evenly, or the reply that leaves the most states.
pub(crate) fn likely_move<G: Game>(game: &G, at: &G::Position) -> Option<G::Move> {
    const LOOK: Duration = Duration::from_millis(500);
    const MAX_SEEN: usize = 20_000;
    let (Situation { rules, known, phase, .. }, first) = (game.hidden(at)?, game.moves(at).next()?);
    let mv = if let Phase::Answering(split) = phase {
        let kind = |reply: &Reply| (*reply != Reply::Lost, *reply == Reply::Won);
        let hardest = split.0.iter().min_by_key(|(reply, set)| (kind(reply), Reverse(set.len())));
        hardest.map(|(reply, _)| PuzzleMove::answering(reply.clone()))
    } else {
        let (watchdog, actions) = (Watchdog::after(LOOK), rules.distinct(&known));
        let unevenness = |split: Split| {
            (
                split.can_lose(),
                split.parts().map(|(_, part)| (part.len() as u64).pow(2)).sum::<u64>(),
            )
        };
        let tried =
            actions.unwrap_or_else(|| rules.actions(&known)).take(MAX_SEEN).map_while(|action| {
                Some((
                    unevenness(rules.split(&known, &action, &mut || watchdog.check()).ok()?),
                    action,
                ))
            });
        tried.min_by_key(|it| it.0).map(|(_, action)| PuzzleMove::acting(action))
    };
    mv.and_then(|mv| own_move(game, at, mv)).or(Some(first))
}
