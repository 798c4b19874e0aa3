//! A game that has been read, and what can be done with it without a search.

use pyo3::prelude::*;
use strategic_core::game::spelling::spell_all;
use strategic_core::limits::{MAX_MOVES, check_moves};
use strategic_engine::figure::{Drawing, Format};
use strategic_engine::{AnyGame, Game, Graph, Laws, Variant, as_graph, check_laws};
use strategic_graph::NamedGraph;

use crate::convert::{Labelled, chosen, labelled, written};
use crate::failure::exception;
use crate::guest;
use crate::limits::Limits;

/// A game with the limits of the work on it.
#[pyclass(frozen)]
pub struct Rules {
    pub game: AnyGame,
    pub limits: Limits,
}

#[pymethods]
impl Rules {
    /// The game in the notation, where `%0` is the first of `guests`.
    #[new]
    fn new(
        py: Python<'_>,
        notation: &str,
        guests: Vec<Bound<'_, PyAny>>,
        limits: &Limits,
        ignores_payoffs: bool,
        is_typed: bool,
    ) -> PyResult<Self> {
        let limits = limits.calling_python(!guests.is_empty());
        let guests = guests.iter().map(guest::atom).collect::<PyResult<_>>()?;
        let variant = Variant {
            guests,
            ignores_payoffs,
            watchdog: limits.builder().watchdog(),
            ..Variant::default()
        };
        // A place means nothing in a text that the user has not typed.
        let read = || {
            variant.one_game(notation).map_err(|error| match error.file() {
                None if !is_typed => error.unplaced(),
                _ => error,
            })
        };
        Ok(Self { game: limits.run(py, read)?, limits })
    }

    fn name(&self) -> String {
        self.game.name()
    }

    fn is_puzzle(&self) -> bool {
        self.game.is_puzzle()
    }

    /// The moves from the start.
    fn moves(&self, py: Python<'_>) -> PyResult<Vec<Labelled>> {
        let moves = self.limits.run(py, || {
            let moves =
                Vec::from_iter(spell_all(self.game.moves(&self.game.start()).take(MAX_MOVES + 1)));
            check_moves(moves.len()).map(|()| moves)
        })?;
        Ok(moves.iter().map(|(label, mv)| labelled(py, label, mv)).collect())
    }

    fn draw(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        let format = chosen("format", format, &[("svg", Format::Svg), ("tikz", Format::Tikz)])?;
        self.limits.run(py, || written(|out| Drawing::of(&self.game)?.write(format, out)))
    }

    /// The text of a RON graph, which is also saved if a path is given.
    fn export(&self, py: Python<'_>, path: Option<std::path::PathBuf>) -> PyResult<String> {
        let text =
            self.limits.run(py, || as_graph(&self.game, &self.limits.builder().watchdog()))?;
        let write = |file: &mut dyn std::io::Write| {
            file.write_all(text.as_bytes()).map_err(|it| strategic_engine::unwritable(&it))
        };
        path.map_or(Ok(()), |path| strategic_engine::save(&path, write))
            .map_err(exception)
            .map(|()| text)
    }

    /// How many positions were tested, how many were solved, and whether those were all.
    fn check(&self, py: Python<'_>, budget: Option<usize>) -> PyResult<(u64, u64, bool)> {
        let laws = budget
            .into_iter()
            .fold(Laws::new(), Laws::budget)
            .within(self.limits.builder().watchdog());
        let checked = self.limits.run(py, || check_laws(&laws, &self.game))?;
        Ok((checked.positions(), checked.solved(), checked.is_whole()))
    }
}

/// A graph in the notation. Its labels must differ.
#[pyfunction]
pub fn graph_name(labels: Vec<String>, edges: Vec<(usize, usize)>) -> PyResult<String> {
    let graph = Graph::numbered(labels.len(), 0, edges).and_then(|graph| graph.relabelled(labels));
    Ok(NamedGraph::from(graph.map_err(exception)?).name.to_string())
}

/// Text in the notation's quotes.
#[pyfunction]
pub fn quoted(text: &str) -> String {
    strategic_core::text::quoted(text)
}
