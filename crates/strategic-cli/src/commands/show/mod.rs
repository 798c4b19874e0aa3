//! `show`: a proof laid out for people.
//!
//! Invariant: nothing is shown until the whole proof has been checked, unless the rules are not
//! at hand, and then the user is told.

mod dot;
mod facts;
mod html;
mod outline;
mod scene;
mod text;

use std::fs;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, ValueHint};
use facts::Facts;
use outline::Outlines;
use scene::Scene;
use strategic::{AnyGame, Error, ErrorKind, Result, internal};

use crate::args::{Checking, Target};
use crate::output::{Output, note};
use crate::proofs::{report, rules_of};
use crate::status::Status;
use crate::words::short;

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
    /// [default: html or dot if FILE ends so, or else tree]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,

    #[command(flatten)]
    target: Target,

    #[command(flatten)]
    checking: Checking,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Tree,
    Plays,
    Dot,
    Html,
}

/// A proof that has been read.
enum Shown {
    Strategies(Scene),
    /// The title, the rules if they are at hand, and the records.
    Nimbers(String, Option<AnyGame>, Facts),
}

impl Show {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        let target = self.target.file();
        self.check_target(target, out.is_json())?;
        let shown = match self.read(out.is_json()) {
            Ok(shown) => shown,
            Err(error) => return Ok(report(error, &self.file).print()),
        };
        let Some(target) = target else { return self.write(&shown, out).map(|()| Status::Done) };
        // The file gets the format that was asked for, and the JSON only if none was.
        let is_file_json = out.is_json() && self.format().is_none();
        internal::save(target, |file| {
            let mut file = Output::new(file, is_file_json);
            self.write(&shown, &mut file).and_then(|()| file.send())
        })?;
        if out.is_json() && !is_file_json {
            self.write(&shown, out)?;
        }
        Ok(Status::Done)
    }

    /// The format that was asked for, by the flag or by the name of the file.
    fn format(&self) -> Option<Format> {
        let extension = self.target.file().and_then(Path::extension).and_then(|it| it.to_str());
        let named = extension.and_then(|extension| Format::from_str(extension, true).ok());
        self.format.or(named.filter(|format| matches!(format, Format::Dot | Format::Html)))
    }

    fn check_target(&self, target: Option<&Path>, is_json: bool) -> Result<()> {
        let refuse = |cause, help| Err(Error::new(ErrorKind::Input, cause).with_help(help));
        let real = |path: &Path| fs::canonicalize(path).ok().filter(|path| path.is_file());
        match target {
            None if is_json && matches!(self.format, Some(Format::Dot | Format::Html)) => refuse(
                "the drawing and the JSON cannot both go to standard output",
                "add `-o FILE` for the drawing, or leave out `--json`",
            ),
            Some(target) if real(target).is_some_and(|path| Some(path) == real(&self.file)) => {
                refuse("the output would replace the proof itself", "give `-o` another file")
            }
            _ => Ok(()),
        }
    }

    fn read(&self, is_json: bool) -> Result<Shown> {
        let proof = internal::open_proof(&self.file)?;
        let nimber = proof.claimed_nimber();
        if nimber.is_some() && (is_json || self.format == Some(Format::Plays)) {
            let cause = "a nimbers proof has no plays, which `--format plays` and `--json` list";
            return Err(Error::new(ErrorKind::Input, cause).with_help(
                "show it as `tree`, `dot` or `html` and without `--json`, or prove the game with `--form tree` or `--form graph`",
            ));
        }
        let game = match rules_of(&proof) {
            Err(error) if error.kind() == ErrorKind::Limit || error.file().is_some() => {
                return Err(error);
            }
            rules => rules.ok(),
        };
        let (verifier, is_checked) = (self.checking.verifier(), game.is_some());
        let shown = if let Some(nimber) = nimber {
            let mut facts = Facts::new(nimber);
            match &game {
                Some(game) => drop(internal::replay(&verifier, game, &proof, &mut facts)?),
                None => internal::read_unchecked_facts(&proof, |entry| facts.recorded(entry))?,
            }
            let title = scene::title(proof.game(), game.as_ref(), proof.claim(), None);
            Shown::Nimbers(format!("{title}; nimber {nimber}"), game, facts)
        } else {
            let mut outlines = Outlines::for_proof(&proof);
            match &game {
                Some(game) => drop(internal::replay(&verifier, game, &proof, &mut outlines)?),
                None => {
                    internal::read_unchecked(&proof, |by, record| outlines.recorded(by, record))?
                }
            }
            Shown::Strategies(Scene::new(&proof, game, outlines))
        };
        if !is_checked {
            note(format_args!(
                "warning: this command lacks the rules of `{}`, so the proof is shown unchecked",
                short(proof.game())
            ));
        }
        Ok(shown)
    }

    fn write(&self, shown: &Shown, out: &mut Output<'_>) -> Result<()> {
        match (shown, self.format().unwrap_or(Format::Tree)) {
            (Shown::Strategies(scene), _) if out.is_json() => scene.write_json(out),
            (Shown::Strategies(scene), Format::Tree) => text::write_tree(scene, out),
            (Shown::Strategies(scene), Format::Plays) => text::write_plays(scene, out),
            (Shown::Strategies(scene), Format::Dot) => dot::write(scene, out),
            (Shown::Strategies(scene), Format::Html) => html::write_strategies(scene, out),
            (Shown::Nimbers(title, game, facts), Format::Html) => {
                html::write_nimbers(title, game.as_ref(), facts, out)
            }
            (Shown::Nimbers(title, game, facts), Format::Dot) => {
                facts.write_dot(title, game.as_ref(), out)
            }
            (Shown::Nimbers(title, game, facts), _) => facts.write_tree(title, game.as_ref(), out),
        }
    }
}
