//! The quick way to ask a script, for searches only. It gives the answer that the sandbox would, or none.
//!
//! The sandbox runs the whole script before each call. Here a second state runs it once, in an
//! [`arena`], and a snapshot of that memory is put back before each call. So the script still sees a
//! fresh start. The state has the same `sandbox.lua`, with [`natives`] for its slowest functions.
//!
//! A call is declined, and so left to the sandbox, if it raises any error, even one that it catches; if
//! it prints; or if it uses more than a small share of the sandbox's limits.
#![expect(unsafe_code, reason = "it makes a script's search about ten times as fast")]

mod arena;
mod host;
mod natives;
mod values;

use std::ffi::{CStr, c_int};
use std::ptr::{self, NonNull};

use arena::Snapshot;
use host::{Host, INSTRUCTIONS_PER_LOOK, decline};
use mlua::ffi::{self, lua_CFunction, lua_State};

use super::bytes::Head;
use super::hook::Hook;
use super::sandbox::{MAX_INSTRUCTIONS, MAX_TIME, Sandbox, with_stack};

/// A call gets this share of the sandbox's limits. A native function stands for fewer instructions.
const SHARE: u32 = 16;
/// The most calls that are left to the sandbox untried, after a run of declined ones.
const MAX_PAUSE: u32 = 256;

/// The game's table and these strings wait on the stack: the fields of a move, and each [`Hook`] that is asked here.
const NAMES: [&CStr; 12] = [
    c"move",
    c"to",
    c"points",
    c"again",
    c"moves",
    c"score",
    c"parts",
    c"canonical",
    c"show",
    c"left",
    c"right",
    c"step",
];

pub(super) struct Quick {
    /// Made at the first call. The inner `None` is for a script whose top level was declined.
    state: Option<Option<State>>,
    /// What a call may use, of what the sandbox has left after the top level.
    instructions: u64,
    /// How many calls to leave untried, and how many after the next that is declined.
    pause: u32,
    next_pause: u32,
}

struct State {
    lua: NonNull<lua_State>,
    /// Lua points to it, so it must neither move nor be borrowed uniquely.
    host: NonNull<Host>,
    snapshot: Snapshot,
}

// SAFETY: it owns all the memory that its pointers reach, and Lua keeps nothing for each thread.
unsafe impl Send for State {}

/// What is to be run, as bytecode that Lua itself has just written. It lacks the names and lines, which
/// only errors use, and so makes a smaller snapshot.
struct Program<'p> {
    frame: &'p [u8],
    script: &'p [u8],
    given: &'p [u8],
}

struct Call<'c> {
    hook: Hook,
    position: &'c [u8],
    has_extras: bool,
    answer: &'c mut Vec<u8>,
}

impl Quick {
    /// For a script whose top level takes so many instructions.
    pub(super) fn new(top_level: u64) -> Self {
        let instructions = MAX_INSTRUCTIONS.saturating_sub(top_level) / u64::from(SHARE);
        Self { state: None, instructions, pause: 0, next_pause: 0 }
    }

    /// Puts the answer of `hook` for a position into `answer`, unless it declines.
    pub(super) fn call(
        &mut self,
        sandbox: &Sandbox,
        hook: Hook,
        position: &[u8],
        has_extras: bool,
        answer: &mut Vec<u8>,
    ) -> bool {
        if self.pause > 0 {
            self.pause -= 1;
            return false;
        }
        answer.clear();
        let is_answered = with_stack(|| {
            let Some(state) = self.state.get_or_insert_with(|| State::new(sandbox)) else {
                return false;
            };
            state.host().prints.set(sandbox.console.is_open());
            state.host().begin(self.instructions, MAX_TIME / SHARE);
            state.call(&mut Call { hook, position, has_extras, answer })
        });
        (self.pause, self.next_pause) = match is_answered {
            true => (0, 0),
            false => (self.next_pause, MAX_PAUSE.min(2 * self.next_pause + 1)),
        };
        is_answered
    }
}

impl State {
    fn new(sandbox: &Sandbox) -> Option<Self> {
        let (frame, script) = (sandbox.frame.dump(true), sandbox.script.dump(true));
        let program = Program { frame: &frame, script: &script, given: &sandbox.given };
        let host = NonNull::from(Box::leak(Box::new(Host::new())));
        // SAFETY: the host lives until the state is dropped, and an empty arena has room for a state.
        let (lua, snapshot) = unsafe {
            (
                ffi::lua_newstate(host::allocate, host.as_ptr().cast()),
                host.as_ref().arena.snapshot(),
            )
        };
        let mut state =
            Self { lua: NonNull::new(lua).expect("there is room for it"), host, snapshot };
        state.host().begin(MAX_INSTRUCTIONS, MAX_TIME);
        // SAFETY: a new state has room for two values, and `start` takes a `Program`.
        let status = unsafe {
            ffi::lua_gc(lua, ffi::LUA_GCSTOP);
            ffi::lua_sethook(lua, Some(host::look), ffi::LUA_MASKCOUNT, INSTRUCTIONS_PER_LOOK);
            ffi::lua_pushcfunction(lua, start);
            ffi::lua_pushlightuserdata(lua, ptr::from_ref(&program).cast_mut().cast());
            ffi::lua_pcall(lua, 1, ffi::LUA_MULTRET, 0)
        };
        // SAFETY: the state is not running. This is room for a call's own value, and for most scripts.
        let has_room = unsafe { ffi::lua_checkstack(lua, 160) != 0 };
        state.snapshot = state.host().arena.snapshot();
        (status == ffi::LUA_OK && has_room && !state.host().has_declined()).then_some(state)
    }

