//! `verify`: checks proofs.
//!
//! Invariant: exit code 0 means that every file was checked and is valid. So all are checked even
//! when nobody reads the output any more.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use itertools::Itertools;
use strategic_engine::json::Line;
use strategic_engine::values::{self, add_canonical};
use strategic_engine::{AnyGame, Error, ErrorKind, Game, Outcome, Output, Place, Result, Trust};
use strategic_engine::{Verified, check_proof, file_name, open_proof, printable, rules_of, words};

use crate::args::{Checking, VariantArgs};
use crate::report::Report;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  strategic prove nim:2,3,5 -o nim.ron
  strategic verify nim.ron
  strategic verify nim.ron --game nim:2,3,5 --json";

/// Check proofs against the rules, with no search
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("misere", |flag| flag.requires("game")))]
#[command(mut_arg("mover", |flag| flag.requires("game")))]
#[command(mut_arg("player", |flag| flag.requires("game")))]
#[command(mut_arg("after", |flag| flag.requires("game")))]
pub struct Verify {
    /// The proofs; - is standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath, required = true)]
    files: Vec<PathBuf>,

    /// Also check that the proof is about this game
    #[arg(long)]
    game: Option<String>,

    #[command(flatten)]
    variant: VariantArgs,

    #[command(flatten)]
    checking: Checking,
}

impl Verify {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        let expected = self
            .game
            .as_ref()
            .map(|game| self.variant.get(self.checking.bounds.reading()).one_game(game))
            .transpose()?;
        let mut worst = Status::Done;
        for path in &self.files {
            let written = match self.check(path, expected.as_ref()) {
                Ok((game, verified)) => write_valid(path, &game, &verified, out),
                Err(error) => {
                    let report = Report::of_proof(error, path);
                    worst = worst.max(report.print());
                    write_failed(path, report.error(), out)
                }
            };
            match written.and_then(|()| out.send()) {
                Err(error) if !out.is_closed() => return Ok(worst.max(Report::new(error).print())),
                _ => {}
            }
        }
        Ok(worst)
    }

    fn check(
        &self,
        path: &Path,
        expected: Option<&AnyGame>,
    ) -> Result<(AnyGame, Verified<Option<Outcome>>)> {
        let (proof, watchdog) = (open_proof(path)?, self.checking.bounds.watchdog());
        let game = expected.cloned().map_or_else(|| rules_of(&proof, &watchdog), Ok)?;
        match check_proof(&self.checking.verifier(&watchdog), &game, &proof) {
            Err(error) if expected.is_some() && game.name() != proof.game() => {
                Err(error.with_help("check `--game`, or prove that game"))
            }
            verdict => Ok((game, verdict?)),
        }
    }
}

fn write_valid(
    path: &Path,
    game: &AnyGame,
    verified: &Verified<Option<Outcome>>,
    out: &mut Output<'_>,
) -> Result<()> {
    if out.is_json() {
        let trusted = verified.trusted().iter().map(ToString::to_string).collect_vec();
        let line = Line::new()
            .text("file", path.display())
            .field("valid", true)
            .game(game)
            .findings(game, verified.into())
            .field("nimber", verified.nimber())
            .field("not_nimber", verified.not_nimber())
            .text("form", verified.form())
            .text("records", verified.records())
            .field("trusted", trusted);
        return verified
            .canonical_form()
            .into_iter()
            .fold(line, |line, value| add_canonical(line, Some(value)))
            .write(out);
    }
    writeln!(out, "{}: valid", printable(&file_name(path)))?;
    writeln!(out, "  {}", words::conclusion(game, verified.into()))?;
    if let Some(value) = verified.canonical_form() {
        writeln!(
            out,
            "  Its value is {}, of temperature {}",
            values::in_words(value),
            value.temperature()
        )?;
    }
    let records = words::counted(verified.records(), "record", "records");
    let (form, trusted) = (verified.form(), in_words(verified.trusted()));
    writeln!(out, "  Checked a {form} proof of {records}, trusting only {trusted}")
}

/// The game's hooks, and then the theorems.
fn in_words(trusted: &[Trust]) -> String {
    let theorem = |trust: &Trust| match trust {
        Trust::Bouton => Some("Bouton's theorem"),
        Trust::GuySmith => Some("the Guy–Smith theorem"),
        Trust::Wythoff => Some("Wythoff's theorem"),
        Trust::MiserePeriod => Some("the periodicity of misère subtraction games"),
        Trust::Counting => Some("the counting bound"),
        Trust::Subsets => Some("the rule that a subset of a won set is won"),
        _ => None,
    };
    let hooks = words::listed(trusted.iter().filter(|trust| theorem(trust).is_none()));
    match words::listed(trusted.iter().filter_map(theorem)).as_str() {
        "" => format!("the game's {hooks}"),
        theorems => format!("the game's {hooks}, with {theorems}"),
    }
}

/// A proof that could not be checked may still be valid.
fn write_failed(path: &Path, error: &Error, out: &mut Output<'_>) -> Result<()> {
    let is_invalid = error.kind() == ErrorKind::InvalidProof;
    if !out.is_json() {
        let verdict = if is_invalid { "rejected" } else { "not checked" };
        return writeln!(out, "{}: {verdict}", printable(&file_name(path)));
    }
    Line::new()
        .text("file", path.display())
        .field("valid", is_invalid.then_some(false))
        .text("error", error)
        .field("line", error.place().map(Place::line))
        .field("play", error.play())
        .write(out)
}
