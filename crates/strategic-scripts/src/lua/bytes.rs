//! A script's values as bytes, so that positions are compared by value and outlive each call.
//!
//! A tag, and then: an integer in groups of seven bits; a string's length and bytes; an array's length
//! and items; a record's number of fields, each name and value by ascending name, and its array. No
//! encoding is the start of another, so padding one to whole words keeps it exact.

use std::fmt::Write;

use strategic_core::text::quoted;

/// The most bytes in a position, and how deep its tables may nest.
pub(super) const MAX_BYTES: usize = 1 << 20;
pub(super) const MAX_DEPTH: usize = 64;

const FALSE: u8 = 0;
const TRUE: u8 = 1;
const INTEGER: u8 = 2;
const STRING: u8 = 3;
const ARRAY: u8 = 4;
const RECORD: u8 = 5;
/// Stands before a position at which the player to move must first pass.
pub(super) const PASS: u8 = 6;
const NIL: u8 = 7;
const OTHER: u8 = 8;

/// A value, or the start of a table. The last two are in no position.
#[derive(Clone, Copy)]
pub(super) enum Head<'b> {
    Boolean(bool),
    Integer(i64),
    String(&'b [u8]),
    Array(usize),
    Record(usize),
    Nil,
    /// How a message names a value of any other kind.
    Other(&'b [u8]),
}

impl<'b> Head<'b> {
    #[inline(always)]
    pub(super) fn write(self, bytes: &mut Vec<u8>) {
        let (tag, mut number, text) = match self {
            Self::Boolean(truth) => return bytes.push(if truth { TRUE } else { FALSE }),
            Self::Nil => return bytes.push(NIL),
            Self::Integer(integer) => (INTEGER, (integer << 1 ^ integer >> 63) as u64, None),
            Self::String(text) => (STRING, text.len() as u64, Some(text)),
            Self::Other(text) => (OTHER, text.len() as u64, Some(text)),
            Self::Array(length) => (ARRAY, length as u64, None),
            Self::Record(fields) => (RECORD, fields as u64, None),
        };
        bytes.push(tag);
        while number >= 0x80 {
            bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        bytes.push(number as u8);
        text.into_iter().for_each(|text| bytes.extend_from_slice(text));
    }

    #[inline(always)]
    pub(super) fn read(bytes: &mut &'b [u8]) -> Self {
        let mut next = || *bytes.split_off_first().expect("these bytes were encoded here");
        let tag = match next() {
            tag @ (FALSE | TRUE) => return Self::Boolean(tag == TRUE),
            NIL => return Self::Nil,
            tag => tag,
        };
        let (mut number, mut shift, mut byte) = (0_u64, 0, 0x80);
        while byte >= 0x80 {
            byte = next();
            (number, shift) = (number | u64::from(byte & 0x7f) << shift, shift + 7);
        }
        match tag {
            INTEGER => Self::Integer((number >> 1) as i64 ^ -((number & 1) as i64)),
            ARRAY => Self::Array(number as usize),
            RECORD => Self::Record(number as usize),
            STRING => Self::String(bytes.split_off(..number as usize).unwrap_or_default()),
            _ => Self::Other(bytes.split_off(..number as usize).unwrap_or_default()),
        }
    }

    /// The length of what must be an array, such as the one that a record ends in.
    pub(super) fn length(self) -> usize {
        if let Self::Array(length) = self { length } else { unreachable!("it is an array") }
    }

    /// How a message names it where it is out of place.
    pub(super) fn described(self) -> String {
        match self {
            Self::Boolean(_) => "a boolean".to_owned(),
            Self::Integer(integer) => integer.to_string(),
            Self::String(_) => "a string".to_owned(),
            Self::Array(_) | Self::Record(_) => "a table".to_owned(),
            Self::Nil => "nil".to_owned(),
            Self::Other(text) => String::from_utf8_lossy(text).into_owned(),
        }
    }
}

/// The integer that Lua takes a float to be equal to, as it does `n / 2` and `2 ^ n`.
#[inline]
pub(super) fn whole(float: f64) -> Option<i64> {
    (float.fract() == 0.0 && float.abs() < 2_f64.powi(63)).then_some(float as i64)
}

/// Takes the bytes of one whole value.
#[inline]
pub(super) fn take<'b>(bytes: &mut &'b [u8]) -> &'b [u8] {
    let (all, mut due) = (*bytes, 1);
    while due > 0 {
        due = match Head::read(bytes) {
            Head::Array(length) => due + length - 1,
            Head::Record(fields) => due + 2 * fields,
            _ => due - 1,
        };
    }
    &all[..all.len() - bytes.len()]
}

/// The position as Lua spells it, but a string that is the whole of it without quotes.
pub(super) fn text(mut bytes: &[u8]) -> String {
    fn items(bytes: &mut &[u8], length: usize) -> Vec<String> {
        (0..length).map(|_| spelled(bytes)).collect()
    }
    fn field(bytes: &mut &[u8]) -> String {
        let mut field = spelled(bytes);
        let name = &field[1..field.len() - 1];
        let is_name = name.starts_with(|c: char| !c.is_ascii_digit())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        field = if is_name { name.to_owned() } else { format!("[{field}]") };
        write!(field, " = {}", spelled(bytes)).expect("a string takes any text");
        field
    }
    fn spelled(bytes: &mut &[u8]) -> String {
        match Head::read(bytes) {
            Head::Boolean(truth) => truth.to_string(),
            Head::String(string) => quoted(&String::from_utf8_lossy(string)),
            Head::Array(length) => format!("{{{}}}", items(bytes, length).join(", ")),
            Head::Record(fields) => {
                let fields: Vec<_> = (0..fields).map(|_| field(bytes)).collect();
                let length = Head::read(bytes).length();
                format!("{{{}}}", [items(bytes, length), fields].concat().join(", "))
            }
            other => other.described(),
        }
    }
    match Head::read(&mut { bytes }) {
        Head::String(string) => String::from_utf8_lossy(string).into_owned(),
        _ => spelled(&mut bytes),
    }
}
