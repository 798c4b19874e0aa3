//! Untrusted text made fit for a message, and game names put together.

use std::borrow::Cow;

/// Whether a terminal would act on the character, or reorder what follows it.
fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with its control characters escaped, so that it cannot drive a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::new();
    for c in text.chars() {
        if is_control(c) { escaped.extend(c.escape_default()) } else { escaped.push(c) }
    }
    Cow::Owned(escaped)
}

/// The start of a text, short enough to stand in a message.
pub fn clipped(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(72) {
        Some((end, _)) => Cow::Owned(format!("{}…", &text[..end])),
        None => Cow::Borrowed(text),
    }
}

/// Two different texts, each short enough to stand in a message, and cut so that they still differ.
pub fn contrasted(one: &str, other: &str) -> [String; 2] {
    const CONTEXT: usize = 20;
    let shared = one.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
    let skipped = shared.saturating_sub(2 * CONTEXT);
    [one, other].map(|text| match text.char_indices().nth(CONTEXT + skipped) {
        Some((start, _)) if skipped > CONTEXT => {
            format!("{}…{}", String::from_iter(text.chars().take(CONTEXT)), clipped(&text[start..]))
        }
        _ => clipped(text).into_owned(),
    })
}

/// The text in double quotes, with `"` and `\` escaped: the notation's spelling of any label.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// A game's name as an operand: in brackets if one of `operators` stands at its top level.
pub(crate) fn operand(name: String, operators: &[char]) -> String {
    let (mut depth, mut in_quotes) = (0_i64, false);
    let mut chars = name.chars();
    while let Some(c) = chars.next() {
        match c {
            '\\' if in_quotes => drop(chars.next()),
            '"' => in_quotes = !in_quotes,
            _ if in_quotes => {}
            '(' => depth += 1,
            ')' => depth -= 1,
            _ if depth == 0 && operators.contains(&c) => return format!("({name})"),
            _ => {}
        }
    }
    name
}
