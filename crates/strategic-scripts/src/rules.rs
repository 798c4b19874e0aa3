//! What a reader of any format gives: rules on positions that are numbered as they are met.

use std::fmt;
use std::sync::Arc;

use strategic_core::hidden::Puzzle;
use strategic_core::partizan::Side;
use strategic_core::{Error, ErrorKind, Key, Player, Result, Score, Watchdog};

use crate::arguments::Arguments;
use crate::label::Label;

/// A move of a game from a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    /// Its place among its position's moves, which tells apart two with one label and one target.
    pub(crate) rank: u32,
    pub(crate) to: u32,
    pub(crate) points: Score,
    pub(crate) label: Label,
}

impl Edge {
    /// The one move of the player whose opponent is to move again, at position `to`.
    pub(crate) fn pass(to: u32) -> Arc<[Self]> {
        let label = crate::label::Labels::default().intern("pass");
        [Self { rank: 0, to, points: Score::DRAW, label }].into()
    }
}

/// Follows a position's text where the player to move must pass.
pub(crate) const BEFORE_PASS: &str = " (pass)";

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.label.fmt(f)
    }
}

/// Rules that are given at run time: the methods of `Game` that differ between the formats.
pub trait Rules: Send + Sync {
    /// The legal moves.
    fn moves(&self, at: u32) -> Arc<[Edge]>;
    /// The mover's score where there is no move.
    fn score(&self, at: u32) -> Score;
    /// The position as text.
    fn show(&self, at: u32) -> String;
    /// Appends a key that means the same in every run.
    fn write_key(&self, at: u32, key: &mut Key);

    /// One side's legal moves, if the game is partizan.
    fn moves_of(&self, _at: u32, _side: Side) -> Arc<[Edge]> {
        Arc::default()
    }

    /// The puzzle of one player, if the traits say that the game is hidden.
    fn puzzle(self: Arc<Self>, _player: Player, _name: String) -> Result<Puzzle> {
        Err(Error::new(ErrorKind::Input, "this game hides nothing"))
    }

    /// Appends the independent parts.
    fn parts(&self, at: u32, parts: &mut Vec<u32>) {
        parts.push(at);
    }

    /// The payoff that a score stands for, as an integer or a fraction.
    fn payoff(&self, score: Score) -> String {
        score.get().to_string()
    }

    /// Why the rules have failed, if they have.
    fn fault(&self) -> Option<String> {
        None
    }
}

/// What a file says of its game as a whole.
#[derive(Clone, Copy, Debug)]
pub struct Traits {
    /// Whether it is declared impartial.
    pub is_impartial: bool,
    /// Whether it gives each side's moves. It is then played as a [`PartizanScript`](crate::PartizanScript).
    pub is_partizan: bool,
    /// Whether it is played as a [puzzle](crate::FileGame::puzzle) of hidden information.
    pub is_hidden: bool,
    /// Whether every end is a plain loss.
    pub is_normal: bool,
    /// False if its payoffs were ignored. Every end then scores 0.
    pub has_values: bool,
    /// No play gets a player more than this.
    pub max_score: Option<Score>,
    /// The file's numbers for the player who starts and the other, if it has any.
    pub players: Option<[&'static str; 2]>,
    /// What the file's payoffs are multiplied by to make them scores.
    pub scale: u64,
    /// Whether it is of format 2 and not impartial, so that its moves may have points.
    pub has_points: bool,
    /// Whether a script gives `parts`.
    pub has_parts: bool,
    /// Whether a script gives `canonical`.
    pub has_canonical: bool,
    /// Whether a script gives `distinct` or `capacity`.
    pub has_shortcuts: bool,
}

impl Traits {
    pub(crate) const NORMAL: Self = Self {
        is_impartial: false,
        is_partizan: false,
        is_hidden: false,
        is_normal: true,
        has_values: true,
        max_score: Some(Score::WIN),
        players: None,
        scale: 1,
        has_points: false,
        has_parts: false,
        has_canonical: false,
        has_shortcuts: false,
    };
}

/// What a reader is given besides the text.
#[derive(Clone, Copy)]
pub struct Request<'r> {
    /// What a script is given.
    pub arguments: &'r Arguments,
    /// Whether a tree that is not constant-sum is read without its payoffs, and not refused.
    pub ignores_payoffs: bool,
    /// Whether a tree is read for its puzzles, and so may have information sets.
    pub is_unseen: bool,
    /// Bounds the reading.
    pub watchdog: &'r Watchdog,
}

/// What a reader gives.
pub(crate) struct Read {
    pub(crate) rules: Arc<dyn Rules>,
    pub(crate) start: u32,
    pub(crate) traits: Traits,
    /// The text that the name holds. It is read as the same game, and as this text again.
    pub(crate) source: String,
}
