//! Cuts a stream of RON into punctuation, names and small values.
//!
//! ron reads only whole documents and forgets where their parts were. Handing it one value at a
//! time keeps memory flat and gives each record its line, however the file is laid out.

use std::io::{self, Read};

use strategic_core::{Error, ErrorKind, Place, Result};

use crate::compression::read_error;

/// The most bytes in one value, or in the gap between two.
const MAX_PIECE: usize = 16 << 20;
/// The same for a name that holds a tree or a graph, which may be the largest file, escaped twice.
const MAX_NAME: usize = 5 * strategic_core::system::read::MAX_BYTES as usize;

/// Web pages and mail indent with the one, and DOS ends a file with the other.
const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();
const END_OF_FILE: u8 = 0x1a;

pub(super) struct Scanner<'r> {
    input: Box<dyn Read + 'r>,
    buffer: Box<[u8]>,
    next: usize,
    filled: usize,
    line: u64,
    column: u64,
    /// The bytes taken since the present value or gap began.
    piece: Vec<u8>,
    /// Whether that value is the name of the game.
    pub(super) is_in_name: bool,
}

/// The error for a file that is not a well-formed proof.
pub(super) fn damaged(cause: impl Into<String>, place: Place) -> Error {
    Error::new(ErrorKind::InvalidProof, cause)
        .with_help("restore the file, or prove the game again")
        .at(place)
}

impl<'r> Scanner<'r> {
    pub(super) fn new(input: impl Read + 'r) -> Self {
        let mut decoding = encoding_rs_io::DecodeReaderBytesBuilder::new();
        let input = Box::new(decoding.utf8_passthru(true).strip_bom(true).build(input));
        let buffer = vec![0; 64 << 10].into_boxed_slice();
        Self {
            input,
            buffer,
            next: 0,
            filled: 0,
            line: 1,
            column: 1,
            piece: Vec::new(),
            is_in_name: false,
        }
    }

    pub(super) fn place(&self) -> Place {
        Place::new(self.line, self.column)
    }

    /// Some of the bytes that come next.
    #[inline]
    pub(super) fn buffered(&self) -> &[u8] {
        &self.buffer[self.next..self.filled]
    }

    /// Passes over `length` buffered bytes, which are a line break and then ASCII without one.
    /// Returns the number of the line.
    #[inline]
    pub(super) fn pass_line(&mut self, length: usize) -> u64 {
        self.next += length;
        (self.line, self.column) = (self.line + 1, length as u64);
        self.line
    }

    #[inline]
    fn peek(&mut self) -> Result<Option<u8>> {
        if self.next == self.filled {
            self.refill()?;
        }
        Ok(self.buffer[..self.filled].get(self.next).copied())
    }

    #[cold]
    fn refill(&mut self) -> Result<()> {
        let is_listed =
            || self.piece.windows(4).take(4096).any(|it| matches!(it, b"efg:" | b"ron:"));
        let limit = if self.is_in_name && is_listed() { MAX_NAME } else { MAX_PIECE };
        if self.piece.len() > limit {
            let cause = format!("a value or comment is past the limit of {limit} bytes");
            return Err(Error::new(ErrorKind::Limit, cause).at(self.place()));
        }
        self.filled = loop {
            match self.input.read(&mut self.buffer) {
                Ok(filled) => break filled,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(read_error(error, "cannot read it")),
            }
        };
        self.next = 0;
        Ok(())
    }

    #[inline]
    fn take(&mut self) -> Result<u8> {
        let Some(byte) = self.peek()? else {
            return Err(damaged("the file ends before the proof does", self.place()));
        };
        self.next += 1;
        self.piece.push(byte);
        if byte == b'\n' {
            (self.line, self.column) = (self.line + 1, 1);
        } else if byte & 0xC0 != 0x80 {
            self.column += 1;
        }
        Ok(byte)
    }

    #[inline]
    fn take_if(&mut self, wanted: impl Fn(u8) -> bool) -> Result<bool> {
        let found = self.peek()?.is_some_and(wanted);
        if found {
            self.take()?;
        }
        Ok(found)
    }

    /// Takes the rest of a comment whose `/` has been taken.
    fn comment(&mut self) -> Result<()> {
        if self.take_if(|b| b == b'/')? {
            while self.take_if(|b| b != b'\n' && b != b'\r')? {}
            return Ok(());
        }
        if !self.take_if(|b| b == b'*')? {
            return Err(damaged("a `/` starts no comment", self.place()));
        }
        let mut open = 1_usize;
        while open > 0 {
            match self.take()? {
                b'*' if self.take_if(|b| b == b'/')? => open -= 1,
                b'/' if self.take_if(|b| b == b'*')? => open += 1,
                _ => {}
            }
        }
        Ok(())
    }

    /// Takes the rest of a string whose opening quote has been taken.
    fn string(&mut self) -> Result<()> {
        let before = &self.piece[..self.piece.len() - 1];
        let hashes = before.iter().rev().take_while(|&&b| b == b'#').count();
        let is_raw = before[..before.len() - hashes].ends_with(b"r");
        loop {
            match self.take()? {
                b'\\' if !is_raw => drop(self.take()?),
                b'"' => {
                    let mut closing = 0;
                    while closing < hashes && self.take_if(|b| b == b'#')? {
                        closing += 1;
                    }
                    if closing == hashes {
                        return Ok(());
                    }
                }
                _ => {}
            }
        }
    }

    /// Passes over white space and comments, and shows what comes next.
    pub(super) fn skip(&mut self) -> Result<Option<u8>> {
        self.piece.clear();
        loop {
            while self.take_if(|b| b.is_ascii_whitespace() || b == END_OF_FILE)? {}
            if self.take_if(|b| b == NO_BREAK_SPACE[0])? {
                if !self.take_if(|b| b == NO_BREAK_SPACE[1])? {
                    return Err(damaged("this character can stand only in a string", self.place()));
                }
                continue;
            }
            if !self.take_if(|b| b == b'/')? {
                self.piece.clear();
                return self.peek();
            }
            self.comment()?;
        }
    }

    /// Takes this punctuation mark if it comes next.
    pub(super) fn accept(&mut self, mark: u8) -> Result<bool> {
        self.skip()?;
        self.take_if(|b| b == mark)
    }

    pub(super) fn expect(&mut self, mark: u8) -> Result<()> {
        if self.accept(mark)? {
            return Ok(());
        }
        let place = self.place();
        self.take()?;
        Err(damaged(format!("expected `{}`", char::from(mark)), place))
    }

    /// The name that comes next, which may be empty.
    pub(super) fn name(&mut self) -> Result<(String, Place)> {
        self.skip()?;
        let place = self.place();
        while self.take_if(|b| b.is_ascii_alphanumeric() || b == b'_')? {}
        Ok((String::from_utf8_lossy(&self.piece).into_owned(), place))
    }

    /// The text of the value that comes next: up to a comma or a closing bracket outside it.
    pub(super) fn value(&mut self) -> Result<(&[u8], Place)> {
        self.skip()?;
        let place = self.place();
        let mut open = 0_usize;
        while open > 0 || !matches!(self.peek()?, Some(b',' | b')' | b']' | b'}')) {
            match self.take()? {
                b'(' | b'[' | b'{' => open += 1,
                b')' | b']' | b'}' => open -= 1,
                b'"' => self.string()?,
                b'/' => self.comment()?,
                _ => {}
            }
        }
        Ok((&self.piece, place))
    }
}
