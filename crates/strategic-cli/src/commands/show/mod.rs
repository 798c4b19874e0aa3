//! `show`: a proof laid out for people.
//!
//! Invariant: nothing is shown until the whole proof has been checked, unless the rules are not
//! at hand, and then the user is told.

mod dot;
mod outline;
mod scene;
mod text;

use std::fs;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, ValueHint};
use outline::Outlines;
use scene::Scene;
use strategic::{Error, ErrorKind, Result, internal};

use super::verify::{report, rules_of};
use crate::args::{Budget, Target};
use crate::output::{Output, note};
use crate::status::Status;
use crate::words::short;

const EXAMPLES: &str = "\
Examples:
  strategic prove kayles-prime:6 -o kayles.ron
  strategic show kayles.ron
  strategic show kayles.ron --format plays
  strategic show kayles.ron --format dot -o kayles.dot";

/// Check a proof and draw it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Show {
    /// The proof; - is standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,

    /// The layout; dot is for Graphviz [default: tree]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,

    #[command(flatten)]
    target: Target,

    #[command(flatten)]
    budget: Budget,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Tree,
    Plays,
    Dot,
}

impl Show {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        let target = self.target.file();
        self.check_target(target, out.is_json())?;
        let scene = match self.read() {
            Ok(scene) => scene,
            Err(error) => return Ok(report(error, &self.file).print()),
        };
        let Some(target) = target else { return self.write(&scene, out).map(|()| Status::Done) };
        // The file gets the format that was asked for, and the JSON only if none was.
        let is_file_json = out.is_json() && self.format.is_none();
        internal::save(target, |file| {
            let mut file = Output::new(file, is_file_json);
            self.write(&scene, &mut file).and_then(|()| file.send())
        })?;
        if out.is_json() && !is_file_json {
            self.write(&scene, out)?;
        }
        Ok(Status::Done)
    }

    fn check_target(&self, target: Option<&Path>, is_json: bool) -> Result<()> {
        let refuse = |cause, help| Err(Error::new(ErrorKind::Input, cause).with_help(help));
        let real = |path: &Path| fs::canonicalize(path).ok().filter(|path| path.is_file());
        match target {
            None if is_json && self.format == Some(Format::Dot) => refuse(
                "DOT and JSON cannot both go to standard output",
                "add `-o FILE` for the DOT, or leave out `--json`",
            ),
            Some(target) if real(target).is_some_and(|path| Some(path) == real(&self.file)) => {
                refuse("the output would replace the proof itself", "give `-o` another file")
            }
            _ => Ok(()),
        }
    }

    fn read(&self) -> Result<Scene> {
        let proof = internal::open_proof(&self.file)?;
        let mut outlines = Outlines::for_claim(proof.claim());
        let game = match rules_of(&proof) {
            Ok(game) => {
                internal::replay(&self.budget.verifier(), &game, &proof, &mut outlines)?;
                Some(game)
            }
            Err(error) if error.kind() == ErrorKind::Limit => return Err(error),
            Err(_) => {
                internal::read_unchecked(&proof, |owner, record| outlines.recorded(owner, record))?;
                note(format_args!(
                    "warning: this command lacks the rules of `{}`, so the proof is shown unchecked",
                    short(proof.game())
                ));
                None
            }
        };
        Ok(Scene::new(&proof, game, outlines))
    }

    fn write(&self, scene: &Scene, out: &mut Output<'_>) -> Result<()> {
        match self.format.unwrap_or(Format::Tree) {
            _ if out.is_json() => scene.write_json(out),
            Format::Tree => text::write_tree(scene, out),
            Format::Plays => text::write_plays(scene, out),
            Format::Dot => dot::write(scene, out),
        }
    }
}
