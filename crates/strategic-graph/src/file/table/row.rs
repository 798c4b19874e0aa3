//! The lines of a table, and the cells that a separator cuts them into.
//!
//! A line goes on for as long as a quoted field does. Nothing in double quotes or in brackets
//! separates, so `"a, b"`, `(0, 1)` and `{'weight': 3}` are one piece each.

use std::borrow::Cow;

use strategic_core::Result;

use crate::file::source::{self, Source};

/// The most words and separators in a row.
const MAX_PIECES: usize = 10_000;

pub(super) struct Line<'a> {
    text: &'a str,
    pieces: Vec<Piece>,
    /// The comment that ends it, or an empty slice.
    comment: &'a str,
}

/// A comment with no space after its `#`.
pub(super) struct Hash<'a> {
    pub comment: &'a str,
    /// The words before it on its line.
    pub before: &'a str,
}

/// A word or a separator, as a range of the text. Spaces are not pieces.
#[derive(Clone, Copy)]
struct Piece {
    start: usize,
    end: usize,
    separator: Option<char>,
}

/// A cell, without the spaces around it.
#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    /// A slice of the text, quotes included.
    pub raw: &'a str,
    /// Whether the cell is exactly one quoted field.
    pub is_quoted: bool,
}

impl<'a> Cell<'a> {
    /// The text that the cell stands for.
    pub fn label(self) -> Cow<'a, str> {
        if !self.is_quoted {
            return self.raw.into();
        }
        let inner = self.raw[1..self.raw.len() - 1].trim();
        if inner.contains('"') { inner.replace("\"\"", "\"").into() } else { inner.into() }
    }

    pub fn is_empty(self) -> bool {
        self.label().is_empty()
    }

    pub fn is_number(self) -> bool {
        source::is_number(&self.label())
    }

    pub fn is_arrow(self) -> bool {
        ["-", "--", "->", "-->", "<-", "<->", "=>", "|", "–", "—", "→", "↔"].contains(&self.raw)
    }

    pub fn integer(self) -> Option<u64> {
        self.label().parse().ok()
    }
}

impl<'a> Line<'a> {
    /// Whether it has no word.
    pub fn is_blank(&self) -> bool {
        let is_word = |p: &Piece| p.separator.is_none() && &self.text[p.start..p.end] != "\"\"";
        !self.pieces.iter().any(is_word)
    }

    pub fn hash(&self) -> Option<Hash<'a>> {
        self.comment.strip_prefix('#')?.chars().next().filter(|c| !c.is_whitespace())?;
        let before = if self.pieces.is_empty() { "" } else { self.raw() };
        Some(Hash { comment: self.comment.trim_end(), before })
    }

    /// The row as it was written, from its first word or separator to its last.
    pub fn raw(&self) -> &'a str {
        self.cell(&self.pieces).raw
    }

    /// Whether the separator occurs. A space occurs where one word follows another.
    pub fn has(&self, separator: char) -> bool {
        if separator == ' ' {
            return self.pieces.windows(2).any(|pair| pair.iter().all(|p| p.separator.is_none()));
        }
        self.pieces.iter().any(|piece| piece.separator == Some(separator))
    }

    /// Whether the separator does more than pad the row, as a tab beside a comma or at an end does.
    pub fn is_split_by(&self, separator: char) -> bool {
        if separator != '\t' {
            return self.has(separator);
        }
        let mut kinds: Vec<_> = self.pieces.iter().map(|piece| piece.separator).collect();
        kinds.dedup_by(|a, b| a.is_some() && a == b);
        kinds.windows(3).any(|three| three == [None, Some('\t'), None])
    }

    /// The cells. A space stands for any run of spaces and tabs, and leaves no empty cell.
    pub fn cells(&self, separator: char) -> Vec<Cell<'a>> {
        if separator != ' ' {
            let groups = self.pieces.split(|piece| piece.separator == Some(separator));
            return groups.map(|group| self.cell(group)).collect();
        }
        let runs = self.pieces.split(|piece| piece.separator == Some('\t'));
        let words = runs.flat_map(|run| run.chunk_by(|a, b| a.end == b.start));
        words.map(|word| self.cell(word)).collect()
    }

    fn cell(&self, pieces: &[Piece]) -> Cell<'a> {
        let raw = match (pieces.first(), pieces.last()) {
            (Some(first), Some(last)) => self.text[first.start..last.end].trim(),
            _ => &self.text[self.pieces[0].start..][..0],
        };
        Cell { raw, is_quoted: raw.starts_with('"') && quoted_length(raw) == Some(raw.len()) }
    }
}

