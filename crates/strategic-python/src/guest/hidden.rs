//! A subclass of `strategic.HiddenGame`.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFrozenSet, PyInt, PyIterator, PySet, PyString, PyTuple};
use strategic_core::hidden::{HiddenGame, Known, Next};
use strategic_core::text::clipped;
use strategic_games::Atom;

use super::host::{Caller, Hook, hook, items, next_item, number, wrong};
use super::moves::{attempt, without_addresses};
use super::numbering::Numbering;
use super::objects::Object;

const RESULTS: &str = "\"won\", \"lost\", or a list of those and of (observation, state) pairs";
/// The most observations whose texts are kept, to compare with those of equal ones.
const MAX_SPELLINGS: usize = 1 << 16;

struct Hidden {
    name: String,
    start: Vec<u32>,
    actions: Py<PyAny>,
    step: Py<PyAny>,
    done: Hook,
    show: Hook,
    distinct: Hook,
    capacity: Hook,
    read: Hook,
    is_monotone: bool,
    /// The package's class that makes a sequence of [`Unread`].
    sequence: Py<PyAny>,
    states: Arc<Numbering>,
    /// The text of each type and observation.
    spellings: Py<PyDict>,
    caller: Caller,
}

pub fn atom(description: &Bound<'_, PyAny>) -> PyResult<Atom> {
    let (states, item) = (Numbering::new(description.py()), |name| description.get_item(name));
    let start = items("states", item("states")?.call0()?)?;
    let game = Hidden {
        name: item("name")?.extract()?,
        start: start
            .iter()
            .map(|state| number(&states, ("states", "state"), &state))
            .collect::<PyResult<_>>()?,
        actions: item("actions")?.unbind(),
        step: item("step")?.unbind(),
        done: hook(description, "done")?,
        show: hook(description, "show")?,
        distinct: hook(description, "distinct")?,
        capacity: hook(description, "capacity")?,
        read: hook(description, "read")?,
        is_monotone: item("monotone")?.extract()?,
        sequence: item("sequence")?.unbind(),
        states: Arc::new(states),
        spellings: PyDict::new(description.py()).unbind(),
        caller: Caller::default(),
    };
    Ok(Atom::hidden(game.puzzle()))
}

/// The known states, which the user's code may or may not go on to read.
#[pyclass(frozen)]
struct Unread(Known<u32>, Arc<Numbering>);

#[pymethods]
impl Unread {
    fn size(&self) -> usize {
        self.0.len()
    }

    fn states<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.0.states().iter().map(|&state| self.1.object(py, state)).collect()
    }
}

/// An action, which is compared by `==` and spelled by `str`.
#[derive(Clone)]
pub struct Action {
    pub object: Object,
    text: Arc<str>,
}

fn text(object: &Bound<'_, PyAny>) -> PyResult<String> {
    object.str()?.extract().map(without_addresses)
}

impl Action {
    fn new(object: Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self { text: text(&object)?.into(), object: Object(object.unbind()) })
    }
}

impl PartialEq for Action {
    fn eq(&self, other: &Self) -> bool {
        let are_equal = |py: Python<'_>| self.object.bind(py).eq(&*other.object);
        self.text == other.text && (self.object == other.object || attempt(are_equal) == Some(true))
    }
}

impl Eq for Action {}

