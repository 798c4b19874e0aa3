//! A script that has `states`, `actions` and `step` in place of `start` and `moves`.
//!
//! `actions` and `done` are first given a blind in place of the known states, as `sandbox.lua` describes. So the
//! checker learns how much of a set they read, as it does of rules in Rust.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use hashbrown::{HashMap, HashSet};
use mlua::Value;
use strategic_core::Result;
use strategic_core::game::check_fault;
use strategic_core::hidden::{HiddenGame, Known, Next, Puzzle};
use strategic_core::searching::{allowance, count_script_call};
use strategic_core::text::clipped;

use super::bytes::{self, Head, take};
use super::hook::Hook;
use super::value::{self, Checked};
use super::{Script, State};
use crate::HookUse;

const RESULTS: &str =
    "a result is \"won\", \"lost\", an observation, or a table like `{see = \"miss\", to = 4}`";

/// A state, an action or an observation.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Item(Arc<[u8]>);

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&bytes::text(&self.0))
    }
}

/// What a function has said of a blind, and whether it has read the length. `None` if it needs the states.
type Blind<T> = Option<(T, bool)>;

struct HiddenScript {
    script: Arc<Script>,
    name: String,
    start: Vec<Item>,
    is_first: HashSet<Item>,
    /// The actions if they are the same for every set.
    fixed: OnceLock<Option<Arc<[Item]>>>,
    done_by_size: Mutex<HashMap<usize, Blind<bool>>>,
}

pub(super) fn puzzle(script: Arc<Script>, name: String) -> Result<Puzzle> {
    let (start, is_first, fixed, done_by_size) = Default::default();
    let mut own = HiddenScript { script, name, start, is_first, fixed, done_by_size };
    own.start = own
        .ask(Hook::States, &encoded(Head::Nil), |it| items(Hook::States, it))
        .unwrap_or_default();
    own.is_first = own.start.iter().cloned().collect();
    let puzzle = own.puzzle();
    check_fault(&puzzle).map(|()| puzzle)
}

fn encoded(head: Head<'_>) -> Vec<u8> {
    let mut bytes = Vec::new();
    head.write(&mut bytes);
    bytes
}

fn array(items: &[&Item]) -> Vec<u8> {
    let mut bytes = encoded(Head::Array(items.len()));
    items.iter().for_each(|item| bytes.extend_from_slice(&item.0));
    bytes
}

fn items(hook: Hook, answer: &Value) -> Checked<Vec<Item>> {
    let mut bytes = Vec::new();
    value::answer(hook, answer, false, &mut bytes)?;
    let mut rest = &bytes[..];
    Ok(std::iter::from_fn(|| (!rest.is_empty()).then(|| Item(take(&mut rest).into()))).collect())
}

fn truth(answer: &Value) -> Checked<bool> {
    match *answer {
        Value::Nil => Ok(false),
        Value::Boolean(truth) => Ok(truth),
        _ => Err(format!("it must return true or false, not {}", value::described(answer))),
    }
}

/// The answer of `step`: one result, or an array of them.
fn results(state: &Item, mut answer: &[u8]) -> Checked<Vec<Next<Item, Item>>> {
    let mut rest = answer;
    match Head::read(&mut rest) {
        Head::Array(length) => (0..length).map(|_| result(state, take(&mut rest))).collect(),
        _ => Ok(vec![result(state, take(&mut answer))?]),
    }
}

/// Where it names no next state, the state stays as it is.
fn result(state: &Item, whole: &[u8]) -> Checked<Next<Item, Item>> {
    let (mut rest, mut seen, mut next) = (whole, None, state.clone());
    match Head::read(&mut rest) {
        Head::String(b"won") => return Ok(Next::Won),
        Head::String(b"lost") => return Ok(Next::Lost),
        Head::Array(_) => {}
        Head::Record(fields) => {
            for _ in 0..fields {
                match (Head::read(&mut rest), Item(take(&mut rest).into())) {
                    (Head::String(b"see"), item) => seen = Some(item),
                    (Head::String(b"to"), item) => next = item,
                    _ => return Err(RESULTS.to_owned()),
                }
            }
            seen = seen.filter(|_| Head::read(&mut rest).length() == 0);
        }
        _ => seen = Some(Item(whole.into())),
    }
    seen.map(|seen| Next::Seen(seen, next)).ok_or_else(|| RESULTS.to_owned())
}

impl HiddenScript {
    /// What the sandbox says, unless there is no such hook, or a fault.
    fn ask<T>(
        &self,
        hook: Hook,
        argument: &[u8],
        read: impl FnOnce(&Value) -> Checked<T>,
    ) -> Option<T> {
        if !self.script.has(hook) || self.script.fault.get().is_some() {
            return None;
        }
        count_script_call();
        let state = self.script.state();
        let answer =
            state.sandbox.call(Some((hook, argument))).and_then(|answer| Ok(read(&answer)?));
        let place = || match hook {
            Hook::States => String::new(),
            Hook::Step => {
                format!(" on the state and the action {}", clipped(&bytes::text(argument)))
            }
            _ => format!(" on {}", clipped(&bytes::text(argument))),
        };
        answer.map_err(|failure| self.script.fail(hook, &place(), failure)).ok()
    }

