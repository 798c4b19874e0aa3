//! The terms of a template, which share a search, and plots of any terms.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use strategic_engine::table::{self, Family, Quantity, Row, Term, Terms};
use strategic_engine::{Monitor, Output, Result, Session, Variant, Watching};

use crate::cluster::Remote;
use crate::convert::{self, written};
use crate::failure::exception;
use crate::limits::Limits;
use crate::value::Value;

impl Monitor for Limits {
    fn searching(&self, _: &Session) -> Watching {
        Box::new(())
    }

    fn is_interrupted(&self) -> bool {
        self.is_interrupted()
    }
}

type Solving<'t> = Box<dyn Iterator<Item = Result<Row<'t>>> + Send + 't>;

self_cell::self_cell!(
    struct Solver {
        owner: (Terms, Limits, Option<Remote>),
        #[not_covariant]
        dependent: Solving,
    }
);

#[pyclass(frozen)]
pub struct Rows {
    solver: Mutex<Solver>,
    limits: Limits,
}

#[pymethods]
impl Rows {
    #[new]
    fn new(
        py: Python<'_>,
        template: &str,
        ranges: Vec<String>,
        limits: &Limits,
        options: (bool, bool, bool),
        farm: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let ((outcome_only, values, moves), remote) =
            (options, farm.map(|farm| Remote::new(farm, limits)));
        let terms = limits.run(py, || {
            let variant = Variant { watchdog: limits.builder().watchdog(), ..Variant::default() };
            let family = Family::new(template, &ranges, variant)?.sharing();
            let first = family
                .read_ahead(limits)
                .map_err(|(point, error)| error.reworded(|cause| format!("at {point}, {cause}")))?;
            let quantity = Quantity::asked(&first, values, outcome_only);
            Ok(Terms::new(family, first, quantity, limits.builder().clone(), None)
                .with_moves(moves))
        })?;
        let solver = Solver::new((terms, limits.clone(), remote), |(terms, limits, remote)| {
            Box::new(terms.rows(limits, remote.as_ref().map(Remote::cluster)))
        });
        Ok(Self { solver: Mutex::new(solver), limits: limits.clone() })
    }

    /// The next row as JSON, with its value if it has one.
    fn next(&self, py: Python<'_>) -> PyResult<Option<(String, Option<Value>)>> {
        let data = |row: Row<'_>| {
            let json = written(|out: &mut Output<'_>| row.json().write(out))?;
            Ok((
                json,
                if let Ok(Term::Valued(it)) = row.answer { Some(Value(it.value)) } else { None },
            ))
        };
        self.limits.run(py, || {
            let mut solver = self.solver.lock().unwrap_or_else(PoisonError::into_inner);
            solver.with_dependent_mut(|_, rows| rows.next().map(|row| data(row?)).transpose())
        })
    }
}

/// SVG of terms, each with its variables, its outcome unless that is unknown, and its number.
#[pyfunction]
pub fn plot(
    title: &str,
    names: Vec<String>,
    quantity: &str,
    terms: Vec<(Vec<i128>, Option<String>, Option<i128>)>,
) -> PyResult<String> {
    let term = |(at, outcome, number): (_, Option<String>, _)| {
        Ok((at, outcome.map(|name| convert::outcome("outcome", &name)).transpose()?, number))
    };
    let terms = terms.into_iter().map(term).collect::<PyResult<Vec<_>>>()?;
    written(|out| table::plot(title, &names, quantity, &terms, out)).map_err(exception)
}
