//! Rows of cells, as CSV or as a `tabular` for LaTeX. In both, users' text stays text.

use std::borrow::Cow;

use itertools::Itertools;

use crate::words::short;
use crate::{Output, Result, printable};

/// What stands in one place of a table.
#[derive(Clone)]
pub(crate) enum Cell {
    /// A number or a partizan value. It has no letter but `v`, so a spreadsheet finds no command in it.
    Math(String),
    /// Our own words.
    Words(String),
    /// Text from a game or a file.
    Text(String),
}

/// A language for tables.
#[derive(Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Sheet {
    Csv,
    Latex,
}

impl Cell {
    /// A number, or an empty cell.
    pub(crate) fn number(number: Option<impl ToString>) -> Self {
        Self::Math(number.map(|it| it.to_string()).unwrap_or_default())
    }

    pub(crate) fn words(words: impl ToString) -> Self {
        Self::Words(words.to_string())
    }

    /// The cell for a terminal.
    pub(crate) fn plain(&self) -> Cow<'_, str> {
        let (Self::Math(text) | Self::Words(text) | Self::Text(text)) = self;
        printable(text)
    }

    fn csv(&self) -> String {
        match self {
            Self::Math(text) | Self::Words(text) => quoted(text).into_owned(),
            Self::Text(text) => quoted(&defused(text)).into_owned(),
        }
    }

    /// No cell starts with `[` or `*`, which the `\\` before it would take for its own.
    fn latex(&self) -> String {
        match self {
            _ if self.plain().is_empty() => String::new(),
            Self::Math(value) => format!("${}$", String::from_iter(value.chars().map(in_math))),
            Self::Words(words) => words.replace('_', " "),
            Self::Text(_) => typewritten(&self.plain()),
        }
    }
}

impl Sheet {
    /// Writes the names of the columns.
    pub(crate) fn begin(self, title: &str, names: &[Cell], out: &mut Output<'_>) -> Result<()> {
        if self == Self::Csv {
            return self.row(names, out);
        }
        writeln!(out, "% {}", super::caption::ascii(&short(title)))?;
        writeln!(out, r"\begin{{tabular}}{{l|{}}}", "l".repeat(names.len() - 1))?;
        self.row(names, out).and_then(|()| writeln!(out, r"\hline"))
    }

    pub(crate) fn row(self, cells: &[Cell], out: &mut Output<'_>) -> Result<()> {
        match self {
            Self::Csv => writeln!(out, "{}", cells.iter().map(Cell::csv).format(",")),
            Self::Latex => writeln!(out, r"{} \\", cells.iter().map(Cell::latex).format(" & ")),
        }
    }

    /// Ends the table.
    pub fn end(self, out: &mut Output<'_>) -> Result<()> {
        if self == Self::Latex { writeln!(out, r"\end{{tabular}}") } else { Ok(()) }
    }
}

fn in_math(symbol: char) -> Cow<'static, str> {
    match symbol {
        '{' | '}' => format!(r"\{symbol}").into(),
        '|' => r"\mid ".into(),
        '^' => r"{\uparrow}".into(),
        'v' => r"{\downarrow}".into(),
        '*' => "{*}".into(),
        '…' => r"\ldots".into(),
        _ => symbol.to_string().into(),
    }
}

/// Printable text in LaTeX's typewriter font.
pub(crate) fn typewritten(text: &str) -> String {
    format!(r"\texttt{{{}}}", String::from_iter(text.chars().map(in_type)))
}

/// A character in the typewriter font, which has all of ASCII in its places. LaTeX with no package stops at
/// most other characters, so those are given by their numbers.
fn in_type(symbol: char) -> String {
    match symbol {
        '\\' | '{' | '}' | '$' | '&' | '#' | '^' | '_' | '%' | '~' | '`' | '"' => {
            format!(r"{{\char{}}}", u32::from(symbol))
        }
        '…' => r"\ldots{}".to_owned(),
        'À'..='ÿ' if !"ÐÞðþ".contains(symbol) => symbol.to_string(),
        _ if symbol.is_ascii() => symbol.to_string(),
        _ => format!("<U+{:04X}>", u32::from(symbol)),
    }
}

/// Text that neither a spreadsheet nor a terminal takes for a command. Line breaks stay.
///
/// A spreadsheet that expects another separator starts a cell after each `;` or line break too.
fn defused(text: &str) -> String {
    let defuse = |piece: &str| {
        let (body, end) = piece.strip_suffix('\n').map_or((piece, ""), |body| (body, "\n"));
        let is_number = body.trim_end_matches([';', ')']).trim().parse::<i64>().is_ok();
        let is_formula = body
            .trim_start_matches(|c: char| c.is_whitespace() || c == '"')
            .starts_with(['=', '+', '-', '@']);
        format!("{}{}{end}", if is_formula && !is_number { "'" } else { "" }, printable(body))
    };
    text.split_inclusive([';', '\n']).map(defuse).collect()
}

/// A cell as RFC 4180 spells it.
fn quoted(cell: &str) -> Cow<'_, str> {
    if cell.contains([',', '"', '\r', '\n']) {
        format!("\"{}\"", cell.replace('"', "\"\"")).into()
    } else {
        cell.into()
    }
}
