//! Lists of words: in files, with a word on each line, or written out.

use std::path::Path;

use strategic_core::cursor::{Cursor, like};
use strategic_core::system::read::{name, read_text};
use strategic_core::text::clipped;
use strategic_core::{Error, ErrorKind, Place, Result};
use strategic_games::MAX_LETTERS;

use crate::limits::{Files, Options};

/// `"@" PATH ["," "@" PATH] | WORDS [":" WORDS]`. The second list is empty if there is none.
pub(crate) fn read(
    cursor: &mut Cursor<'_>,
    options: &Options,
    example: &str,
) -> Result<[Vec<String>; 2]> {
    let mut reader = Reader { cursor, options, example, first: None };
    let is_file = reader.cursor.rest().starts_with('@');
    let list = |reader: &mut Reader<'_, '_>| if is_file { reader.file() } else { reader.written() };
    let answers = list(&mut reader)?;
    let guesses = reader.cursor.eat(if is_file { "," } else { ":" }).then(|| list(&mut reader));
    Ok([answers, guesses.transpose()?.unwrap_or_default()])
}

struct Reader<'r, 'a> {
    cursor: &'r mut Cursor<'a>,
    options: &'r Options,
    example: &'r str,
    /// The word that sets the length of all.
    first: Option<String>,
}

impl Reader<'_, '_> {
    /// The word in lower case.
    fn word(&mut self, written: &str) -> Result<String> {
        let word = written.to_lowercase();
        let first = self.first.get_or_insert_with(|| word.clone());
        let (length, wanted) = (word.chars().count(), first.chars().count());
        let (cause, help) = if let Some(symbol) = word.chars().find(|it| !it.is_alphanumeric()) {
            (
                format!("has {symbol:?}, which is no letter or digit"),
                "write one word on each line, and nothing else",
            )
        } else if length > MAX_LETTERS {
            (
                format!("has over {MAX_LETTERS} letters, which is the limit"),
                "write one word on each line",
            )
        } else if length != wanted {
            (
                format!("has length {length}, and `{first}` has length {wanted}"),
                "keep only words of one length",
            )
        } else {
            return Ok(word);
        };
        Err(Error::new(ErrorKind::Input, format!("`{}` {cause}", clipped(written))).with_help(help))
    }

    fn written(&mut self) -> Result<Vec<String>> {
        let mut words = Vec::new();
        while words.is_empty() || self.cursor.eat(",") {
            self.cursor.count_item()?;
            let (start, written) =
                (self.cursor.offset(), self.cursor.take_while(char::is_alphanumeric));
            if written.is_empty() {
                return Err(self.cursor.expected("a word").with_help(like(self.example)));
            } else if self.cursor.rest().starts_with(['.', '/', '\\']) {
                return Err(self
                    .cursor
                    .error(start, "expected a word, found a path")
                    .with_help("a file's path starts with `@`"));
            }
            words.push(self.word(written).map_err(|error| self.cursor.locate(start, error))?);
        }
        Ok(words)
    }

    fn file(&mut self) -> Result<Vec<String>> {
        const EXAMPLE: &str = "wordle:@answers.txt,@guesses.txt";
        let start = self.cursor.offset();
        if !self.cursor.eat("@") {
            return Err(self.cursor.expected("`@` and a path").with_help(like(EXAMPLE)));
        }
        let end = |path: &str| {
            path.match_indices(',')
                .map(|it| it.0)
                .find(|&it| path[it + 1..].trim_start().starts_with('@'))
        };
        let path = match self.cursor.peek_path().and_then(end) {
            Some(end) => self.cursor.take(end).trim_end().to_owned(),
            None => self.cursor.path(EXAMPLE)?,
        };
        if self.options.files == Files::Refuse {
            let error = self.cursor.error(start, "a file cannot be named here");
            return Err(
                error.with_help(format!("give the words themselves, as in `{}`", self.example))
            );
        }
        let (text, file) =
            (read_text(Path::new(&path), &self.options.watchdog)?, name(Path::new(&path)));
        let mut words = Vec::new();
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let place = || Place::in_text(&text, line.as_ptr().addr() - text.as_ptr().addr());
            self.cursor.count_item()?;
            words.push(self.word(line).map_err(|error| error.at(place()).in_file(&file))?);
        }
        if words.is_empty() {
            return Err(Error::new(ErrorKind::Input, "the file has no word")
                .with_help("write one on each line")
                .in_file(file));
        }
        Ok(words)
    }
}
