//! Reads a value.
//!
//! ```text
//! game = list (BARS list)*
//! list = [sum ("," sum)*]
//! sum  = term (("+" | "-") term | "+-" switch)*
//! term = "+-" switch | ("+" | "-") term | "(" sum ")" | "{" game "}" | [NUS] [("Tiny" | "Miny") "(" sum ")"]
//! switch = "(" list ")" | "{" list "}" | term
//! ```
//!
//! The longest run of bars in a game parts Left's options from Right's.

use std::str::FromStr;

use itertools::Itertools;
use num_bigint::BigInt;
use strategic_core::cursor::Cursor;
use strategic_core::{Error, Result, Watchdog};

use crate::nus::Nus;
use crate::{Calculator, Dyadic, Form, Forms, Value};

const MAX_DEPTH: usize = 100_000;
const MAX_DIGITS: usize = 1000;
/// What `parse` may spend, since a short sum can have a huge value.
const MAX_STEPS: u64 = 20_000_000;
const HELP: &str = "write a value like `-5/8`, `*3`, `^*`, `{2|1||0}`, `+-1` or `{1|0} + Tiny(1)`";
const GAME_HELP: &str = "to add a value to a game, write it like `short:\"1/2\" + nim:3`";

const MINUS: [&str; 2] = ["-", "−"];
const SWITCH: [&str; 2] = ["+-", "±"];

impl Calculator<'_> {
    /// The value of an expression.
    pub fn parse(&mut self, text: &str) -> Result<Form> {
        let mut parser = Parser { cursor: Cursor::new(text), calculator: self, depth: 0 };
        let form = parser.game(true)?;
        match parser.cursor.rest() {
            "" => Ok(form),
            _ => Err(parser.expected("`+`, `-` or the end of the value")),
        }
    }
}

/// Untrusted text is safe to parse: the arithmetic gets 20,000,000 steps.
impl FromStr for Value {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let forms = Forms::default();
        let mut calculator = Calculator::new(&forms, Watchdog::default()).within(MAX_STEPS);
        calculator.parse(text).and_then(|form| calculator.export(form))
    }
}

impl FromStr for Dyadic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let no_number = || Cursor::new(text).expected("a number").with_help("write it like `-5/8`");
        text.parse::<Value>()?.as_number().cloned().ok_or_else(no_number)
    }
}

struct Parser<'p, 'f> {
    cursor: Cursor<'p>,
    calculator: &'p mut Calculator<'f>,
    depth: usize,
}

/// The length of a run of bars, and its place.
type Bars = (usize, usize);

impl Parser<'_, '_> {
    fn expected(&self, what: &str) -> Error {
        let is_game = self.cursor.peek_word().is_some() && self.cursor.rest().contains(':');
        self.cursor.expected(what).with_help(if is_game { GAME_HELP } else { HELP })
    }

    fn eat(&mut self, spellings: [&str; 2]) -> bool {
        spellings.into_iter().any(|symbol| self.cursor.eat(symbol))
    }

