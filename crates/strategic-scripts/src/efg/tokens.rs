//! The words and strings of a `.efg` file. Line breaks and commas mean nothing.

use std::borrow::Cow;

use strategic_core::text::clipped;
use strategic_core::{Error, ErrorKind, Place, Result, Watchdog};

pub(super) struct Tokens<'t> {
    text: &'t str,
    rest: &'t str,
    /// The tokens so far, with a space between each two.
    pub(super) taken: String,
    watchdog: Watchdog,
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ','
}

impl<'t> Tokens<'t> {
    pub(super) fn new(text: &'t str, watchdog: Watchdog) -> Self {
        Self { text, rest: text.trim_start_matches(is_gap), taken: String::new(), watchdog }
    }

    pub(super) fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    pub(super) fn starts(&self, symbol: char) -> bool {
        self.rest.starts_with(symbol)
    }

    /// Whether what is next has the shape of a node.
    pub(super) fn is_at_node(&self) -> bool {
        let after = self.rest.strip_prefix(['p', 'c', 't']);
        after.is_some_and(|after| after.trim_start().starts_with('"'))
    }

    /// The word, number or single sign that is next.
    fn peek(&self) -> &'t str {
        let length = self.rest.find(|c| is_gap(c) || "{}\"".contains(c)).unwrap_or(self.rest.len());
        &self.rest[..length.max(self.rest.len().min(1))]
    }

    fn take(&mut self, length: usize) {
        self.taken.extend([if self.taken.is_empty() { "" } else { " " }, &self.rest[..length]]);
        self.rest = self.rest[length..].trim_start_matches(is_gap);
    }

    /// Takes this word or sign, in any case, if it is next.
    pub(super) fn accept(&mut self, word: &str) -> bool {
        self.peek().eq_ignore_ascii_case(word).then(|| self.take(word.len())).is_some()
    }

    pub(super) fn error(&self, offset: usize, cause: impl Into<String>, help: &str) -> Error {
        Error::new(ErrorKind::Input, cause).with_help(help).at(Place::in_text(self.text, offset))
    }

    pub(super) fn expected(&self, what: &str) -> Error {
        let (found, offset) = match self.peek() {
            "" => ("the end of the file".to_owned(), self.text.trim_end().len()),
            word => (format!("`{}`", clipped(word)), self.offset()),
        };
        self.error(
            offset,
            format!("expected {what}, found {found}"),
            "save the game again from Gambit",
        )
    }

    pub(super) fn string(&mut self, what: &str) -> Result<Cow<'t, str>> {
        let inside = self.rest.strip_prefix('"').ok_or_else(|| self.expected(what))?;
        let (mut string, mut chars) = (Cow::Borrowed(""), inside.char_indices().peekable());
        while let Some((i, c)) = chars.next() {
            match (c, &mut string) {
                ('"', _) => {
                    self.take(i + 2);
                    return Ok(string);
                }
                ('\\', _) => {
                    let escaped = chars.next_if(|c| matches!(c.1, '"' | '\\')).map_or(c, |c| c.1);
                    string.to_mut().push(escaped);
                }
                (_, Cow::Owned(string)) => string.push(c),
                (_, Cow::Borrowed(string)) => *string = &inside[..i + c.len_utf8()],
            }
        }
        Err(self.error(self.offset(), "this quotation mark is never closed", "add a `\"`"))
    }

    /// Items between `{` and `}`.
    pub(super) fn braced<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        if !self.accept("{") {
            return Err(self.expected("`{`"));
        }
        let mut items = Vec::new();
        while !self.accept("}") {
            items.push(item(self)?);
            self.watchdog.poll(items.len() as u64)?;
        }
        Ok(items)
    }

    pub(super) fn number(&mut self, what: &str) -> Result<u64> {
        let number = self.peek().parse().map_err(|_| self.expected(what))?;
        self.take(self.peek().len());
        Ok(number)
    }

    /// The word that is next, and its offset.
    pub(super) fn word(&mut self, what: &str) -> Result<(&'t str, usize)> {
        let (word, offset) = (self.peek(), self.offset());
        if word.is_empty() || word.starts_with(['{', '"']) {
            return Err(self.expected(what));
        }
        self.take(word.len());
        Ok((word, offset))
    }
}
