//! One script under many arguments. Where the arguments reach only its `start`, the games share one
//! [`Script`], and so their positions and all that has been asked about them.
//!
//! No function of the script is called in this Lua state, so each run's objects stay as its top level
//! left them. Nothing here is used for a game that is proved or checked.

use std::sync::{Arc, Weak};

use mlua::{Function, Lua, LuaOptions, StdLib, Value};

use super::console::Console;
use super::sandbox::{Sandbox, libraries, with_stack};
use super::value::{self, field};
use super::{Script, hook};
use crate::arguments::Arguments;
use crate::rules::Read;

/// The most sets of rules that are remembered.
const MAX_KNOWN: usize = 4;

pub(crate) struct SameRules {
    sandbox: Sandbox,
    /// The functions of `same_rules.lua`.
    latest: Function,
    are_alike: Function,
    /// What a run left, and its script for as long as some game has that.
    known: Vec<(Value, Weak<Script>)>,
    /// The script that was made last is kept in any case.
    newest: Option<Arc<Script>>,
}

impl SameRules {
    /// `None` if the script does not compile. Reading it then says why.
    pub(crate) fn new(text: &str) -> Option<Self> {
        #[expect(unsafe_code, reason = "a table of a script's terms is hundreds of times as fast")]
        // SAFETY: `debug` can break Lua's memory only by writing. The script's globals do not have it, and
        // `same_rules.lua` only reads through it.
        let lua = unsafe { Lua::unsafe_new_with(libraries() | StdLib::DEBUG, LuaOptions::new()) };
        let (watched, latest, are_alike): (Function, _, _) =
            with_stack(|| lua.load(include_str!("same_rules.lua")).call(())).ok()?;
        let mut sandbox =
            Sandbox::within(lua, text.trim_end(), Vec::new(), Console::new(false)).ok()?;
        sandbox.script = watched.call(&sandbox.script).ok()?;
        Some(Self { sandbox, latest, are_alike, known: Vec::new(), newest: None })
    }

    /// The game under these arguments: from a known script with the same rules, or else from `fresh`.
    pub(crate) fn read<E>(
        &mut self,
        text: &str,
        arguments: &Arguments,
        fresh: impl FnOnce() -> Result<Arc<Script>, E>,
    ) -> Result<Read, E> {
        self.known
            .retain(|(_, script)| script.upgrade().is_some_and(|it| it.fault.get().is_none()));
        let run = self.run(arguments);
        if let Some((script, start)) = run.as_ref().and_then(|(left, start)| self.find(left, start))
        {
            return Ok(script.starting_at(start, text));
        }
        let script = Arc::clone(self.newest.insert(fresh()?));
        self.known.truncate(MAX_KNOWN - 1);
        run.into_iter().for_each(|(left, _)| self.known.insert(0, (left, Arc::downgrade(&script))));
        Ok(script.starting_at(0, text))
    }

    /// What the top level leaves, and the start.
    fn run(&mut self, arguments: &Arguments) -> Option<(Value, Vec<u8>)> {
        self.sandbox.given = hook::given(arguments);
        let (game, mut start) = (self.sandbox.call(None).ok()?, Vec::new());
        value::position(&field(game.as_table()?, "start"), &mut start).ok()?;
        Some((self.latest.call(()).ok()?, start))
    }

    fn find(&self, left: &Value, start: &[u8]) -> Option<(Arc<Script>, u32)> {
        let is_alike = |other| with_stack(|| self.are_alike.call((left, other))).unwrap_or(false);
        let script = self.known.iter().find(|(other, _)| is_alike(other))?.1.upgrade()?;
        let start = script.state().interned.position(start).ok()?;
        Some((script, start))
    }
}
