//! A game as a Lua script.
//!
//! Invariant: each of the script's functions is asked about each position at most once. The first
//! failure is kept, and from then on the script is asked nothing.

mod lengths;
mod sandbox;
mod value;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use mlua::{Table, Value};
use sandbox::{Failure, Sandbox};
use strategic_core::text::clipped;
use strategic_core::{Error, ErrorKind, Key, Place, Result, Score};
use value::{Checked, described, items};

use super::explicit::MAX_SCORE;
use super::{Edge, Read, Rules, Traits};

/// The most that is kept of what a script has said.
const MAX_KEPT: usize = 4 << 30;
/// The most bytes of positions and labels in one answer. A small one may name a large table often.
const MAX_ANSWER: usize = 32 << 20;
/// The most bytes in a label.
const MAX_LABEL: usize = 1 << 16;

const HOOKS: [&str; 5] = ["moves", "score", "parts", "canonical", "show"];
const MEND: &str = "a script returns a table like `{start = 5, moves = function(p) … end}`";

/// What the script has said of a position.
#[derive(Default)]
struct Said {
    moves: Option<Arc<[Edge]>>,
    score: Option<Score>,
    parts: Option<Arc<[u32]>>,
    canonical: Option<u32>,
    text: Option<Arc<str>>,
}

/// The positions and labels so far.
#[derive(Default)]
struct Interned {
    positions: Vec<(Arc<[u8]>, Said)>,
    numbers: HashMap<Arc<[u8]>, u32>,
    labels: HashSet<Arc<str>>,
    bytes: usize,
    /// The bytes that have been read of the present answer.
    answer: usize,
    buffer: Vec<u8>,
}

struct Script {
    state: Mutex<(Sandbox, Interned)>,
    /// Those of [`HOOKS`] that it has.
    hooks: Vec<&'static str>,
    is_impartial: bool,
    file: String,
    fault: OnceLock<String>,
}

pub(super) fn read(text: &str, arguments: &[u64], file: &str) -> Result<Read> {
    let source = text.trim_end();
    let script = Script::new(source, arguments, file).map_err(|Failure { line, cause }| {
        let error = Error::new(ErrorKind::Input, cause);
        let Some(line) = line else { return error.with_help(MEND) };
        let start: usize =
            source.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let offset = source.len() - source[start..].trim_start_matches([' ', '\t']).len();
        error.at(Place::in_text(source, offset))
    })?;
    let is_normal = script.is_impartial || !script.has("score");
    let traits = Traits {
        is_impartial: script.is_impartial,
        is_normal,
        max_score: is_normal.then_some(Score::WIN),
        has_parts: script.has("parts"),
        has_canonical: script.has("canonical"),
        ..Traits::NORMAL
    };
    Ok(Read { rules: Arc::new(script), traits, source: source.to_owned() })
}

fn field(table: &Table, name: &str) -> Value {
    table.raw_get(name).unwrap_or(Value::Nil)
}

/// A misspelt `score` would silently give another game.
fn refuse_slips(game: &Table) -> Checked<()> {
    let absent = || {
        HOOKS.into_iter().chain(["start", "impartial"]).filter(|name| field(game, name).is_nil())
    };
    // A list called `scores` is the script's own business.
    let fields = game.pairs::<Value, Value>().flatten().filter(|(_, value)| !value.is_table());
    let keys = fields.filter_map(|(key, _)| key.as_string().map(|key| key.to_string_lossy()));
    let slips = keys.filter_map(|key| {
        let typed = clipped(&key).to_lowercase();
        let is_near = |name: &&str| {
            typed.get(..1) == name.get(..1) && strsim::osa_distance(&typed, name) <= 1
        };
        absent().find(is_near).map(|name| format!("the script has `{key}`, and not `{name}`"))
    });
    slips.min().map_or(Ok(()), Err)
}

