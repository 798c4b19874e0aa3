//! One command on many games: those of a file of graphs, or the lines of a batch.
//!
//! Invariant: among many games, one that fails is reported and the rest still run. With `--json`
//! it gets a line too, so that the lines match the games.

use std::path::Path;

use strategic_engine::file_name;
use strategic_engine::json::Line;
use strategic_engine::{AnyGame, Error, ErrorKind, Output, Result, Variant};

use crate::interrupt;
use crate::report::Report;
use crate::status::Status;

/// What a command does with one game.
pub trait PerGame {
    /// `is_alone` is false among many games, where each should take little space.
    fn answer(&self, game: &AnyGame, is_alone: bool, out: &mut Output<'_>) -> Result<()>;

    /// Whether the last error would be that of every later game too.
    fn has_broken_down(&self) -> bool {
        false
    }

    /// Adds the command's own fields to the line of a game that has no answer.
    fn unanswered(&self, line: Line, _game: Option<&AnyGame>, _error: &Error) -> Line {
        line
    }

    /// Writes what stands for such a game, or for text that is none, in output other than JSON.
    fn write_gap(
        &self,
        _game: Result<&AnyGame, &str>,
        _error: &Error,
        _out: &mut Output<'_>,
    ) -> Result<()> {
        Ok(())
    }
}

/// Runs `command` on each game that `notation` names.
pub fn game(
    command: &impl PerGame,
    notation: &str,
    variant: &Variant,
    out: &mut Output<'_>,
) -> Result<Status> {
    let mut games = variant.games(notation)?.peekable();
    match (games.next(), games.peek()) {
        (Some(only), None) => command.answer(&only?, true, out).map(|()| Status::Done),
        (first, _) => many(command, notation, first.into_iter().chain(games), Report::new, out),
    }
}

/// The same, but a single game is treated as one of many: with `--json`, its failure gets a line.
pub fn game_as_batch(
    command: &impl PerGame,
    notation: &str,
    variant: &Variant,
    report: impl Fn(Error) -> Report,
    out: &mut Output<'_>,
) -> Result<Status> {
    match variant.games(notation) {
        Ok(games) => many(command, notation, games, report, out),
        Err(error) => many(command, notation, [Err(error)], report, out),
    }
}

/// The lines of a batch with their numbers, except for blank lines and `#` comments.
fn lines(text: &str) -> impl Iterator<Item = (u64, &str)> {
    (1..)
        .zip(text.lines())
        .filter(|(_, line)| line.trim_start().chars().next().is_some_and(|first| first != '#'))
}

/// The games of a batch that can be read.
pub fn games_in<'t>(text: &'t str, variant: &'t Variant) -> impl Iterator<Item = AnyGame> + 't {
    lines(text).filter_map(|(_, line)| variant.games(uncommented(line)).ok()).flatten().flatten()
}

/// Runs `command` on each game of each line of a file.
pub fn batch(
    command: &impl PerGame,
    (path, text): (&Path, &str),
    variant: &Variant,
    out: &mut Output<'_>,
) -> Result<Status> {
    let (file, mut worst) = (file_name(path), None);
    for (number, line) in lines(text) {
        let report = |error| Report::in_line(error, &file, number, line);
        worst = worst.max(Some(game_as_batch(command, uncommented(line), variant, report, out)?));
    }
    worst.ok_or_else(|| {
        let error = Error::new(ErrorKind::Input, "the file names no game");
        error.with_help("write a game on each line, such as `nim:2,3,5`").in_file(file)
    })
}

/// A line without the comment at its end. A `#` may also be a cell of a board or part of a label.
/// So it starts a comment only if the parser stops at it, a space comes before it, and the text
/// before that space does not end in a board's cell.
fn uncommented(line: &str) -> &str {
    let comment = || {
        let error = Variant::default().games(line).err()?;
        let column = error.place().filter(|_| error.file().is_none())?.column();
        let (offset, symbol) = line.char_indices().nth(column as usize - 1)?;
        let game = line[..offset].trim_end();
        (symbol == '#' && game.len() < offset && !game.ends_with(['.', '#'])).then_some(offset)
    };
    &line[..line.contains('#').then(comment).flatten().unwrap_or(line.len())]
}

fn many(
    command: &impl PerGame,
    notation: &str,
    games: impl IntoIterator<Item = Result<AnyGame>>,
    report: impl Fn(Error) -> Report,
    out: &mut Output<'_>,
) -> Result<Status> {
    let mut worst = Status::Done;
    let mut games = (1..).zip(games).peekable();
    while let Some((number, game)) = games.next() {
        let answer = |game| command.answer(game, false, out).and_then(|()| out.send());
        let Err(error) = game.as_ref().map_err(Error::clone).and_then(answer) else { continue };
        if out.has_failed() || interrupt::is_requested() || command.has_broken_down() {
            return Err(error);
        }
        out.abandon();
        let is_one_of_many = number > 1 || games.peek().is_some();
        let report = if is_one_of_many { report(error).about_graph(number) } else { report(error) };
        worst = worst.max(report.print());
        if out.is_json() {
            let line = game.as_ref().map_or_else(
                |_| Line::new().text("game", notation.trim()),
                |game| Line::new().game(game),
            );
            let line = command.unanswered(line, game.as_ref().ok(), report.error());
            line.text("error", report.error()).write(out)?;
        } else {
            command.write_gap(game.as_ref().map_err(|_| notation.trim()), report.error(), out)?;
        }
    }
    Ok(worst)
}
