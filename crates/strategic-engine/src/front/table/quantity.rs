//! The number that a table gives for each game.

use crate::{Answer, AnyGame, Game, Outcome, RoundsAnswer, Value};

/// Which number it is.
#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[expect(missing_docs)]
pub enum Quantity {
    Nimber,
    Value,
    Outcome,
    /// The canonical form, which is no number.
    Canonical,
    /// These two are a puzzle's.
    Rounds,
    SureWin,
}

impl Quantity {
    /// The nimber if the game has one, and otherwise the score.
    pub fn of(game: &AnyGame) -> Self {
        if game.impartial() { Self::Nimber } else { Self::Value }
    }

    /// The same, unless the user asks for canonical forms or only for outcomes.
    pub fn asked(game: &AnyGame, values: bool, outcome_only: bool) -> Self {
        match (values, outcome_only) {
            (true, _) => Self::Canonical,
            (_, true) if game.is_puzzle() => Self::SureWin,
            (_, true) => Self::Outcome,
            _ if game.is_puzzle() => Self::Rounds,
            _ => Self::of(game),
        }
    }

    /// That number, if the answer has it.
    pub(super) fn within(self, answer: &Answer) -> Option<Value> {
        match (self, answer.outcome) {
            (Self::Nimber, _) => answer.nimber.map(|nimber| Value::whole(nimber.into())),
            (Self::Canonical | Self::Rounds | Self::SureWin, _) => None,
            (Self::Value, _) => answer.value.clone(),
            (Self::Outcome, Outcome::Win) => Some(Value::whole(1)),
            (Self::Outcome, Outcome::Loss) => Some(Value::whole(-1)),
            (Self::Outcome, _) => Some(Value::whole(0)),
        }
    }

    /// The same for a puzzle.
    pub(super) fn within_puzzle(self, answer: &RoundsAnswer) -> Value {
        Value::whole(if self == Self::SureWin {
            answer.sure_win.into()
        } else {
            answer.rounds.map_or(-1, i128::from)
        })
    }

    pub(super) fn is_of_puzzles(self) -> bool {
        matches!(self, Self::Rounds | Self::SureWin)
    }

    /// Whether it needs no search beyond who wins.
    pub(super) fn is_outcome_only(self) -> bool {
        matches!(self, Self::Outcome | Self::SureWin)
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Nimber => "nimber",
            Self::Value | Self::Canonical => "value",
            Self::Outcome => "outcome",
            Self::Rounds => "rounds",
            Self::SureWin => "sure win",
        }
    }

    pub(super) fn meaning(self) -> &'static str {
        match self {
            Self::Nimber => "the nimber",
            Self::Value => "the first player's score",
            Self::Canonical => "the canonical form",
            Self::Outcome => "1 if the first player wins, -1 if the second does, 0 for a draw",
            Self::Rounds => "the fewest rounds that are sure to win, or -1 if no number is",
            Self::SureWin => "1 if there is a sure win, and 0 if not",
        }
    }
}
