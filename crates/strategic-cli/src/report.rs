//! An error as a person sees it: the cause, the place with a caret, the play and the fix.
//!
//! Invariant: every part is cut to a length and made printable, so no input can make a report
//! fill the screen or send control codes to the terminal.

use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use clap::builder::styling::{AnsiColor, Style};
use itertools::Itertools;
use strategic_engine::table::Point;
use strategic_engine::words::cut;
use strategic_engine::{Error, ErrorKind, Place, Reason, file_name, printable};
use unicode_width::UnicodeWidthStr;

use crate::progress::note;
use crate::status::Status;

const ALARM: Style = AnsiColor::Red.on_default().bold();
const MARGIN: Style = AnsiColor::Cyan.on_default().bold();

/// The most characters in a cause or its fix, and on either side of the caret.
const SENTENCE: usize = 400;
const WINDOW: usize = 44;

/// The flag that carries out the library's advice. The library knows no flags.
pub fn flag(reason: Reason) -> Option<&'static str> {
    match reason {
        Reason::Time => Some("--timeout"),
        Reason::Memory => Some("--memory"),
        Reason::Budget => Some("--budget"),
        Reason::ProofSize => Some("--form"),
        Reason::UntrustedHook => Some("--trust-hooks"),
        Reason::GraphFormat => Some("--graph-format"),
        Reason::GameSize | Reason::Cycle => None,
    }
}

/// An error, with what only the command knows about where it lies.
pub struct Report {
    error: Error,
    excerpt: Option<String>,
    /// The line of a batch that led to an error which lies elsewhere.
    named_in: Option<(String, u64)>,
    /// Which of many games it is about: a word for the margin, and the text after it.
    which: Option<(&'static str, String)>,
}

impl Report {
    pub fn new(error: Error) -> Self {
        let excerpt = error.place().and_then(Place::excerpt).map(str::to_owned);
        Self { error, excerpt, named_in: None, which: None }
    }

    /// The report of why the proof at `path` was not accepted.
    pub fn of_proof(mut error: Error, path: &Path) -> Self {
        if error.kind() == ErrorKind::InvalidProof && error.help().is_none() {
            error = error.with_help("restore the file, or prove the game again");
        }
        let name = file_name(path);
        if error.file().is_some_and(|file| file != name) {
            return Self::new(error);
        }
        // The proof was read as a stream, so the line has to be read again.
        let excerpt = error.place().and_then(|place| line_of(path, place.line()));
        Self { excerpt, ..Self::new(error.in_file(name)) }
    }

    /// The report of an error about `text`, which is line number `line` of `file`.
    pub fn in_line(error: Error, file: &str, line: u64, text: &str) -> Self {
        if error.file().is_some() {
            return Self { named_in: Some((file.to_owned(), line)), ..Self::new(error) };
        }
        let place = Place::new(line, error.place().map_or(1, Place::column));
        let moved = error.unplaced().at(place).in_file(file);
        Self { excerpt: Some(text.to_owned()), ..Self::new(moved) }
    }

    /// Says which of a file's graphs it is about, counting from 1.
    pub fn about_graph(self, number: u64) -> Self {
        Self { which: Some(("game:", format!("graph {number} of the file"))), ..self }
    }

    /// Says which term of a table it is about.
    pub fn about_term(self, point: &Point<'_>) -> Self {
        Self { which: Some(("term:", point.to_string())), ..self }
    }

    pub fn error(&self) -> &Error {
        &self.error
    }

    /// Writes it to standard error, and returns the status that it calls for.
    pub fn print(&self) -> Status {
        note(self);
        Status::of(&self.error)
    }

