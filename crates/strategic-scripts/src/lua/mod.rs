//! A game as a Lua script.
//!
//! A function's answer for a position is kept. A search gets it by the [`quick`] way if it can, and all
//! else, the checker above all, only from the [`sandbox`]. The first failure is kept too, and from then
//! on the script is asked nothing.

mod bytes;
mod console;
mod hidden;
mod hook;
mod interned;
mod lengths;
mod quick;
mod same_rules;
mod sandbox;
#[cfg(test)]
mod tests;
mod value;

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use bytes::{Head, PASS};
use console::Console;
use hook::Hook;
use interned::{Extras, Interned, Said};
use mlua::{Table, Value};
use quick::Quick;
pub(crate) use same_rules::SameRules;
use sandbox::{Failure, Sandbox};
use strategic_core::hidden::Puzzle;
use strategic_core::partizan::Side;
use strategic_core::searching::{allowance, count_script_call};
use strategic_core::text::clipped;
use strategic_core::{Error, ErrorKind, Key, Place, Player, Result, Score};
use value::{Checked, described, field};

use crate::arguments::Arguments;
use crate::rules::{BEFORE_PASS, Edge, Read, Rules, Traits};

/// The sandbox runs a script again for each call, so a long one would be slow.
const MAX_SOURCE: usize = 2 << 20;
const HELP: &str = "a script returns a table like `{start = 5, moves = function(p) … end}`; a partizan \
 one has `left` and `right` in place of `moves`, and a puzzle has `states`, `actions` and `step`";

pub(crate) struct Script {
    state: Mutex<State>,
    /// The functions that it has.
    hooks: Vec<Hook>,
    is_impartial: bool,
    file: String,
    fault: OnceLock<String>,
}

struct State {
    sandbox: Sandbox,
    quick: Quick,
    interned: Interned,
    /// The latest answer, whose memory serves for the next.
    answer: Vec<u8>,
}

/// The game that a script gives under these arguments. With `earlier`, it may share an earlier game's script.
pub(super) fn read(
    text: &str,
    arguments: &Arguments,
    (file, is_heard): (&str, bool),
    earlier: Option<&mut SameRules>,
) -> Result<Read> {
    let fresh = || load(text, arguments, file, is_heard).map(Arc::new);
    match earlier {
        Some(earlier) => earlier.read(text, arguments, fresh),
        None => Ok(fresh()?.starting_at(0, text)),
    }
}

fn load(text: &str, arguments: &Arguments, file: &str, is_heard: bool) -> Result<Script> {
    if text.len() > MAX_SOURCE {
        let cause = format!("the script is over {} MiB, which is the limit", MAX_SOURCE >> 20);
        let help = "let it compute the moves, or list them in a `.ron` graph";
        return Err(Error::new(ErrorKind::Input, cause).with_help(help));
    }
    let source = text.trim_end();
    Script::new(source, arguments, file, is_heard).map_err(|Failure { line, cause }| {
        let error = Error::new(ErrorKind::Input, cause);
        let Some(line) = line else { return error.with_help(HELP) };
        let start: usize =
            source.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let offset = source.len() - source[start..].trim_start_matches([' ', '\t']).len();
        error.at(Place::in_text(source, offset))
    })
}

