//! Lua's values to [bytes](super::bytes) and back, with an error for each that is out of place.

use mlua::{Lua, Table, Value};

use super::bytes::{Head, MAX_BYTES, MAX_DEPTH, whole};
use super::hook::Hook;

/// The most bytes in one answer. A small one may name a large table often.
const MAX_ANSWER: usize = 32 << 20;

/// What is wrong with what a script returned.
pub(super) type Checked<T> = Result<T, String>;

pub(super) fn integer(value: &Value) -> Option<i64> {
    match *value {
        Value::Integer(integer) => Some(integer),
        Value::Number(float) => whole(float),
        _ => None,
    }
}

/// How a message names a value that is out of place.
pub(super) fn described(value: &Value) -> String {
    match value {
        Value::Nil => "nil".to_owned(),
        Value::Number(float) => float.to_string(),
        Value::Integer(integer) => integer.to_string(),
        other => format!("a {}", other.type_name()),
    }
}

/// A field of a table. No metamethod is asked.
pub(super) fn field(table: &Table, name: &str) -> Value {
    table.raw_get(name).unwrap_or(Value::Nil)
}

type Field = (Vec<u8>, Value);

/// The named fields of a table whose other keys are just 1 to n, by ascending name, and its items. No
/// metamethod is asked.
fn contents(table: &Table) -> Option<(Vec<Field>, impl ExactSizeIterator<Item = Value>)> {
    let (length, mut count, mut fields) = (table.raw_len(), 0, Vec::new());
    let keys = table.for_each(|key: Value, value: Value| {
        match key {
            Value::Integer(key) if (1..=length as i64).contains(&key) => count += 1,
            // Each value holds a place on a stack of Lua's, which has room for a million.
            Value::String(name) if fields.len() < MAX_FIELDS => {
                fields.push((name.as_bytes().to_vec(), value));
            }
            _ => return Err(mlua::Error::runtime("not an index")),
        }
        Ok(())
    });
    fields.sort_by(|a, b| a.0.cmp(&b.0));
    let item = move |i: usize| table.raw_get(i + 1).unwrap_or(Value::Nil);
    (keys.is_ok() && count == length).then(|| (fields, (0..length).map(item)))
}

/// The most named fields in one table of a position.
pub(super) const MAX_FIELDS: usize = 4096;

/// Appends any value, but only the kind of one that is not nil, a boolean, an integer or a string.
fn scalar(value: &Value, bytes: &mut Vec<u8>) {
    match (value, integer(value)) {
        (_, Some(integer)) => Head::Integer(integer).write(bytes),
        (&Value::Boolean(truth), _) => Head::Boolean(truth).write(bytes),
        (Value::String(string), _) => Head::String(&string.as_bytes()).write(bytes),
        (Value::Nil, _) => Head::Nil.write(bytes),
        _ => Head::Other(described(value).as_bytes()).write(bytes),
    }
}

pub(super) fn position(value: &Value, bytes: &mut Vec<u8>) -> Checked<()> {
    append(value, bytes, bytes.len() + MAX_BYTES, 0)
}

fn append(value: &Value, bytes: &mut Vec<u8>, most: usize, depth: usize) -> Checked<()> {
    match value {
        Value::Table(_) if depth == MAX_DEPTH => {
            return Err(format!("a position is nested over {MAX_DEPTH} deep, which is the limit"));
        }
        Value::Table(table) => {
            let (fields, mut items) = contents(table).ok_or_else(|| {
                format!("a table in a position must have just the keys 1 to n, and up to {MAX_FIELDS} names")
            })?;
            if !fields.is_empty() {
                Head::Record(fields.len()).write(bytes);
            }
            for (name, value) in &fields {
                Head::String(name).write(bytes);
                append(value, bytes, most, depth + 1)?;
            }
            Head::Array(items.len()).write(bytes);
            items.try_for_each(|item| append(&item, bytes, most, depth + 1))?;
        }
        _ if value.is_boolean() || value.is_string() || integer(value).is_some() => {
            scalar(value, bytes);
        }
        _ => {
            let found = described(value);
            return Err(format!(
                "a position is an integer, a string, a boolean or a table of these, not {found}"
            ));
        }
    }
    if bytes.len() <= most {
        return Ok(());
    }
    Err(format!("a position has over {MAX_BYTES} bytes, which is the limit"))
}

/// Writes what a function has returned, as [`Hook`] says.
pub(super) fn answer(
    hook: Hook,
    value: &Value,
    has_extras: bool,
    bytes: &mut Vec<u8>,
) -> Checked<()> {
    let what = match hook {
        Hook::Score | Hook::Show | Hook::Done | Hook::Capacity => {
            scalar(value, bytes);
            return Ok(());
        }
        Hook::Step if value.is_nil() => return Err("it returned nothing".to_owned()),
        Hook::Canonical | Hook::Step => return position(value, bytes),
        Hook::States => "states",
        Hook::Actions | Hook::Distinct => "actions",
        Hook::Moves | Hook::Left | Hook::Right => "moves",
        Hook::Parts => "positions",
    };
    let array = value.as_table().and_then(contents).filter(|(fields, _)| fields.is_empty());
    let (_, items) = array.ok_or_else(|| {
        let found =
            if value.is_table() { "a table with other keys".to_owned() } else { described(value) };
        format!("it must return an array of {what}, not {found}")
    })?;
    for (number, item) in (1..).zip(items) {
        match hook {
            Hook::Moves | Hook::Left | Hook::Right => {
                edge(&item, has_extras, bytes).map_err(|it| format!("in move {number}, {it}"))
            }
            _ => position(&item, bytes),
        }?;
        if bytes.len() > MAX_ANSWER {
            return Err(format!(
                "the answer has over {} MiB, which is the limit",
                MAX_ANSWER >> 20
            ));
        }
    }
    Ok(())
}

fn edge(item: &Value, has_extras: bool, bytes: &mut Vec<u8>) -> Checked<()> {
    let item = item.as_table().ok_or("it must be a table like `{move = \"a\", to = 4}`")?;
    scalar(&field(item, "move"), bytes);
    position(&field(item, "to"), bytes)?;
    let extras = if has_extras { &["points", "again"][..] } else { &[] };
    extras.iter().for_each(|name| scalar(&field(item, name), bytes));
    Ok(())
}

/// A new copy of the value, which a script may change as it likes.
pub(super) fn decode(lua: &Lua, bytes: &mut &[u8]) -> mlua::Result<Value> {
    let table = |bytes: &mut &[u8], fields: usize, length: Option<usize>| {
        let table = lua.create_table_with_capacity(length.unwrap_or(0), fields)?;
        (0..fields).try_for_each(|_| table.raw_set(decode(lua, bytes)?, decode(lua, bytes)?))?;
        let length = length.unwrap_or_else(|| Head::read(bytes).length());
        (1..=length).try_for_each(|i| table.raw_set(i, decode(lua, bytes)?))?;
        Ok(Value::Table(table))
    };
    match Head::read(bytes) {
        Head::Boolean(truth) => Ok(Value::Boolean(truth)),
        Head::Integer(integer) => Ok(Value::Integer(integer)),
        Head::String(string) => lua.create_string(string).map(Value::String),
        Head::Array(length) => table(bytes, 0, Some(length)),
        Head::Record(fields) => table(bytes, fields, None),
        Head::Nil | Head::Other(_) => Ok(Value::Nil),
    }
}
