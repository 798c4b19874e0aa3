//! Values between a quick state's stack and [bytes](super::super::bytes), as `value.rs` has them. Where
//! that has an error, this gives `None`.
//!
//! # Safety
//! Every function here needs a state that is running its caller under `lua_pcall`, since a failed
//! allocation raises an error. No frame has anything to drop. An index is absolute, and of a value on
//! the stack. Each function reserves the room that it pushes into, and after `None` the stack is not
//! used again.

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};

use super::super::bytes::{Head, MAX_BYTES, MAX_DEPTH, whole};
use super::super::hook::Hook;

/// A table with more named fields is left to the sandbox.
const MAX_FIELDS: usize = 64;

/// Pushes a new copy of a value.
pub(super) unsafe fn push(lua: *mut lua_State, bytes: &mut &[u8]) {
    // SAFETY: as the module says. Each table is at the top when an item is set.
    unsafe {
        let length = match Head::read(bytes) {
            Head::Boolean(truth) => return ffi::lua_pushboolean(lua, truth.into()),
            Head::Integer(integer) => return ffi::lua_pushinteger(lua, integer),
            Head::String(text) => {
                ffi::lua_pushlstring(lua, text.as_ptr().cast(), text.len());
                return;
            }
            Head::Nil | Head::Other(_) => return ffi::lua_pushnil(lua),
            Head::Array(length) => {
                ffi::luaL_checkstack(lua, 4, std::ptr::null());
                ffi::lua_createtable(lua, length as c_int, 0);
                length
            }
            Head::Record(fields) => {
                ffi::luaL_checkstack(lua, 4, std::ptr::null());
                ffi::lua_createtable(lua, 0, fields as c_int);
                for _ in 0..fields {
                    push(lua, bytes);
                    push(lua, bytes);
                    ffi::lua_rawset(lua, -3);
                }
                Head::read(bytes).length()
            }
        };
        for i in 1..=length {
            push(lua, bytes);
            ffi::lua_rawseti(lua, -2, i as i64);
        }
    }
}

/// The bytes of a string, for as long as it is on the stack.
#[inline]
pub(super) unsafe fn string<'s>(lua: *mut lua_State, index: c_int) -> &'s [u8] {
    let mut length = 0;
    // SAFETY: as the module says. The value is a string, so Lua gives its own bytes.
    unsafe {
        let start = ffi::lua_tolstring(lua, index, &raw mut length);
        std::slice::from_raw_parts(start.cast(), length)
    }
}

/// The value at the top, which is of this kind, unless it is a table.
#[inline(always)]
unsafe fn scalar<'s>(lua: *mut lua_State, kind: c_int) -> Head<'s> {
    // SAFETY: as the module says.
    unsafe {
        match kind {
            ffi::LUA_TNUMBER => match ffi::lua_tointeger(lua, -1) {
                // A float that is not whole gives 0, and `whole` refuses the least.
                integer @ (0 | i64::MIN) if ffi::lua_isinteger(lua, -1) == 0 => {
                    whole(ffi::lua_tonumber(lua, -1))
                        .map_or(Head::Other(&[]), |_| Head::Integer(integer))
                }
                integer => Head::Integer(integer),
            },
            ffi::LUA_TBOOLEAN => Head::Boolean(ffi::lua_toboolean(lua, -1) != 0),
            ffi::LUA_TSTRING => Head::String(string(lua, -1)),
            ffi::LUA_TNIL => Head::Nil,
            _ => Head::Other(&[]),
        }
    }
}

/// Writes the position at the top, which is of this kind.
#[inline(always)]
unsafe fn position(
    lua: *mut lua_State,
    kind: c_int,
    depth: usize,
    bytes: &mut Vec<u8>,
) -> Option<()> {
    // SAFETY: as the module says.
    unsafe {
        if kind == ffi::LUA_TTABLE {
            return table(lua, depth, bytes);
        }
        match scalar(lua, kind) {
            Head::Nil | Head::Other(_) => return None,
            head => head.write(bytes),
        }
    }
    (bytes.len() < MAX_BYTES).then_some(())
}

