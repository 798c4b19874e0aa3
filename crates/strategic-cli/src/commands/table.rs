//! `table`: a family of games, a row for each.

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use strategic_engine::table::{Family, Format, Proofs, Quantity, Terms, Writer};
use strategic_engine::{Error, ErrorKind, Output, Result, save, save_growing};

use crate::args::{Budget, Limits, Target, VariantArgs, one_of};
use crate::report::Report;
use crate::search::Terminal;
use crate::status::Status;

const FORMATS: &[(&str, Format)] =
    &[("text", Format::Text), ("csv", Format::Csv), ("bfile", Format::Bfile), ("svg", Format::Svg)];

const EXAMPLES: &str = "\
Examples:
  strategic table 'cram:3x{n}' 1..6
  strategic table 'domineering:2x{n}' 1..8 --values
  strategic table 'kayles-prime:{n}' 0..200 --format bfile -o b002187.txt
  strategic table 'kayles-prime:{n}' 0..200 -o dawson.svg
  strategic table 'nim:{n},{n}' 0..5 --misere --format csv
  strategic table 'node-kayles:petersen:{n},2' 5..9 --timeout 10m --proofs petersen";

/// Solve a family of games, as text, CSV, an OEIS b-file or a plot
#[derive(Args)]
#[command(after_help = keep_braces(EXAMPLES))]
#[command(mut_arg("output", |flag| flag.help("Write to FILE; if FILE exists, a failure leaves it as it was")))]
#[command(mut_arg("timeout", |flag| flag.help(
    "Give up on a term after this long, and in the end exit with code 3: 500ms, 60s, 2m, 1.5h"
)))]
#[command(mut_arg("budget", |flag| flag.requires("proofs")))]
pub struct Table {
    #[arg(help = keep_braces("A game such as 'cram:3x{n}'; each {n} is the term's number"))]
    template: String,

    /// The numbers, such as 1..12; both ends are included
    #[arg(allow_negative_numbers = true)]
    range: String,

    /// The layout [default: csv or svg if the name after -o ends in .csv or .svg, or else text]
    #[arg(long, value_parser = one_of(FORMATS), ignore_case = true)]
    format: Option<Format>,

    #[command(flatten)]
    target: Target,

    #[command(flatten)]
    variant: VariantArgs,

    /// Skip the search for the nimber or the exact score
    #[arg(long)]
    outcome_only: bool,

    /// Give each partizan game's value and temperature
    #[arg(long, conflicts_with = "outcome_only")]
    values: bool,

    /// Keep a proof of each term in DIR; a proof that is already there is checked instead of searching again
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    proofs: Option<PathBuf>,

    #[command(flatten)]
    budget: Budget,

    #[command(flatten)]
    limits: Limits,
}

impl Table {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        let (file, is_json) = (self.target.file(), out.is_json());
        let chosen = self
            .format
            .or_else(|| self.target.format(&[("csv", Format::Csv), ("svg", Format::Svg)]));
        if is_json && file.is_none() && chosen.is_some_and(|format| format != Format::Text) {
            let cause = "the table and the JSON cannot both go to standard output";
            return Err(Error::new(ErrorKind::Input, cause)
                .with_help("add `-o FILE` for the table, or leave out `--json`"));
        }
        let family =
            Family::new(&self.template, &self.range, self.variant.get(self.limits.reading()))?;
        let first = match family.read_ahead(&Terminal) {
            Ok(first) => first,
            Err((n, error)) => return Ok(Report::new(error).about_term(n).print()),
        };
        // The rules are the user's own, and a search would rely on the same hooks.
        let verifier = self.budget.verifier().trust_hooks();
        let proofs = self.proofs.as_ref().map(|dir| Proofs::open(dir, verifier)).transpose()?;
        if let Some((file, proofs)) = file.zip(proofs.as_ref()) {
            proofs.refuse_rival(file)?;
        }
        let quantity = match (self.values, self.outcome_only) {
            (true, _) => Quantity::Canonical,
            (_, true) => Quantity::Outcome,
            _ => Quantity::of(&first),
        };
        let terms = Terms::new(family, first, quantity, self.limits.builder(), proofs);
        let format = chosen.unwrap_or(if is_json { Format::Json } else { Format::Text });
        let Some(file) = file else {
            return write(&terms, if is_json { Format::Json } else { format }, out, None);
        };
        // With `--json`, the JSON goes to the file. If a format is given too, the file gets that
        // format and the JSON goes to standard output.
        let fill = |file: &mut dyn Write| {
            let mut file = Output::new(file, format == Format::Json);
            write(&terms, format, &mut file, (is_json && format != Format::Json).then_some(out))
        };
        // Half of a plot is of no use.
        if format == Format::Svg { save(file, fill) } else { save_growing(file, fill) }
    }
}

/// Writes each row to `out`, and as JSON to `json` too.
fn write(
    terms: &Terms,
    format: Format,
    out: &mut Output<'_>,
    mut json: Option<&mut Output<'_>>,
) -> Result<Status> {
    let (mut writer, mut status) = (Writer::begin(out, format, terms)?, Status::Done);
    for row in terms.rows(&Terminal) {
        let row = row?;
        writer.add(&row)?;
        json.as_mut().map_or(Ok(()), |out| row.json().write(out))?;
        if let Err(error) = row.answer {
            status = Report::new(error).about_term(row.n).print();
            if writer.forbids_gaps() {
                break;
            }
        }
    }
    writer.finish().map(|()| status)
}

/// Help that shows `{n}`. clap would turn that into a line break, so an invisible code splits it.
fn keep_braces(help: &str) -> String {
    help.replace("{n}", "{\u{1b}[0mn}")
}