    fn expect(&mut self, symbol: &str) -> Result<()> {
        if self.cursor.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    /// Outside braces, a game may also be a single sum.
    fn game(&mut self, is_bare: bool) -> Result<Form> {
        let (start, first) = (self.cursor.offset(), self.list()?);
        self.rest_of_game(start, first, is_bare)
    }

    fn rest_of_game(&mut self, start: usize, first: Vec<Form>, is_bare: bool) -> Result<Form> {
        let (mut lists, mut bars) = (vec![first], Vec::new());
        while self.cursor.rest().starts_with('|') {
            let place = self.cursor.offset();
            bars.push((self.cursor.take_while(|c| c == '|').len(), place));
            lists.push(self.list()?);
        }
        match &lists[0][..] {
            _ if !bars.is_empty() => self.split(&lists, &bars),
            [only] if is_bare => Ok(*only),
            [] if is_bare => Err(self.expected("a value")),
            _ if is_bare => {
                Err(self.cursor.error(start, "a list of options needs a `|`").with_help(HELP))
            }
            _ => Err(self.expected("`,` or `|`")),
        }
    }

    /// The game of some lists with bars between them.
    fn split(&mut self, lists: &[Vec<Form>], bars: &[Bars]) -> Result<Form> {
        let longest = (0..bars.len()).max_set_by_key(|&i| bars[i].0);
        let &[main] = &longest[..] else {
            let error = self
                .cursor
                .error(bars[longest[1]].1, "it is unclear which bars part the two sides");
            return Err(error.with_help("make one run of bars the longest, as in `{2|1||0}`"));
        };
        let sides = [(&lists[..=main], &bars[..main]), (&lists[main + 1..], &bars[main + 1..])];
        let [left, right] = sides.map(|(lists, bars)| match bars {
            [] => Ok(lists[0].clone()),
            _ => strategic_core::stack::deep(|| self.split(lists, bars)).map(|form| vec![form]),
        });
        self.calculator.form([&left?, &right?])
    }

    fn list(&mut self) -> Result<Vec<Form>> {
        if self.cursor.rest().is_empty() || self.cursor.rest().starts_with(['|', '}']) {
            return Ok(Vec::new());
        }
        let mut options = vec![self.sum()?];
        while self.cursor.eat(",") {
            options.push(self.sum()?);
        }
        Ok(options)
    }

    fn sum(&mut self) -> Result<Form> {
        let mut sum = self.term()?;
        loop {
            let next = if self.eat(MINUS) {
                self.term().and_then(|term| self.calculator.negative(term))?
            } else if self.cursor.rest().starts_with(['+', '±']) {
                self.term()?
            } else {
                return Ok(sum);
            };
            sum = self.calculator.sum(sum, next)?;
        }
    }

    fn term(&mut self) -> Result<Form> {
        if self.depth == MAX_DEPTH {
            let cause =
                format!("the value is nested more than {MAX_DEPTH} deep, which is the limit");
            return Err(self
                .cursor
                .too_large(self.cursor.offset(), cause)
                .with_help("use a smaller value"));
        }
        self.depth += 1;
        let term = strategic_core::stack::deep(|| self.signed());
        self.depth -= 1;
        term
    }

    fn signed(&mut self) -> Result<Form> {
        if self.eat(SWITCH) {
            let left = self.switch()?;
            let right: Vec<_> =
                left.iter().map(|&it| self.calculator.negative(it)).try_collect()?;
            self.calculator.form([&left, &right])
        } else if self.cursor.eat("+") {
            self.term()
        } else if self.eat(MINUS) {
            // In `-1^`, only the number is negative.
            match self.cursor.rest().starts_with(|c: char| c.is_ascii_digit()) {
                true => self.named(true),
                false => self.term().and_then(|term| self.calculator.negative(term)),
            }
        } else if self.cursor.eat("(") {
            self.sum().and_then(|sum| self.expect(")").map(|()| sum))
        } else if self.cursor.eat("{") {
            self.game(false).and_then(|game| self.expect("}").map(|()| game))
        } else {
            self.named(false)
        }
    }

    /// Left's options in a game whose right options are their negatives.
    fn switch(&mut self) -> Result<Vec<Form>> {
        if self.cursor.eat("(") {
            self.list().and_then(|list| self.expect(")").map(|()| list))
        } else if self.cursor.eat("{") {
            let (start, mut list) = (self.cursor.offset(), self.list()?);
            if self.cursor.rest().starts_with('|') {
                list = vec![self.rest_of_game(start, list, false)?];
            }
            self.expect("}").map(|()| list)
        } else {
            self.term().map(|term| vec![term])
        }
    }

    /// A number, ups, a nimber, and a tiny or a miny, with no spaces between. Some may be missing.
    fn named(&mut self, is_negative: bool) -> Result<Form> {
        let (start, text) = (self.cursor.offset(), self.cursor.rest());
        let mut rest = text;
        let nus = nus(&mut rest, is_negative)
            .map_err(|cause| self.cursor.error(start, cause).with_help(HELP))?;
        let is = |name: &str| rest.get(..4).is_some_and(|word| word.eq_ignore_ascii_case(name));
        let (is_tiny, is_miny) = (is("tiny"), is("miny"));
        if rest.len() == text.len() && !is_tiny && !is_miny {
            return Err(self.expected("a value"));
        }
        self.cursor.take(text.len() - rest.len());
        let form = self.calculator.forms.nus(nus)?;
        if !is_tiny && !is_miny {
            return Ok(form);
        }
        self.cursor.take(4);
        self.expect("(")?;
        let size = self.sum().and_then(|size| self.expect(")").map(|()| size))?;
        let own = &mut *self.calculator;
        let threat = own.negative(size).and_then(|loss| own.form([&[Form::ZERO], &[loss]]))?;
        let tiny =
            own.form([&[Form::ZERO], &[threat]]).and_then(|tiny| own.negative_if(is_miny, tiny))?;
        own.sum(form, tiny)
    }
}

fn digits(rest: &mut &str) -> Result<Option<BigInt>, String> {
    let digits;
    (digits, *rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    if digits.len() > MAX_DIGITS {
        return Err(format!("a number has over {MAX_DIGITS} digits, which is the limit"));
    }
    Ok(digits.parse().ok())
}

fn take(rest: &mut &str, symbols: &[char]) -> bool {
    rest.strip_prefix(symbols).inspect(|after| *rest = after).is_some()
}

fn nus(rest: &mut &str, is_negative: bool) -> Result<Nus, String> {
    let mut nus = Nus::default();
    if let Some(numerator) = digits(rest)? {
        let denominator = if take(rest, &['/']) { digits(rest)? } else { Some(1.into()) };
        let power = denominator
            .filter(|it| it.magnitude().count_ones() == 1)
            .and_then(|it| it.trailing_zeros());
        let exponent = power.ok_or("the denominator must be a power of two")?;
        if rest.starts_with('.') {
            return Err("a number must be written as a fraction, with no decimal point".into());
        }
        nus.number = Dyadic::new(if is_negative { -numerator } else { numerator }, exponent);
    }
    for (single, double, sign) in [(['^', '↑'], '⇑', 1), (['v', '↓'], '⇓', -1)] {
        let arrows = std::iter::from_fn(|| {
            take(rest, &single).then_some(1).or_else(|| take(rest, &[double]).then_some(2))
        });
        let count = match arrows.sum::<i64>() {
            0 => continue,
            1 => digits(rest)?.unwrap_or(1.into()),
            count => count.into(),
        };
        nus.ups = count * sign;
        break;
    }
    if take(rest, &['*', '∗']) {
        let too_large = |_| format!("a nimber is over {}, which is the limit", u64::MAX);
        nus.nimber = digits(rest)?.map_or(Ok(1), u64::try_from).map_err(too_large)?;
    }
    Ok(nus)
}
