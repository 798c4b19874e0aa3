//! Names as people type them, and suggestions for those that are unknown.
//!
//! A name matches in any case, with any apostrophe, and with `_`, spaces or nothing for each `-`.
//! A suggestion is only ever offered, never taken.

use super::Cursor;

fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | '‘' | '′' | 'ʼ')
}

fn is_hyphen(c: char) -> bool {
    matches!(c, '-' | '_' | '‐' | '‑' | '–')
}

/// How many bytes at the start of `text` spell `name`, if they do and the word ends there.
fn spelled(text: &str, name: &str) -> Option<usize> {
    let rest = name.chars().try_fold(text, |rest, letter| match letter {
        '-' => Some(rest.trim_start_matches(|c: char| is_hyphen(c) || c.is_whitespace())),
        '\'' => rest.trim_start().strip_prefix(is_apostrophe),
        _ => rest.strip_prefix(|c: char| c.to_lowercase().eq([letter])),
    })?;
    // A number may follow at once (`nim3`), unless it would run into the name's own (`g65`).
    let runs_on = rest.trim_start_matches(is_hyphen).starts_with(char::is_alphabetic)
        || rest.starts_with(is_apostrophe)
        || name.ends_with(char::is_numeric) && rest.starts_with(char::is_numeric);
    (!runs_on).then_some(text.len() - rest.len())
}

impl<'a> Cursor<'a> {
    /// Takes `name` if it is next.
    pub fn eat_name(&mut self, name: &str) -> bool {
        self.choose([(name, ())]).is_some()
    }

    /// Takes the longest of the names that is next, and gives what goes with it.
    pub fn choose<'n, T>(&mut self, names: impl IntoIterator<Item = (&'n str, T)>) -> Option<T> {
        let matches = names
            .into_iter()
            .filter_map(|(name, value)| spelled(self.rest(), name).map(|length| (length, value)));
        let (length, value) = matches.max_by_key(|&(length, _)| length)?;
        self.take(length);
        Some(value)
    }

    /// What stands here in place of a name, if it starts like one.
    pub fn peek_word(&self) -> Option<&'a str> {
        let word = self.peek_while(|c| c.is_alphanumeric() || is_hyphen(c) || is_apostrophe(c));
        word.starts_with(char::is_alphabetic).then_some(word)
    }
}

/// What goes with the name that `word` is most likely a slip for: one within an edit for every
/// three letters, or else one that it begins.
pub fn nearest<'n, T>(word: &str, names: impl IntoIterator<Item = (&'n str, T)>) -> Option<T> {
    /// Far longer than any name, and short enough for a quadratic comparison.
    const COMPARED: usize = 64;
    let word: String = word.chars().take(COMPARED).flat_map(char::to_lowercase).collect();
    let near = names.into_iter().filter_map(|(name, value)| {
        let edits = strsim::osa_distance(&word, name);
        let begins = word.len() >= 3 && name.starts_with(&word);
        (edits <= (name.len() / 3).max(1) || begins).then_some((edits, value))
    });
    near.min_by_key(|&(edits, _)| edits).map(|(_, value)| value)
}