/// Shows `visit` each line from the byte `offset` on.
pub(super) fn scan<'a>(
    source: &Source<'a>,
    mut offset: usize,
    visit: &mut dyn FnMut(&Line<'a>),
) -> Result<()> {
    let mut line = Line { text: source.text, pieces: Vec::new(), comment: "" };
    while offset < source.text.len() {
        source.step()?;
        line.pieces.clear();
        line.comment = scan_line(source, &mut offset, &mut line.pieces)?;
        visit(&line);
    }
    Ok(())
}

/// Appends the pieces of the line at `offset`, which moves to the next line, and returns its comment.
fn scan_line<'a>(
    source: &Source<'a>,
    offset: &mut usize,
    pieces: &mut Vec<Piece>,
) -> Result<&'a str> {
    while let Some(c) = source.text[*offset..].chars().next() {
        let (start, rest) = (*offset, &source.text[*offset..]);
        let refuse = |cause: &str, help| source.refuse(rest, cause, help);
        if c == '\n' || opens_comment(rest, pieces, start) {
            let comment = rest.split('\n').next().unwrap_or(rest);
            *offset += rest.len().min(comment.len() + 1);
            return Ok(comment);
        }
        let separator = is_separator(c).then_some(c);
        *offset += match c {
            '"' => quoted_length(rest).ok_or_else(|| {
                refuse(
                    "this quote is never closed",
                    "close it, and write `\"\"` for a quote inside",
                )
            })?,
            _ if separator.is_some() || c.is_whitespace() => c.len_utf8(),
            _ => word_length(rest),
        };
        if separator.is_some() || !c.is_whitespace() {
            pieces.push(Piece { start, end: *offset, separator });
        }
        if pieces.len() > MAX_PIECES {
            let cause = format!("the line passes the limit of {MAX_PIECES} words and separators");
            return Err(refuse(&cause, "write one edge on each line"));
        }
    }
    Ok("")
}

fn is_separator(c: char) -> bool {
    matches!(c, '\t' | ',' | ';')
}

/// After a word, `#` opens a comment only behind a space and before no digit, which spares the
/// labels `C#` and `Room #1`. A spreadsheet quotes a comment line that has a comma.
fn opens_comment(rest: &str, before: &[Piece], start: usize) -> bool {
    if !source::is_comment(rest) && !rest.starts_with("\"# ") {
        return false;
    }
    let is_mark = |after: &str| !after.starts_with(|c: char| c.is_ascii_digit());
    let last = before.iter().rfind(|piece| piece.separator != Some('\t'));
    last.is_none_or(|last| last.end < start && rest.strip_prefix('#').is_some_and(is_mark))
}

/// The length of the quoted field that opens `rest`, in which `""` is a quote.
fn quoted_length(rest: &str) -> Option<usize> {
    let mut end = 0;
    while rest[end..].starts_with('"') {
        end += rest[end + 1..].find('"')? + 2;
    }
    Some(end)
}

/// The length of the word that opens `rest`. It goes on through brackets that close soon, on the
/// same line.
fn word_length(rest: &str) -> usize {
    const REACH: usize = 4096;
    let is_end = |c: char| c.is_whitespace() || is_separator(c);
    let mut length = 0;
    while let Some(next) = rest[length..].find(|c| is_end(c) || "([{".contains(c)) {
        length += next;
        let mut depth = 0;
        let closes = |byte: u8| {
            depth += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
            depth <= 0
        };
        let mut line = rest[length..].bytes().take(REACH).take_while(|&byte| byte != b'\n');
        match line.position(closes) {
            Some(end @ 1..) => length += end + 1,
            _ => break,
        }
    }
    rest[length..].find(is_end).map_or(rest.len(), |end| length + end)
}
