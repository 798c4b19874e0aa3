//! What the native functions of a quick state share, and how they find it.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::time::{Duration, Instant};

use mlua::ffi::{self, lua_Debug, lua_State};

use super::arena::Arena;

pub(super) const INSTRUCTIONS_PER_LOOK: c_int = 256;

pub(super) struct Host {
    pub(super) arena: Arena,
    /// What the present call may still use. The clock starts at the first look.
    instructions: Cell<i64>,
    time: Cell<Duration>,
    since: Cell<Option<Instant>>,
    /// Whether the call has done something that only the sandbox may judge.
    has_declined: Cell<bool>,
    /// Whether `print` is heard.
    pub(super) prints: Cell<bool>,
}

impl Host {
    pub(super) fn new() -> Self {
        let (instructions, time, since, has_declined, prints) = Default::default();
        Self { arena: Arena::new(), instructions, time, since, has_declined, prints }
    }

    /// # Safety
    /// The state must have been made with [`allocate`] and a host that outlives the reference.
    #[inline]
    pub(super) unsafe fn of<'h>(lua: *mut lua_State) -> &'h Self {
        let mut host = std::ptr::null_mut();
        // SAFETY: the allocator's own argument is the host, which is only ever shared.
        unsafe {
            ffi::lua_getallocf(lua, &raw mut host);
            &*host.cast()
        }
    }

    pub(super) fn begin(&self, instructions: u64, time: Duration) {
        self.instructions.set(instructions as i64);
        self.time.set(time);
        self.since.set(None);
        self.has_declined.set(false);
    }

    /// Counts the work of a native function as so many instructions.
    #[inline]
    pub(super) fn charge(&self, instructions: i64) {
        self.instructions.set(self.instructions.get() - instructions);
    }

    pub(super) fn has_declined(&self) -> bool {
        self.has_declined.get() || self.arena.is_full.get() || self.instructions.get() < 0
    }
}

pub(super) unsafe extern "C" fn allocate(
    host: *mut c_void,
    old: *mut c_void,
    old_size: usize,
    size: usize,
) -> *mut c_void {
    // SAFETY: the state was made with a host, and Lua passes only blocks that it got here.
    unsafe { (*host.cast::<Host>()).arena.resize(old, old_size, size) }
}

/// Ends the call, and leaves it to the sandbox. `pcall` cannot catch this, since it then asks for it again.
pub(super) unsafe extern "C-unwind" fn decline(lua: *mut lua_State) -> c_int {
    // SAFETY: a native function and a hook both have room on the stack, and may raise an error.
    unsafe {
        Host::of(lua).has_declined.set(true);
        ffi::lua_pushnil(lua);
        ffi::lua_error(lua)
    }
}

/// The hook that counts instructions.
pub(super) unsafe extern "C-unwind" fn look(lua: *mut lua_State, _: *mut lua_Debug) {
    // SAFETY: it is set only in a quick state.
    let host = unsafe { Host::of(lua) };
    host.charge(INSTRUCTIONS_PER_LOOK.into());
    let now = Instant::now();
    let since = host.since.get().unwrap_or(now);
    host.since.set(Some(since));
    if host.has_declined() || now - since > host.time.get() {
        // SAFETY: this frame has nothing to drop.
        unsafe { decline(lua) };
    }
}

pub(super) unsafe extern "C-unwind" fn print(lua: *mut lua_State) -> c_int {
    // SAFETY: it is a function only of a quick state.
    unsafe { if Host::of(lua).prints.get() { decline(lua) } else { 0 } }
}
