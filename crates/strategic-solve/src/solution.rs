//! Who wins a position, and by which move.

use itertools::Itertools;
use strategic_core::game::{check_fault, spelling};
use strategic_core::{Game, Outcome, Result, Score};
use strategic_values::Value;

use crate::meter::watched;
use crate::oracle::Oracle;
use crate::theorems::is_nimber_out_of_reach;
use crate::{Analysis, Step};

/// What a position is worth to the player to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<M> {
    outcome: Outcome,
    value: Option<Score>,
    nimber: Option<u64>,
    best_move: Option<M>,
}

impl<M> Solution<M> {
    /// Who wins.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The exact score. `None` if only the outcome was asked for and does not settle it.
    pub fn value(&self) -> Option<Score> {
        self.value
    }

    /// The nimber. `None` unless the game is impartial, or if only the outcome was asked for. It
    /// is also `None` for a win in Wythoff's game on heaps too large to search.
    pub fn nimber(&self) -> Option<u64> {
        self.nimber
    }

    /// A move that gets the value (or the outcome, if only that was asked for). `None` if there
    /// is no move.
    pub fn best_move(&self) -> Option<&M> {
        self.best_move.as_ref()
    }
}

/// The nimber or the exact score, with the outcome and a best move.
pub fn solve<G: Game>(analysis: &Analysis<'_, G>, at: &G::Position) -> Result<Solution<G::Move>> {
    let solution = evaluate(analysis, at)?;
    let best_move = analysis.answer(|| best_move(analysis, at, solution.value))?;
    Ok(Solution { best_move, ..solution })
}

/// The same without a move.
pub fn evaluate<G: Game>(
    analysis: &Analysis<'_, G>,
    at: &G::Position,
) -> Result<Solution<G::Move>> {
    analysis.answer(|| {
        let nimber = match &analysis.oracle {
            Oracle::Nimbers(_) if is_nimber_out_of_reach(analysis.game.heaps(at)) => None,
            Oracle::Nimbers(nimbers) => Some(nimbers.nimber(at)?),
            Oracle::Scores(_) => None,
        };
        let value = analysis.oracle.value(at)?;
        Ok(Solution { outcome: value.outcome(), value: Some(value), nimber, best_move: None })
    })
}

/// The outcome alone, with a move that gets it.
pub fn solve_outcome<G: Game>(
    analysis: &Analysis<'_, G>,
    at: &G::Position,
) -> Result<Solution<G::Move>> {
    analysis.answer(|| {
        let outcome = analysis.oracle.outcome(at)?;
        let plain = match outcome {
            Outcome::Win => Score::WIN,
            Outcome::Loss => Score::LOSS,
            _ => Score::DRAW,
        };
        let is_exact = plain == Score::DRAW || analysis.game.max_score() == Some(Score::WIN);
        let refutation = match &analysis.oracle {
            Oracle::Nimbers(nimbers) if plain == Score::WIN => nimbers.refutation(at, 0)?,
            _ => None,
        };
        let best_move = match refutation {
            None => best_move(analysis, at, (plain != Score::LOSS).then_some(plain))?,
            found => found,
        };
        Ok(Solution { outcome, value: is_exact.then_some(plain), nimber: None, best_move })
    })
}

/// Whether the position has this nimber.
pub fn is_nimber<G: Game>(
    analysis: &Analysis<'_, G>,
    at: &G::Position,
    nimber: u64,
) -> Result<bool> {
    analysis.answer(|| analysis.nimbers()?.has(at, nimber))
}

/// Whether the mover can get at least `least`.
pub fn reaches<G: Game>(
    analysis: &Analysis<'_, G>,
    at: &G::Position,
    least: Score,
) -> Result<bool> {
    analysis.answer(|| analysis.oracle.reaches(at, least))
}

/// The position's value as a partizan game. That of an impartial game is its nimber.
pub fn canonical_form<G: Game>(analysis: &Analysis<'_, G>, at: &G::Position) -> Result<Value> {
    analysis.answer(|| match &analysis.oracle {
        Oracle::Nimbers(nimbers) => nimbers.nimber(at).map(Value::nimber),
        Oracle::Scores(_) => analysis.partizan(at).and_then(|(search, turn)| search.value(&turn)),
    })
}

/// A move that gets at least `least`, or with `None` any move.
fn best_move<G: Game>(
    Analysis { game, oracle, .. }: &Analysis<'_, G>,
    at: &G::Position,
    least: Option<Score>,
) -> Result<Option<G::Move>> {
    match (oracle, least) {
        (Oracle::Nimbers(nimbers), Some(Score::WIN)) => nimbers.move_to(at, 0),
        (Oracle::Scores(scores), Some(least)) => scores.move_reaching(at, least),
        _ => Ok(game.moves(at).next()),
    }
}

impl<G: Game> Analysis<'_, G> {
    /// Each move with its spelling and the position that it reaches.
    pub fn options(&self, at: &G::Position) -> Result<Vec<Step<G>>> {
        let moves =
            watched(spelling::spell_all(self.game.moves(at)).enumerate(), &self.limits.watchdog);
        let steps =
            moves.map_ok(|(rank, (label, mv))| Step::new(self.game, at, rank, label, mv)).collect();
        check_fault(self.game).and(steps)
    }
}