impl Hash for Action {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl Hidden {
    fn known<'py>(&self, py: Python<'py>, known: &Known<u32>) -> PyResult<Bound<'py, PyAny>> {
        self.sequence.bind(py).call1((Unread(known.clone(), Arc::clone(&self.states)),))
    }

    /// What a method lists, each item taken when it is needed. `None` if it returns that, as only `distinct` may.
    fn listed(
        &self,
        name: &'static str,
        method: &Py<PyAny>,
        known: &Known<u32>,
    ) -> Option<impl Iterator<Item = Action> + use<'_>> {
        let iterator: Py<PyIterator> = self.caller.call(|py| {
            match method.bind(py).call1((self.known(py, known)?,))? {
                found if found.is_none() && name == "distinct" => Ok(None),
                found if !found.hasattr("__iter__")? => {
                    Err(wrong(name, "a list or another iterable", &found))
                }
                found => Ok(Some(found.try_iter()?.unbind())),
            }
        })??;
        let next = move || {
            self.caller
                .call(|py| next_item(name, iterator.bind(py))?.map(Action::new).transpose())?
        };
        Some(std::iter::from_fn(next))
    }

    /// An observation's text, which must tell the player neither less nor more than the object does.
    fn observation(&self, seen: &Bound<'_, PyAny>) -> PyResult<String> {
        let (py, own): (_, String) = (seen.py(), seen.str()?.extract()?);
        if seen.is_instance_of::<PyString>() || seen.is_instance_of::<PyInt>() {
            return Ok(own);
        }
        let refuse = |flaw: &str| {
            let cause =
                format!("an observation is known by its `str`, but `{}` {flaw}", clipped(&own));
            Err(PyTypeError::new_err(cause))
        };
        if without_addresses(own.clone()) != own {
            return refuse("holds an address; give its class a `__repr__`");
        }
        if seen.is_instance_of::<PySet>() || seen.is_instance_of::<PyFrozenSet>() {
            return refuse("is a set, which has no fixed order; sort it into a tuple");
        }
        let (spellings, key) = (self.spellings.bind(py), (seen.get_type(), seen));
        if seen.hash().is_ok() {
            match spellings.get_item(&key)? {
                Some(first) if first.ne(&own)? => return refuse("equals one that reads otherwise"),
                None if spellings.len() < MAX_SPELLINGS => spellings.set_item(&key, &own)?,
                _ => {}
            }
        }
        Ok(own)
    }

    fn result(&self, found: &Bound<'_, PyAny>) -> PyResult<Next<String, u32>> {
        match (found.cast::<PyTuple>(), found.cast::<PyString>()) {
            (Ok(pair), _) if pair.len() == 2 => Ok(Next::Seen(
                self.observation(&pair.get_item(0)?)?,
                number(&self.states, ("step", "state"), &pair.get_item(1)?)?,
            )),
            (_, Ok(word)) if word == "won" => Ok(Next::Won),
            (_, Ok(word)) if word == "lost" => Ok(Next::Lost),
            _ => Err(wrong("step", RESULTS, found)),
        }
    }
}

impl HiddenGame for Hidden {
    type State = u32;
    type Action = Action;
    type Observation = String;

    fn states(&self) -> impl Iterator<Item = u32> {
        self.start.iter().copied()
    }

    fn actions(&self, known: &Known<u32>) -> impl Iterator<Item = Action> {
        self.listed("actions", &self.actions, known).into_iter().flatten()
    }

    /// A bare tuple is refused, since a pair of results could not be told from one result.
    fn step(&self, &state: &u32, action: &Action) -> impl IntoIterator<Item = Next<String, u32>> {
        let results = self.caller.call(|py| {
            match self.step.bind(py).call1((self.states.object(py, state)?, &*action.object))? {
                found if found.is_instance_of::<PyString>() => Ok(vec![self.result(&found)?]),
                found if found.is_instance_of::<PyTuple>() || found.is_none() => {
                    Err(wrong("step", RESULTS, &found))
                }
                found => items("step", found)?.iter().map(|result| self.result(&result)).collect(),
            }
        });
        results.unwrap_or_else(|| vec![Next::Lost])
    }

    fn done(&self, known: &Known<u32>) -> bool {
        let ask = |done: &Py<PyAny>| {
            self.caller.call(|py| done.bind(py).call1((self.known(py, known)?,))?.is_truthy())
        };
        self.done.as_ref().and_then(ask) == Some(true)
    }

    fn name(&self) -> String {
        self.name.clone()
    }

    fn show(&self, &state: &u32) -> Option<String> {
        self.caller.call(|py| match (&self.show, self.states.object(py, state)?) {
            (None, state) => text(&state),
            (Some(show), state) => {
                let found = show.bind(py).call1((state,))?;
                found.extract().map_err(|_| wrong("show", "a str", &found))
            }
        })
    }

    fn distinct(&self, known: &Known<u32>) -> Option<impl Iterator<Item = Action>> {
        self.listed("distinct", self.distinct.as_ref()?, known)
    }

    fn capacity(&self, rounds: u32) -> Option<u64> {
        let capacity = self.capacity.as_ref()?;
        self.caller.call(|py| match capacity.bind(py).call1((rounds,))? {
            found if found.is_none() => Ok(None),
            found if found.hasattr("__index__")? && found.ge(0)? => {
                Ok(Some(found.extract().unwrap_or(u64::MAX)))
            }
            found => Err(wrong("capacity", "an int from 0 up, or None", &found)),
        })?
    }

    fn is_monotone(&self) -> bool {
        self.is_monotone
    }

    fn read(&self, known: &Known<u32>, text: &str) -> Option<Action> {
        let read = self.read.as_ref()?;
        self.caller.call(|py| {
            let found = read.bind(py).call1((self.known(py, known)?, text))?;
            (!found.is_none()).then(|| Action::new(found)).transpose()
        })?
    }

    fn fault(&self) -> Option<String> {
        self.caller.fault()
    }
}
