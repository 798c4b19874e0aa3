//! The answers about a puzzle of hidden information.

use pyo3::prelude::*;
use strategic_core::hidden::DecisionTree;
use strategic_engine::{AnyMove, Game, Session};

use crate::convert::{Labelled, labelled};
use crate::limits::Limits;
use crate::search::Search;

/// Whether a win is sure, and the fewest rounds.
type Standing = (bool, Option<u32>);
type Solved = (Standing, Option<Labelled>, Option<Vec<(Labelled, Standing)>>);

#[pyfunction]
pub fn solve_puzzle(
    py: Python<'_>,
    search: &Search,
    outcome_only: bool,
    has_moves: bool,
) -> PyResult<Solved> {
    let (answer, moves) = search.ask(py, |session| {
        let (answer, game) = (session.solve_puzzle(outcome_only, has_moves)?, session.game());
        let count = answer.moves.as_ref().map_or(0, Vec::len);
        Ok((answer, game.moves(&game.start()).take(count).collect::<Vec<AnyMove>>()))
    })?;
    let best = answer.best_move.as_ref().zip(answer.found_move.as_ref());
    let each = answer.moves.as_ref().map(|each| {
        each.iter()
            .zip(&moves)
            .map(|(it, mv)| (labelled(py, &it.label, mv), (it.sure_win, it.rounds)))
            .collect()
    });
    Ok(((answer.sure_win, answer.rounds), best.map(|(label, mv)| labelled(py, label, mv)), each))
}

#[pyfunction]
pub fn decision_tree(py: Python<'_>, search: &Search) -> PyResult<Option<Decisions>> {
    Ok(search.ask(py, Session::decision_tree)?.map(|tree| Decisions(tree, search.limits.clone())))
}

#[pyclass(frozen)]
pub struct Decisions(DecisionTree, Limits);

#[pymethods]
impl Decisions {
    fn action(&self, py: Python<'_>) -> Option<Labelled> {
        let label = &self.0.lines().next()?.decision?.label;
        Some(labelled(py, label, &AnyMove::new(self.0.action()?)))
    }

    fn branches(&self) -> Vec<(String, Self)> {
        self.0
            .branches()
            .map(|(seen, tree)| (seen.to_owned(), Self(tree, self.1.clone())))
            .collect()
    }

    fn rounds(&self) -> u32 {
        self.0.rounds()
    }

    fn text(&self, py: Python<'_>) -> PyResult<String> {
        self.1.run(py, || Ok(self.0.to_string()))
    }
}
