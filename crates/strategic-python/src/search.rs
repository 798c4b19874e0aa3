//! The questions that take one search.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyInt;
use strategic_engine::{AnyMove, Counts, Game, ProofOptions, Result, Session};

use crate::convert::{self, Labelled, chosen, labelled};
use crate::limits::Limits;
use crate::proof::Proof;
use crate::rules::Rules;
use crate::value::Value;

/// An outcome, a score as text, and a nimber.
pub type Worth = (String, Option<String>, Option<u64>);
type Solved = (Worth, Option<Labelled>, Option<Vec<(Labelled, Worth)>>);

pub fn worth(
    outcome: strategic_engine::Outcome,
    value: Option<&strategic_engine::Value>,
    nimber: Option<u64>,
) -> Worth {
    (outcome.to_string(), value.map(ToString::to_string), nimber)
}

/// A game with all that has been searched of it. It must not be used after an error.
#[pyclass(frozen)]
#[derive(Clone)]
pub struct Search {
    pub session: Arc<Session>,
    pub limits: Limits,
}

impl Search {
    /// The answer to a question, whose time starts now.
    pub fn ask<T: Send>(
        &self,
        py: Python<'_>,
        question: impl FnOnce(&Session) -> Result<T> + Send,
    ) -> PyResult<T> {
        self.session.watchdog().restart();
        self.limits.run(py, || question(&self.session))
    }
}

#[pymethods]
impl Search {
    #[new]
    fn new(py: Python<'_>, rules: &Rules) -> PyResult<Self> {
        let Rules { game, limits } = rules;
        let session = limits.run(py, || Ok(Session::new(limits.builder(), game.clone())))?;
        Ok(Self { session: Arc::new(session), limits: limits.clone() })
    }

    fn solve(&self, py: Python<'_>, outcome_only: bool, has_moves: bool) -> PyResult<Solved> {
        let (answer, moves) = self.ask(py, |session| {
            let (answer, game) = (session.solve_with(outcome_only, has_moves)?, session.game());
            let count = answer.moves.as_ref().map_or(0, Vec::len);
            Ok((answer, game.moves(&game.start()).take(count).collect::<Vec<AnyMove>>()))
        })?;
        let best = answer.best_move.as_ref().zip(answer.found_move.as_ref());
        let valued = answer.moves.as_ref().map(|values| {
            let each = values.iter().zip(&moves);
            each.map(|(it, mv)| {
                (labelled(py, &it.label, mv), worth(it.outcome, it.value.as_ref(), it.nimber))
            })
            .collect()
        });
        Ok((
            worth(answer.outcome, answer.value.as_ref(), answer.nimber),
            best.map(|(label, mv)| labelled(py, label, mv)),
            valued,
        ))
    }

    fn is_nimber(&self, py: Python<'_>, nimber: u64) -> PyResult<bool> {
        self.ask(py, |session| Ok(session.is_nimber(nimber)?.has))
    }

    /// A player's strategies, those that win, those that do not lose, and the plays.
    fn counts<'py>(
        &self,
        py: Python<'py>,
        player: &str,
    ) -> PyResult<Vec<Option<Bound<'py, PyAny>>>> {
        let player = convert::player(player)?;
        let Counts { strategies, winning, non_losing, plays } =
            self.ask(py, |session| session.counts(player))?;
        let counts = [Some(strategies), winning, non_losing, Some(plays)];
        counts
            .iter()
            .map(|count| count.as_ref().map(|it| convert::count(py, it)).transpose())
            .collect()
    }

    fn value(&self, py: Python<'_>) -> PyResult<Value> {
        self.ask(py, Session::canonical_form).map(Value)
    }

    /// The proof, and the budget that checking it needs if that is more than the default.
    fn prove(
        &self,
        py: Python<'_>,
        form: Option<&str>,
        outcome_only: bool,
        smallest: bool,
        nth: Option<Bound<'_, PyInt>>,
        whether_nimber: Option<u64>,
    ) -> PyResult<(Proof, Option<u64>)> {
        let (form, nth) = (
            form.map(|it| chosen("form", it, ProofOptions::FORMS)).transpose()?,
            nth.as_ref().map(convert::index).transpose()?,
        );
        let options = ProofOptions { form, nth, outcome_only, smallest, whether_nimber };
        self.ask(py, |session| {
            let mut bytes = Vec::new();
            let proved = session.write_proof(&options, &mut bytes)?;
            Ok((Proof(strategic_proof::from_written(bytes)?), proved.budget()))
        })
    }
}
