//! `table`: a family of games, a row for each.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use strategic_engine::cluster::Cluster;
use strategic_engine::table::{Family, Format, Proofs, Quantity, Terms, Writer};
use strategic_engine::{Output, Result};

use crate::args::{Budget, EXTENSIONS, Layout, Limits, VariantArgs};
use crate::report::Report;
use crate::search::Terminal;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  strategic table 'cram:3x{n}' 1..6
  strategic table 'chomp:{m}x{n}' m=2..6 n=2..6 --moves -o chomp.tex
  strategic table 'node-kayles:grid:{m}x{2*n+1}' m=1..3 n=0,1,2 -o grids.svg
  strategic table 'domineering:2x{n}' 1..8 --values
  strategic table 'kayles-prime:{n}' 0..200 --format bfile -o b002187.txt
  strategic table 'kayles-prime:{n}' 0..200 -o dawson.svg
  strategic table 'nim:{n},{n}' 0..5 --misere --format csv
  strategic table 'node-kayles:petersen:{n},2' 5..9 --timeout 10m --proofs petersen";

/// Solve a family of games, as text, CSV, LaTeX, an OEIS b-file or a plot
#[derive(Args)]
#[command(after_help = keep_braces(EXAMPLES))]
#[command(mut_arg("timeout", |flag| flag.help(
    "Give up on a term after this long, and in the end exit with code 3: 500ms, 60s, 2m, 1.5h"
)))]
#[command(mut_arg("budget", |flag| flag.requires("proofs")))]
pub struct Table {
    #[arg(help = keep_braces("A game such as 'cram:3x{n}'; each {n} is the term's number. With named variables, braces may hold arithmetic, as in {2*m+n}"))]
    template: String,

    /// The numbers, such as 1..12, with both ends included. Name each of several variables: m=1..9:2 n=3,5,8
    #[arg(value_name = "RANGE", required = true, allow_negative_numbers = true)]
    ranges: Vec<String>,

    #[command(flatten)]
    layout: Layout,

    #[command(flatten)]
    variant: VariantArgs,

    /// Skip the search for the nimber, the exact score or the fewest rounds
    #[arg(long)]
    outcome_only: bool,

    /// Give each partizan game's value and temperature
    #[arg(long, conflicts_with = "outcome_only")]
    values: bool,

    /// Give each term's winning moves
    #[arg(long, conflicts_with_all = ["values", "proofs"])]
    moves: bool,

    /// Keep a proof of each term in DIR; a proof that is already there is checked instead of searching again
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    proofs: Option<PathBuf>,

    #[command(flatten)]
    budget: Budget,

    #[command(flatten)]
    pub limits: Limits,
}

impl Table {
    pub fn run(&self, cluster: Option<Cluster<'_>>, out: &mut Output<'_>) -> Result<Status> {
        self.layout.check(out.is_json())?;
        self.layout.target.warn_of_extension(EXTENSIONS);
        let family =
            Family::new(&self.template, &self.ranges, self.variant.get(self.limits.reading()))?;
        let family = if self.proofs.is_none() { family.sharing() } else { family };
        let first = match family.read_ahead(&Terminal) {
            Ok(first) => first,
            Err((point, error)) => return Ok(Report::new(error).about_term(&point).print()),
        };
        // The rules are the user's own, and a search would rely on the same hooks.
        let verifier = self.budget.verifier().trust_hooks();
        let proofs = self.proofs.as_ref().map(|dir| Proofs::open(dir, verifier)).transpose()?;
        if let Some((file, proofs)) = self.layout.file().zip(proofs.as_ref()) {
            proofs.refuse_rival(file)?;
        }
        let quantity = Quantity::asked(&first, self.values, self.outcome_only);
        let terms = Terms::new(family, first, quantity, self.limits.builder(), proofs)
            .with_moves(self.moves);
        self.layout.write(out, |format, out, json| {
            let has_best_move = json.is_some() || matches!(format, Format::Csv | Format::Json);
            write(&terms.with_best_move(has_best_move), cluster, format, out, json)
        })
    }
}

/// Writes each row to `out`, and as JSON to `json` too.
fn write(
    terms: &Terms,
    cluster: Option<Cluster<'_>>,
    format: Format,
    out: &mut Output<'_>,
    mut json: Option<&mut Output<'_>>,
) -> Result<Status> {
    let (mut writer, mut status) = (Writer::begin(out, format, terms)?, Status::Done);
    for row in terms.rows(&Terminal, cluster) {
        let row = match row {
            Ok(row) => row,
            Err(error) if format == Format::Svg => return Err(error),
            // A grid has not yet written the terms that it has.
            Err(error) => return writer.finish().and(Err(error)),
        };
        writer.add(&row)?;
        json.as_mut().map_or(Ok(()), |out| row.json().write(out))?;
        if let Err(error) = row.answer {
            status = Report::new(error).about_term(&row.point).print();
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
