//! The rows of a table, in each of its formats.
//!
//! Invariant: an unknown term is never written as a number, and a row is passed on as soon as it
//! is known. Only a plot or a grid waits for the end.

use itertools::Itertools;

use super::cells::Columns;
use super::grid;
use super::inquiry::Inquiry;
use super::quantity::Quantity;
use super::range::Variable;
use super::terms::{Row, Terms};
use crate::front::plot::map::{self, Spot};
use crate::front::plot::{Labels, scatter};
use crate::front::text::caption::ascii;
use crate::front::text::sheet::{Cell, Sheet};
use crate::words::{self, short};
use crate::{Error, ErrorKind, Outcome, Output, Result, Value};

/// A way to write a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Columns for people.
    Text,
    /// Comma-separated values.
    Csv,
    /// A `tabular` for LaTeX.
    Latex,
    /// A b-file for the OEIS.
    Bfile,
    /// A plot.
    Svg,
    /// A line of JSON for each row.
    Json,
}

/// A format as it applies to some number of variables, with what it holds back.
enum Layout {
    Text,
    Sheet(Sheet),
    Bfile,
    Json,
    Grid(Vec<Cell>),
    Scatter(Vec<scatter::Point>),
    Map(Vec<Spot>),
}

/// A table being written in one format.
pub struct Writer<'o, 'w> {
    out: &'o mut Output<'w>,
    format: Format,
    layout: Layout,
    columns: Columns,
    variables: &'o [Variable],
    title: String,
    subtitle: String,
}

impl Layout {
    fn of(
        format: Format,
        variables: usize,
        Columns { quantity, has_moves }: Columns,
    ) -> Result<Self> {
        let cause = match (format, variables) {
            (Format::Json, _) => return Ok(Self::Json),
            (Format::Text | Format::Latex, 2) => return Ok(Self::Grid(Vec::new())),
            (Format::Text, _) => return Ok(Self::Text),
            (Format::Csv, _) => return Ok(Self::Sheet(Sheet::Csv)),
            (Format::Latex, _) => return Ok(Self::Sheet(Sheet::Latex)),
            _ if quantity == Quantity::Canonical => {
                "a value need not be a whole number, and this format holds only those"
            }
            (Format::Svg, 2) => return Ok(Self::Map(Vec::new())),
            (_, 1) if has_moves => "this format has no room for moves",
            (Format::Svg, 1) => return Ok(Self::Scatter(Vec::new())),
            (Format::Bfile, 1) => return Ok(Self::Bfile),
            (Format::Svg, _) => "a plot has one variable or two",
            (Format::Bfile, _) => "a b-file has one variable",
        };
        Err(Error::new(ErrorKind::Input, cause).with_help("use the format `text` or `csv`"))
    }
}

impl<'o, 'w> Writer<'o, 'w> {
    /// Writes the heading of the table.
    pub fn begin(out: &'o mut Output<'w>, format: Format, terms: &'o Terms) -> Result<Self> {
        let &Terms { ref family, ref first, inquiry: Inquiry { quantity, has_moves, .. }, .. } =
            terms;
        let (title, subtitle) = (short(&family.name()), words::rules(first));
        let (columns, variables) = (Columns { quantity, has_moves }, &family.variables[..]);
        let (layout, heading) =
            (Layout::of(format, variables.len(), columns)?, format!("{title} ({subtitle})"));
        let mut own = Self { out, format, layout, columns, variables, title, subtitle };
        let names = |rest: Vec<&str>| {
            Vec::from_iter(variables.iter().map(|it| &*it.name).chain(rest).map(Cell::words))
        };
        match own.layout {
            Layout::Text => {
                writeln!(own.out, "{heading}")?;
                own.write_text(&names(columns.few_names()))?;
            }
            Layout::Sheet(sheet @ Sheet::Csv) => {
                sheet.begin(&heading, &names(columns.all_names()), own.out)?
            }
            Layout::Sheet(sheet) => sheet.begin(&heading, &names(columns.few_names()), own.out)?,
            Layout::Bfile => {
                writeln!(own.out, "# {}", ascii(&heading))?;
                writeln!(own.out, "# a({}) is {}.", variables[0].name, quantity.meaning())?;
            }
            Layout::Grid(_) if format == Format::Text => {
                writeln!(own.out, "{heading}\nEach entry is {}.", columns.meaning())?;
            }
            Layout::Json | Layout::Grid(_) | Layout::Scatter(_) | Layout::Map(_) => {}
        }
        own.out.send().map(|()| own)
    }

