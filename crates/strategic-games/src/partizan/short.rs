//! A value as a game. A position is a canonical form, and a move is one of its options.

use std::fmt;

use strategic_core::Result;
use strategic_core::cursor::{Cursor, like};
use strategic_core::partizan::{PartizanGame, Side};
use strategic_core::text::quoted;
use strategic_values::Value;

use crate::atom::Atom;
use crate::entry::{Entry, Syntax};
use crate::view::View;

pub(crate) const ENTRY: Entry = Entry {
    name: "short",
    aliases: &[],
    notation: "short:\"VALUE\"",
    rules: "A value is played as its canonical form: in {a|b}, Left can move to a and Right to \
            b.",
    notes: "Write one like -5/8, ^* or {2|1||0} + *3. Left starts. A move is the option that it \
            leads to.",
    example_move: "{2|1}",
    example: "short:\"{{2|1}|0}\"",
    syntax: Syntax::Text(|cursor, example| {
        Ok(Atom::partizan(read(cursor, example)?, ["Left", "Right"], |_, at| View::Text(text(at))))
    }),
};

/// The most characters in a move's label or a position's text, and in a name that is not as it was typed.
const SHOWN: usize = 60;
const NAMED: usize = 4096;

fn text(value: &Value) -> String {
    format!("{value:.SHOWN$}")
}

fn read(cursor: &mut Cursor<'_>, example: &str) -> Result<Short> {
    let start = cursor.offset();
    let missing =
        |cursor: &Cursor<'_>| cursor.expected("a value in double quotes").with_help(like(example));
    let typed = cursor.quoted()?.ok_or_else(|| missing(cursor))?;
    let value: Value = typed.parse().map_err(|error: strategic_core::Error| {
        let column =
            error.place().filter(|place| place.line() == 1).map_or(1, |place| place.column());
        let offset =
            typed.char_indices().nth(column as usize - 1).map_or(typed.len(), |(offset, _)| offset);
        cursor.locate(start + 1 + offset, error)
    })?;
    let own = Some(format!("{value:.NAMED$}")).filter(|text| !text.ends_with('…'));
    Ok(Short { name: format!("short:{}", quoted(&own.unwrap_or(typed))), value })
}

struct Short {
    name: String,
    value: Value,
}

#[derive(Clone, PartialEq, Eq)]
struct To(Value);

impl fmt::Display for To {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text(&self.0))
    }
}

impl PartizanGame for Short {
    type Position = Value;
    type Move = To;

    fn start(&self) -> Value {
        self.value.clone()
    }

    fn moves(&self, at: &Value, side: Side) -> impl Iterator<Item = To> {
        at.options(side).map(To)
    }

    fn play(&self, _: &Value, _: Side, To(option): &To) -> Value {
        option.clone()
    }

    fn name(&self) -> String {
        self.name.clone()
    }

    fn show(&self, at: &Value) -> Option<String> {
        Some(text(at))
    }

    fn is_literal(&self) -> bool {
        true
    }
}
