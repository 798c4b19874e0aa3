//! A place in the notation's text, and the errors that point there.

use crate::text::clipped;
use crate::{Error, ErrorKind, Place, Result};

/// The most numbers, moves and labels in one game. A proof's header is untrusted, and without such
/// limits a short one could fill the memory.
pub const MAX_ITEMS: usize = 1 << 20;

/// The most vertices and cells in all the graphs and boards of one game.
pub const MAX_TOTAL_VERTICES: usize = 1 << 16;

/// The longest text whose moves have places with excerpts. Each excerpt is a copy of the line.
const MAX_EXCERPTED: usize = 2048;

/// Whether the character is neither a space nor the notation's own punctuation.
pub fn is_in_word(c: char) -> bool {
    !c.is_whitespace() && !",;:()+*".contains(c)
}

/// A place in the notation's text.
pub struct Cursor<'a> {
    text: &'a str,
    offset: usize,
    /// The offset, line and column that [`Cursor::place`] last counted up to.
    counted: (usize, u64, u64),
    items: usize,
    vertices: usize,
}

impl<'a> Cursor<'a> {
    /// The start of `text`.
    pub fn new(text: &'a str) -> Self {
        let mut cursor = Self { text, offset: 0, counted: (0, 1, 1), items: 0, vertices: 0 };
        cursor.take(0);
        cursor
    }

    /// How many bytes have been read.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// What has not been read.
    pub fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    /// Takes so many bytes, and passes over the spaces after them.
    pub fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest().split_at(length);
        self.offset = self.text.len() - rest.trim_start().len();
        taken
    }

    /// The characters from here on that pass the test.
    pub fn peek_while(&self, test: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        &rest[..rest.find(|c| !test(c)).unwrap_or(rest.len())]
    }

    /// Takes the characters that pass the test.
    pub fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        self.take(self.peek_while(test).len())
    }

    /// Takes `symbol` if it is next.
    pub fn eat(&mut self, symbol: &str) -> bool {
        let found = self.rest().starts_with(symbol);
        if found {
            self.take(symbol.len());
        }
        found
    }

    /// The numbers, moves, labels, vertices and cells so far.
    pub fn size(&self) -> usize {
        self.items + self.vertices
    }

    /// Counts the vertices or cells of the graph or board that is written at `start`.
    pub fn count_vertices(&mut self, count: usize, start: usize) -> Result<()> {
        self.vertices += count;
        if self.vertices <= MAX_TOTAL_VERTICES {
            return Ok(());
        }
        let cause = format!(
            "the game has more than {MAX_TOTAL_VERTICES} vertices and cells in all, which is the limit"
        );
        Err(self.too_large(start, cause).with_help("use fewer graphs and boards in one game"))
    }

    /// The error for a game that passes a limit on its size at `offset`.
    pub fn too_large(&self, offset: usize, cause: String) -> Error {
        self.error(offset, cause).because(crate::Reason::GameSize)
    }

    /// Counts the number, move or label that is next.
    pub fn count_item(&mut self) -> Result<()> {
        self.items += 1;
        if self.items <= MAX_ITEMS {
            return Ok(());
        }
        let cause =
            format!("the game has over {MAX_ITEMS} numbers, moves and labels, which is the limit");
        Err(self.too_large(self.offset, cause).with_help("use a smaller game"))
    }

    /// The present place. All the calls together take time linear in the text's length.
    pub fn place(&mut self) -> Place {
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
    pub fn locate(&self, offset: usize, error: Error) -> Error {
        if error.file().is_some() {
            return error;
        }
        error.unplaced().at(Place::in_text(self.text, offset))
    }

    /// An error at `offset`.
    pub fn error(&self, offset: usize, cause: impl Into<String>) -> Error {
        Error::new(ErrorKind::Input, cause).at(Place::in_text(self.text, offset))
    }

    /// The error for finding something other than `what` here.
    pub fn expected(&self, what: &str) -> Error {
        let word = self.peek_while(is_in_word);
        let found = match self.rest().chars().next() {
            None => "the end of the text".to_owned(),
            Some(symbol) if word.is_empty() => format!("`{symbol}`"),
            Some(_) => format!("`{}`", clipped(word)),
        };
        self.error(self.offset, format!("expected {what}, found {found}"))
    }
}