    /// Writes the variables and the few columns for people. Numbers are set to the right.
    fn write_text(&mut self, cells: &[Cell]) -> Result<()> {
        let widths = if self.columns.quantity == Quantity::Canonical {
            [(false, 5), (true, 11), (false, 0)]
        } else {
            [(true, self.columns.quantity.name().len().max(7)), (false, 6), (false, 0)]
        };
        let widths = self.variables.iter().map(|it| (true, it.width())).chain(widths);
        let padded = |(cell, (is_number, width)): (&Cell, _)| match is_number {
            true => format!("{:>width$}", cell.plain()),
            false => format!("{:width$}", cell.plain()),
        };
        writeln!(self.out, "{}", cells.iter().zip(widths).map(padded).join("  ").trim_end())
    }

    /// Writes a row.
    pub fn add(&mut self, row: &Row<'_>) -> Result<()> {
        let (columns, values) = (self.columns, &row.point.values);
        let (n, number) = (values[0], row.number());
        let cells = |rest| {
            Vec::from_iter(values.iter().map(|it| Cell::number(Some(it))).chain::<Vec<_>>(rest))
        };
        match &mut self.layout {
            Layout::Text => self.write_text(&cells(columns.few(row)))?,
            Layout::Sheet(sheet @ Sheet::Csv) => sheet.row(&cells(columns.all(row)), self.out)?,
            Layout::Sheet(sheet) => sheet.row(&cells(columns.few(row)), self.out)?,
            Layout::Bfile => match number {
                Some(number) => writeln!(self.out, "{n} {}", whole(number)?)?,
                None => writeln!(self.out, "# a({n}) is unknown.")?,
            },
            Layout::Json => row.json().write(self.out)?,
            Layout::Grid(cells) => cells.push(columns.one(row)),
            Layout::Scatter(points) => points.push((n, number.map(whole).transpose()?)),
            Layout::Map(spots) => {
                let of_puzzle = || {
                    row.puzzle().map(|it| if it.sure_win { Outcome::Win } else { Outcome::Draw })
                };
                let outcome = row.solved().map(|answer| answer.outcome).or_else(of_puzzle);
                let has_label =
                    outcome.is_some() && (columns.has_moves || !columns.quantity.is_outcome_only());
                let label =
                    if has_label { columns.one(row).plain().into_owned() } else { String::new() };
                spots.push(Spot { at: [values[1], n], outcome, label });
            }
        }
        self.out.send()
    }

    /// Whether an unknown term ends the table.
    pub fn forbids_gaps(&self) -> bool {
        self.format == Format::Bfile
    }

    /// Ends the table, even if some of its last rows are missing.
    pub fn finish(self) -> Result<()> {
        let (title, subtitle, meaning) = (&*self.title, &*self.subtitle, self.columns.meaning());
        let (first, last) = (&self.variables[0], &self.variables[self.variables.len() - 1]);
        match &self.layout {
            Layout::Text | Layout::Bfile | Layout::Json => {}
            Layout::Sheet(sheet) => sheet.end(self.out)?,
            Layout::Grid(cells) if self.format == Format::Text => {
                grid::write_text([first, last], cells, self.out)?
            }
            Layout::Grid(cells) => {
                grid::write_latex(&format!("{title}: {meaning}"), [first, last], cells, self.out)?
            }
            Layout::Scatter(points) => {
                let axes = [&first.name, self.columns.quantity.name()];
                scatter::write(&Labels { title, subtitle, axes }, points, self.out)?;
            }
            Layout::Map(spots) => {
                map::write(
                    &Labels { title, subtitle, axes: [&last.name, &first.name] },
                    (spots, self.columns.quantity.is_of_puzzles()),
                    self.out,
                )?;
            }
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
