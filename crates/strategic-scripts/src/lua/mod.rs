//! A game as a Lua script.
//!
//! Invariant: each of the script's functions is asked about each position at most once. The first
//! failure is kept, and from then on the script is asked nothing.

mod interned;
mod lengths;
mod sandbox;
mod value;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use interned::{Interned, Said};
use mlua::{Table, Value};
use sandbox::{Failure, Sandbox};
use strategic_core::text::clipped;
use strategic_core::{Error, ErrorKind, Key, Place, Result, Score};
use value::{Checked, described, field};

use crate::explicit::MAX_SCORE;
use crate::rules::{Edge, Read, Rules, Traits};

const HOOKS: [&str; 5] = ["moves", "score", "parts", "canonical", "show"];
/// As many as the largest graph has. Each compound around the script keeps its own copy of them.
const MAX_PARTS: usize = 1024;
/// A script is run again for each call, so a long one would be slow.
const MAX_SOURCE: usize = 2 << 20;
const HELP: &str = "a script returns a table like `{start = 5, moves = function(p) … end}`";

struct Script {
    state: Mutex<(Sandbox, Interned)>,
    /// Those of [`HOOKS`] that it has.
    hooks: Vec<&'static str>,
    is_impartial: bool,
    file: String,
    fault: OnceLock<String>,
}

pub(super) fn read(text: &str, arguments: &[u64], file: &str) -> Result<Read> {
    if text.len() > MAX_SOURCE {
        let cause = format!("the script is over {} MiB, which is the limit", MAX_SOURCE >> 20);
        let help = "let it compute the moves, or list them in a `.ron` graph";
        return Err(Error::new(ErrorKind::Input, cause).with_help(help));
    }
    let source = text.trim_end();
    let script = Script::new(source, arguments, file).map_err(|Failure { line, cause }| {
        let error = Error::new(ErrorKind::Input, cause);
        let Some(line) = line else { return error.with_help(HELP) };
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
            let parts =
                interned.list("positions", &list, |interned, _, part| interned.position(&part))?;
            match parts.len() {
                ..=MAX_PARTS => Ok(parts),
                _ => Err(format!("it returned over {MAX_PARTS} parts, which is the limit")),
            }
        };
        parts.extend(
            self.ask("parts", at, |said| &mut said.parts, read).as_deref().unwrap_or(&[at]),
        );
    }

    fn fault(&self) -> Option<String> {
        self.fault.get().cloned()
    }
}
