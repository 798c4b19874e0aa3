//! The flag `-o`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use strategic_engine::{Error, ErrorKind, Result, is_standard_output};

use super::values::named;
use crate::progress::note;

/// Extensions that promise a format.
const KNOWN: &str = "csv dot eps gif gv html jpeg jpg pdf png ps svg tex webp xlsx";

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

    /// Fails if JSON is wanted too, and both it and the `result` would go to standard output.
    pub fn check_apart(&self, result: &str, has_json: bool) -> Result<()> {
        if !has_json || self.file().is_some() {
            return Ok(());
        }
        let cause = format!("the {result} and the JSON cannot both go to standard output");
        let help = format!("add `-o FILE` for the {result}, or leave out `--json`");
        Err(Error::new(ErrorKind::Input, cause).with_help(help))
    }

    /// Fails if the file's extension names a format that is not one of these.
    pub fn check_extension<T>(&self, extensions: &[(&str, T)]) -> Result<()> {
        let extension =
            self.file().and_then(Path::extension).unwrap_or_default().to_ascii_lowercase();
        let is_own = extensions.iter().any(|(own, _)| extension == *own);
        let Some(other) = KNOWN.split(' ').find(|known| !is_own && extension == *known) else {
            return Ok(());
        };
        let own = Vec::from_iter(extensions.iter().map(|(own, _)| format!("`.{own}`"))).join(", ");
        let error =
            Error::new(ErrorKind::Input, format!("this command cannot write a `.{other}` file"));
        Err(error.with_help(format!("the extensions that choose a format here are {own}")))
    }

    /// The same as a warning, for a command that has always taken any name.
    pub fn warn_of_extension<T>(&self, extensions: &[(&str, T)]) {
        if let Err(error) = self.check_extension(extensions) {
            note(format_args!(
                "warning: {}, so the file will be in another format than its name says",
                error.cause()
            ));
        }
    }

    /// The format that the file's extension names, if it is one of these.
    pub fn format<T: Copy>(&self, extensions: &[(&str, T)]) -> Option<T> {
        named(extensions, self.file()?.extension()?.to_str()?)
    }
}
