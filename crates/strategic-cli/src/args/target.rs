//! The flag `-o`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use strategic_engine::is_standard_output;

use super::values::named;

/// Where a proof or a drawing goes.
#[derive(Args)]
pub struct Target {
    /// Write to FILE; a failure leaves it as it was [default: standard output]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
}

impl Target {
    /// The file, unless it is standard output by any name.
    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !is_standard_output(path))
    }

    /// Whether the flag was given, even for standard output.
    pub fn is_given(&self) -> bool {
        self.output.is_some()
    }

    /// The format that the file's extension names, if it is one of these.
    pub fn format<T: Copy>(&self, extensions: &[(&str, T)]) -> Option<T> {
        named(extensions, self.file()?.extension()?.to_str()?)
    }
}
