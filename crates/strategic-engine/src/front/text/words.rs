//! Phrases for people. Any text that comes from a game or a file is made printable.

use itertools::Itertools;
use strategic_graph::Reading;
use unicode_width::UnicodeWidthStr;

pub use super::caption::{caption, cut};
use crate::{AnyGame, AnyPosition, Convention, Count, Form, Game, Outcome, Player, Proved, Score};
use crate::{Error, ErrorKind, Result, Value, Verified};

/// A name, a move or a position, made printable and short enough for a sentence.
pub fn short(text: &str) -> String {
    cut(text, 72)
}

/// The text with spaces after it, to fill `width` columns of a terminal.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// The words in lines of at most `width` columns.
pub fn wrapped<'t>(words: impl Iterator<Item = &'t str>, gap: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.width() + gap.len() + word.width() <= width => {
                line.extend([gap, word])
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// The game and its convention in full.
pub fn heading(game: &AnyGame) -> String {
    format!("{} ({})", caption(game), rules(game))
}

/// The game with its players' names as Left and Right, for a value, which does not depend on who starts.
pub fn sides(game: &AnyGame) -> String {
    let mover = game.partizan(&game.start()).map(|turn| turn.mover as usize);
    let players =
        game.convention().players.zip(mover).map(|(names, first)| [names[first], names[1 - first]]);
    let players = players
        .filter(|names| names[0] != "Left")
        .map(|[left, right]| format!("{left} as Left, {right} as Right"));
    format!("{} ({})", caption(game), said(game, game.convention().name, players))
}

/// What a heading says after the game's name.
pub(crate) fn rules(game: &AnyGame) -> String {
    let Convention { name, meaning, .. } = game.convention();
    remarked(game, &format!("{name}: {meaning}"))
}

/// The game and its convention, for one line among many.
pub fn title(game: &AnyGame) -> String {
    format!("{} ({})", caption(game), remarked(game, game.convention().name))
}

fn remarked(game: &AnyGame, convention: &str) -> String {
    let first = game.convention().players.map(|[first, _]| format!("{first} moves first"));
    said(game, convention, first)
}

fn said(game: &AnyGame, convention: &str, players: Option<String>) -> String {
    let said = [game.remark(), Some(convention), players.as_deref()];
    let read = game.file_graphs().iter().map(|&Reading { format, vertices, edges, remark }| {
        let vertices = counted(vertices as u64, "vertex", "vertices");
        let remark = remark.map(|remark| format!(", in which {remark}")).unwrap_or_default();
        format!(
            "{vertices} and {}, read as {}{remark}",
            counted(edges as u64, "edge", "edges"),
            format.in_words()
        )
    });
    said.into_iter().flatten().map(str::to_owned).chain(read).join("; ")
}

/// Who wins, given the first player's outcome.
pub fn verdict(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "the first player wins",
        Outcome::Loss => "the second player wins",
        _ => "the game is a draw",
    }
}

/// What is known of a game, by a search or by a proof.
#[derive(Clone, Copy, Default)]
pub struct Findings {
    /// The first player's outcome.
    pub outcome: Option<Outcome>,
    /// The first player's exact score.
    pub value: Option<Score>,
    /// The nimber that it has.
    pub nimber: Option<u64>,
    /// A nimber that it does not have.
    pub not_nimber: Option<u64>,
    /// The fewest rounds that are sure to win a puzzle.
    pub rounds: Option<u32>,
}

impl From<&Verified<Option<Outcome>>> for Findings {
    fn from(found: &Verified<Option<Outcome>>) -> Self {
        let (outcome, value, rounds) = (found.outcome(), found.value(), found.rounds());
        Self { outcome, value, nimber: found.nimber(), not_nimber: found.not_nimber(), rounds }
    }
}

/// Whether a puzzle is sure to be won, and in how few rounds if that is known.
pub fn sure_win(is_sure: bool, rounds: Option<u32>) -> String {
    match rounds {
        Some(0) => "it is won from the start".to_owned(),
        Some(rounds) => format!(
            "there is a sure win in {}, and none in fewer",
            counted(rounds.into(), "round", "rounds")
        ),
        None => format!("there is {} sure win", if is_sure { "a" } else { "no" }),
    }
}

