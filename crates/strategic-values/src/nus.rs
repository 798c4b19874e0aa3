//! A number, plus some ups, plus a nimber. These are kept in closed form, so their size costs nothing.

use std::fmt;

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};
use strategic_core::partizan::Side;

use crate::Dyadic;

/// A number-up-star.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Nus {
    pub(crate) number: Dyadic,
    /// Downs count as negative.
    pub(crate) ups: BigInt,
    pub(crate) nimber: u64,
}

impl From<Dyadic> for Nus {
    fn from(number: Dyadic) -> Self {
        Self { number, ..Self::default() }
    }
}

impl Nus {
    pub(crate) fn is_number(&self) -> bool {
        self.nimber == 0 && self.ups.is_zero()
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        let (number, ups) = (&self.number + &other.number, &self.ups + &other.ups);
        Self { number, ups, nimber: self.nimber ^ other.nimber }
    }

    pub(crate) fn negated(&self) -> Self {
        Self { number: -&self.number, ups: -&self.ups, nimber: self.nimber }
    }

    /// Up is confused with star, and is greater than every other nimber. Two ups are greater than all.
    pub(crate) fn is_at_most(&self, other: &Self) -> bool {
        if self.number != other.number {
            return self.number < other.number;
        }
        let (ups, nimber) = (&other.ups - &self.ups, self.nimber ^ other.nimber);
        match ups.to_i8() {
            Some(0) => nimber == 0,
            Some(1) => nimber != 1,
            _ => ups.is_positive(),
        }
    }

    /// `side`'s options in its canonical form. A nimber has as many as its size.
    pub(crate) fn options(&self, side: Side) -> Box<dyn Iterator<Item = Self>> {
        let number = self.number.clone();
        let star = move |nimber| Self { number: number.clone(), ups: BigInt::ZERO, nimber };
        let is_ahead = self.ups.is_positive() == (side == Side::Left);
        if self.is_number() {
            Box::new(self.number.option(side).map(Self::from).into_iter())
        } else if self.ups.is_zero() {
            Box::new((0..self.nimber).map(star))
        } else if is_ahead {
            // Up star is {0,*|0}. Any other is {0|H}, where H has an up less and a star more.
            Box::new((0..=u64::from(self.ups.magnitude().is_one() && self.nimber == 1)).map(star))
        } else {
            let fewer = Self { ups: &self.ups - self.ups.signum(), ..star(self.nimber ^ 1) };
            Box::new([fewer].into_iter())
        }
    }

    /// The one whose canonical form has these options, if there is one. They are of a form that is
    /// canonical and is no number.
    pub(crate) fn with_options(left: &[&Self], right: &[&Self]) -> Option<Self> {
        let guesses = [
            Self { nimber: left.len() as u64, ..left.first()?.number.clone().into() },
            right.first()?.plus(&Self { ups: 1.into(), nimber: 1, ..Self::default() }),
            left.first()?.plus(&Self { ups: (-1).into(), nimber: 1, ..Self::default() }),
        ];
        let has = |guess: &Self, side, options: &[&Self]| {
            let own = Vec::from_iter(guess.options(side).take(options.len() + 1));
            own.len() == options.len()
                && options.iter().all(|&option| own.binary_search(option).is_ok())
        };
        guesses
            .into_iter()
            .find(|guess| has(guess, Side::Left, left) && has(guess, Side::Right, right))
    }
}

/// As in `1/2^*`, `v2` and `*3`.
impl fmt::Display for Nus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_number() || !self.number.is_zero() {
            write!(f, "{}", self.number)?;
        }
        if !self.ups.is_zero() {
            f.write_str(if self.ups.is_positive() { "^" } else { "v" })?;
            if !self.ups.magnitude().is_one() {
                write!(f, "{}", self.ups.magnitude())?;
            }
        }
        match self.nimber {
            0 => Ok(()),
            1 => f.write_str("*"),
            nimber => write!(f, "*{nimber}"),
        }
    }
}
