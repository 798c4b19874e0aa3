//! A player's strategies in a game, each named by its number.

use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyInt;
use strategic_engine::figure::{Drawing, Format};
use strategic_engine::{Goal, Numbered, OwnedPlays, Player, Result, Selection};

use crate::convert::{self, Labelled, written};
use crate::limits::Limits;
use crate::search::Search;

#[pyclass(frozen)]
pub struct Strategies {
    search: Search,
    player: Player,
    goal: Goal,
}

impl Strategies {
    fn numbered(&self, index: &Bound<'_, PyInt>) -> PyResult<Numbered> {
        Ok(Numbered { player: self.player, goal: self.goal, index: convert::index(index)? })
    }
}

#[pymethods]
impl Strategies {
    #[new]
    fn new(search: &Search, player: &str, goal: &str) -> PyResult<Self> {
        Ok(Self {
            search: search.clone(),
            player: convert::player(player)?,
            goal: convert::goal(goal)?,
        })
    }

    fn count<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        convert::count(
            py,
            &self.search.ask(py, |session| session.count_strategies(self.player, self.goal))?,
        )
    }

    fn has(&self, index: &Bound<'_, PyInt>) -> PyResult<bool> {
        let strategy = self.numbered(index)?;
        self.search.ask(index.py(), |session| session.has_strategy(strategy))
    }

    fn smallest<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let index =
            self.search.ask(py, |session| session.smallest_strategy(self.player, self.goal))?;
        index.map(|index| convert::count(py, &index)).transpose()
    }

    fn sample<'py>(
        &self,
        py: Python<'py>,
        size: usize,
        seed: u64,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let selection = Selection {
            player: self.player,
            goal: self.goal,
            first: None,
            seed: Some(seed),
            limit: size,
        };
        let mut indices = Vec::new();
        self.search.ask(py, |session| {
            session.for_each_strategy(&selection, &mut |listing| {
                indices.push(listing.index.clone());
                session.watchdog().check()
            })
        })?;
        indices.iter().map(|index| convert::count(py, index)).collect()
    }

    fn plays(&self, index: &Bound<'_, PyInt>) -> PyResult<Plays> {
        let (strategy, Search { session, limits }) = (self.numbered(index)?, &self.search);
        let plays = self.search.ask(index.py(), |_| Arc::clone(session).plays(strategy))?;
        Ok(Plays { plays: Mutex::new(plays), limits: limits.clone() })
    }

    fn move_after(
        &self,
        index: &Bound<'_, PyInt>,
        labels: Vec<String>,
    ) -> PyResult<Option<Labelled>> {
        let (py, strategy) = (index.py(), self.numbered(index)?);
        Ok(self
            .search
            .ask(py, |session| session.move_after(strategy, &labels))?
            .map(|it| convert::step(py, &it)))
    }

    fn draw(&self, index: &Bound<'_, PyInt>) -> PyResult<String> {
        let strategy = self.numbered(index)?;
        self.search.ask(index.py(), |session| {
            let mut plays = Arc::clone(&self.search.session).plays(strategy)?;
            written(|out| {
                Drawing::of_strategy(session.game(), self.player, &mut plays)?
                    .write(Format::Svg, out)
            })
        })
    }
}

#[pyclass(frozen)]
pub struct Plays {
    plays: Mutex<OwnedPlays>,
    limits: Limits,
}

#[pymethods]
impl Plays {
    /// The next plays, at most so many.
    fn take(&self, py: Python<'_>, most: usize) -> PyResult<Vec<Vec<Labelled>>> {
        let take = || {
            self.plays
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .by_ref()
                .take(most)
                .collect::<Result<Vec<_>>>()
        };
        Ok(self
            .limits
            .run(py, take)?
            .iter()
            .map(|play| play.iter().map(|it| convert::step(py, it)).collect())
            .collect())
    }
}
