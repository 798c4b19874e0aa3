//! A place in the notation's text, and the errors that point there.
//!
//! The offset is always on a character boundary, and never at a space: taking a token takes the
//! spaces after it. So an error's place is the first character of what is wrong.

use strategic_core::text::clipped;
use strategic_core::{Error, ErrorKind, Place, Result};

use super::MAX_ITEMS;

/// The longest text whose moves have places with excerpts. Each excerpt is a copy of the line.
const MAX_EXCERPTED: usize = 2048;

/// Whether the character is neither a space nor the notation's own punctuation.
pub(super) fn is_in_word(c: char) -> bool {
    !c.is_whitespace() && !",;:()+*".contains(c)
}

pub(super) struct Cursor<'a> {
    text: &'a str,
    offset: usize,
    /// The offset, line and column that [`Cursor::place`] last counted up to.
    counted: (usize, u64, u64),
    items: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let mut cursor = Self { text, offset: 0, counted: (0, 1, 1), items: 0 };
        cursor.take(0);
        cursor
    }

    pub(super) fn offset(&self) -> usize {
        self.offset
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    /// Takes so many bytes, and passes over the spaces after them.
    pub(super) fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest().split_at(length);
        self.offset = self.text.len() - rest.trim_start().len();
        taken
    }

    /// The characters from here on that pass the test.
    pub(super) fn peek_while(&self, test: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        &rest[..rest.find(|c| !test(c)).unwrap_or(rest.len())]
    }

    pub(super) fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        self.take(self.peek_while(test).len())
    }

    /// Takes `symbol` if it is next.
    pub(super) fn eat(&mut self, symbol: &str) -> bool {
        let found = self.rest().starts_with(symbol);
        if found {
            self.take(symbol.len());
        }
        found
    }

    /// The numbers, moves and labels so far.
    pub(super) fn items(&self) -> usize {
        self.items
    }

    /// Counts the number, move or label that is next.
    pub(super) fn count_item(&mut self) -> Result<()> {
        self.items += 1;
        if self.items <= MAX_ITEMS {
            return Ok(());
        }
        let cause =
            format!("the game has over {MAX_ITEMS} numbers, moves and labels, which is the limit");
        Err(self
            .error(self.offset, cause)
            .because(strategic_core::Reason::GameSize)
            .with_help("use a smaller game"))
    }

    /// The present place. All the calls together take time linear in the text's length.
    pub(super) fn place(&mut self) -> Place {
        if self.text.len() <= MAX_EXCERPTED {
            return Place::in_text(self.text, self.offset);
        }
        let (from, mut line, mut column) = self.counted;
        for c in self.text[from..self.offset].chars() {
            (line, column) = if c == '\n' { (line + 1, 1) } else { (line, column + 1) };
        }
        self.counted = (self.offset, line, column);
        Place::new(line, column)
    }

    /// Puts an error at `offset`, unless it is about a file. One about a piece of the notation,
    /// such as graph6 text, has a place in that piece, which this one replaces.
    pub(super) fn locate(&self, offset: usize, error: Error) -> Error {
        if error.file().is_some() {
            return error;
        }
        error.unplaced().at(Place::in_text(self.text, offset))
    }

    pub(super) fn error(&self, offset: usize, cause: impl Into<String>) -> Error {
        Error::new(ErrorKind::Input, cause).at(Place::in_text(self.text, offset))
    }

    /// The error for finding something other than `what` here.
    pub(super) fn expected(&self, what: &str) -> Error {
        let word = self.peek_while(is_in_word);
        let found = match self.rest().chars().next() {
            None => "the end of the text".to_owned(),
            Some(symbol) if word.is_empty() => format!("`{symbol}`"),
            Some(_) => format!("`{}`", clipped(word)),
        };
        self.error(self.offset, format!("expected {what}, found {found}"))
    }
}
