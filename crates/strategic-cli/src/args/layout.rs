//! The flags `--format` and `-o` of a command that writes a table.

use std::io::Write;
use std::path::Path;

use clap::Args;
use strategic_engine::table::Format;
use strategic_engine::{Output, Result, save, save_growing};

use super::target::Target;
use super::values::one_of;

const FORMATS: &[(&str, Format)] = &[
    ("text", Format::Text),
    ("csv", Format::Csv),
    ("latex", Format::Latex),
    ("bfile", Format::Bfile),
    ("svg", Format::Svg),
];

/// The extensions that choose a format.
pub const EXTENSIONS: &[(&str, Format)] =
    &[("csv", Format::Csv), ("tex", Format::Latex), ("svg", Format::Svg)];

/// How a table is written, and where.
#[derive(Args)]
#[command(mut_arg("output", |flag| flag.help("Write to FILE; if FILE exists, a failure leaves it as it was")))]
pub struct Layout {
    /// The layout [default: csv, latex or svg if the name after -o ends in .csv, .tex or .svg, or else text]
    #[arg(long, value_parser = one_of(FORMATS), ignore_case = true)]
    format: Option<Format>,

    #[command(flatten)]
    pub target: Target,
}

impl Layout {
    fn chosen(&self) -> Option<Format> {
        self.format.or_else(|| self.target.format(EXTENSIONS))
    }

    pub fn file(&self) -> Option<&Path> {
        self.target.file()
    }

    /// Fails if the table and the JSON would be mixed.
    pub fn check(&self, is_json: bool) -> Result<()> {
        self.target
            .check_apart("table", is_json && self.chosen().is_some_and(|it| it != Format::Text))
    }

    /// Gives `write` the format, the stream for it, and perhaps another stream for JSON.
    ///
    /// With `--json`, the JSON goes to the file. If a format is given too, the file gets that format and the
    /// JSON goes to standard output.
    pub fn write<T>(
        &self,
        out: &mut Output<'_>,
        write: impl FnOnce(Format, &mut Output<'_>, Option<&mut Output<'_>>) -> Result<T>,
    ) -> Result<T> {
        let is_json = out.is_json();
        let format = self.chosen().unwrap_or(if is_json { Format::Json } else { Format::Text });
        let Some(file) = self.file() else {
            return write(if is_json { Format::Json } else { format }, out, None);
        };
        let fill = |file: &mut dyn Write| {
            let mut file = Output::new(file, format == Format::Json);
            write(format, &mut file, (is_json && format != Format::Json).then_some(out))
        };
        // Half of a plot is of no use.
        if format == Format::Svg { save(file, fill) } else { save_growing(file, fill) }
    }
}
