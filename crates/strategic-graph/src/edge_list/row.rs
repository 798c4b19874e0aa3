//! The rows of an edge list, and the cells that a separator cuts them into.
//!
//! A row is a line, unless a quoted field spans lines. Nothing in double quotes or in brackets
//! separates, so `"a, b"`, `(0, 1)` and `{'weight': 3}` are one piece each.

use std::borrow::Cow;
use std::iter;

use strategic_core::Result;

use crate::{invalid, source};

/// The most words and separators in a row.
const MAX_PIECES: usize = 10_000;

/// A row that has at least one word.
pub(super) struct Row<'a> {
    text: &'a str,
    pieces: Vec<Piece>,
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
}

impl<'a> Row<'a> {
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

/// The rows from the byte `start` on, without comments and without rows that have no word.
pub(super) fn rows(text: &str, mut start: usize) -> impl Iterator<Item = Result<Row<'_>>> {
    iter::from_fn(move || {
        while start < text.len() {
            let pieces = match scan(text, &mut start) {
                Ok(pieces) => pieces,
                Err(error) => {
                    start = text.len();
                    return Some(Err(error));
                }
            };
            let is_word = |p: &Piece| p.separator.is_none() && &text[p.start..p.end] != "\"\"";
            if pieces.iter().any(is_word) {
                return Some(Ok(Row { text, pieces }));
            }
        }
        None
    })
}

/// The pieces of the row at `offset`, which moves to the next row.
fn scan(text: &str, offset: &mut usize) -> Result<Vec<Piece>> {
    let mut pieces: Vec<Piece> = Vec::new();
    while let Some(c) = text[*offset..].chars().next() {
        let (start, rest) = (*offset, &text[*offset..]);
        let refuse = |cause: &str, help| invalid(cause, help).at(source::place(text, rest));
        if c == '\n' || opens_comment(rest, &pieces, start) {
            *offset += rest.find('\n').map_or(rest.len(), |index| index + 1);
            break;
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
    Ok(pieces)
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

/// The length of the word that opens `rest`. If it opens with a bracket that closes soon, on the
/// same line, it goes on at least that far.
fn word_length(rest: &str) -> usize {
    const REACH: usize = 4096;
    let mut depth = 0;
    let closes = |byte: u8| {
        depth += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
        depth <= 0
    };
    let mut line = rest.bytes().take(REACH).take_while(|&byte| byte != b'\n');
    let from = line.position(closes).unwrap_or(0);
    let length = rest[from..].find(|c: char| c.is_whitespace() || is_separator(c));
    length.map_or(rest.len(), |length| from + length)
}
