//! The number that a table gives for each game.

use crate::{Answer, AnyGame, Game, Outcome, Value};

/// Which number it is.
#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[expect(missing_docs)]
pub enum Quantity {
    Nimber,
    Value,
    Outcome,
    /// The canonical form, which is no number.
    Canonical,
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
            (_, true) => Self::Outcome,
            _ => Self::of(game),
        }
    }

    /// That number, if the answer has it.
    pub(super) fn within(self, answer: &Answer) -> Option<Value> {
        match (self, answer.outcome) {
            (Self::Nimber, _) => answer.nimber.map(|nimber| Value::whole(nimber.into())),
            (Self::Canonical, _) => None,
            (Self::Value, _) => answer.value.clone(),
            (Self::Outcome, Outcome::Win) => Some(Value::whole(1)),
            (Self::Outcome, Outcome::Loss) => Some(Value::whole(-1)),
            (Self::Outcome, _) => Some(Value::whole(0)),
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Nimber => "nimber",
            Self::Value | Self::Canonical => "value",
            Self::Outcome => "outcome",
        }
    }

    pub(super) fn meaning(self) -> &'static str {
        match self {
            Self::Nimber => "the nimber",
            Self::Value => "the first player's score",
            Self::Canonical => "the canonical form",
            Self::Outcome => "1 if the first player wins, -1 if the second does, 0 for a draw",
        }
    }
}
