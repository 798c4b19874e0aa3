//! Moves as people read and type them.

use std::io::{BufRead, Read};

use strategic_core::game::{check_fault, spelling};
use strategic_core::hidden::{Phase, Reply, Situation, is_read, read_move};
use strategic_core::text::{clipped, printable};
use strategic_core::{Error, ErrorKind, Game, Result};

use strategic_core::limits::MAX_MOVES;

/// The most moves that are listed, and the most among which a misspelt one is looked for.
const MAX_LISTED: usize = 100;
const MAX_FORGIVEN: usize = 10_000;
const MAX_LINE: u64 = 1 << 16;

/// What a person asks for with one line.
pub enum Request<M> {
    /// A legal move.
    Move(M),
    /// `hint`.
    Hint,
    /// `undo`.
    Undo,
    /// `help`, or an empty line.
    Help,
    /// `quit`.
    Quit,
    /// Anything else, with what is wrong with it.
    Mistake(Error),
}

/// The next line, without the space around it and cut to a sane length. `None` at the end of input.
pub fn read_line(input: &mut impl BufRead) -> Result<Option<String>> {
    let mut line = Vec::new();
    let mut read = input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line);
    if line.len() as u64 == MAX_LINE && !line.ends_with(b"\n") {
        read = input.skip_until(b'\n');
    }
    read.map_err(|error| Error::new(ErrorKind::Io, format!("cannot read a move: {error}")))?;
    let text = String::from_utf8_lossy(&line);
    Ok((!line.is_empty()).then(|| text.trim_start_matches('\u{feff}').trim().to_owned()))
}

/// What a line means at a position. A move that is spelled exactly comes before a command.
pub fn understand<G: Game>(game: &G, at: &G::Position, line: &str) -> Result<Request<G::Move>> {
    let exact = spelling::find_typed(game.moves(at).take(MAX_FORGIVEN), line);
    let exact = exact.or_else(|| read_move(game, at, line));
    let request = match (exact, line.to_lowercase().as_str()) {
        (Some(mv), _) => Request::Move(mv),
        (_, "hint") => Request::Hint,
        (_, "undo") => Request::Undo,
        (_, "" | "help" | "?") => Request::Help,
        (_, "quit" | "exit") => Request::Quit,
        _ => find(game, at, line).map_or_else(Request::Mistake, Request::Move),
    };
    check_fault(game).map(|()| request)
}

fn find<G: Game>(game: &G, at: &G::Position, line: &str) -> Result<G::Move> {
    let typed = tokens(line);
    let labelled = spelling::spell_all(game.moves(at).take(MAX_FORGIVEN));
    let mut alike = labelled.filter(|(label, _)| resembles(&typed, label));
    match (alike.next(), alike.next()) {
        (Some((_, mv)), None) => Ok(mv),
        (Some((one, _)), Some((other, _))) => {
            let (line, one, other) = (clipped(line), clipped(&one), clipped(&other));
            Err(Error::new(ErrorKind::Input, format!("`{line}` could be `{one}` or `{other}`")))
        }
        (None, _) => {
            let of_heap =
                spelling::heap_moves(game, at, line).find(|mv| resembles(&typed, &mv.to_string()));
            let far = || {
                spelling::find(
                    game.moves(at).take(if is_read(game, at) { 0 } else { MAX_MOVES }),
                    line,
                )
            };
            of_heap.or_else(far).ok_or_else(|| refusal(game, at, line))
        }
    }
}

/// Fails unless the move is legal.
pub(super) fn check_legal<G: Game>(game: &G, at: &G::Position, mv: &G::Move) -> Result<()> {
    let text = mv.to_string();
    let mut legal = spelling::heap_moves(game, at, &text)
        .chain(read_move(game, at, &text))
        .chain(game.moves(at).take(MAX_MOVES));
    if legal.any(|other| other == *mv) { Ok(()) } else { Err(refusal(game, at, &text)) }
}

