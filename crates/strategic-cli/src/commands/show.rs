//! `show`: a proof laid out for people.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use strategic_engine::show::{Format, Shown};
use strategic_engine::words::short;
use strategic_engine::{
    Error, ErrorKind, Form, Outcome, Output, Result, Watchdog, open_proof, save,
};

use crate::args::{Checking, Target, one_of};
use crate::progress::note;
use crate::report::Report;
use crate::status::Status;

const FORMATS: &[(&str, Format)] = &[
    ("tree", Format::Tree),
    ("plays", Format::Plays),
    ("dot", Format::Dot),
    ("html", Format::Html),
];

const EXTENSIONS: &[(&str, Format)] =
    &[("dot", Format::Dot), ("gv", Format::Dot), ("html", Format::Html)];

const EXAMPLES: &str = "\
Examples:
  strategic prove kayles-prime:6 -o kayles.ron
  strategic show kayles.ron
  strategic show kayles.ron --format plays
  strategic show kayles.ron --format dot -o kayles.dot
  strategic show kayles.ron --format html -o kayles.html";

/// Check a proof and draw it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Show {
    /// The proof; - is standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,

    /// The layout; dot is for Graphviz, and html is a page to play through
    /// [default: html or dot if the name after -o ends in .html, .dot or .gv, or else tree]
    #[arg(long, value_parser = one_of(FORMATS), ignore_case = true)]
    format: Option<Format>,

    #[command(flatten)]
    target: Target,

    #[command(flatten)]
    checking: Checking,
}

impl Show {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        let target = self.target.file();
        let is_drawing = matches!(self.format, Some(Format::Dot | Format::Html));
        self.target.check_apart("drawing", out.is_json() && is_drawing)?;
        self.target.warn_of_extension(EXTENSIONS);
        let watchdog = self.checking.bounds.watchdog();
        out.watchdog = watchdog.clone();
        let shown = match self.read(out.is_json(), &watchdog) {
            Ok(shown) => shown,
            Err(error) => return Ok(Report::of_proof(error, &self.file).print()),
        };
        let format = self.format().unwrap_or(Format::Tree);
        let Some(target) = target else { return shown.write(format, out).map(|()| Status::Done) };
        // With `--json`, the JSON goes to the file. If a format is given too, the file gets that
        // format and the JSON goes to standard output.
        let is_file_json = out.is_json() && self.format().is_none();
        save(target, |file| {
            let mut file = Output::new(file, is_file_json);
            file.watchdog = watchdog;
            shown.write(format, &mut file).and_then(|()| file.send())
        })?;
        if out.is_json() && !is_file_json {
            shown.write(format, out)?;
        }
        Ok(Status::Done)
    }

    /// The format that was asked for, by the flag or by the name of the file.
    fn format(&self) -> Option<Format> {
        self.format.or_else(|| self.target.format(EXTENSIONS))
    }

    fn read(&self, is_json: bool, watchdog: &Watchdog) -> Result<Shown> {
        let proof = open_proof(&self.file)?;
        let is_decision_tree = proof.form() == Form::Rounds && proof.claim() == Some(Outcome::Win);
        if !(is_decision_tree || matches!(proof.form(), Form::Tree | Form::Graph))
            && (is_json || self.format == Some(Format::Plays))
        {
            let cause = format!(
                "`--format plays` and `--json` list plays, and {} has no plays",
                if proof.form() == Form::Rounds {
                    "an adversary".to_owned()
                } else {
                    format!("a {} proof", proof.form())
                }
            );
            return Err(Error::new(ErrorKind::Input, cause).with_help(
                "show it as `tree`, `dot` or `html` and without `--json`, or prove the game with `--form tree` or `--form graph`",
            ));
        }
        let name = short(proof.game());
        let shown = Shown::read(proof, &self.checking.verifier(watchdog), watchdog)?;
        if !shown.is_checked {
            note(format_args!(
                "warning: the rules of `{name}` are not built in, so the proof is shown unchecked"
            ));
        }
        Ok(shown)
    }
}
