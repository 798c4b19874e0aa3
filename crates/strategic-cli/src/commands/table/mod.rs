//! `table`: a family of games, a row for each.

mod family;
mod opening;
mod plot;
mod proofs;
mod sheet;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, ValueHint};
use family::Family;
use proofs::Proofs;
use sheet::{Quantity, Row, Sheet};
use strategic::{AnyGame, Error, ErrorKind, Result, SolverBuilder, internal};

use crate::answer::Answer;
use crate::args::{Budget, Limits, Target, Variant};
use crate::interrupt;
use crate::output::Output;
use crate::report::Report;
use crate::search::Search;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  strategic table 'cram:3x{n}' 1..6
  strategic table 'kayles-prime:{n}' 0..200 --format bfile -o b002187.txt
  strategic table 'kayles-prime:{n}' 0..200 -o dawson.svg
  strategic table 'nim:{n},{n}' 0..5 --misere --format csv
  strategic table 'node-kayles:petersen:{n},2' 5..9 --timeout 10m --proofs petersen";

/// Solve a family of games, as text, CSV, an OEIS b-file or a plot
#[derive(Args)]
#[command(after_help = with_holes(EXAMPLES))]
#[command(mut_arg("output", |flag| flag.help("Write to FILE, which a failure never damages")))]
#[command(mut_arg("timeout", |flag| flag.help(
    "Call a term unknown after this long, with exit code 3: 500ms, 60s, 2m, 1.5h"
)))]
#[command(mut_arg("budget", |flag| flag.requires("proofs")))]
pub struct Table {
    #[arg(help = with_holes("A game such as 'cram:3x{n}'; each {n} is the term's number"))]
    template: String,

    /// The numbers, such as 1..12; both ends are included
    #[arg(allow_negative_numbers = true)]
    range: String,

    /// The layout [default: csv or svg if FILE ends so, or else text]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,

    #[command(flatten)]
    target: Target,

    #[command(flatten)]
    variant: Variant,

    /// Skip the search for the nimber or the exact score
    #[arg(long)]
    outcome_only: bool,

    /// Prove each term into a file in DIR; a term that has one is verified, and not searched
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    proofs: Option<PathBuf>,

    #[command(flatten)]
    budget: Budget,

    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Csv,
    Bfile,
    Svg,
}

/// Where the terms come from.
struct Terms<'a> {
    family: Family<'a>,
    quantity: Quantity,
    builder: SolverBuilder,
    proofs: Option<Proofs<'a>>,
}

impl Table {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        let (file, is_json) = (self.target.file(), out.is_json());
        let chosen = self.format.or_else(|| file.and_then(format_of));
        if is_json && file.is_none() && chosen.is_some_and(|format| format != Format::Text) {
            let cause = "the table and the JSON cannot both go to standard output";
            return Err(Error::new(ErrorKind::Input, cause)
                .with_help("add `-o FILE` for the table, or leave out `--json`"));
        }
        let family = Family::new(&self.template, &self.range, &self.variant)?;
        let first = match family.read_ahead() {
            Ok(first) => first,
            Err(report) => return Ok(report.print()),
        };
        // The rules are the user's own, and a search would rest on the same hooks.
        let verifier = self.budget.verifier().trust_hooks();
        let proofs = self.proofs.as_ref().map(|folder| Proofs::open(folder, verifier));
        let quantity = Quantity::of(&first, self.outcome_only);
        let terms =
            Terms { family, quantity, builder: self.limits.builder(), proofs: proofs.transpose()? };
        let head = (&terms.family, &first, quantity);
        let format = chosen.or((!is_json).then_some(Format::Text));
        let Some(file) = file else {
            return terms.write(Sheet::begin(out, format.filter(|_| !is_json), head)?, None);
        };
        // The file gets the format that was asked for, and the JSON only if none was.
        fill(file, format != Some(Format::Svg), |file| {
            let mut file = Output::new(file, format.is_none());
            let json = (is_json && format.is_some()).then_some(out);
            terms.write(Sheet::begin(&mut file, format, head)?, json)
        })
    }
}

impl Terms<'_> {
    /// Gives each row to `sheet`, and as JSON to `json` too.
    fn write(&self, mut sheet: Sheet<'_, '_>, mut json: Option<&mut Output<'_>>) -> Result<Status> {
        let mut status = Status::Done;
        for n in self.family.range() {
            let game = self.family.term(n)?;
            let row = match self.answer(&game) {
                Err(error) if error.kind() != ErrorKind::Limit || interrupt::has_come() => {
                    return Err(error);
                }
                answer => Row { n, game, answer },
            };
            sheet.add(&row)?;
            json.as_mut().map_or(Ok(()), |out| row.json().write(out))?;
            if let Err(error) = row.answer {
                status = Report::new(error).about_term(n).print();
                if sheet.forbids_gaps() {
                    break;
                }
            }
        }
        sheet.finish().map(|()| status)
    }

    fn answer(&self, game: &AnyGame) -> Result<Answer> {
        if let Some(proofs) = &self.proofs
            && let Some(answer) = proofs.answer(game, self.quantity)?
        {
            return Ok(answer);
        }
        let solver = Search::new(&self.builder, game);
        let is_exact = self.quantity != Quantity::Outcome;
        let solution = if is_exact { solver.solve() } else { solver.solve_outcome() }?;
        if let Some(proofs) = &self.proofs {
            proofs.prove(game, &solver, self.quantity)?;
        }
        Ok(Answer::of(game, &solution))
    }
}

/// Help in which `{n}` survives. clap takes that for a line break, so an unseen code splits it.
fn with_holes(help: &str) -> String {
    help.replace("{n}", "{\u{1b}[0mn}")
}

fn format_of(file: &Path) -> Option<Format> {
    let format = Format::from_str(file.extension()?.to_str()?, true).ok();
    format.filter(|format| matches!(format, Format::Csv | Format::Svg))
}

/// Lets `write` fill the file. A new file of rows is written in place, so that it can be watched
/// and outlasts an interruption. Any other takes the place of the old one only at the end.
fn fill<R>(
    path: &Path,
    is_rows: bool,
    write: impl FnOnce(&mut dyn Write) -> Result<R>,
) -> Result<R> {
    match is_rows.then(|| File::create_new(path)) {
        Some(Ok(mut file)) => write(&mut file).map_err(|error| match error.kind() {
            ErrorKind::Io => error.in_file(path.display()),
            _ => error,
        }),
        _ => internal::save(path, write),
    }
}
