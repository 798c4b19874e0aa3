//! The arguments that several commands share.

mod game;
mod limits;
mod negative;
mod reuse;

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, ValueHint};
pub use game::{GameArgs, Variant};
pub use limits::{Budget, Checking, Limits, duration, size};
pub use negative::shield_negatives;
pub use reuse::Reuse;
use strategic::{Count, Player};

/// Where a proof or a drawing goes.
#[derive(Args)]
pub struct Target {
    /// Write to FILE, which a failure leaves as it was [default: standard output]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
}

impl Target {
    /// The file, unless it is standard output by any name.
    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !matches!(path.to_str(), Some("-" | "/dev/stdout")))
    }
}

/// The value of `--player`.
#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Side {
    #[default]
    First,
    Second,
}

impl From<Side> for Player {
    fn from(side: Side) -> Self {
        match side {
            Side::First => Self::First,
            Side::Second => Self::Second,
        }
    }
}

/// Reads the value of `--nth`, which may be far past any machine integer.
pub fn index(text: &str) -> Result<Count, &'static str> {
    text.parse().map_err(|_| "write a whole number from 0, of at most a million digits")
}

/// Reads a number of threads or of strategies.
pub fn positive(text: &str) -> Result<usize, String> {
    let number = text.parse().ok().filter(|&number| number > 0);
    number.ok_or_else(|| format!("write a whole number from 1 to {}", usize::MAX))
}
