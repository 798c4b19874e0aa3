//! The engine's data as Python's.

use num_bigint::BigUint;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyInt, PyList};
use strategic_core::count::{as_exact, from_big};
use strategic_core::game::Numbered;
use strategic_core::game::spelling::readable;
use strategic_core::hidden::PuzzleMove;
use strategic_engine::{
    AnyGame, AnyMove, Count, Goal, Outcome, Output, Player, Result, Step, View, json,
};

use crate::failure::refusal;
use crate::guest::{Action, Move, Object};

/// A move's label, and the user's own object if it is a move in a game written in Python.
pub type Labelled = (String, Option<Py<PyAny>>);

pub fn labelled(py: Python<'_>, label: &str, mut mv: &AnyMove) -> Labelled {
    while let Some(numbered) = mv.find::<Numbered<AnyMove>>() {
        mv = numbered.inner();
    }
    let action = || Some(mv.find::<PuzzleMove>()?.action::<Action>()?.object.clone_ref(py));
    (
        readable(label).to_owned(),
        mv.find::<Move>().map(|own| own.object(py).unbind()).or_else(action),
    )
}

pub fn step(py: Python<'_>, step: &Step<AnyGame>) -> Labelled {
    labelled(py, step.label(), step.mv())
}

/// A position as in the command's JSON, with the user's own objects for games written in Python.
pub fn position<'py>(py: Python<'py>, view: &View) -> PyResult<Bound<'py, PyAny>> {
    match view {
        View::Guest { object, .. } => Ok(object.get::<Object>().bind(py).clone()),
        View::Sum(views) => Ok(PyList::new(
            py,
            views.iter().map(|view| position(py, view)).collect::<PyResult<Vec<_>>>()?,
        )?
        .into_any()),
        View::Sequence { operand, view } => {
            let fields = PyDict::new(py);
            fields.set_item("game", operand + 1)?;
            fields.set_item("position", position(py, view)?).map(|()| fields.into_any())
        }
        _ => py.import("json")?.call_method1("loads", (json::position(view),)),
    }
}

/// An `int`, or the text of an estimate. Decimal text would meet Python's limit on digits.
pub fn count<'py>(py: Python<'py>, count: &Count) -> PyResult<Bound<'py, PyAny>> {
    match as_exact(count) {
        Some(exact) => py
            .get_type::<PyInt>()
            .call_method1("from_bytes", (PyBytes::new(py, &exact.to_bytes_le()), "little")),
        None => Ok(count.to_string().into_pyobject(py)?.into_any()),
    }
}

pub fn natural(number: &Bound<'_, PyInt>) -> PyResult<BigUint> {
    if number.lt(0)? {
        return Err(refusal("strategies are numbered from 0"));
    }
    let length = number.call_method0("bit_length")?.extract::<usize>()?.div_ceil(8);
    Ok(BigUint::from_bytes_le(
        &number.call_method1("to_bytes", (length, "little"))?.extract::<Vec<u8>>()?,
    ))
}

pub fn index(number: &Bound<'_, PyInt>) -> PyResult<Count> {
    natural(number).map(from_big)
}

/// The choice with this name, for the argument that `what` names.
pub fn chosen<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(|choice| format!("{:?}", choice.0)));
        refusal(format!("`{what}` must be one of {}, not {name:?}", names.join(", ")))
    })
}

pub fn player(name: &str) -> PyResult<Player> {
    chosen("player", name, &[("first", Player::First), ("second", Player::Second)])
}

pub fn goal(name: &str) -> PyResult<Goal> {
    chosen("goal", name, &[("win", Goal::Win), ("not lose", Goal::NotLose), ("any", Goal::Any)])
}

pub fn outcome(what: &str, name: &str) -> PyResult<Outcome> {
    chosen(what, name, &[("win", Outcome::Win), ("loss", Outcome::Loss), ("draw", Outcome::Draw)])
}

/// The text that `write` writes.
pub fn written(write: impl FnOnce(&mut Output<'_>) -> Result<()>) -> Result<String> {
    let mut bytes = Vec::new();
    let mut out = Output::new(&mut bytes, false);
    write(&mut out).and_then(|()| out.send())?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
