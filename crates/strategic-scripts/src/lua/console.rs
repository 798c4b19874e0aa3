//! What a script prints, and warnings about it.
//!
//! `print` runs none of the script's code and gives nothing back, so the script cannot tell whether it
//! is heard.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;
use mlua::Value;
use strategic_core::system::tell;
use strategic_core::text::printable;

use super::{bytes, value};

/// The most that one script prints.
const MAX_PRINTED: usize = 1 << 16;

pub(super) struct Console {
    is_heard: bool,
    bytes_left: AtomicUsize,
}

impl Console {
    /// Only a script that was given as a file is heard. Any other may be from a stranger's proof.
    pub(super) fn new(is_heard: bool) -> Self {
        Self { is_heard, bytes_left: if is_heard { MAX_PRINTED } else { 0 }.into() }
    }

    /// Whether `print` still does anything.
    pub(super) fn is_open(&self) -> bool {
        self.bytes_left.load(Relaxed) > 0
    }

    pub(super) fn warn(&self, warning: &str) {
        if self.is_heard {
            tell(&printable(&format!("warning: {warning}")));
        }
    }

    /// Prints as Lua does, but a table that could be a position is spelled out.
    pub(super) fn print(&self, values: &[Value]) {
        let (left, mut text) = (self.bytes_left.load(Relaxed), String::new());
        for (i, value) in values.iter().enumerate() {
            if text.len() < left {
                text.extend([if i == 0 { "" } else { "\t" }, &spelled(value)]);
            }
        }
        // A table that is no position may have taken long to find that out, and prints little.
        let tables = values.iter().filter(|value| value.is_table()).count();
        self.bytes_left.store(left.saturating_sub(text.len() + 1 + 16 * tables), Relaxed);
        for line in text[..text.floor_char_boundary(left)].split('\n').take(left) {
            tell(&line.split('\t').map(printable).join("\t"));
        }
        if left > 0 && !self.is_open() {
            self.warn(&format!(
                "the script has printed {} KiB, and the rest is left out",
                MAX_PRINTED >> 10
            ));
        }
    }
}

fn spelled(value: &Value) -> String {
    let mut bytes = Vec::new();
    match value {
        Value::Number(float) => format!("{float:?}"),
        _ if value::position(value, &mut bytes).is_ok() => bytes::text(&bytes),
        _ => value.type_name().to_owned(),
    }
}