fn refusal<G: Game>(game: &G, at: &G::Position, text: &str) -> Error {
    let text = clipped(text);
    if let Some(Situation { phase: Phase::Answering(split), .. }) = game.hidden(at) {
        let can_win = split.0.iter().any(|(reply, _)| *reply == Reply::Won);
        let cause = format!(
            "no state fits `{text}` and all the answers before it, so they contradict each other, or this one is mistyped{}",
            if can_win { "; an action that has won is answered by `won`" } else { "" }
        );
        return Error::new(ErrorKind::Input, cause);
    }
    if is_read(game, at) || game.moves(at).nth(MAX_MOVES).is_none() {
        return Error::new(ErrorKind::Input, format!("`{text}` is not a legal move"));
    }
    let cause = format!("`{text}` is not among the first {MAX_MOVES} moves, which is the limit");
    Error::new(ErrorKind::Limit, cause)
}

/// The words, numbers and signs of a text, in lower case.
fn tokens(text: &str) -> Vec<String> {
    let chars: Vec<char> = text.to_lowercase().chars().collect();
    let same = |a: &char, b: &char| {
        a.is_alphabetic() && b.is_alphabetic() || a.is_numeric() && b.is_numeric()
    };
    chars.chunk_by(same).filter(|token| !token[0].is_whitespace()).map(String::from_iter).collect()
}

/// Whether `typed` is the label but for case and spaces, or with a space for each sign inside it.
fn resembles(typed: &[String], label: &str) -> bool {
    let label = tokens(label);
    let is_word = |token: &&String| token.starts_with(char::is_alphanumeric);
    let is_inside = label.first().into_iter().chain(label.last()).all(|token| is_word(&token));
    typed == label || is_inside && typed.iter().eq(label.iter().filter(is_word))
}

/// The labels of the first moves, and whether there are more.
pub fn listing<G: Game>(game: &G, at: &G::Position) -> (Vec<String>, bool) {
    let mut labels =
        spelling::spell_all(game.moves(at)).map(|(label, _)| spelling::readable(&label).to_owned());
    (labels.by_ref().take(MAX_LISTED).collect(), labels.next().is_some())
}

/// The [`listing`] as lines of text.
pub fn menu<G: Game>(game: &G, at: &G::Position) -> String {
    const WIDTH: usize = 80;
    let (labels, has_more) = listing(game, at);
    let (mut menu, mut column) = ("Moves:".to_owned(), 6);
    for label in labels.iter().map(String::as_str).chain(has_more.then_some("… and more")) {
        let label = printable(&clipped(label)).into_owned();
        let width = 2 + label.chars().count();
        if column + width > WIDTH {
            menu.push_str("\n      ");
            column = 6;
        }
        menu.extend(["  ", &label]);
        column += width;
    }
    menu
}

/// A legal move's label, as people see it.
pub fn label<G: Game>(game: &G, at: &G::Position, mv: &G::Move) -> String {
    let earlier = game.moves(at).take(MAX_FORGIVEN).take_while(|other| other != mv);
    spelling::readable(&spelling::spell(earlier, mv)).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_spaces_are_forgiven_but_no_other_number_or_sign() {
        for (typed, label) in [("H3 = 1", "h3=1"), ("h3 1", "h3=1"), ("A1 b1", "a1-b1")] {
            assert!(resembles(&tokens(typed), label), "{typed}");
        }
        let wrong = [("1 2", "12"), ("h31", "h3=1"), ("h3=-1", "h3=1"), ("3", "-3"), ("-3", "3")];
        for (typed, label) in wrong {
            assert!(!resembles(&tokens(typed), label), "{typed}");
        }
    }

    #[test]
    fn a_line_may_be_endless_or_not_text() {
        let bytes = [&[b'x'; 100_000][..], b"\n\xff\r\n 5"].concat();
        let mut input = &bytes[..];
        let mut next = || read_line(&mut input).unwrap();
        assert_eq!(next().unwrap().len() as u64, MAX_LINE);
        assert_eq!([next(), next(), next()], [Some("\u{fffd}".into()), Some("5".into()), None]);
    }
}
