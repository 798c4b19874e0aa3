//! Native versions of what `sandbox.lua` writes in Lua, for tables without metatables and for plain
//! values. In any other case each calls the Lua version, which is its first upvalue. Its second is
//! Lua's own function of that name.
//!
//! # Safety
//! These are functions of a quick state. Each has room for 20 values, or reserves more, and none has
//! anything to drop when an error jumps out of it. Each is charged for about what its Lua version costs.

use std::ffi::c_int;

use mlua::ffi::{self, lua_CFunction, lua_State};

use super::super::lengths;
use super::host::{Host, decline};
use super::values::string;

/// More values than this are sorted by the Lua version.
const MAX_SORTED: usize = 128;

/// `hasten(name, slow, own)`.
pub(super) unsafe extern "C-unwind" fn hasten(lua: *mut lua_State) -> c_int {
    // SAFETY: as the module says. Only `sandbox.lua` calls it, and with a string.
    unsafe {
        let native: lua_CFunction = match string(lua, 1) {
            b"length" => length,
            b"keys" => keys,
            b"concat" => concat,
            b"insert" => insert,
            b"remove" => remove,
            b"sort" => sort,
            b"unpack" => unpack,
            b"format" => format,
            _ => decline,
        };
        ffi::lua_settop(lua, 3);
        ffi::lua_pushcclosure(lua, native, 2);
    }
    1
}

/// Calls an upvalue with the arguments, and returns all that it does.
unsafe fn pass_on(lua: *mut lua_State, upvalue: c_int) -> c_int {
    // SAFETY: as the module says.
    unsafe {
        let arguments = ffi::lua_gettop(lua);
        ffi::lua_pushvalue(lua, ffi::lua_upvalueindex(upvalue));
        ffi::lua_insert(lua, 1);
        ffi::lua_call(lua, arguments, ffi::LUA_MULTRET);
        ffi::lua_gettop(lua)
    }
}

#[inline]
unsafe fn border_of(lua: *mut lua_State, table: c_int) -> i64 {
    // SAFETY: as the module says. The caller has seen that it is a table.
    lengths::border(|i| unsafe {
        let kind = ffi::lua_rawgeti(lua, table, i);
        ffi::lua_pop(lua, 1);
        kind != ffi::LUA_TNIL
    })
}

/// The length of argument number `table`, if it is a table with no metatable and there are just so many
/// arguments.
#[inline]
unsafe fn plain(lua: *mut lua_State, table: c_int, arguments: c_int) -> Option<i64> {
    // SAFETY: as the module says.
    unsafe {
        if ffi::lua_gettop(lua) != arguments || ffi::lua_type(lua, table) != ffi::LUA_TTABLE {
            return None;
        }
        if ffi::lua_getmetatable(lua, table) != 0 {
            ffi::lua_pop(lua, 1);
            return None;
        }
        Some(border_of(lua, table))
    }
}

pub(super) unsafe extern "C-unwind" fn border(lua: *mut lua_State) -> c_int {
    // SAFETY: as the module says.
    unsafe {
        ffi::luaL_checktype(lua, 1, ffi::LUA_TTABLE);
        ffi::lua_pushinteger(lua, border_of(lua, 1));
    }
    1
}

unsafe extern "C-unwind" fn length(lua: *mut lua_State) -> c_int {
    // SAFETY: as the module says.
    unsafe {
        let is_text = ffi::lua_type(lua, 2) == ffi::LUA_TSTRING;
        let length = if is_text { Some(string(lua, 2).len() as i64) } else { plain(lua, 2, 2) };
        let Some(length) = length else { return pass_on(lua, 1) };
        ffi::lua_pushinteger(lua, length);
    }
    1
}

unsafe extern "C-unwind" fn insert(lua: *mut lua_State) -> c_int {
    // SAFETY: as the module says.
    unsafe {
        let Some(length) = plain(lua, 1, 2) else { return pass_on(lua, 1) };
        ffi::lua_rawseti(lua, 1, length + 1);
    }
    0
}

unsafe extern "C-unwind" fn remove(lua: *mut lua_State) -> c_int {
    // SAFETY: as the module says.
    unsafe {
        let Some(length) = plain(lua, 1, 1) else { return pass_on(lua, 1) };
        ffi::lua_rawgeti(lua, 1, length);
        ffi::lua_pushnil(lua);
        ffi::lua_rawseti(lua, 1, length);
    }
    1
}

/// Calls Lua's own function with the arguments so far, and then 1 and the table's length.
unsafe fn over_all(lua: *mut lua_State, length: i64) -> c_int {
    // SAFETY: as the module says.
    unsafe {
        ffi::lua_pushinteger(lua, 1);
        ffi::lua_pushinteger(lua, length);
        pass_on(lua, 2)
    }
}

