//! The words, strings and exact numbers of a `.efg` file. Line breaks and commas mean nothing.

use num_rational::Ratio;
use num_traits::CheckedDiv;
use strategic_core::text::clipped;
use strategic_core::{Error, ErrorKind, Place, Result};

pub(super) type Payoff = Ratio<i128>;

pub(super) struct Tokens<'t> {
    text: &'t str,
    rest: &'t str,
    /// The tokens so far, with a space between each two.
    pub(super) taken: String,
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ','
}

impl<'t> Tokens<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        Self { text, rest: text.trim_start_matches(is_gap), taken: String::new() }
    }

    pub(super) fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    pub(super) fn starts(&self, symbol: char) -> bool {
        self.rest.starts_with(symbol)
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.rest.is_empty()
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

    pub(super) fn string(&mut self, what: &str) -> Result<String> {
        let inside = self.rest.strip_prefix('"').ok_or_else(|| self.expected(what))?;
        let (mut string, mut chars) = (String::new(), inside.char_indices().peekable());
        while let Some((i, c)) = chars.next() {
            match c {
                '"' => {
                    self.take(i + 2);
                    return Ok(string);
                }
                '\\' => {
                    string.push(chars.next_if(|c| matches!(c.1, '"' | '\\')).map_or(c, |c| c.1))
                }
                _ => string.push(c),
            }
        }
        Err(self.error(self.offset(), "this quotation mark is never closed", "add a `\"`"))
    }

    /// Items between `{` and `}`.
    pub(super) fn braced<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        if !self.accept("{") {
            return Err(self.expected("`{`"));
        }
        std::iter::from_fn(|| (!self.accept("}")).then(|| item(self))).collect()
    }

    pub(super) fn number(&mut self, what: &str) -> Result<u64> {
        let number = self.peek().parse().map_err(|_| self.expected(what))?;
        self.take(self.peek().len());
        Ok(number)
    }

    pub(super) fn payoff(&mut self) -> Result<Payoff> {
        let word = self.peek();
        let (numerator, denominator) = word.split_once('/').unwrap_or((word, "1"));
        let payoff =
            decimal(numerator).zip(decimal(denominator)).and_then(|(n, d)| n.checked_div(&d));
        let what = "a payoff of at most 36 digits, like `-2`, `0.25`, `1e2` or `1/3`";
        let payoff = payoff.ok_or_else(|| self.expected(what))?;
        self.take(word.len());
        Ok(payoff)
    }
}

fn decimal(text: &str) -> Option<Payoff> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let exponent = exponent.parse::<i32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
    let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
    let power = 10_i128.checked_pow(exponent.unsigned_abs())?;
    let (numerator, denominator) =
        if exponent < 0 { (digits, power) } else { (digits.checked_mul(power)?, 1) };
    (numerator != i128::MIN).then(|| Payoff::new(numerator, denominator))
}
