//! A score as the user wrote it: a whole number, or for a game with fractional payoffs a fraction.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::{AnyGame, Score};

/// A payoff in lowest terms. In JSON a whole number is a number, and a fraction is a string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Value(pub(crate) String);

impl Value {
    pub(crate) fn whole(number: i128) -> Self {
        Self(number.to_string())
    }

    /// The function that turns this game's scores into values.
    pub fn of(game: &AnyGame) -> impl Fn(Score) -> Self {
        |score| Self(game.payoff(score))
    }

    pub(crate) fn to_integer(&self) -> Option<i128> {
        self.0.parse().ok()
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad_integral(!self.0.starts_with('-'), "", self.0.trim_start_matches('-'))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_integer() {
            Some(number) => serializer.serialize_i128(number),
            None => serializer.collect_str(self),
        }
    }
}
