//! The one error type: what kind of failure, where, why, and how to fix it.

use std::fmt;

use itertools::Itertools;

use crate::text::printable;

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of failure an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument, a piece of notation, a file or a game's rules cannot be used.
    Input,
    /// A file or stream cannot be read or written.
    Io,
    /// A proof is wrong or damaged.
    InvalidProof,
    /// A limit was reached, so the answer is unknown.
    Limit,
    /// A game's hook breaks its law.
    BrokenLaw,
}

/// Why work stopped, for code that must act on it. Nothing may branch on an error's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The time limit was reached.
    Time,
    /// The memory limit was reached.
    Memory,
    /// The checker's budget was spent.
    Budget,
    /// A game is past one of the fixed limits on its size.
    GameSize,
    /// A proof has too many records in the form that was asked for.
    ProofSize,
    /// A proof rests on a hook of a script that is not trusted.
    UntrustedHook,
    /// A position leads back to itself.
    Cycle,
    /// A graph file has two readings, and the user must give its format.
    GraphFormat,
}

/// Where in a text an [`Error`] lies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    line: u64,
    column: u64,
    excerpt: Option<String>,
}

impl Place {
    /// A line and a column, both counted from 1. Columns count characters.
    #[doc(hidden)]
    pub fn new(line: u64, column: u64) -> Self {
        Self { line, column, excerpt: None }
    }

    /// The place of a byte offset in `text`, with its line as the excerpt.
    #[doc(hidden)]
    pub fn in_text(text: &str, offset: usize) -> Self {
        let boundary = (0..=offset.min(text.len())).rfind(|&i| text.is_char_boundary(i));
        let before = &text[..boundary.unwrap_or(0)];
        let line_start = before.rfind('\n').map_or(0, |i| i + 1);
        Self {
            line: before.matches('\n').count() as u64 + 1,
            column: before[line_start..].chars().count() as u64 + 1,
            excerpt: Some(text[line_start..].lines().next().unwrap_or("").to_owned()),
        }
    }

    /// The same place on another line, for a text that was only part of a file.
    #[doc(hidden)]
    #[must_use]
    pub fn on_line(self, line: u64) -> Self {
        Self { line, ..self }
    }

    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The column, from 1.
    pub fn column(&self) -> u64 {
        self.column
    }

    /// The whole text of the line, where it is known.
    pub fn excerpt(&self) -> Option<&str> {
        self.excerpt.as_deref()
    }
}

/// Why there is no answer. An unknown result is always an error, never a loss.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Detail>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Detail {
    kind: ErrorKind,
    reason: Option<Reason>,
    cause: String,
    help: Option<String>,
    file: Option<String>,
    place: Option<Place>,
    play: Option<Vec<String>>,
    known: Option<String>,
}

impl Error {
    /// An error with this cause.
    pub fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        let (cause, (reason, help, file, place, play, known)) = (cause.into(), Default::default());
        Self(Box::new(Detail { kind, reason, cause, help, file, place, play, known }))
    }

    /// Gives the reason as a value.
    #[must_use]
    #[doc(hidden)]
    pub fn because(mut self, reason: Reason) -> Self {
        self.0.reason = Some(reason);
        self
    }

    /// The reason as a value, where some caller acts on it.
    #[doc(hidden)]
    pub fn reason(&self) -> Option<Reason> {
        self.0.reason
    }

    /// The same error in other words.
    #[must_use]
    #[doc(hidden)]
    pub fn reworded(mut self, cause: impl FnOnce(&str) -> String) -> Self {
        self.0.cause = cause(&self.0.cause);
        self
    }

    /// The same error without its file and its place, so that it can be given others.
    #[must_use]
    #[doc(hidden)]
    pub fn unplaced(mut self) -> Self {
        (self.0.file, self.0.place) = (None, None);
        self
    }

    /// Adds advice on how to fix it.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Names the file, unless one is named already.
    #[must_use]
    #[doc(hidden)]
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// Gives the place, unless a file or a place is given already: the innermost one is the
    /// most precise.
    #[must_use]
    #[doc(hidden)]
    pub fn at(mut self, place: Place) -> Self {
        if self.0.file.is_none() {
            self.0.place.get_or_insert(place);
        }
        self
    }

    /// Adds the moves that lead to the trouble.
    #[must_use]
    #[doc(hidden)]
    pub fn after_play(mut self, moves: impl IntoIterator<Item = String>) -> Self {
        self.0.play = Some(moves.into_iter().collect());
        self
    }

    /// Adds what a search had found out when it stopped.
    #[must_use]
    #[doc(hidden)]
    pub fn knowing(mut self, known: String) -> Self {
        self.0.known = Some(known);
        self
    }

    /// What a search that reached a limit had found out by then, in words.
    pub fn known(&self) -> Option<&str> {
        self.0.known.as_deref()
    }

    /// What kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What went wrong, without the place or the advice.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// Advice on how to fix it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The file that it is about.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The place in that file, or else in the notation.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The moves that lead to the trouble, from the start of the game.
    pub fn play(&self) -> Option<&[String]> {
        self.0.play.as_deref()
    }
}

/// One line: the file, the place, the cause, the play and the advice.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = self.file() {
            write!(f, "{}: ", printable(file))?;
        }
        if let Some(place) = self.place() {
            write!(f, "line {}, column {}: ", place.line, place.column)?;
        }
        write!(f, "{}", printable(self.cause()))?;
        match self.play() {
            Some([]) => write!(f, " (at the start of the game)")?,
            Some(play) => write!(f, " (after the play {})", printable(&abridged(play)))?,
            None => {}
        }
        self.known().map_or(Ok(()), |known| write!(f, " (so far: {known})"))?;
        self.help().map_or(Ok(()), |help| write!(f, "; {}", printable(help)))
    }
}

impl std::error::Error for Error {}

/// A play as text that fits a screen: its two ends, if it is long.
pub(crate) fn abridged(play: &[String]) -> String {
    const END: usize = 20;
    let join = |moves: &[String]| moves.iter().map(|mv| crate::text::clipped(mv)).join(", ");
    if play.len() <= 3 * END {
        return join(play);
    }
    let (head, tail) = (join(&play[..END]), join(&play[play.len() - END..]));
    format!("{head}, … {} more moves …, {tail}", play.len() - 2 * END)
}