    /// An answer that is out of place is left to the call with the states, whose error names them.
    fn ask_blindly<T>(
        &self,
        hook: Hook,
        known: &Known<Item>,
        read: impl FnOnce(&Value) -> Checked<T>,
    ) -> Blind<T> {
        self.ask(hook, &encoded(Head::Integer(known.unnoted_len() as i64)), |pair| {
            let part = |place| pair.as_table().and_then(|pair| pair.raw_get::<Value>(place).ok());
            let seen = part(1).as_ref().and_then(value::integer).filter(|&seen| seen < 2);
            Ok(seen.and_then(|seen| Some((read(&part(2)?).ok()?, seen == 1))))
        })?
    }

    /// The order of the states depends on nothing but the set.
    fn ask_about<T>(
        &self,
        hook: Hook,
        known: &Known<Item>,
        read: impl FnOnce(&Value) -> Checked<T>,
    ) -> Option<T> {
        let mut states = Vec::from_iter(known.states());
        let first = states.partition_point(|&state| self.is_first.contains(state));
        states[first..].sort_unstable();
        self.ask(hook, &array(&states), read)
    }
}

impl HiddenGame for HiddenScript {
    type State = Item;
    type Action = Item;
    type Observation = Item;

    fn states(&self) -> impl Iterator<Item = Item> {
        self.start.iter().cloned()
    }

    fn actions(&self, known: &Known<Item>) -> impl Iterator<Item = Item> {
        let read = |answer: &Value| items(Hook::Actions, answer).map(Arc::<[Item]>::from);
        let fixed = self.fixed.get_or_init(|| {
            self.ask_blindly(Hook::Actions, known, read).filter(|it| !it.1).map(|it| it.0)
        });
        let actions = fixed
            .clone()
            .or_else(|| self.ask_about(Hook::Actions, known, read))
            .unwrap_or_default();
        (0..actions.len()).map(move |rank| actions[rank].clone())
    }

    fn step(&self, state: &Item, action: &Item) -> impl IntoIterator<Item = Next<Item, Item>> {
        let argument = array(&[state, action]);
        if allowance().is_some() && self.script.fault.get().is_none() {
            count_script_call();
            let State { sandbox, quick, answer, .. } = &mut *self.script.state();
            if quick.call(sandbox, Hook::Step, &argument, false, answer)
                && let Ok(results) = results(state, answer)
            {
                return results;
            }
        }
        let read = |answer: &Value| {
            let mut bytes = Vec::new();
            value::answer(Hook::Step, answer, false, &mut bytes)
                .and_then(|()| results(state, &bytes))
        };
        self.ask(Hook::Step, &argument, read).unwrap_or_else(|| vec![Next::Lost])
    }

    fn done(&self, known: &Known<Item>) -> bool {
        if !self.script.has(Hook::Done) {
            return false;
        }
        let mut by_size = self.done_by_size.lock().unwrap_or_else(PoisonError::into_inner);
        match *by_size
            .entry(known.unnoted_len())
            .or_insert_with(|| self.ask_blindly(Hook::Done, known, truth))
        {
            Some((is_done, has_counted)) => {
                has_counted.then(|| known.len());
                is_done
            }
            None => self.ask_about(Hook::Done, known, truth) == Some(true),
        }
    }

    fn name(&self) -> String {
        self.name.clone()
    }

    fn show(&self, state: &Item) -> Option<String> {
        let read = |answer: &Value| match answer {
            Value::String(text) => Ok(text.to_string_lossy()),
            Value::Integer(number) => Ok(number.to_string()),
            other => Err(format!(
                "the text must be a string or an integer, not {}",
                value::described(other)
            )),
        };
        Some(self.ask(Hook::Show, &state.0, read).unwrap_or_else(|| state.to_string()))
    }

    fn distinct(&self, known: &Known<Item>) -> Option<impl Iterator<Item = Item>> {
        self.script
            .has(Hook::Distinct)
            .then(|| HookUse { distinct: true, ..HookUse::NONE }.note())?;
        let read =
            |answer: &Value| (!answer.is_nil()).then(|| items(Hook::Distinct, answer)).transpose();
        self.ask_about(Hook::Distinct, known, read)?.map(Vec::into_iter)
    }

    fn capacity(&self, rounds: u32) -> Option<u64> {
        self.script
            .has(Hook::Capacity)
            .then(|| HookUse { capacity: true, ..HookUse::NONE }.note())?;
        // A power is a float, and may be beyond any integer.
        self.ask(Hook::Capacity, &encoded(Head::Integer(rounds.into())), |answer| match *answer {
            Value::Nil => Ok(None),
            Value::Integer(most @ 0..) => Ok(Some(most as u64)),
            Value::Number(most) if most >= 0.0 => Ok(Some(most as u64)),
            _ => {
                Err(format!("it must return a number from 0 up, not {}", value::described(answer)))
            }
        })?
    }

    fn fault(&self) -> Option<String> {
        self.script.fault.get().cloned()
    }
}
