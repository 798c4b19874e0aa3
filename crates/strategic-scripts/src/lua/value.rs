//! A script's position as bytes, so that positions are compared by value and outlive each call.
//!
//! A tag, and then: an integer in groups of seven bits; a string's length and bytes; an array's length
//! and items. No encoding is the start of another, so padding one to whole words keeps it exact.

use std::fmt::Write;

use mlua::{Lua, Table, Value};

/// The most bytes in a position, and how deep its arrays may nest.
pub(super) const MAX_BYTES: usize = 1 << 20;
const MAX_DEPTH: usize = 64;

const FALSE: u8 = 0;
const TRUE: u8 = 1;
const INTEGER: u8 = 2;
const STRING: u8 = 3;
const ARRAY: u8 = 4;

/// What is wrong with what a script returned.
pub(super) type Checked<T> = Result<T, String>;

pub(super) fn integer(value: &Value) -> Option<i64> {
    match *value {
        Value::Integer(integer) => Some(integer),
        // `n / 2` and `2 ^ n` are floats, which Lua takes to be equal to the integers.
        Value::Number(float) if float.fract() == 0.0 && float.abs() < 2_f64.powi(63) => {
            Some(float as i64)
        }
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

/// The items of a table whose keys are just 1 to n. No metamethod is asked.
pub(super) fn items(table: &Table) -> Option<impl ExactSizeIterator<Item = Value> + use<>> {
    let (length, mut count, table) = (table.raw_len(), 0, table.clone());
    let keys = table.for_each(|key: Value, _: Value| {
        count += 1;
        match key {
            Value::Integer(key) if (1..=length as i64).contains(&key) => Ok(()),
            _ => Err(mlua::Error::runtime("not an index")),
        }
    });
    let item = move |i: usize| table.raw_get(i + 1).unwrap_or(Value::Nil);
    (keys.is_ok() && count == length).then(|| (0..length).map(item))
}

pub(super) fn encode(value: &Value, bytes: &mut Vec<u8>) -> Checked<()> {
    bytes.clear();
    append(value, bytes, 0)
}

fn append(value: &Value, bytes: &mut Vec<u8>, depth: usize) -> Checked<()> {
    let mut put = |tag: u8, mut number: u64| {
        bytes.push(tag);
        while number >= 0x80 {
            bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        bytes.push(number as u8);
    };
    match (value, integer(value)) {
        (_, Some(integer)) => put(INTEGER, (integer << 1 ^ integer >> 63) as u64),
        (&Value::Boolean(truth), _) => bytes.push(if truth { TRUE } else { FALSE }),
        (Value::String(string), _) => {
            put(STRING, string.as_bytes().len() as u64);
            bytes.extend_from_slice(&string.as_bytes());
        }
        (Value::Table(_), _) if depth == MAX_DEPTH => {
            return Err(format!("a position is nested over {MAX_DEPTH} deep, which is the limit"));
        }
        (Value::Table(table), _) => {
            let mut items =
                items(table).ok_or("a table in a position must have just the keys 1 to n")?;
            put(ARRAY, items.len() as u64);
            items.try_for_each(|item| append(&item, bytes, depth + 1))?;
        }
        _ => {
            let found = described(value);
            return Err(format!(
                "a position is an integer, a string, a boolean or an array of these, not {found}"
            ));
        }
    }
    match bytes.len() {
        ..=MAX_BYTES => Ok(()),
        _ => Err(format!("a position has over {MAX_BYTES} bytes, which is the limit")),
    }
}

enum Head<'b> {
    Boolean(bool),
    Integer(i64),
    String(&'b [u8]),
    Array(usize),
}

fn head<'b>(bytes: &mut &'b [u8]) -> Head<'b> {
    let mut next = || *bytes.split_off_first().expect("these bytes were encoded here");
    let tag = next();
    if tag < INTEGER {
        return Head::Boolean(tag == TRUE);
    }
    let (mut number, mut shift, mut byte) = (0_u64, 0, 0x80);
    while byte >= 0x80 {
        byte = next();
        (number, shift) = (number | u64::from(byte & 0x7f) << shift, shift + 7);
    }
    match tag {
        INTEGER => Head::Integer((number >> 1) as i64 ^ -((number & 1) as i64)),
        STRING => Head::String(bytes.split_off(..number as usize).unwrap_or_default()),
        _ => Head::Array(number as usize),
    }
}

/// A new copy of the position, which a script may change as it likes.
pub(super) fn decode(lua: &Lua, bytes: &mut &[u8]) -> mlua::Result<Value> {
    Ok(match head(bytes) {
        Head::Boolean(truth) => Value::Boolean(truth),
        Head::Integer(integer) => Value::Integer(integer),
        Head::String(string) => Value::String(lua.create_string(string)?),
        Head::Array(length) => {
            let table = lua.create_table_with_capacity(length, 0)?;
            (1..=length).try_for_each(|i| table.raw_set(i, decode(lua, bytes)?))?;
            Value::Table(table)
        }
    })
}

/// The position as Lua spells it, but a string that is the whole of it without quotes.
pub(super) fn text(mut bytes: &[u8]) -> String {
    fn write(bytes: &mut &[u8], text: &mut String) -> std::fmt::Result {
        match head(bytes) {
            Head::Boolean(truth) => write!(text, "{truth}"),
            Head::Integer(integer) => write!(text, "{integer}"),
            Head::String(string) if text.is_empty() => {
                text.write_str(&String::from_utf8_lossy(string))
            }
            Head::String(string) => {
                text.write_str(&strategic_core::text::quoted(&String::from_utf8_lossy(string)))
            }
            Head::Array(length) => {
                text.push('{');
                for i in 0..length {
                    text.push_str(if i == 0 { "" } else { ", " });
                    write(bytes, text)?;
                }
                text.write_char('}')
            }
        }
    }
    let mut text = String::new();
    write(&mut bytes, &mut text).expect("a string takes any text");
    text
}
