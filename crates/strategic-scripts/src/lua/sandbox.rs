//! Runs a script that may be hostile, within limits. `sandbox.lua` has what it can see.

use std::cell::Cell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use mlua::chunk::ChunkMode;
use mlua::{Function, HookTriggers, Lua, LuaOptions, StdLib, Table, Value, Variadic, VmState};

use super::console::Console;
use super::hook::Hook;
use super::{lengths, value};

/// The limits of one call, the run of the script before it included.
pub(super) const MAX_INSTRUCTIONS: u64 = 50_000_000;
pub(super) const MAX_MEMORY: usize = 64 << 20;
/// One instruction can copy all the memory, so their count alone does not bound the time.
pub(super) const MAX_TIME: Duration = Duration::from_secs(10);
const MAX_GARBAGE: usize = 1 << 20;
const INSTRUCTIONS_PER_LOOK: u32 = 200;

/// The name of the script in Lua's messages.
const SCRIPT: &str = "script";

/// Why a call failed.
pub(super) struct Failure {
    /// In the script, from 1.
    pub(super) line: Option<usize>,
    pub(super) cause: String,
}

impl From<String> for Failure {
    fn from(cause: String) -> Self {
        Self { line: None, cause }
    }
}

/// What the present call has used, and how it has gone wrong.
#[derive(Clone, Default)]
struct Meter {
    instructions: u64,
    since: Option<Instant>,
    halt: Option<String>,
    line: Option<usize>,
}

#[derive(Clone, Default)]
struct SharedMeter(Arc<Mutex<Meter>>);

impl SharedMeter {
    fn get(&self) -> MutexGuard<'_, Meter> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Fails from the moment that a limit is passed.
    fn look(&self) -> mlua::Result<VmState> {
        let mut meter = self.get();
        meter.instructions += u64::from(INSTRUCTIONS_PER_LOOK);
        let limit = if meter.instructions > MAX_INSTRUCTIONS {
            format!("{MAX_INSTRUCTIONS} instructions")
        } else if meter.since.get_or_insert_with(Instant::now).elapsed() > MAX_TIME {
            format!("{MAX_TIME:?}")
        } else {
            return Ok(VmState::Continue);
        };
        meter.halt = Some(format!("the script ran past the limit of {limit} for one call"));
        Err(mlua::Error::runtime("halted"))
    }
}

pub(super) struct Sandbox {
    lua: Lua,
    /// `sandbox.lua` and the script, compiled.
    pub(super) frame: Function,
    pub(super) script: Function,
    call: Function,
    /// The values that the script is [given](super::hook::given).
    pub(super) given: Vec<u8>,
    pub(super) console: Arc<Console>,
    meter: SharedMeter,
    /// The memory in use after the last full collection.
    collected: Cell<usize>,
}

impl Sandbox {
    /// Compiles a script, and runs none of it.
    pub(super) fn new(source: &str, given: Vec<u8>, console: Console) -> Result<Self, Failure> {
        let lua = with_stack(|| Lua::new_with(libraries(), LuaOptions::new()));
        Self::within(lua.map_err(|error| error.to_string())?, source, given, console)
    }

    /// The same in a Lua state that has the [`libraries`], and that nothing else has changed.
    pub(super) fn within(
        lua: Lua,
        source: &str,
        given: Vec<u8>,
        console: Console,
    ) -> Result<Self, Failure> {
        let (meter, console) = (SharedMeter::default(), Arc::new(console));
        let build = || {
            lua.set_memory_limit(MAX_MEMORY)?;
            let [halts, lines, looks] = [(); 3].map(|()| meter.clone());
            let is_halted = lua.create_function(move |_, ()| Ok(halts.look().is_err()))?;
            let note_line = lua.create_function(move |lua, error: Value| {
                lines.get().line = script_line(lua);
                Ok(error)
            })?;
            let border = lua.create_function(|_, items: Table| {
                Ok(lengths::border(|i| items.raw_get::<Value>(i).is_ok_and(|item| !item.is_nil())))
            })?;
            let heard = Arc::clone(&console);
            let print = lua.create_function(move |_, values: Variadic<Value>| {
                heard.print(&values);
                Ok(())
            })?;
            let print = console.is_open().then_some(print);
            let frame =
                lua.load(include_str!("sandbox.lua")).set_name("=sandbox").into_function()?;
            let (globals, call): (Function, Function) =
                frame.call((is_halted, note_line, border, print))?;

            // The script's first statement hides the environment that it is loaded with.
            let comment = if source.starts_with('#') { "--" } else { "" };
            let (length, source) = lengths::rewrite(&format!("{comment}{source}"));
            let script = lua.load(format!("local _ENV, {length} = globals(); {source}"));
            let script = script.set_environment(lua.create_table_from([("globals", globals)])?);
            let script =
                script.set_name(format!("={SCRIPT}")).set_mode(ChunkMode::Text).into_function()?;
            let triggers = HookTriggers::new().every_nth_instruction(INSTRUCTIONS_PER_LOOK);
            lua.set_hook(triggers, move |_, _| looks.look())?;
            Ok(Self {
                lua,
                frame,
                script,
                call,
                given,
                console,
                meter: meter.clone(),
                collected: Cell::new(0),
            })
        };
        with_stack(build).map_err(|error| failure(message_of(&error), None))
    }