impl Script {
    fn new(source: &str, arguments: &[u64], file: &str) -> Result<Self, Failure> {
        let (sandbox, mut interned) = (Sandbox::new(source, arguments)?, Interned::default());
        let game = match sandbox.call(None)? {
            Value::Table(game) => game,
            other => return Err(format!("the script returns {}", described(&other)).into()),
        };
        refuse_slips(&game)?;
        let mut hooks = Vec::new();
        for name in HOOKS {
            match field(&game, name) {
                Value::Function(_) => hooks.push(name),
                Value::Nil if name != "moves" => {}
                other => {
                    return Err(
                        format!("`{name}` must be a function, not {}", described(&other)).into()
                    );
                }
            }
        }
        let is_impartial = match (field(&game, "impartial"), hooks.contains(&"parts")) {
            (Value::Boolean(false), true) => {
                Err("`parts` needs `impartial`, which is false".to_owned())
            }
            (Value::Boolean(is_impartial), _) | (Value::Nil, is_impartial) => Ok(is_impartial),
            (other, _) => {
                Err(format!("`impartial` must be true or false, not {}", described(&other)))
            }
        }?;
        interned
            .position(&field(&game, "start"))
            .map_err(|cause| format!("in `start`, {cause}"))?;
        let (state, fault) = (Mutex::new((sandbox, interned)), OnceLock::new());
        Ok(Self { state, hooks, is_impartial, file: file.to_owned(), fault })
    }

    fn has(&self, hook: &str) -> bool {
        self.hooks.contains(&hook)
    }

    fn bytes(&self, at: u32) -> Arc<[u8]> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(&state.1.positions[at as usize].0)
    }

    /// What `hook` says of a position, kept in `slot`. `None` if there is no such hook, or a fault.
    fn ask<T: Clone>(
        &self,
        hook: &str,
        at: u32,
        slot: fn(&mut Said) -> &mut Option<T>,
        read: impl FnOnce(&mut Interned, Value) -> Checked<T>,
    ) -> Option<T> {
        let (sandbox, interned) = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let (bytes, said) = &mut interned.positions[at as usize];
        if slot(said).is_some() || !self.has(hook) || self.fault.get().is_some() {
            return slot(said).clone();
        }
        let bytes = Arc::clone(bytes);
        interned.answer = 0;
        let answer =
            sandbox.call(Some((hook, &bytes))).and_then(|value| Ok(read(interned, value)?));
        let answer = answer.map_err(|Failure { line, cause }| {
            let line = line.map(|line| format!(", line {line}")).unwrap_or_default();
            let (file, position) = (&self.file, value::text(&bytes));
            let position = clipped(&position);
            self.fault.get_or_init(|| {
                format!("{file}{line}: `{hook}` failed at the position {position}: {cause}")
            })
        });
        Some(slot(&mut interned.positions[at as usize].1).insert(answer.ok()?).clone())
    }
}

impl Interned {
    fn keep(&mut self, bytes: usize) -> Checked<()> {
        self.bytes += bytes;
        match self.bytes {
            ..=MAX_KEPT => Ok(()),
            _ => {
                Err(format!("the script's answers fill {} GiB, which is the limit", MAX_KEPT >> 30))
            }
        }
    }

    fn count(&mut self, bytes: usize) -> Checked<()> {
        self.answer += bytes;
        match self.answer {
            ..=MAX_ANSWER => Ok(()),
            _ => Err(format!("the answer has over {} MiB, which is the limit", MAX_ANSWER >> 20)),
        }
    }

    fn position(&mut self, position: &Value) -> Checked<u32> {
        value::encode(position, &mut self.buffer)?;
        self.count(self.buffer.len())?;
        if let Some(&number) = self.numbers.get(self.buffer.as_slice()) {
            return Ok(number);
        }
        self.keep(self.buffer.len() + 2 * size_of::<(Arc<[u8]>, Said)>())?;
        let (bytes, number) = (Arc::from(self.buffer.as_slice()), self.positions.len() as u32);
        self.positions.push((Arc::clone(&bytes), Said::default()));
        self.numbers.insert(bytes, number);
        Ok(number)
    }

