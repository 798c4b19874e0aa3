//! The lines of a graph file, and places in it.
//!
//! Readers pass slices of the file's text about, so a slice's address gives its place.

use strategic_core::Place;

/// The trimmed lines that are neither blank nor comments.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !is_comment(line))
}

/// Whether a trimmed line, or the rest of a text from there, opens with a comment mark. KONECT's
/// files use `%`, and text copied from Markdown keeps its fences.
pub(super) fn is_comment(line: &str) -> bool {
    let stands_alone = |rest: &str| rest.chars().next().is_none_or(char::is_whitespace);
    line.starts_with('#') && !is_spreadsheet_error(line)
        || line.strip_prefix('%').is_some_and(stands_alone)
        || line.starts_with("```") && is_fence(line[3..].lines().next().unwrap_or("").trim_end())
}

/// Backticks are digits of graph6 too, but three of them open only lines of 89 characters.
fn is_fence(language: &str) -> bool {
    language.len() < 16 && language.chars().all(|c| c.is_ascii_alphanumeric())
}

/// Whether the text opens with what a spreadsheet writes for a formula that failed.
pub(super) fn is_spreadsheet_error(text: &str) -> bool {
    let errors = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"];
    errors.iter().any(|error| text.starts_with(error))
}

/// Where `part`, a slice of `text`, starts.
pub(super) fn place(text: &str, part: &str) -> Place {
    Place::in_text(text, part.as_ptr().addr().saturating_sub(text.as_ptr().addr()))
}

/// Whether the word is one or more decimal digits.
pub(super) fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the word is a decimal number, whole or not.
pub(super) fn is_number(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit()) && word.parse::<f64>().is_ok()
}
