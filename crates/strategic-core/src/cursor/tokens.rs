//! Numbers, labels and paths. Each reader takes the `example` that its errors offer as advice.

use crate::text::clipped;

use super::Cursor;
use crate::{Error, ErrorKind, Reason, Result};

/// The largest number in the notation, 2^63 − 1.
pub const MAX_NUMBER: u64 = i64::MAX as u64;

/// The error for a number above [`MAX_NUMBER`].
pub fn too_large(number: &str) -> Error {
    let cause = format!("{number} is too large: the limit is {MAX_NUMBER} (2^63 - 1)");
    Error::new(ErrorKind::Input, cause).because(Reason::GameSize).with_help("use a smaller number")
}

/// The advice that shows how something is written.
pub fn like(example: &str) -> String {
    format!("write it like `{example}`")
}

impl Cursor<'_> {
    /// Whether a number is next, or an attempt at one.
    pub fn at_number(&self) -> bool {
        let unsigned = self.rest().strip_prefix(['-', '−']).unwrap_or(self.rest());
        unsigned.starts_with(|c: char| c.is_ascii_digit())
    }

    /// A whole number up to 2^63 − 1, which errors call `what`.
    pub fn number(&mut self, what: &str, example: &str) -> Result<u64> {
        self.count_item()?;
        if !self.at_number() {
            return Err(self.expected(what).with_help(like(example)));
        }
        let start = self.offset();
        let digits = self.peek_while(|c| c.is_ascii_digit());
        let goes_on = match self.rest().as_bytes()[digits.len()..] {
            [b'.' | b'^' | b'_' | b'/' | b'e' | b'E', next, ..] => next.is_ascii_digit(),
            _ => false,
        };
        if digits.is_empty() || goes_on {
            let written =
                clipped(self.peek_while(|c| c.is_ascii_digit() || "-−.^_/eE".contains(c)));
            let (cause, help) = match digits {
                "" => (format!("{what} cannot be negative: `{written}`"), like(example)),
                _ => (
                    format!("{what} must be a whole number, not `{written}`"),
                    format!("use only digits, as in `{example}`"),
                ),
            };
            return Err(self.error(start, cause).with_help(help));
        }
        self.take(digits.len());
        let number = digits.parse().ok().filter(|&number| number <= MAX_NUMBER);
        number.ok_or_else(|| self.locate(start, too_large(&clipped(digits))))
    }

    /// One number or more, with commas or spaces between.
    pub fn numbers(&mut self, what: &str, example: &str) -> Result<Vec<u64>> {
        let mut numbers = vec![self.number(what, example)?];
        while self.eat(",") || self.at_number() {
            numbers.push(self.number(what, example)?);
        }
        Ok(numbers)
    }

    /// What a move may `verb`: numbers with commas or spaces between, up to a colon. Where no colon
    /// follows, a space also ends a list that has commas: `1,3,4 20`.
    pub fn amounts(&mut self, verb: &str, example: &str) -> Result<Vec<u64>> {
        let list = self.peek_while(|c| c.is_ascii_digit() || c == ',' || c.is_whitespace());
        let has_colon = self.rest()[list.len()..].starts_with(':');
        let (what, mut amounts, mut has_commas) =
            (format!("a number to {verb}"), Vec::new(), false);
        loop {
            let start = self.offset();
            let amount = self.number(&what, example)?;
            if amount == 0 {
                let error = self.error(start, format!("a move must {verb} at least 1"));
                return Err(error.with_help("remove the 0"));
            }
            amounts.push(amount);
            if self.eat(",") {
                has_commas = true;
            } else if self.eat(":") || !self.at_number() || has_commas && !has_colon {
                return Ok(amounts);
            }
        }
    }

    /// `N` numbers, with a comma, a times sign or spaces between. More may follow.
    pub fn first_numbers<const N: usize>(
        &mut self,
        what: [&str; N],
        example: &str,
    ) -> Result<[u64; N]> {
        let mut numbers = [0; N];
        for (i, what) in what.into_iter().enumerate() {
            if i > 0 {
                self.separator();
            }
            numbers[i] = self.number(what, example)?;
        }
        Ok(numbers)
    }

    /// Just `N` such numbers.
    pub fn tuple<const N: usize>(&mut self, what: [&str; N], example: &str) -> Result<[u64; N]> {
        let numbers = self.first_numbers(what, example)?;
        let end = self.offset();
        if self.eat(",") || self.at_number() {
            let cause = format!("nothing more goes after {}", what[N - 1]);
            return Err(self.error(end, cause).with_help(like(example)));
        }
        Ok(numbers)
    }

    fn separator(&mut self) -> bool {
        [",", "x", "X", "×"].into_iter().any(|symbol| self.eat(symbol))
    }

    /// The text in double quotes, if some is next: the inverse of `text::quoted`. A backslash
    /// before anything but `"` or `\` stands for itself, as in a Windows path.
    pub fn quoted(&mut self) -> Result<Option<String>> {
        let Some(inside) = self.rest().strip_prefix('"') else { return Ok(None) };
        let mut text = String::new();
        let mut chars = inside.char_indices().peekable();
        while let Some((i, c)) = chars.next() {
            match c {
                '"' => {
                    self.take(i + 2);
                    return Ok(Some(text));
                }
                '\\' => text.push(chars.next_if(|c| matches!(c.1, '"' | '\\')).map_or(c, |c| c.1)),
                _ => text.push(c),
            }
        }
        Err(self
            .error(self.offset(), "this quotation mark is never closed")
            .with_help("end the text with `\"`, and write `\\\"` for a quotation mark inside it"))
    }

    /// A move of `after`: quoted, or else all up to `;` or `)`, trimmed.
    pub fn move_label(&mut self) -> Result<String> {
        self.count_item()?;
        if let Some(label) = self.quoted()? {
            return Ok(label);
        }
        match self.take_while(|c| c != ';' && c != ')').trim_end() {
            "" => Err(self.expected("a move").with_help("write a move after each `;`")),
            label => Ok(label.to_owned()),
        }
    }

    /// What [`path`](Self::path) would take, unless that is in quotes.
    pub fn peek_path(&self) -> Option<&str> {
        (!self.rest().starts_with('"')).then(|| self.rest()[..path_length(self.rest())].trim_end())
    }

    /// The path after an `@`.
    pub fn path(&mut self, example: &str) -> Result<String> {
        let start = self.offset();
        let path = match self.quoted()? {
            Some(path) => path,
            None => self.take(path_length(self.rest())).trim_end().to_owned(),
        };
        if path.is_empty() {
            return Err(self.error(start, "expected a path after `@`").with_help(like(example)));
        }
        Ok(path)
    }
}

/// A bare path runs to an operator with spaces around it, a `;`, an unmatched `)` or the end.
fn path_length(text: &str) -> usize {
    let is_operator = |rest: &str| {
        ["+", "*", "then"].into_iter().any(|operator| {
            rest.split_at_checked(operator.len()).is_some_and(|(word, rest)| {
                word.eq_ignore_ascii_case(operator) && rest.starts_with(char::is_whitespace)
            })
        })
    };
    let mut open = 0_usize;
    for (i, c) in text.char_indices() {
        match c {
            ';' => return i,
            '(' => open += 1,
            ')' if open == 0 => return i,
            ')' => open -= 1,
            _ if c.is_whitespace() && is_operator(&text[i + c.len_utf8()..]) => return i,
            _ => {}
        }
    }
    text.len()
}