    fn host(&self) -> &Host {
        // SAFETY: it lives as long as the state, and is only ever shared.
        unsafe { self.host.as_ref() }
    }

    fn call(&mut self, call: &mut Call<'_>) -> bool {
        let lua = self.lua.as_ptr();
        // SAFETY: the state is not running. Once restored, its stack has what `start` returned, which is
        // `ask` and all but the last of its arguments, and room for that one.
        let status = unsafe {
            self.host().arena.restore(&self.snapshot);
            ffi::lua_pushlightuserdata(lua, ptr::from_mut(call).cast());
            ffi::lua_pcall(lua, ffi::lua_gettop(lua) - 1, 0, 0)
        };
        status == ffi::LUA_OK && !self.host().has_declined()
    }
}

impl Drop for State {
    fn drop(&mut self) {
        // SAFETY: it was leaked from a box, and the state that points to it is not used again.
        drop(unsafe { Box::from_raw(self.host.as_ptr()) });
    }
}

/// Takes a [`Program`], and runs its top level. Returns [`ask`], the game's table and [`NAMES`].
unsafe extern "C-unwind" fn start(lua: *mut lua_State) -> c_int {
    const LIBRARIES: [(&CStr, lua_CFunction); 5] = [
        (c"_G", ffi::luaopen_base),
        (c"math", ffi::luaopen_math),
        (c"string", ffi::luaopen_string),
        (c"table", ffi::luaopen_table),
        (c"utf8", ffi::luaopen_utf8),
    ];
    // SAFETY: it runs under `lua_pcall` with nothing to drop, and has room for 20 values besides those
    // that it reserves. The bytecode is Lua's own. The comments give the stack.
    unsafe {
        let Program { frame, script, mut given } = *ffi::lua_touserdata(lua, 1).cast();
        let load = |code: &[u8]| {
            let status = ffi::luaL_loadbufferx(
                lua,
                code.as_ptr().cast(),
                code.len(),
                c"=".as_ptr(),
                c"b".as_ptr(),
            );
            if status != ffi::LUA_OK {
                decline(lua);
            }
        };
        LIBRARIES.iter().for_each(|&(name, open)| ffi::luaL_requiref(lua, name.as_ptr(), open, 1));
        ffi::lua_settop(lua, 0);
        load(frame);
        for native in [decline, decline, natives::border, host::print, natives::hasten] {
            ffi::lua_pushcfunction(lua, native);
        }
        ffi::lua_call(lua, 5, 3); // globals, call, start
        load(script);
        ffi::lua_createtable(lua, 0, 1);
        ffi::lua_pushvalue(lua, 1);
        ffi::lua_setfield(lua, -2, c"globals".as_ptr());
        ffi::lua_setupvalue(lua, -2, 1); // globals, call, start, script
        ffi::lua_pushboolean(lua, 1);
        while !given.is_empty() {
            ffi::luaL_checkstack(lua, 1, ptr::null());
            values::push(lua, &mut given);
        }
        ffi::lua_call(lua, ffi::lua_gettop(lua) - 3, 1); // globals, call, game
        ffi::lua_pushcfunction(lua, ask);
        ffi::lua_replace(lua, 2);
        NAMES.iter().for_each(|name| _ = ffi::lua_pushstring(lua, name.as_ptr()));
    }
    2 + NAMES.len() as c_int
}

/// Takes the game's table, [`NAMES`] and a [`Call`], and makes that call.
unsafe extern "C-unwind" fn ask(lua: *mut lua_State) -> c_int {
    // SAFETY: it runs under `lua_pcall` with nothing to drop, and has room for 20 values.
    unsafe {
        let Call { hook, position, has_extras, answer } = &mut *ffi::lua_touserdata(lua, -1).cast();
        ffi::lua_pushvalue(lua, 6 + *hook as c_int);
        ffi::lua_gettable(lua, 1);
        let arguments = if *hook == Hook::Step { Head::read(position).length() } else { 1 };
        (0..arguments).for_each(|_| values::push(lua, position));
        ffi::lua_call(lua, arguments as c_int, 1);
        values::answer(lua, (*hook, *has_extras), 2, answer).map_or_else(|| decline(lua), |()| 0)
    }
}
