//! What a reader of any format gives: rules on positions that are numbered as they are met.

use std::fmt;
use std::sync::Arc;

use strategic_core::{Key, Score, Watchdog};

/// A move of a game from a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    /// Its place among its position's moves, which tells apart two with one label and one target.
    pub(crate) rank: u32,
    pub(crate) to: u32,
    pub(crate) label: Arc<str>,
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.label)
    }
}

/// Rules that are given at run time: the methods of `Game` that differ between the formats. The
/// start is position 0.
pub trait Rules: Send + Sync {
    /// The legal moves.
    fn moves(&self, at: u32) -> Arc<[Edge]>;
    /// The mover's score where there is no move.
    fn score(&self, at: u32) -> Score;
    /// The position as text.
    fn show(&self, at: u32) -> String;
    /// Appends a key that means the same in every run.
    fn write_key(&self, at: u32, key: &mut Key);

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
    /// Whether every end is a plain loss.
    pub is_normal: bool,
    /// False if its payoffs were ignored. Every end then scores 0.
    pub has_values: bool,
    /// No end scores more than this.
    pub max_score: Option<Score>,
    /// The file's numbers for the player who starts and the other, if it has any.
    pub players: Option<[&'static str; 2]>,
    /// What the file's payoffs are multiplied by to make them scores.
    pub scale: u64,
    /// Whether a script gives `parts`.
    pub has_parts: bool,
    /// Whether a script gives `canonical`.
    pub has_canonical: bool,
}

impl Traits {
    pub(crate) const NORMAL: Self = Self {
        is_impartial: false,
        is_normal: true,
        has_values: true,
        max_score: Some(Score::WIN),
        players: None,
        scale: 1,
        has_parts: false,
        has_canonical: false,
    };
}

/// What a reader is given besides the text.
#[derive(Clone, Copy)]
pub struct Request<'r> {
    /// The numbers for a script.
    pub arguments: &'r [u64],
    /// Whether a tree that is not constant-sum is read without its payoffs, and not refused.
    pub ignores_payoffs: bool,
    /// Bounds the reading.
    pub watchdog: &'r Watchdog,
}

/// What a reader gives.
pub(crate) struct Read {
    pub(crate) rules: Arc<dyn Rules>,
    pub(crate) traits: Traits,
    /// The text that the name holds. It is read as the same game, and as this text again.
    pub(crate) source: String,
}
