//! `--reuse` and `--checkpoint`, which `solve` and `prove` share.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueHint};
use strategic_engine::{Error, ErrorKind, Result, SolverBuilder, file_name, reuse_proof};

use crate::progress;
use crate::report::Report;

/// What a search starts from.
#[derive(Args)]
pub struct Reuse {
    /// Verify a nimbers proof of a game with the same rules, and start from its facts; repeat the
    /// flag for more proofs
    #[arg(long, value_name = "PROOF", value_hint = ValueHint::FilePath)]
    reuse: Vec<PathBuf>,

    /// Save the search to FILE as it goes, and resume from FILE if it exists
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(value_parser = PathBufValueParser::new().try_map(named))]
    checkpoint: Option<PathBuf>,
}

fn named(path: PathBuf) -> Result<PathBuf, &'static str> {
    if path == Path::new("-") { Err("name a file: it is both read and written") } else { Ok(path) }
}

impl Reuse {
    /// Fails if either flag is given.
    pub fn refuse_on_cluster(&self) -> Result<()> {
        if self.reuse.is_empty() && self.checkpoint.is_none() {
            return Ok(());
        }
        let error = Error::new(
            ErrorKind::Input,
            "workers share no disk, so they take no `--reuse` or `--checkpoint`",
        );
        Err(error.with_help("leave it out; a cluster goes on from its folder of proofs"))
    }

    /// The builder with the facts of every proof, or the report on the first that is refused.
    pub fn add_to(&self, builder: SolverBuilder) -> Result<SolverBuilder, Box<Report>> {
        let builder = self.checkpoint.iter().fold(builder, SolverBuilder::checkpoint);
        self.reuse.iter().try_fold(builder, |builder, path| {
            add(builder, path).map_err(|error| Box::new(Report::of_proof(error, path)))
        })
    }
}

fn add(builder: SolverBuilder, path: &Path) -> Result<SolverBuilder> {
    let _watch = progress::watch(format_args!("checking {}", file_name(path)), None);
    reuse_proof(builder, path).map_err(|error| match error.kind() {
        // These commands have no budget to raise.
        ErrorKind::Limit => {
            Error::new(ErrorKind::Limit, error.cause()).with_help("leave the proof out")
        }
        _ => error,
    })
}