    fn text(&mut self, what: &str, value: &Value) -> Checked<Arc<str>> {
        let text = match (value, value::integer(value)) {
            (_, Some(integer)) => integer.to_string(),
            (Value::String(string), _) if string.as_bytes().len() > MAX_LABEL => {
                return Err(format!("{what} has over {MAX_LABEL} bytes, which is the limit"));
            }
            (Value::String(string), _) => {
                string.to_str().map_err(|_| format!("{what} is not UTF-8"))?.to_owned()
            }
            _ => {
                return Err(format!(
                    "{what} must be a string or an integer, not {}",
                    described(value)
                ));
            }
        };
        self.count(text.len())?;
        if let Some(known) = self.labels.get(text.as_str()) {
            return Ok(Arc::clone(known));
        }
        self.keep(text.len() + 64)?;
        let text = Arc::from(text);
        self.labels.insert(Arc::clone(&text));
        Ok(text)
    }

    fn list<T>(
        &mut self,
        what: &str,
        list: &Value,
        read: fn(&mut Self, u32, Value) -> Checked<T>,
    ) -> Checked<Arc<[T]>> {
        let found =
            if list.is_table() { "a table with other keys".to_owned() } else { described(list) };
        let items = list.as_table().and_then(items);
        let items =
            items.ok_or_else(|| format!("it must return an array of {what}, not {found}"))?;
        self.keep(items.len() * size_of::<T>())?;
        (0..).zip(items).map(|(rank, item)| read(self, rank, item)).collect()
    }

    fn edge(&mut self, rank: u32, item: Value) -> Checked<Edge> {
        let mut read = || {
            let item = item.as_table().ok_or("it must be a table like `{move = \"a\", to = 4}`")?;
            let label = self.text("`move`", &field(item, "move"))?;
            Ok(Edge { rank, label, to: self.position(&field(item, "to"))? })
        };
        read().map_err(|cause: String| format!("in move {}, {cause}", rank + 1))
    }
}

impl Rules for Script {
    fn moves(&self, at: u32) -> Arc<[Edge]> {
        let read = |interned: &mut Interned, list| interned.list("moves", &list, Interned::edge);
        self.ask("moves", at, |said| &mut said.moves, read).unwrap_or_default()
    }

    fn score(&self, at: u32) -> Score {
        let read = |_: &mut Interned, score| {
            let points = value::integer(&score).filter(|points| points.unsigned_abs() <= MAX_SCORE);
            let refusal =
                || format!("it must return an integer within ±2^62, not {}", described(&score));
            points.map(Score::new).ok_or_else(refusal)
        };
        self.ask("score", at, |said| &mut said.score, read).unwrap_or(Score::LOSS)
    }

    fn show(&self, at: u32) -> String {
        let text = self.ask(
            "show",
            at,
            |said| &mut said.text,
            |interned, text| interned.text("the text", &text),
        );
        text.map_or_else(|| value::text(&self.bytes(at)), |text| text.to_string())
    }

    /// A key is the position's own bytes, so it means the same in every run.
    fn write_key(&self, at: u32, key: &mut Key) {
        let same = self.ask(
            "canonical",
            at,
            |said| &mut said.canonical,
            |interned, same| interned.position(&same),
        );
        let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        key.extend(self.bytes(same.unwrap_or(at)).chunks(8).map(word));
    }

    fn parts(&self, at: u32, parts: &mut Vec<u32>) {
        let read = |interned: &mut Interned, list| {
            interned.list("positions", &list, |interned, _, part| interned.position(&part))
        };
        parts.extend(
            self.ask("parts", at, |said| &mut said.parts, read).as_deref().unwrap_or(&[at]),
        );
    }

    fn fault(&self) -> Option<String> {
        self.fault.get().cloned()
    }
}
