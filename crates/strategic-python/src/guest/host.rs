//! Calls a user's methods, and checks what they return.
//!
//! Invariant: no lock is held while Python runs. After the first exception nothing more is called, and the game
//! has a fault for good.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::iterator::PySendResult;
use pyo3::types::{PyBool, PyIterator, PyList, PyString, PyTuple};
use strategic_core::Score;
use strategic_core::game::AnyPosition;
use strategic_core::limits::{MAX_MOVES, check_moves};
use strategic_core::searching::count_script_call;
use strategic_engine::View;

use super::moves::{Kept, List, Move, Turn, each};
use super::numbering::Numbering;
use super::objects::Object;
use crate::failure::{HAS_RAISED, exception, has_raised, keep, refusal};

/// The most moves that are played in one go.
const BATCH: usize = 1024;
const MAX_SCORE: u64 = 1 << 62;

/// A method, unless the user's class leaves it as it is.
pub type Hook = Option<Py<PyAny>>;

pub fn hook(description: &Bound<'_, PyAny>, name: &str) -> PyResult<Hook> {
    description.get_item(name).map(|method| (!method.is_none()).then(|| method.unbind()))
}

pub fn wrong(hook: &str, wanted: &str, found: &Bound<'_, PyAny>) -> PyErr {
    let found = found.get_type().name().map_or_else(|_| "that".to_owned(), |name| name.to_string());
    PyTypeError::new_err(format!("`{hook}` must return {wanted}, not {found}"))
}

/// An integer that a hook has returned. `False` would be a draw, so a `bool` is refused.
pub fn integer(hook: &str, found: &Bound<'_, PyAny>) -> PyResult<i64> {
    if found.is_instance_of::<PyBool>() || !found.hasattr("__index__")? {
        return Err(wrong(hook, "an int", found));
    }
    let number = found.extract::<i64>().ok().filter(|number| number.unsigned_abs() <= MAX_SCORE);
    number.ok_or_else(|| {
        refusal(format!("`{hook}` has returned a number beyond ±2^62, which is the limit"))
    })
}

pub fn score(hook: &str, found: &Bound<'_, PyAny>) -> PyResult<Score> {
    integer(hook, found).map(Score::new)
}

/// An iterator's next item. A generator that returns a value is refused, since Python would drop that in silence.
pub fn next_item<'py>(
    hook: &str,
    iterator: &Bound<'py, PyIterator>,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    match iterator.send(iterator.py().None().bind(iterator.py()))? {
        PySendResult::Next(item) => Ok(Some(item)),
        PySendResult::Return(value) if value.is_none() => Ok(None),
        PySendResult::Return(_) => Err(PyTypeError::new_err(format!(
            "`{hook}` is a generator, so it must yield its results and not return them"
        ))),
    }
}

/// All that an iterable holds, up to the limit on moves.
pub fn items<'py>(hook: &str, found: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyTuple>> {
    if let Ok(list) = found.cast_exact::<PyList>() {
        return Ok(list.to_tuple());
    }
    let iterator = match found.try_iter() {
        Err(_) if !found.hasattr("__iter__")? => {
            return Err(wrong(hook, "a list or another iterable", &found));
        }
        iterator => iterator?,
    };
    let items = std::iter::from_fn(|| next_item(hook, &iterator).transpose());
    let items = items.take(MAX_MOVES + 1).collect::<PyResult<Vec<_>>>()?;
    check_moves(items.len()).map_err(exception)?;
    PyTuple::new(found.py(), items)
}

/// Calls one game's methods, until one raises.
#[derive(Default)]
pub struct Caller {
    has_failed: AtomicBool,
}

impl Caller {
    /// What `call` gives, unless something has raised.
    #[inline]
    pub fn call<T>(&self, call: impl for<'py> FnOnce(Python<'py>) -> PyResult<T>) -> Option<T> {
        if self.fault().is_some() {
            return None;
        }
        count_script_call();
        // A search may have left little stack, and a user's code may need much.
        let result = stacker::maybe_grow(1 << 20, 8 << 20, || Python::attach(call));
        result.map_err(keep).inspect_err(|()| self.has_failed.store(true, Relaxed)).ok()
    }

    #[inline]
    pub fn fault(&self) -> Option<String> {
        (self.has_failed.load(Relaxed) || has_raised()).then(|| HAS_RAISED.to_owned())
    }
}

/// The number of a position or a state, as `what` says, that a hook has returned. `None` is what a forgotten `return`
/// gives.
#[inline]
pub fn number(
    numbering: &Numbering,
    (hook, what): (&str, &str),
    found: &Bound<'_, PyAny>,
) -> PyResult<u32> {
    if found.is_none() {
        return Err(wrong(hook, &format!("a {what}"), found));
    }
    numbering.number(found).map_err(|raised| match found.get_type().getattr("__hash__") {
        Ok(hash) if hash.is_none() => {
            wrong(hook, &format!("a hashable {what}, such as a tuple"), found)
        }
        _ => raised,
    })
}

/// What games by turns and partizan ones share.
pub struct Host {
    pub name: String,
    pub start: u32,
    moves: Py<PyAny>,
    play: Py<PyAny>,
    /// What Python calls each mover, if the methods take one.
    sides: Option<[Py<PyString>; 2]>,
    /// `strategic._games.play_all`, if a search needs all of a position's options.
    play_all: Hook,
    pub canonical: Hook,
    candidates: Hook,
    parts: Hook,
    weight: Hook,
    show: Hook,
    positions: Numbering,
    pub keys: Numbering,
    kept: Kept,
    caller: Caller,
}

