//! `Strategic` programs whose results, log entries and steps are Python's.

use std::hash::{Hash, Hasher};
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyTuple};
use strategic_core::Strategic;
use strategic_core::tree::{self, Forest, History, Selection, stop};
use strategic_engine::{Error, ErrorKind, Result};

use crate::convert;
use crate::failure::{HAS_RAISED, has_raised, keep};
use crate::guest::Object;
use crate::limits::Limits;

type Tree = Strategic<'static, Object, Object>;
type Plays = Box<dyn Iterator<Item = Result<(History<Object>, Object)>> + Send>;

#[pyclass(frozen)]
pub struct Program(Tree);

/// The tree that a user's code gives, or else one that ends the fold.
fn step(call: impl FnOnce(Python<'_>) -> PyResult<Tree>) -> Tree {
    let made =
        (!has_raised()).then(|| stacker::maybe_grow(1 << 20, 8 << 20, || Python::attach(call)));
    made.and_then(|tree| tree.map_err(keep).ok())
        .unwrap_or_else(|| stop(Error::new(ErrorKind::Input, HAS_RAISED)))
}

/// The tree of the `strategic.Strategic` that a user's function has returned.
fn returned(found: &Bound<'_, PyAny>) -> PyResult<Tree> {
    let program = found.getattr(pyo3::intern!(found.py(), "_program")).ok();
    match program.as_ref().and_then(|it| it.cast::<Program>().ok()) {
        Some(program) => Ok(program.get().0.clone()),
        None => Err(PyTypeError::new_err(format!(
            "a step must return a Strategic, such as `pure(x)`, not {}",
            found.get_type().name()?
        ))),
    }
}

/// A key of `recursive`, with its number among those that are equal.
#[derive(Clone)]
struct Key(usize, Object);

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

fn numbered(numbers: &Py<PyDict>, key: Bound<'_, PyAny>) -> PyResult<Key> {
    // A fresh object's address is a number that no other thread can draw.
    let fresh = key.py().get_type::<PyAny>().call0()?;
    let token = numbers.bind(key.py()).call_method1("setdefault", (&key, fresh))?;
    Ok(Key(token.as_ptr().addr(), Object(key.unbind())))
}

/// The function that `recursive` is defining.
#[pyclass(frozen)]
pub struct Recur {
    recur: tree::Recur<'static, Key, Object, Object>,
    numbers: Py<PyDict>,
}

#[pymethods]
impl Recur {
    fn at(&self, key: Bound<'_, PyAny>) -> PyResult<Program> {
        Ok(Program((self.recur)(numbered(&self.numbers, key)?)))
    }
}

#[pymethods]
impl Program {
    #[staticmethod]
    fn pure(value: Py<PyAny>) -> Self {
        Self(tree::pure(Object(value)))
    }

    #[staticmethod]
    fn choose(values: Vec<Py<PyAny>>) -> Self {
        Self(tree::choose(values.into_iter().map(Object)))
    }

    #[staticmethod]
    fn respond(values: Vec<Py<PyAny>>) -> Self {
        Self(tree::respond(values.into_iter().map(Object)))
    }

    /// Logs an entry, and then has this result.
    #[staticmethod]
    fn logged(entry: Py<PyAny>, value: Py<PyAny>) -> Self {
        Self(tree::logged(Object(entry), tree::pure(Object(value))))
    }

    #[staticmethod]
    fn recursive(key: Bound<'_, PyAny>, body: Py<PyAny>) -> PyResult<Self> {
        let numbers = PyDict::new(key.py()).unbind();
        Ok(Self(tree::recursive(numbered(&numbers, key)?, move |recur, Key(_, key)| {
            step(|py| {
                returned(
                    &body
                        .bind(py)
                        .call1((Recur { recur, numbers: numbers.clone_ref(py) }, key.0))?,
                )
            })
        })))
    }

    fn and_then(&self, next: Py<PyAny>) -> Self {
        Self(
            self.0
                .clone()
                .and_then(move |value| step(|py| returned(&next.bind(py).call1((value.0,))?))),
        )
    }

    fn product(&self, second: &Self) -> Self {
        let pair = |(x, y): (Object, Object)| {
            step(|py| Ok(tree::pure(Object(PyTuple::new(py, [x.0, y.0])?.into_any().unbind()))))
        };
        Self((self.0.clone() * second.0.clone()).and_then(pair))
    }
}

/// A program that is being run. It must not be used after an error, or from two threads at once.
#[pyclass(frozen)]
pub struct Fold {
    forest: Forest<'static, Object, Object>,
    watchdog: strategic_engine::Watchdog,
    limits: Limits,
}

impl Fold {
    /// The answer to a question, whose time starts now.
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        question: impl FnOnce() -> Result<T> + Send,
    ) -> PyResult<T> {
        self.watchdog.restart();
        self.limits.run(py, question)
    }

    fn nth(
        &self,
        index: &Bound<'_, PyInt>,
    ) -> PyResult<Option<Selection<'static, Object, Object>>> {
        let number = convert::natural(index)?;
        self.ask(index.py(), || self.forest.nth(number))
    }
}

#[pymethods]
impl Fold {
    #[new]
    fn new(program: &Program, limits: &Limits) -> Self {
        let (watchdog, limits) = (limits.builder().watchdog(), limits.calling_python(true));
        Self { forest: Forest::new(&program.0, watchdog.clone(), u64::MAX), watchdog, limits }
    }

    fn count<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        convert::count(py, &self.ask(py, || self.forest.count())?)
    }

    fn has(&self, index: &Bound<'_, PyInt>) -> PyResult<bool> {
        Ok(self.nth(index)?.is_some())
    }

    fn smallest<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let index = self.ask(py, || self.forest.smallest()?.map(|it| it.index()).transpose())?;
        index.map(|index| convert::count(py, &index)).transpose()
    }

    fn sample<'py>(
        &self,
        py: Python<'py>,
        size: usize,
        seed: u64,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let index =
            |it: Result<Selection<'_, _, _>>| self.watchdog.check().and_then(|()| it?.index());
        let indices = self.ask(py, || {
            self.forest.samples(seed)?.take(size).map(index).collect::<Result<Vec<_>>>()
        })?;
        indices.iter().map(|index| convert::count(py, index)).collect()
    }

    fn plays(&self, index: &Bound<'_, PyInt>) -> PyResult<ProgramPlays> {
        let plays = self.nth(index)?.into_iter().flat_map(|strategy| strategy.walk().plays());
        let watchdog = self.watchdog.clone();
        let plays = plays.map(move |play| watchdog.check().and(play));
        Ok(ProgramPlays { plays: Mutex::new(Box::new(plays)), limits: self.limits.clone() })
    }
}

#[pyclass(frozen)]
pub struct ProgramPlays {
    plays: Mutex<Plays>,
    limits: Limits,
}

/// A play's result, and what it has logged.
type Play = (Py<PyAny>, Vec<Py<PyAny>>);

#[pymethods]
impl ProgramPlays {
    /// The next plays, at most so many.
    fn take(&self, py: Python<'_>, most: usize) -> PyResult<Vec<Play>> {
        let take = || {
            self.plays
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .by_ref()
                .take(most)
                .collect::<Result<Vec<_>>>()
        };
        let play = |(history, value): (History<Object>, Object)| {
            (value.0, history.iter().map(|it| it.clone_ref(py)).collect())
        };
        Ok(self.limits.run(py, take)?.into_iter().map(play).collect())
    }
}
