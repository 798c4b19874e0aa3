//! The rows of a table, in each of its formats.
//!
//! Invariant: an unknown term is never written as a number, and a row is passed on as soon as it
//! is known. Only the plot waits for the end.

use std::borrow::Cow;

use itertools::Itertools;

use super::plot;
use super::quantity::Quantity;
use super::terms::{Row, Terms};
use crate::values::Valuation;
use crate::words::{self, short};
use crate::{Error, ErrorKind, Game, Outcome, Output, Result, Value, printable};

/// A way to write a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Columns for people.
    Text,
    /// Comma-separated values.
    Csv,
    /// A b-file for the OEIS.
    Bfile,
    /// A scatter plot.
    Svg,
    /// A line of JSON for each row.
    Json,
}

/// A table being written in one format.
pub struct Writer<'o, 'w> {
    out: &'o mut Output<'w>,
    format: Format,
    quantity: Quantity,
    title: String,
    subtitle: String,
    /// The digits of the last n.
    width: usize,
    points: Vec<plot::Point>,
}

impl<'o, 'w> Writer<'o, 'w> {
    /// Writes the heading of the table.
    pub fn begin(out: &'o mut Output<'w>, format: Format, terms: &Terms) -> Result<Self> {
        let &Terms { ref family, ref first, quantity, .. } = terms;
        let (title, subtitle) = (short(&family.name()), words::rules(first));
        let width = family.range().end().to_string().len();
        match format {
            Format::Bfile | Format::Svg if quantity == Quantity::Canonical => {
                let cause = "a value need not be a whole number, and this format holds only those";
                return Err(
                    Error::new(ErrorKind::Input, cause).with_help("use the format `text` or `csv`")
                );
            }
            Format::Text if quantity == Quantity::Canonical => {
                writeln!(out, "{title} ({subtitle})\n{:>width$}  class  temperature  value", "n")?;
            }
            Format::Csv if quantity == Quantity::Canonical => {
                writeln!(out, "n,game,canonical,class,temperature,mean,left_stop,right_stop")?;
            }
            Format::Text => {
                writeln!(out, "{title} ({subtitle})")?;
                writeln!(out, "{:>width$}  {:>7}  winner", "n", quantity.name())?;
            }
            Format::Csv => writeln!(out, "n,game,outcome,value,nimber,best_move")?,
            Format::Bfile => {
                writeln!(out, "# {}", ascii(&format!("{title} ({subtitle})")))?;
                writeln!(out, "# a(n) is {}.", quantity.meaning())?;
            }
            Format::Svg | Format::Json => {}
        }
        out.send()?;
        Ok(Self { out, format, quantity, title, subtitle, width, points: Vec::new() })
    }

    /// Writes a row.
    pub fn add(&mut self, row: &Row) -> Result<()> {
        let (Row { n, .. }, width) = (row, self.width);
        let number = row.solved().and_then(|answer| self.quantity.within(answer));
        match (self.format, row.solved().zip(number.clone())) {
            (Format::Text, Some((answer, number))) => {
                writeln!(self.out, "{n:>width$}  {number:>7}  {}", winner(answer.outcome))?;
            }
            (Format::Text, None) => match row.valued() {
                Some(Valuation { value, class, thermograph }) => {
                    writeln!(
                        self.out,
                        "{n:>width$}  {class:5}  {:>11}  {value:.200}",
                        thermograph.temperature()
                    )?;
                }
                None => writeln!(self.out, "{n:>width$}  unknown")?,
            },
            (Format::Csv, _) if self.quantity == Quantity::Canonical => {
                writeln!(self.out, "{}", csv_of_value(row))?
            }
            (Format::Bfile, Some((_, number))) => writeln!(self.out, "{n} {}", whole(number)?)?,
            (Format::Bfile, None) => writeln!(self.out, "# a({n}) is unknown.")?,
            (Format::Csv, _) => writeln!(self.out, "{}", csv(row))?,
            (Format::Svg, _) => self.points.push((*n, number.map(whole).transpose()?)),
            (Format::Json, _) => row.json().write(self.out)?,
        }
        self.out.send()
    }

    /// Whether an unknown term ends the table.
    pub fn forbids_gaps(&self) -> bool {
        self.format == Format::Bfile
    }

    /// Ends the table.
    pub fn finish(self) -> Result<()> {
        if self.format == Format::Svg {
            let (title, subtitle, quantity) = (&*self.title, &*self.subtitle, self.quantity.name());
            plot::write(&plot::Labels { title, subtitle, quantity }, &self.points, self.out)?;
        }
        self.out.send()
    }
}

fn whole(number: Value) -> Result<i128> {
    number.to_integer().ok_or_else(|| {
        let cause = format!("the value {number} is a fraction, which this format cannot hold");
        Error::new(ErrorKind::Input, cause).with_help("use the format `text` or `csv`")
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

fn csv(row @ Row { n, game, .. }: &Row) -> String {
    fn cell(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let answer = row.solved();
    let cells = [
        n.to_string(),
        defused(&game.name()),
        answer.map_or_else(|| "unknown".to_owned(), |answer| answer.outcome.to_string()),
        cell(answer.and_then(|answer| answer.value.as_ref())),
        cell(answer.and_then(|answer| answer.nimber)),
        cell(answer.and_then(|answer| answer.best_move.as_deref()).map(defused)),
    ];
    cells.iter().map(|cell| quoted(cell)).join(",")
}

/// A value has no letter but `v`, so a spreadsheet can find no command in one.
fn csv_of_value(row: &Row) -> String {
    let cells = row.valued().map(|valuation @ Valuation { value, class, thermograph }| {
        let numbers =
            [thermograph.temperature(), thermograph.mean()].into_iter().chain(valuation.stops());
        [value.to_string(), class.to_string()]
            .into_iter()
            .chain(numbers.map(ToString::to_string))
            .collect()
    });
    let cells: Vec<String> =
        cells.unwrap_or_else(|| ["", "unknown", "", "", "", ""].map(Into::into).into());
    [row.n.to_string(), defused(&row.game.name())]
        .iter()
        .chain(&cells)
        .map(|cell| quoted(cell))
        .join(",")
}

/// Text that neither a spreadsheet nor a terminal takes for a command. Line breaks stay.
///
/// A spreadsheet that expects another separator starts a cell after each `;` or line break too.
fn defused(text: &str) -> String {
    let defuse = |piece: &str| {
        let (body, end) = piece.strip_suffix('\n').map_or((piece, ""), |body| (body, "\n"));
        let is_number = body.trim_end_matches([';', ')']).trim().parse::<i64>().is_ok();
        let is_formula = body
            .trim_start_matches(|c: char| c.is_whitespace() || c == '"')
            .starts_with(['=', '+', '-', '@']);
        format!("{}{}{end}", if is_formula && !is_number { "'" } else { "" }, printable(body))
    };
    text.split_inclusive([';', '\n']).map(defuse).collect()
}

/// A cell as RFC 4180 spells it.
fn quoted(cell: &str) -> Cow<'_, str> {
    if cell.contains([',', '"', '\r', '\n']) {
        format!("\"{}\"", cell.replace('"', "\"\"")).into()
    } else {
        cell.into()
    }
}
