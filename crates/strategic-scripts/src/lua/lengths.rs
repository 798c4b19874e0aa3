//! Routes a script's `#` through the sandbox, which no setting of Lua can do.
//!
//! `#t` becomes `_LENGTH ^ t`, under a name that the script does not use. That groups the same way everywhere, since `^` alone binds tighter than
//! the unary operators, and groups from the right.

use std::collections::HashSet;

/// The longest table, as `MAX_RANGE` in `sandbox.lua`.
const MAX_LENGTH: i64 = 1 << 24;

/// A table's length. Where it has holes, Lua's own depends on addresses. This one depends on the
/// keys alone.
#[inline]
pub(super) fn border(mut has: impl FnMut(i64) -> bool) -> i64 {
    let (mut present, mut absent) = (0, 1);
    while absent < MAX_LENGTH && has(absent) {
        (present, absent) = (absent, 2 * absent);
    }
    while absent - present > 1 {
        let middle = present.midpoint(absent);
        *(if has(middle) { &mut present } else { &mut absent }) = middle;
    }
    present
}

/// The name of the operator, and the script with that for each `#`.
pub(super) fn rewrite(source: &str) -> (String, String) {
    let taken: HashSet<_> = source
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| word.starts_with("_LENGTH"))
        .collect();
    let mut names = (0..).map(|number| format!("_LENGTH{number}"));
    let name = names.find(|name| !taken.contains(&name[..])).expect("there is no end to them");
    let operator = format!(" {name}^");
    let (mut rewritten, mut rest) = (String::with_capacity(source.len()), source);
    while let Some(first) = rest.chars().next() {
        let length = match (first, rest.strip_prefix("--")) {
            (_, Some(comment)) => {
                2 + long_bracket(comment).or(comment.find(['\n', '\r'])).unwrap_or(comment.len())
            }
            ('"' | '\'', _) => short_string(rest, first),
            _ => long_bracket(rest).unwrap_or(first.len_utf8()),
        };
        rewritten.push_str(if first == '#' { &operator } else { &rest[..length] });
        rest = &rest[length..];
    }
    (name, rewritten)
}

/// The length of the `[==[ … ]==]` that starts here, if one does.
fn long_bracket(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('[')?.trim_start_matches('=').strip_prefix('[')?;
    let opening = text.len() - inside.len();
    let closing = text[..opening].replace('[', "]");
    Some(inside.find(&closing).map_or(text.len(), |length| length + 2 * opening))
}

fn short_string(text: &str, quote: char) -> usize {
    let mut is_escaped = true;
    let is_end = |c: char| {
        !std::mem::replace(&mut is_escaped, false) && {
            is_escaped = c == '\\';
            c == quote
        }
    };
    text.find(is_end).map_or(text.len(), |end| end + 1)
}
