//! The rows of a table, in each of its formats.
//!
//! Invariant: an unknown term is never written as a number, and a row is passed on as soon as it
//! is known. Only the plot waits for the end.

use std::borrow::Cow;

use itertools::Itertools;
use strategic::internal::printable;
use strategic::{AnyGame, Error, ErrorKind, Game, Outcome, Result};

use super::family::Family;
use super::{Format, plot};
use crate::answer::{self, Answer};
use crate::json::Line;
use crate::output::Output;
use crate::value::Value;
use crate::words::{self, short};

/// One term. Its error, if it has one, is a limit.
pub struct Row {
    pub n: u64,
    pub game: AnyGame,
    pub answer: Result<Answer>,
}

impl Row {
    pub fn json(&self) -> Line {
        let line = Line::new().field("n", self.n).text("game", &self.game);
        match &self.answer {
            Ok(answer) => answer.add_to(line),
            Err(error) => answer::add_none(line, error).text("error", error),
        }
    }
}

/// A table being written in one format.
pub struct Sheet<'o, 'w> {
    out: &'o mut Output<'w>,
    /// `None` is JSON.
    format: Option<Format>,
    quantity: Quantity,
    title: String,
    subtitle: String,
    /// The digits of the last n.
    width: usize,
    points: Vec<plot::Point>,
}

/// What the one number of a term is.
#[derive(Clone, Copy, PartialEq)]
pub enum Quantity {
    Nimber,
    Value,
    Outcome,
}

impl Quantity {
    pub fn of(game: &AnyGame, is_outcome_only: bool) -> Self {
        match (is_outcome_only, game.impartial()) {
            (true, _) => Self::Outcome,
            (false, true) => Self::Nimber,
            (false, false) => Self::Value,
        }
    }

    /// That number, if the answer has it.
    pub fn within(self, answer: &Answer) -> Option<Value> {
        match (self, answer.outcome) {
            (Self::Nimber, _) => answer.nimber.map(|nimber| Value::whole(nimber.into())),
            (Self::Value, _) => answer.value,
            (Self::Outcome, Outcome::Win) => Some(Value::whole(1)),
            (Self::Outcome, Outcome::Loss) => Some(Value::whole(-1)),
            (Self::Outcome, _) => Some(Value::whole(0)),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Nimber => "nimber",
            Self::Value => "value",
            Self::Outcome => "outcome",
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            Self::Nimber => "the nimber",
            Self::Value => "the first player's score",
            Self::Outcome => "1 if the first player wins, -1 if the second does, 0 for a draw",
        }
    }
}

impl<'o, 'w> Sheet<'o, 'w> {
    /// Writes the head of the table of `family`, whose first game is `first`.
    pub fn begin(
        out: &'o mut Output<'w>,
        format: Option<Format>,
        (family, first, quantity): (&Family<'_>, &AnyGame, Quantity),
    ) -> Result<Self> {
        let (title, subtitle) = (short(&family.name()), words::rules(first));
        let width = family.range().end().to_string().len();
        match format {
            Some(Format::Text) => {
                writeln!(out, "{title} ({subtitle})")?;
                writeln!(out, "{:>width$}  {:>7}  winner", "n", quantity.name())?;
            }
            Some(Format::Csv) => writeln!(out, "n,game,outcome,value,nimber,best_move")?,
            Some(Format::Bfile) => {
                writeln!(out, "# {}", ascii(&format!("{title} ({subtitle})")))?;
                writeln!(out, "# a(n) is {}.", quantity.meaning())?;
            }
            Some(Format::Svg) | None => {}
        }
        out.send()?;
        Ok(Self { out, format, quantity, title, subtitle, width, points: Vec::new() })
    }

    pub fn add(&mut self, row: &Row) -> Result<()> {
        let (Row { n, answer, .. }, width) = (row, self.width);
        let number = answer.as_ref().ok().and_then(|answer| self.quantity.within(answer));
        match (self.format, answer.as_ref().ok().zip(number)) {
            (Some(Format::Text), Some((answer, number))) => {
                writeln!(self.out, "{n:>width$}  {number:>7}  {}", winner(answer.outcome))?;
            }
            (Some(Format::Text), None) => writeln!(self.out, "{n:>width$}  unknown")?,
            (Some(Format::Bfile), Some((_, number))) => {
                writeln!(self.out, "{n} {}", whole(number)?)?
            }
            (Some(Format::Bfile), None) => writeln!(self.out, "# a({n}) is unknown.")?,
            (Some(Format::Csv), _) => writeln!(self.out, "{}", csv(row))?,
            (Some(Format::Svg), _) => self.points.push((*n, number.map(whole).transpose()?)),
            (None, _) => row.json().write(self.out)?,
        }
        self.out.send()
    }

    /// Whether an unknown term ends the table.
    pub fn forbids_gaps(&self) -> bool {
        self.format == Some(Format::Bfile)
    }

    pub fn finish(self) -> Result<()> {
        if self.format == Some(Format::Svg) {
            let (title, subtitle, quantity) = (&*self.title, &*self.subtitle, self.quantity.name());
            plot::write(&plot::Labels { title, subtitle, quantity }, &self.points, self.out)?;
        }
        self.out.send()
    }
}

fn whole(number: Value) -> Result<i128> {
    number.to_integer().ok_or_else(|| {
        let cause = format!("the value {number} is a fraction, which this format cannot hold");
        Error::new(ErrorKind::Input, cause).with_help("use `--format text` or `--format csv`")
    })
}

fn winner(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "first",
        Outcome::Loss => "second",
        _ => "draw",
    }
}

/// The text as a b-file may hold it.
fn ascii(text: &str) -> String {
    let plain = text.replace('è', "e").replace('…', "...");
    plain.replace(|c: char| !c.is_ascii(), "?")
}

fn csv(Row { n, game, answer }: &Row) -> String {
    fn cell(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let answer = answer.as_ref().ok();
    let cells = [
        n.to_string(),
        inert(&game.name()),
        answer.map_or_else(|| "unknown".to_owned(), |answer| answer.outcome.to_string()),
        cell(answer.and_then(|answer| answer.value)),
        cell(answer.and_then(|answer| answer.nimber)),
        cell(answer.and_then(|answer| answer.best_move.as_deref()).map(inert)),
    ];
    cells.iter().map(|cell| quoted(cell)).join(",")
}

/// Text that neither a spreadsheet nor a terminal takes for a command. Line breaks stay.
fn inert(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<i64>().is_err();
    format!("{}{}", if is_formula { "'" } else { "" }, text.split('\n').map(printable).join("\n"))
}

/// A cell as RFC 4180 spells it.
fn quoted(cell: &str) -> Cow<'_, str> {
    if cell.contains([',', '"', '\r', '\n']) {
        format!("\"{}\"", cell.replace('"', "\"\"")).into()
    } else {
        cell.into()
    }
}