unsafe extern "C-unwind" fn unpack(lua: *mut lua_State) -> c_int {
    // SAFETY: as the module says.
    unsafe {
        match plain(lua, 1, 1) {
            Some(length) => over_all(lua, length),
            None => pass_on(lua, 1),
        }
    }
}

unsafe extern "C-unwind" fn concat(lua: *mut lua_State) -> c_int {
    // SAFETY: as the module says.
    unsafe {
        let Some(length) = plain(lua, 1, ffi::lua_gettop(lua).clamp(1, 2)) else {
            return pass_on(lua, 1);
        };
        ffi::lua_settop(lua, 2);
        over_all(lua, length)
    }
}

unsafe extern "C-unwind" fn format(lua: *mut lua_State) -> c_int {
    // SAFETY: as the module says.
    unsafe {
        let is_plain =
            |index| matches!(ffi::lua_type(lua, index), ffi::LUA_TSTRING | ffi::LUA_TNUMBER);
        if ffi::lua_type(lua, 1) != ffi::LUA_TSTRING || !(2..=ffi::lua_gettop(lua)).all(is_plain) {
            return pass_on(lua, 1);
        }
        let mut pieces = string(lua, 1).split(|&byte| byte == b'%').skip(1);
        let is_address =
            |piece: &[u8]| piece.iter().find(|it| it.is_ascii_alphabetic()) == Some(&b'p');
        let cost = pieces.try_fold(0, |cost, piece| (!is_address(piece)).then_some(cost + 1));
        Host::of(lua).charge(cost.unwrap_or(0) + i64::from(ffi::lua_gettop(lua)));
        pass_on(lua, if cost.is_some() { 2 } else { 1 })
    }
}

/// Sets the items of table number `table` to the values above it in ascending order, if they are all
/// integers or all strings. Equal ones are then the same, so the sort need not be stable.
unsafe fn set_sorted(lua: *mut lua_State, table: c_int) -> bool {
    // SAFETY: as the module says. Comparing two integers or two strings raises no error.
    unsafe {
        let values = table + 1..=ffi::lua_gettop(lua);
        if !values.clone().all(|index| ffi::lua_isinteger(lua, index) != 0)
            && !values.clone().all(|index| ffi::lua_type(lua, index) == ffi::LUA_TSTRING)
        {
            return false;
        }
        let order = &mut [0; MAX_SORTED][..values.clone().count()];
        for (sorted, value) in values.enumerate() {
            let place = order[..sorted]
                .partition_point(|&it| ffi::lua_compare(lua, it, value, ffi::LUA_OPLT) != 0);
            order.copy_within(place..sorted, place + 1);
            order[place] = value;
        }
        Host::of(lua).charge(32 * order.len() as i64);
        for (i, &value) in (1..).zip(&*order) {
            ffi::lua_pushvalue(lua, value);
            ffi::lua_rawseti(lua, table, i);
        }
        true
    }
}

unsafe extern "C-unwind" fn sort(lua: *mut lua_State) -> c_int {
    // SAFETY: as the module says.
    unsafe {
        if let Some(length) = plain(lua, 1, 1).filter(|&length| length <= MAX_SORTED as i64) {
            ffi::luaL_checkstack(lua, length as c_int + 4, std::ptr::null());
            (1..=length).for_each(|i| _ = ffi::lua_rawgeti(lua, 1, i));
            if set_sorted(lua, 1) {
                return 0;
            }
            ffi::lua_settop(lua, 1);
        }
        pass_on(lua, 1)
    }
}

unsafe extern "C-unwind" fn keys(lua: *mut lua_State) -> c_int {
    // SAFETY: as the module says. A key is pushed again to stay, and the copy goes on with the walk.
    unsafe {
        if plain(lua, 1, 1).is_none() {
            return pass_on(lua, 1);
        }
        ffi::luaL_checkstack(lua, MAX_SORTED as c_int + 8, std::ptr::null());
        ffi::lua_createtable(lua, 8, 0);
        ffi::lua_pushnil(lua);
        let mut count = 0;
        while count <= MAX_SORTED && ffi::lua_next(lua, 1) != 0 {
            ffi::lua_copy(lua, -2, -1);
            count += 1;
        }
        let is_sorted = count <= MAX_SORTED && set_sorted(lua, 2);
        ffi::lua_settop(lua, if is_sorted { 2 } else { 1 });
        if is_sorted { 1 } else { pass_on(lua, 1) }
    }
}
