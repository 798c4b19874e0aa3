//! The text of a graph file, and places in it.
//!
//! Readers pass slices of the text about, so a slice's address gives its place.

use std::cell::Cell;

use strategic_core::text::clipped;
use strategic_core::{Error, Place, Reason, Result, Watchdog};

use super::Format;
use crate::{check_order, invalid};

pub(super) struct Source<'a> {
    pub text: &'a str,
    /// Whether the user has given the format. No other reading is then considered.
    pub has_format: bool,
    watchdog: Watchdog,
    steps: Cell<u64>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, has_format: bool, watchdog: Watchdog) -> Self {
        Self { text, has_format, watchdog, steps: Cell::new(0) }
    }

    /// Fails if a limit has been reached. Every loop over the text calls it.
    pub fn step(&self) -> Result<()> {
        self.steps.set(self.steps.get() + 1);
        self.watchdog.poll(self.steps.get())
    }

    pub fn lines(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        lines(self.text)
    }

    /// Where `part`, a slice of the text, starts.
    pub fn place(&self, part: &str) -> Place {
        Place::in_text(self.text, part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr()))
    }

    /// An error at `part`, a slice of the text.
    #[inline(never)]
    pub fn refuse(&self, part: &str, cause: &str, help: &str) -> Error {
        invalid(cause, help).at(self.place(part))
    }

    /// The error for text that has two readings. `fix` is a way to rewrite it.
    pub fn doubt(&self, part: &str, cause: &str, fix: &str, formats: &[Format]) -> Error {
        let names: Vec<_> = formats.iter().map(|format| format.name()).collect();
        let help = format!("{fix}, or give the format `{}`", names.join("` or `"));
        self.refuse(part, cause, &help).because(Reason::GraphFormat)
    }

    pub fn cut_short(&self) -> Error {
        let end = &self.text[self.text.trim_end().len()..];
        self.refuse(end, "the file ends in the middle of the graph", "copy it again")
    }

    pub fn second_graph(&self, part: &str) -> Error {
        self.refuse(part, "a second graph starts here", "keep one in each file, or use graph6")
    }

    /// The whole number in `word`. Errors call it `what`.
    pub fn number(&self, word: &str, what: &str, help: &str) -> Result<u64> {
        word.parse().map_err(|_| {
            let cause = match word {
                "" => format!("the line lacks {what}"),
                _ if is_digits(word) => format!("`{}` is too large to be {what}", clipped(word)),
                _ => format!("`{}` is not {what}", clipped(word)),
            };
            self.refuse(word, &cause, help)
        })
    }

    /// The number of vertices in `word`.
    pub fn order(&self, word: &str, help: &str) -> Result<usize> {
        let order = self.number(word, "the number of vertices", help)?;
        check_order(order.into()).map_err(|error| error.at(self.place(word)))?;
        Ok(order as usize)
    }

    /// The index of the vertex that `word` numbers from 1.
    pub fn vertex(&self, word: &str, order: usize, help: &str) -> Result<usize> {
        self.step()?;
        let vertex = self.number(word, "a vertex number", help)?;
        if (1..=order as u64).contains(&vertex) {
            return Ok(vertex as usize - 1);
        }
        let cause = format!("there is no vertex {vertex} in a graph of order {order}");
        Err(self.refuse(word, &cause, "number the vertices from 1 up to their count"))
    }
}

/// The words of a line, and then for ever the empty word at its end.
pub(super) fn words<'a>(line: &'a str) -> impl FnMut() -> &'a str {
    let mut words = line.split_whitespace();
    move || words.next().unwrap_or(&line[line.len()..])
}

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

/// Whether the word is one or more decimal digits.
pub(super) fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the word is a decimal number, whole or not.
pub(super) fn is_number(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit()) && word.parse::<f64>().is_ok()
}