impl Host {
    pub fn new(description: &Bound<'_, PyAny>) -> PyResult<Self> {
        let py = description.py();
        let host = Self {
            name: description.get_item("name")?.extract()?,
            start: 0,
            moves: description.get_item("moves")?.unbind(),
            play: description.get_item("play")?.unbind(),
            sides: description.get_item("sides")?.extract()?,
            play_all: hook(description, "play_all")?,
            canonical: hook(description, "canonical")?,
            candidates: hook(description, "candidates")?,
            parts: hook(description, "parts")?,
            weight: hook(description, "weight")?,
            show: hook(description, "show")?,
            positions: Numbering::new(py),
            keys: Numbering::new(py),
            kept: Kept::default(),
            caller: Caller::default(),
        };
        host.number("start", &description.get_item("start")?.call0()?)
            .map(|start| Self { start, ..host })
    }

    /// The number of a position that a hook has returned.
    #[inline]
    pub fn number(&self, hook: &str, position: &Bound<'_, PyAny>) -> PyResult<u32> {
        number(&self.positions, (hook, "position"), position)
    }

    /// What `call` makes of a position, unless something has raised.
    #[inline]
    pub fn ask<T>(
        &self,
        at: u32,
        call: impl for<'py> FnOnce(Bound<'py, PyAny>) -> PyResult<T>,
    ) -> Option<T> {
        self.caller.call(|py| call(self.positions.object(py, at)?))
    }

    /// The same with a hook that the user may have left out.
    #[inline]
    pub fn ask_hook<T>(
        &self,
        hook: &Hook,
        at: u32,
        read: impl for<'py> FnOnce(Bound<'py, PyAny>) -> PyResult<T>,
    ) -> Option<T> {
        let hook = hook.as_ref()?;
        self.ask(at, |at| read(hook.bind(at.py()).call1((at,))?))
    }

    pub fn is_partizan(&self) -> bool {
        self.sides.is_some()
    }

    /// The legal moves, or the candidates if those are wanted and the game has them.
    #[inline]
    pub fn moves(&self, turn: Turn, wants_candidates: bool) -> impl Iterator<Item = Move> {
        let list = |name, method: &Py<PyAny>| {
            self.ask(turn.0, |at| {
                let method = method.bind(at.py());
                let found = match &self.sides {
                    Some(sides) => method.call1((at, &sides[turn.1])),
                    None => method.call1((at,)),
                };
                Ok(List::new(turn, name == "moves", items(name, found?)?))
            })
        };
        each(match self.candidates.as_ref().filter(|_| wants_candidates) {
            Some(candidates) => list("candidates", candidates),
            None => self
                .kept
                .get(turn)
                .or_else(|| list("moves", &self.moves).inspect(|it| self.kept.insert(it))),
        })
    }

    #[inline]
    pub fn play(&self, turn: Turn, mv: &Move) -> u32 {
        mv.list
            .option(turn, mv.rank)
            .or_else(|| self.ask(turn.0, |at| self.call_play(at, turn, mv)))
            .unwrap_or(turn.0)
    }

    /// Once two moves in a row are played, the next are too, in one call. Python calls itself far more cheaply
    /// than the stable ABI can.
    fn call_play(&self, at: Bound<'_, PyAny>, turn: Turn, mv: &Move) -> PyResult<u32> {
        let (py, Move { list, rank }) = (at.py(), mv);
        let learn = |rank, option| {
            self.number("play", &option).inspect(|&number| list.learn(turn, rank, number))
        };
        let is_next = rank.checked_sub(1).is_some_and(|last| list.option(turn, last).is_some());
        match (self.play_all.as_ref().filter(|_| is_next), &self.sides) {
            (Some(play_all), _) => {
                let moves = list.objects.bind(py).get_slice(*rank, rank + BATCH);
                let options =
                    play_all.bind(py).call1((&self.play, at, moves))?.cast_into::<PyList>()?;
                let mut numbers =
                    (*rank..).zip(options.iter()).map(|(rank, option)| learn(rank, option));
                let first = numbers.next().expect("the slice starts at a move")?;
                numbers.try_for_each(|number| number.map(drop)).map(|()| first)
            }
            (None, Some(sides)) => {
                learn(*rank, self.play.bind(py).call1((at, &sides[turn.1], mv.object(py)))?)
            }
            (None, None) => learn(*rank, self.play.bind(py).call1((at, mv.object(py)))?),
        }
    }

    pub fn parts(&self, at: u32, parts: &mut Vec<u32>) {
        let read = |found: Bound<'_, PyAny>| {
            items("parts", found)?.iter().map(|part| self.number("parts", &part)).collect()
        };
        match self.ask_hook::<Vec<_>>(&self.parts, at, read) {
            Some(own) => parts.extend(own),
            None => parts.push(at),
        }
    }

    pub fn weight(&self, at: u32) -> u32 {
        let weight = self.ask_hook(&self.weight, at, |found| integer("weight", &found));
        weight.map_or(0, |weight| weight.clamp(0, u32::MAX.into()) as u32)
    }

    pub fn show(&self, at: u32) -> Option<String> {
        self.ask_hook(&self.show, at, |found| {
            found.extract().map_err(|_| wrong("show", "a str or None", &found))
        })?
    }

    pub fn view(&self, at: u32) -> View {
        let text =
            self.show(at).or_else(|| self.ask(at, |at| at.str()?.extract())).unwrap_or_default();
        match self.ask(at, |at| Ok(Object(at.unbind()))) {
            Some(object) => View::Guest { text, object: AnyPosition::new(object) },
            None => View::Text(text),
        }
    }

    #[inline]
    pub fn fault(&self) -> Option<String> {
        self.caller.fault()
    }
}
