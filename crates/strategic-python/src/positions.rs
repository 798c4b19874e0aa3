//! Every position of a game, a batch at a time.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use strategic_engine::figure::{Drawing, Format};
use strategic_engine::positions::{Frontier, Wanted};
use strategic_engine::{Outcome, View, Viewable};

use crate::convert::{self, written};
use crate::failure::exception;
use crate::search::{Search, Worth, worth};

/// A position as data and as a picture, its mover if the sides differ, and its worth.
type Listed<'py> = (Bound<'py, PyAny>, Picture, Option<&'static str>, Worth);

#[pyclass(frozen)]
pub struct Positions {
    search: Search,
    only: Option<Outcome>,
    frontier: Mutex<Frontier>,
}

#[pymethods]
impl Positions {
    #[new]
    fn new(search: &Search, only: Option<&str>) -> PyResult<Self> {
        let only = only.map(|name| convert::outcome("only", name)).transpose()?;
        Ok(Self { search: search.clone(), only, frontier: Mutex::default() })
    }

    /// The next positions, at most so many.
    fn take<'py>(&self, py: Python<'py>, most: usize) -> PyResult<Vec<Listed<'py>>> {
        let (Search { session, limits }, mut found) = (&self.search, Vec::new());
        limits.run(py, || {
            let (game, wanted) = (session.game(), Wanted { only: self.only, limit: most.max(1) });
            let frontier = &mut self.frontier.lock().unwrap_or_else(PoisonError::into_inner);
            session.for_each_position(frontier, wanted, &mut |valued| {
                let answer = &valued.answer;
                found.push((
                    game.view(valued.at),
                    valued.mover(game),
                    worth(answer.outcome, answer.value.as_ref(), answer.nimber),
                ));
                Ok(())
            })
        })?;
        found
            .into_iter()
            .map(|(view, mover, worth)| {
                Ok((convert::position(py, &view)?, Picture(view), mover, worth))
            })
            .collect()
    }
}

/// A position that can be drawn.
#[pyclass(frozen)]
pub struct Picture(View);

#[pymethods]
impl Picture {
    fn svg(&self) -> PyResult<String> {
        written(|out| Drawing::of_position(&self.0).write(Format::Svg, out)).map_err(exception)
    }
}