/// Fails if the game is a puzzle, of which there is no such `thing`.
pub(crate) fn refuse_puzzle(game: &AnyGame, thing: &str) -> Result<()> {
    let error =
        || Error::new(ErrorKind::Input, format!("a puzzle of hidden information has no {thing}"));
    if game.is_puzzle() {
        Err(error().with_help("prove it, and show the proof's decision tree"))
    } else {
        Ok(())
    }
}

/// The error for asking about a puzzle's second player.
pub(crate) fn no_second_player() -> Error {
    Error::new(ErrorKind::Input, "a puzzle has only one player")
        .with_help("the other player of a Gambit tree has the puzzle `unseen(@FILE.efg; second)`")
}

impl Findings {
    /// The outcome, as it is said of a puzzle.
    pub(crate) fn sure_win(self) -> Option<bool> {
        self.outcome.map(|outcome| outcome == Outcome::Win)
    }

    /// Each in words. `value` writes the score, if that is worth saying.
    pub(crate) fn in_words(
        self,
        is_puzzle: bool,
        value: impl FnOnce(Score) -> Option<Value>,
    ) -> String {
        if let Some(is_sure) = self.sure_win().filter(|_| is_puzzle) {
            return sure_win(is_sure, self.rounds);
        }
        let said = [
            self.outcome.map(|outcome| verdict(outcome).to_owned()),
            self.value.and_then(value).map(|value| format!("value {value}")),
            self.nimber.map(|nimber| format!("nimber {nimber}")),
            self.not_nimber.map(|nimber| format!("the nimber is not {nimber}")),
        ];
        said.into_iter().flatten().join("; ")
    }
}

/// The game and what is known of it. The value is given only if the game has scores.
pub fn conclusion(game: &AnyGame, findings: Findings) -> String {
    let value = |value| game.has_scores().then(|| Value::of(game)(value));
    format!("{}: {}", title(game), findings.in_words(game.is_puzzle(), value))
}

/// What to say if checking a proof may need the user's trust in a script's hooks.
pub fn needs_trust(game: &AnyGame, form: Form) -> Option<&'static str> {
    let advice = match form {
        Form::Nimbers | Form::Values => {
            "if this proof relies on the script's `parts` or `canonical`, `verify` needs `--trust-hooks`"
        }
        Form::Rounds => {
            "if this proof relies on the script's `distinct` or `capacity`, `verify` needs `--trust-hooks`"
        }
        _ => return None,
    };
    game.has_scripted_hooks().then_some(advice)
}

/// What to say if checking a proof may need more than the default budget.
pub fn needs_budget<O: Copy>(proved: &Proved<O>) -> Option<String> {
    let budget = proved.budget()?.next_multiple_of(100_000);
    Some(format!("this proof is costly to check: give `verify` the flag `--budget {budget}`"))
}

/// The other player.
pub fn opponent(player: Player) -> Player {
    if player == Player::First { Player::Second } else { Player::First }
}

/// A position as text, except in a simple game, where a position only counts the moves made.
pub(crate) fn position(game: &AnyGame, at: &AnyPosition) -> Option<String> {
    game.show(at).filter(|_| !game.is_simple())
}

/// `1 play`, `20 plays`.
pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{} {}", number(&count.into()), if count == 1 { one } else { many })
}

/// A count in groups of three digits, or with its length where that is easier to take in.
pub fn number(count: &Count) -> String {
    let digits = count.to_string();
    match digits.len() {
        _ if !count.is_exact() => format!("about {}", cut(&digits, 100)),
        ..=30 => grouped(&digits),
        length @ ..=100 => format!("{digits} ({length} digits)"),
        length => {
            let (head, tail) = (&digits[..20], &digits[length - 10..]);
            format!(
                "{head}…{tail} ({} digits; the JSON output has them all)",
                grouped(&length.to_string())
            )
        }
    }
}

fn grouped(digits: &str) -> String {
    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

/// `6`, `6 and 7`, `6, 7 and 8`.
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items = items.into_iter().map(|item| item.to_string()).collect_vec();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}
