//! Which separator an edge list uses.
//!
//! The file has one separator, that of most rows, so that its labels may hold the others. A row
//! that lacks it is split another way only where that cannot be a label.

use strategic_core::text::clipped;
use strategic_core::{Error, Result};

use super::row::{self, Cell, Row};
use crate::{invalid, source};

/// A tie goes to the earlier one: commas turn up inside cells far more often than tabs do.
const SEPARATORS: [char; 3] = ['\t', ';', ','];

/// How a file's rows are written.
pub(super) struct Dialect<'a> {
    text: &'a str,
    /// Where the rows start, after Excel's `sep=;` line if there is one.
    start: usize,
    /// A space stands for any run of spaces and tabs.
    pub separator: char,
}

/// A row, cut into at least one cell.
pub(super) struct Record<'a> {
    pub raw: &'a str,
    pub cells: Vec<Cell<'a>>,
    /// What cut it, which is the file's separator unless the row lacks that.
    pub separator: char,
}

impl<'a> Dialect<'a> {
    pub fn of(text: &'a str) -> Result<Self> {
        if let Some(dialect) = Self::declared(text)? {
            return Ok(dialect);
        }
        let (mut votes, mut spaced) = ([0_usize; 3], 0);
        for row in row::rows(text, 0) {
            let row = row?;
            let splits = SEPARATORS.map(|separator| row.is_split_by(separator));
            votes.iter_mut().zip(splits).for_each(|(count, split)| *count += usize::from(split));
            spaced += usize::from(row.has(' ') && !splits.contains(&true));
        }
        let most = votes.into_iter().max().unwrap_or(0);
        let winner = votes.iter().position(|&count| count == most && most >= spaced.max(1));
        Ok(Self { text, start: 0, separator: winner.map_or(' ', |index| SEPARATORS[index]) })
    }

    fn declared(text: &'a str) -> Result<Option<Self>> {
        let first = text.lines().next().unwrap_or("");
        let Some(("sep" | "SEP" | "Sep", named)) = first.trim_matches('"').split_once('=') else {
            return Ok(None);
        };
        match named.chars().next().filter(|&c| c == ' ' || SEPARATORS.contains(&c)) {
            Some(separator) => Ok(Some(Self { text, start: first.len(), separator })),
            None => Err(invalid(
                format!("`{}` is not a separator that is read", clipped(named)),
                "separate labels by commas, semicolons, tabs or spaces",
            )
            .at(source::place(text, named))),
        }
    }

    pub fn records(&self) -> impl Iterator<Item = Result<Record<'a>>> {
        row::rows(self.text, self.start).map(|row| {
            let row = row?;
            let separator = self.separator_of(&row);
            Ok(Record { raw: row.raw(), cells: row.cells(separator), separator })
        })
    }

    /// An error at `part`, a slice of the text.
    pub fn refuse(&self, part: &str, cause: impl Into<String>, help: &str) -> Error {
        invalid(cause, help).at(source::place(self.text, part))
    }

    fn separator_of(&self, row: &Row) -> char {
        if self.separator != ' ' && row.has(self.separator) {
            return self.separator;
        }
        // In `a b 0,5` the comma belongs to a further column; in `a, b` it follows the first word.
        let follows_first_word = |&separator: &char| {
            let first = row.cells(separator)[0];
            first.is_quoted || !first.raw.contains(char::is_whitespace)
        };
        let mut present = [';', ','].into_iter().filter(|&separator| row.has(separator));
        present.find(follows_first_word).unwrap_or(' ')
    }
}
