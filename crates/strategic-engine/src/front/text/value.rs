//! A score as the user wrote it: a whole number, or for a game with fractional payoffs a fraction.

use std::fmt;

use num_integer::Integer;
use serde::{Serialize, Serializer};

use crate::{AnyGame, Score};

/// A score in lowest terms. In JSON a whole number is a number, and a fraction is a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    numerator: i128,
    denominator: i128,
}

impl Value {
    pub(crate) fn whole(number: i128) -> Self {
        Self { numerator: number, denominator: 1 }
    }

    /// The function that turns this game's scores into values.
    pub fn of(game: &AnyGame) -> impl Fn(Score) -> Self + use<> {
        let scale = i128::from(game.score_scale());
        move |score| {
            let common = scale.gcd(&score.get().into());
            Self { numerator: i128::from(score.get()) / common, denominator: scale / common }
        }
    }

    pub(crate) fn to_integer(self) -> Option<i128> {
        (self.denominator == 1).then_some(self.numerator)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = match self.denominator {
            1 => self.numerator.abs().to_string(),
            denominator => format!("{}/{denominator}", self.numerator.abs()),
        };
        f.pad_integral(self.numerator >= 0, "", &digits)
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