/// A misspelt `score` would silently give another game.
fn refuse_slips(game: &Table, hooks: &[Hook]) -> Checked<()> {
    let absent = || {
        let names = hooks.iter().map(|hook| hook.name()).chain(["start", "impartial"]);
        names.filter(|name| field(game, name).is_nil())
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
    fn new(
        source: &str,
        arguments: &Arguments,
        file: &str,
        is_heard: bool,
    ) -> Result<Self, Failure> {
        let sandbox = Sandbox::new(source, hook::given(arguments), Console::new(is_heard))?;
        let game = match sandbox.call(None)? {
            Value::Table(game) => game,
            other => return Err(format!("the script returns {}", described(&other)).into()),
        };
        let has = |name| !field(&game, name).is_nil();
        let is_partizan = !has("moves") && (has("left") || has("right"));
        let is_hidden =
            !has("moves") && !is_partizan && ["states", "actions", "step"].into_iter().any(has);
        let possible = match (is_partizan, is_hidden) {
            (true, _) => Hook::PARTIZAN,
            (_, true) => Hook::HIDDEN,
            _ => Hook::BY_TURNS,
        };
        refuse_slips(&game, possible)?;
        let mut hooks = Vec::new();
        for (hook, name) in possible.iter().map(|&hook| (hook, hook.name())) {
            match field(&game, name) {
                Value::Function(_) => hooks.push(hook),
                Value::Nil if !hook.is_needed() => {}
                other => {
                    return Err(
                        format!("`{name}` must be a function, not {}", described(&other)).into()
                    );
                }
            }
        }
        let is_impartial = match (field(&game, "impartial"), hooks.contains(&Hook::Parts)) {
            _ if is_hidden => Ok(false),
            (Value::Nil | Value::Boolean(false), _) if is_partizan && !has("score") => Ok(false),
            _ if is_partizan => {
                Err("a script with `left` and `right` has no `score`, and is not `impartial`"
                    .to_owned())
            }
            (Value::Boolean(false), true) => {
                Err("`parts` needs `impartial`, which is false".to_owned())
            }
            (Value::Boolean(is_impartial), _) | (Value::Nil, is_impartial) => Ok(is_impartial),
            (other, _) => {
                Err(format!("`impartial` must be true or false, not {}", described(&other)))
            }
        }?;
        let (mut interned, mut answer) = (Interned::default(), Vec::new());
        interned.extras = match value::integer(&field(&game, "format")) {
            _ if is_hidden => Extras::Absent,
            Some(2) if is_impartial || is_partizan => Extras::Refused,
            Some(2) => Extras::Counted,
            _ if source.contains("points") || source.contains("again") => Extras::Ignored,
            _ => Extras::Absent,
        };
        // A puzzle has no use for a position.
        value::position(
            &if is_hidden { Value::Boolean(false) } else { field(&game, "start") },
            &mut answer,
        )
        .and_then(|()| interned.position(&answer))
        .map_err(|cause| format!("in `start`, {cause}"))?;
        let quick = Quick::new(sandbox.instructions());
        let (state, fault) =
            (Mutex::new(State { sandbox, quick, interned, answer }), OnceLock::new());
        Ok(Self { state, hooks, is_impartial, file: file.to_owned(), fault })
    }

    fn starting_at(self: Arc<Self>, start: u32, text: &str) -> Read {
        let has_points = self.state().interned.extras == Extras::Counted;
        let is_normal = self.is_impartial || !has_points && !self.has(Hook::Score);
        let traits = Traits {
            is_impartial: self.is_impartial,
            is_partizan: self.has(Hook::Left),
            is_hidden: self.has(Hook::Step),
            has_shortcuts: self.has(Hook::Distinct) || self.has(Hook::Capacity),
            is_normal,
            max_score: is_normal.then_some(Score::WIN),
            has_points,
            has_parts: self.has(Hook::Parts),
            has_canonical: self.has(Hook::Canonical),
            ..Traits::NORMAL
        };
        Read { rules: self, start, traits, source: text.trim_end().to_owned() }
    }

    fn has(&self, hook: Hook) -> bool {
        self.hooks.contains(&hook)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps the first failure. `place` says what the hook was asked about.
    fn fail(&self, hook: Hook, place: &str, Failure { line, cause }: Failure) {
        let line = line.map(|line| format!(", line {line}")).unwrap_or_default();
        self.fault.get_or_init(|| {
            format!("{}{line}: `{}` failed{place}: {cause}", self.file, hook.name())
        });
    }

    /// What `hook` says of a position, kept in `slot`. `None` if there is no such hook, or a fault.
    #[inline]
    fn ask<T: Clone>(
        &self,
        state: &mut State,
        (hook, at): (Hook, u32),
        slot: fn(&mut Said) -> &mut Option<T>,
        read: fn(&mut Interned, &[u8]) -> Checked<T>,
    ) -> Option<T> {
        if !self.has(hook) {
            return None;
        }
        let said = &mut state.interned.said[at as usize];
        if said.is_quick && allowance().is_none() {
            *said = Said::default();
        }
        if slot(said).is_some() || self.fault.get().is_some() {
            return slot(said).clone();
        }
        let had_ignored = state.interned.has_ignored;
        let answer = state.call(hook, at, read).map_err(|failure| {
            let position = bytes::text(state.interned.bytes(at));
            self.fail(hook, &format!(" at the position {}", clipped(&position)), failure);
        });
        if state.interned.has_ignored != had_ignored {
            state.sandbox.console.warn(&format!(
                "{}: a move's `points` and `again` are ignored, since the script does not return `format = 2`",
                self.file
            ));
        }
        Some(slot(&mut state.interned.said[at as usize]).insert(answer.ok()?).clone())
    }
}

impl State {
    /// Whatever the quick way declines or gets refused, the sandbox is asked.
    fn call<T>(
        &mut self,
        hook: Hook,
        at: u32,
        read: fn(&mut Interned, &[u8]) -> Checked<T>,
    ) -> Result<T, Failure> {
        let Self { sandbox, quick, interned, answer } = self;
        count_script_call();
        let has_extras = interned.extras != Extras::Absent;
        allowance().into_iter().for_each(|bytes| interned.keep_moves_within(bytes));
        if allowance().is_some()
            && quick.call(sandbox, hook, interned.bytes(at), has_extras, answer)
            && let Ok(answer) = read(interned, answer)
        {
            interned.said[at as usize].is_quick = true;
            return Ok(answer);
        }
        answer.clear();
        value::answer(hook, &sandbox.call(Some((hook, interned.bytes(at))))?, has_extras, answer)?;
        Ok(read(interned, answer)?)
    }
}

impl Rules for Script {
    fn moves(&self, at: u32) -> Arc<[Edge]> {
        let state = &mut *self.state();
        if let Some(to) = state.interned.after_pass(at) {
            return Edge::pass(to);
        }
        self.ask(state, (Hook::Moves, at), |said| &mut said.moves, Interned::moves)
            .unwrap_or_default()
    }

    fn moves_of(&self, at: u32, side: Side) -> Arc<[Edge]> {
        let state = &mut *self.state();
        match side {
            Side::Left => {
                self.ask(state, (Hook::Left, at), |said| &mut said.moves, Interned::moves)
            }
            Side::Right => {
                self.ask(state, (Hook::Right, at), |said| &mut said.right, Interned::moves)
            }
        }
        .unwrap_or_default()
    }

    fn puzzle(self: Arc<Self>, _: Player, name: String) -> Result<Puzzle> {
        hidden::puzzle(self, name)
    }

    fn score(&self, at: u32) -> Score {
        let state = &mut *self.state();
        let score = self.ask(state, (Hook::Score, at), |said| &mut said.score, Interned::score);
        score.unwrap_or(Score::LOSS)
    }

    fn show(&self, at: u32) -> String {
        let state = &mut *self.state();
        let (at, suffix) = state.interned.after_pass(at).map_or((at, ""), |to| (to, BEFORE_PASS));
        let read = |interned: &mut Interned, mut text: &[u8]| {
            interned.label("the text", Head::read(&mut text))
        };
        let text = self.ask(state, (Hook::Show, at), |said| &mut said.text, read);
        text.map_or_else(|| bytes::text(state.interned.bytes(at)), |text| text.to_string()) + suffix
    }

    /// A key is the position's own bytes, so it means the same in every run.
    fn write_key(&self, at: u32, key: &mut Key) {
        let state = &mut *self.state();
        let at = state.interned.after_pass(at).inspect(|_| key.push(PASS.into())).unwrap_or(at);
        let same =
            self.ask(state, (Hook::Canonical, at), |said| &mut said.canonical, Interned::position);
        let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        key.extend(state.interned.bytes(same.unwrap_or(at)).chunks(8).map(word));
    }

    fn parts(&self, at: u32, parts: &mut Vec<u32>) {
        let ask = || {
            self.ask(&mut self.state(), (Hook::Parts, at), |said| &mut said.parts, Interned::parts)
        };
        parts.extend(self.has(Hook::Parts).then(ask).flatten().as_deref().unwrap_or(&[at]));
    }

    fn fault(&self) -> Option<String> {
        self.fault.get().cloned()
    }
}