    /// About how many instructions the last call took.
    pub(super) fn instructions(&self) -> u64 {
        self.meter.get().instructions
    }

    /// What the script returns, or with a `hook`, what that function of it returns for a position.
    pub(super) fn call(&self, hook: Option<(Hook, &[u8])>) -> Result<Value, Failure> {
        *self.meter.get() = Meter::default();
        let called = with_stack(|| {
            // Lua does not collect before it refuses a buffer, so earlier calls' garbage would count.
            if self.lua.used_memory() > self.collected.get() + MAX_GARBAGE {
                self.lua.gc_collect()?;
                self.collected.set(self.lua.used_memory());
            }
            let position =
                hook.map(|(_, mut bytes)| value::decode(&self.lua, &mut bytes)).transpose()?;
            let (mut bytes, name) = (&self.given[..], hook.map(|(hook, _)| hook.name()));
            let given = || (!bytes.is_empty()).then(|| value::decode(&self.lua, &mut bytes));
            let given: Variadic<_> = std::iter::from_fn(given).collect::<mlua::Result<_>>()?;
            self.call.call((&self.script, name, position, given))
        });
        let Meter { halt, line, .. } = self.meter.get().clone();
        let message = match (halt, called) {
            (Some(halt), _) => halt,
            (_, Ok((true, result))) => return Ok(result),
            (_, Ok((false, Value::String(message)))) => message.to_string_lossy(),
            (_, Ok((false, other))) => {
                format!("the script raised {} as an error", value::described(&other))
            }
            (_, Err(error)) => message_of(&error),
        };
        Err(failure(message, line))
    }
}

/// Those of Lua's libraries that a script's own are made from.
pub(super) fn libraries() -> StdLib {
    StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8
}

/// Lua nests up to 200 calls in C, and a search may have left little stack for them.
pub(super) fn with_stack<R>(work: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(1 << 20, 4 << 20, work)
}

/// The line that the innermost of the script's own functions has reached.
fn script_line(lua: &Lua) -> Option<usize> {
    let line = |level| {
        lua.inspect_stack(level, |frame| {
            frame.current_line().filter(|_| frame.source().short_src.as_deref() == Some(SCRIPT))
        })
    };
    (0..1000).map_while(line).flatten().next()
}

fn message_of(error: &mlua::Error) -> String {
    match error {
        mlua::Error::SyntaxError { message, .. } | mlua::Error::MemoryError(message) => {
            message.clone()
        }
        other => other.to_string(),
    }
}

/// Takes the place out of one of Lua's messages.
fn failure(message: String, line: Option<usize>) -> Failure {
    if message == "not enough memory" {
        let cause =
            format!("the script needs over {} MiB of memory, which is the limit", MAX_MEMORY >> 20);
        return Failure { line, cause };
    }
    let placed = |chunk: &str| {
        let (number, cause) = message.strip_prefix(chunk)?.strip_prefix(':')?.split_once(": ")?;
        Some((number.parse::<usize>().ok()?, cause))
    };
    let (line, cause) = match (placed(SCRIPT), placed("sandbox")) {
        (Some((line, cause)), _) => (Some(line), cause),
        (_, Some((_, cause))) => (line, cause),
        _ => (line, message.as_str()),
    };
    Failure { line, cause: cause.chars().take(200).collect() }
}
