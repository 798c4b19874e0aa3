//! One script under many arguments. Where the arguments reach only its `start`, the games share one
//! [`Script`], and so their positions and all that has been asked about them.
//!
//! No function of the script is called in this Lua state, so each run's objects stay as its top level
//! left them. Nothing here is used for a game that is proved or checked.

use std::sync::{Arc, Weak};

use hashbrown::HashMap;
use mlua::{Function, Lua, LuaOptions, StdLib, Value};

use super::console::Console;
use super::sandbox::{Sandbox, libraries, with_stack};
use super::value::{self, field};
use super::{Script, hook};
use crate::arguments::Arguments;
use crate::rules::Read;

/// The most sets of rules that are remembered, and the most bytes of arguments for each.
const MAX_KNOWN: usize = 4;
const MAX_ARGUMENTS: usize = 1 << 20;

pub(crate) struct SameRules {
    sandbox: Sandbox,
    /// The functions of `same_rules.lua`.
    latest: Function,
    are_alike: Function,
    known: Vec<Known>,
    /// The script that was made last is kept in any case.
    newest: Option<Arc<Script>>,
}

/// One set of rules.
struct Known {
    /// What its first run left.
    left: Value,
    /// It lives for as long as some game has it.
    script: Weak<Script>,
    /// The start under each of the arguments so far, since a table reads its terms twice.
    starts: HashMap<Vec<u8>, u32>,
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
            .retain(|known| known.script.upgrade().is_some_and(|it| it.fault.get().is_none()));
        self.sandbox.given = hook::given(arguments);
        let recall = |known: &Known| {
            Some((*known.starts.get(&self.sandbox.given)?, known.script.upgrade()?))
        };
        if let Some((start, script)) = self.known.iter().find_map(recall) {
            return Ok(script.starting_at(start, text));
        }
        let run = self.run();
        if let Some((script, start)) = run.as_ref().and_then(|(left, start)| self.find(left, start))
        {
            return Ok(script.starting_at(start, text));
        }
        let script = Arc::clone(self.newest.insert(fresh()?));
        if let Some((left, _)) = run {
            self.known.truncate(MAX_KNOWN - 1);
            self.known
                .insert(0, Known { left, script: Arc::downgrade(&script), starts: HashMap::new() });
        }
        Ok(script.starting_at(0, text))
    }

    /// What the top level leaves, and the start.
    fn run(&self) -> Option<(Value, Vec<u8>)> {
        let (game, mut start) = (self.sandbox.call(None).ok()?, Vec::new());
        value::position(&field(game.as_table()?, "start"), &mut start).ok()?;
        Some((self.latest.call(()).ok()?, start))
    }

    /// The script whose rules are those that a run has `left`, and the number of this start in it.
    fn find(&mut self, left: &Value, start: &[u8]) -> Option<(Arc<Script>, u32)> {
        let is_alike = |other| with_stack(|| self.are_alike.call((left, other))).unwrap_or(false);
        let place = self.known.iter().position(|known| is_alike(&known.left))?;
        let (known, given) = (&mut self.known[place], &self.sandbox.given);
        let script = known.script.upgrade()?;
        let start = script.state().interned.position(start).ok()?;
        if known.starts.len() * given.len() < MAX_ARGUMENTS {
            known.starts.insert(given.clone(), start);
        }
        Some((script, start))
    }
}