    fn location(&self) -> Option<String> {
        let file = self.error.file().map(|file| cut(file, SENTENCE));
        let place = self.error.place().map(|place| match (&file, place.line()) {
            (None, 1) => format!("column {}", place.column()),
            (_, line) => format!("line {line}, column {}", place.column()),
        });
        file.into_iter().chain(place).reduce(|file, place| format!("{file}, {place}"))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{ALARM}error:{ALARM:#} {}", cut(self.error.cause(), SENTENCE))?;
        let mut line =
            |margin: &str, text: &str| write!(f, "\n{MARGIN}{margin:>6}{MARGIN:#} {text}");
        if let Some(location) = self.location() {
            line("-->", &location)?;
        }
        if let Some((excerpt, place)) = self.excerpt.as_ref().zip(self.error.place()) {
            let (before, after) = window(excerpt, place.column());
            line("|", format!("{before}{after}").trim_end())?;
            line("|", &format!("{}{ALARM}^{ALARM:#}", " ".repeat(before.width())))?;
        }
        if let Some((file, number)) = &self.named_in {
            line("from:", &format!("{}, line {number}", cut(file, SENTENCE)))?;
        }
        if let Some((margin, which)) = &self.which {
            line(margin, which)?;
        }
        if let Some(play) = self.error.play() {
            line("play:", &abridged(play))?;
        }
        if let Some(known) = self.error.known() {
            line("known:", known)?;
        }
        match (self.error.help(), self.error.reason().and_then(flag)) {
            (Some(help), Some(flag)) => line("help:", &format!("{help} with `{flag}`")),
            (Some(help), None) => line("help:", &cut(help, SENTENCE)),
            (None, _) => Ok(()),
        }
    }
}

/// What is shown of a line before a column, and from that column on.
fn window(line: &str, column: u64) -> (String, String) {
    let chars: Vec<char> = line.chars().map(|c| if c == '\t' { ' ' } else { c }).collect();
    let at = usize::try_from(column.saturating_sub(1)).unwrap_or(usize::MAX).min(chars.len());
    let first = at.saturating_sub(WINDOW).min(chars.len().saturating_sub(2 * WINDOW));
    let before =
        String::from_iter((first > 0).then_some(&'…').into_iter().chain(&chars[first..at]));
    let after = cut(&String::from_iter(&chars[at..]), 2 * WINDOW - (at - first));
    (printable(&before).into_owned(), after)
}

/// A play's two ends, if it is long.
fn abridged(play: &[String]) -> String {
    const END: usize = 12;
    let join = |moves: &[String]| moves.iter().map(|label| cut(label, 24)).join(", ");
    match play.len() {
        0 => "no move yet".to_owned(),
        length if length <= 3 * END => join(play),
        length => {
            let (head, tail) = (join(&play[..END]), join(&play[length - END..]));
            format!("{head}, … {} more moves …, {tail}", length - 2 * END)
        }
    }
}

/// A line of a file, unless the file is a stream, or an earlier line is very long or is not UTF-8.
fn line_of(path: &Path, number: u64) -> Option<String> {
    const MAX_LINE: u64 = 1 << 20;
    if path == Path::new("-") || !path.is_file() {
        return None;
    }
    let (mut file, mut line) = (BufReader::new(File::open(path).ok()?), String::new());
    for _ in 0..number {
        line.clear();
        let length = file.by_ref().take(MAX_LINE).read_line(&mut line).ok()?;
        if length == 0 || length as u64 == MAX_LINE {
            return None;
        }
    }
    Some(line.trim_start_matches('\u{feff}').trim_end().to_owned())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use strategic_engine::{AnyGame, Form, Solver, SolverBuilder, Verifier};
    use strategic_proof::format::{Claim, Header, Mover, Record, Writer};

    use super::*;

    #[test]
    fn each_flag_is_added_to_advice_that_the_library_really_gives() {
        let game: AnyGame = "nim:1,2".parse().unwrap();
        let late = SolverBuilder::new().timeout(Duration::ZERO).build(&game).solve().unwrap_err();
        let proof = Solver::new(&game).prover().proof().unwrap();
        let costly = Verifier::new().budget(0).verify(&game, &proof).unwrap_err();
        let header = Header::new(game.to_string(), Claim::Win, Form::Tree, false);
        let label = "h2=1".to_owned();
        let record = Record { depth: 1, mover: Mover::S, label, link: None, position: None };
        let long = Writer::new(&mut Vec::new(), &header, 0).record(&record).unwrap_err();
        let script = "return {start = 1, moves = function() return {} end, parts = function() return {} end}";
        let script: AnyGame = format!("lua:{script:?}").parse().unwrap();
        let proof = Solver::new(&script).prover().form(Form::Nimbers).proof().unwrap();
        let doubted = Verifier::new().verify(&script, &proof).unwrap_err();
        let wide: AnyGame = "cram:8x8".parse().unwrap();
        let full = SolverBuilder::new().memory(0).build(&wide).count_plays().unwrap_err();
        let flags = ["--timeout", "--budget", "--form", "--trust-hooks", "--memory"];
        for (error, flag) in [late, costly, long, doubted, full].into_iter().zip_eq(flags) {
            let report = Report::new(error).to_string();
            assert!(report.ends_with(&format!(" with `{flag}`")), "{report}");
        }
    }
}
