//! Routes a script's `#` through the sandbox, which no setting of Lua can do.
//!
//! `#t` becomes `_LENGTH ^ t`. That groups the same way everywhere, since `^` alone binds tighter than
//! the unary operators, and groups from the right.

pub(super) fn rewrite(source: &str) -> String {
    let (mut rewritten, mut rest) = (String::with_capacity(source.len()), source);
    while let Some(first) = rest.chars().next() {
        let length = match (first, rest.strip_prefix("--")) {
            (_, Some(comment)) => {
                2 + long_bracket(comment).or(comment.find(['\n', '\r'])).unwrap_or(comment.len())
            }
            ('"' | '\'', _) => short_string(rest, first),
            _ => long_bracket(rest).unwrap_or(first.len_utf8()),
        };
        rewritten.push_str(if first == '#' { " _LENGTH^" } else { &rest[..length] });
        rest = &rest[length..];
    }
    rewritten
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