/// Pushes the name of each named field of the table at the top, if its other keys are n integers.
/// Returns how many there are, and n. The caller must see that no item from 1 to n is nil.
#[inline]
unsafe fn contents(lua: *mut lua_State) -> Option<(usize, i64)> {
    // SAFETY: as the module says. A name is pushed again to stay, and the copy goes on with the walk.
    unsafe {
        let table = ffi::lua_gettop(lua);
        let (mut items, mut fields) = (0, 0);
        (ffi::lua_checkstack(lua, MAX_FIELDS as c_int + 8) != 0).then_some(())?;
        ffi::lua_pushnil(lua);
        while ffi::lua_next(lua, table) != 0 {
            ffi::lua_pop(lua, 1);
            if ffi::lua_isinteger(lua, -1) != 0 {
                items += 1;
            } else {
                (ffi::lua_type(lua, -1) == ffi::LUA_TSTRING && fields < MAX_FIELDS)
                    .then(|| fields += 1)?;
                ffi::lua_pushvalue(lua, -1);
            }
        }
        Some((fields, items))
    }
}

unsafe fn table(lua: *mut lua_State, depth: usize, bytes: &mut Vec<u8>) -> Option<()> {
    // SAFETY: as the module says. `contents` has pushed the names, and reserved room beyond them.
    unsafe {
        let table = ffi::lua_gettop(lua);
        let (fields, length) =
            contents(lua).filter(|_| depth < MAX_DEPTH && bytes.len() < MAX_BYTES)?;
        if fields > 0 {
            let names =
                &mut std::array::from_fn::<_, MAX_FIELDS, _>(|i| table + 1 + i as c_int)[..fields];
            names.sort_unstable_by_key(|&name| string(lua, name));
            Head::Record(fields).write(bytes);
            for &name in &*names {
                Head::String(string(lua, name)).write(bytes);
                ffi::lua_pushvalue(lua, name);
                position(lua, ffi::lua_rawget(lua, table), depth + 1, bytes)?;
                ffi::lua_pop(lua, 1);
            }
        }
        Head::Array(length as usize).write(bytes);
        for i in 1..=length {
            position(lua, ffi::lua_rawgeti(lua, table, i), depth + 1, bytes)?;
            ffi::lua_pop(lua, 1);
        }
        ffi::lua_settop(lua, table);
    }
    Some(())
}

/// Writes the answer at the top. The names `move`, `to`, `points` and `again` are from `names` on.
pub(super) unsafe fn answer(
    lua: *mut lua_State,
    (hook, has_extras): (Hook, bool),
    names: c_int,
    bytes: &mut Vec<u8>,
) -> Option<()> {
    // SAFETY: as the module says. `contents` reserves room for a move and its fields.
    unsafe {
        let (list, kind) = (ffi::lua_gettop(lua), ffi::lua_type(lua, -1));
        match hook {
            Hook::Score | Hook::Show => scalar(lua, kind).write(bytes),
            Hook::Canonical | Hook::Step => position(lua, kind, 0, bytes)?,
            Hook::States | Hook::Actions | Hook::Distinct | Hook::Done | Hook::Capacity => {
                return None;
            }
            Hook::Moves | Hook::Left | Hook::Right | Hook::Parts => {
                let (fields, length) = (kind == ffi::LUA_TTABLE).then(|| contents(lua))??;
                (fields == 0).then_some(())?;
                let field = |name: c_int| {
                    ffi::lua_pushvalue(lua, names + name);
                    ffi::lua_rawget(lua, list + 1)
                };
                for i in 1..=length {
                    let kind = ffi::lua_rawgeti(lua, list, i);
                    if hook == Hook::Parts {
                        position(lua, kind, 0, bytes)?;
                    } else {
                        (kind == ffi::LUA_TTABLE).then(|| scalar(lua, field(0)).write(bytes))?;
                        position(lua, field(1), 0, bytes)?;
                        (2..if has_extras { 4 } else { 2 })
                            .for_each(|it| scalar(lua, field(it)).write(bytes));
                    }
                    ffi::lua_settop(lua, list);
                    (bytes.len() < MAX_BYTES).then_some(())?;
                }
            }
        }
    }
    (bytes.len() < MAX_BYTES).then_some(())
}
