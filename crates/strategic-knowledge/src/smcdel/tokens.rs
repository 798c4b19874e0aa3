//! The words, numbers and signs of a file, read one at a time.

use strategic_core::text::clipped;
use strategic_core::{Error, ErrorKind, Place, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Number,
    Sign,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'t> {
    pub(super) kind: Kind,
    pub(super) text: &'t str,
    pub(super) offset: usize,
}

impl Token<'_> {
    /// Whether the token is one of these spellings, ignoring case.
    pub(super) fn is(&self, spellings: &[&str]) -> bool {
        spellings.iter().any(|spelling| self.text.eq_ignore_ascii_case(spelling))
    }

    fn end(&self) -> usize {
        self.offset + self.text.len()
    }
}

/// A place in the text. To look ahead, advance a copy.
#[derive(Clone, Copy)]
pub(super) struct Tokens<'t> {
    text: &'t str,
    next: Token<'t>,
}

impl<'t> Tokens<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        let start = if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
        Self { text, next: scan(text, start) }
    }

    pub(super) fn peek(&self) -> Token<'t> {
        self.next
    }

    /// The tokens after the next.
    pub(super) fn rest(self) -> Self {
        Self { next: scan(self.text, self.next.end()), ..self }
    }

    pub(super) fn take(&mut self) -> Token<'t> {
        std::mem::replace(self, self.rest()).next
    }

    /// Takes the next token if it is one of these.
    pub(super) fn accept(&mut self, spellings: &[&str]) -> bool {
        self.next.is(spellings).then(|| self.take()).is_some()
    }

    /// Ends the next token after whichever of these words it starts with, as in `that2`.
    pub(super) fn cut_after(&mut self, words: &[&str]) {
        let start = |word: &&str| {
            self.next.text.get(..word.len()).filter(|it| it.eq_ignore_ascii_case(word))
        };
        self.next.text = words.iter().find_map(start).unwrap_or(self.next.text);
    }

    pub(super) fn expect(&mut self, spelling: &str, help: &str) -> Result<()> {
        match self.accept(&[spelling]) {
            true => Ok(()),
            false => Err(self.expected(&format!("`{spelling}`"), help)),
        }
    }

    pub(super) fn expected(&self, what: &str, help: &str) -> Error {
        let (found, offset) = match self.next.kind {
            Kind::End => ("the end of the file".to_owned(), self.text.trim_end().len()),
            _ => (format!("`{}`", clipped(self.next.text)), self.next.offset),
        };
        self.error(offset, format!("expected {what}, found {found}"), help)
    }

    pub(super) fn error(&self, offset: usize, cause: impl Into<String>, help: &str) -> Error {
        Error::new(ErrorKind::Input, cause).with_help(help).at(Place::in_text(self.text, offset))
    }

    /// The text from here to `end`, with one space for each gap or comment.
    pub(super) fn spelling(mut self, end: &Self) -> String {
        let (mut spelling, mut last) = (String::new(), self.next.offset);
        while self.next.offset < end.next.offset {
            let token = self.take();
            spelling.extend([if token.offset > last { " " } else { "" }, token.text]);
            last = token.end();
        }
        spelling
    }
}

fn scan(text: &str, from: usize) -> Token<'_> {
    let mut rest = text[from..].trim_start();
    while rest.starts_with("--") {
        rest = rest.trim_start_matches(|c| c != '\n' && c != '\r').trim_start();
    }
    let run = |belongs: fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
    let (kind, length) = match rest.chars().next() {
        None => (Kind::End, 0),
        Some('0'..='9') => (Kind::Number, run(|c| c.is_ascii_digit())),
        Some(c) if c.is_alphabetic() => (Kind::Word, run(char::is_alphanumeric)),
        Some(_) if rest.starts_with("->") => (Kind::Sign, 2),
        Some(c) => (Kind::Sign, c.len_utf8()),
    };
    Token { kind, text: &rest[..length], offset: text.len() - rest.len() }
}
