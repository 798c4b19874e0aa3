//! The number that a table gives for each game.

use crate::{Answer, AnyGame, Game, Outcome, Value};

/// Which number it is.
#[derive(Clone, Copy, PartialEq)]
pub enum Quantity {
    Nimber,
    Value,
    Outcome,
}

impl Quantity {
    pub fn of(game: &AnyGame, is_outcome_only: bool) -> Self {
        match (is_outcome_only, game.impartial()) {
            (true, _) => Self::Outcome,
            (false, true) => Self::Nimber,
            (false, false) => Self::Value,
        }
    }

    /// That number, if the answer has it.
    pub fn within(self, answer: &Answer) -> Option<Value> {
        match (self, answer.outcome) {
            (Self::Nimber, _) => answer.nimber.map(|nimber| Value::whole(nimber.into())),
            (Self::Value, _) => answer.value.clone(),
            (Self::Outcome, Outcome::Win) => Some(Value::whole(1)),
            (Self::Outcome, Outcome::Loss) => Some(Value::whole(-1)),
            (Self::Outcome, _) => Some(Value::whole(0)),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Nimber => "nimber",
            Self::Value => "value",
            Self::Outcome => "outcome",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Nimber => "the nimber",
            Self::Value => "the first player's score",
            Self::Outcome => "1 if the first player wins, -1 if the second does, 0 for a draw",
        }
    }
}
