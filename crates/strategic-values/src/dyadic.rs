//! Fractions whose denominators are powers of two: the numbers among short games.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Bound, Neg, RangeBounds, Sub};

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};
use strategic_core::partizan::Side;

/// A fraction of any size whose denominator is a power of two, such as `-5/4`.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Dyadic {
    /// Odd, unless the exponent is 0.
    numerator: BigInt,
    exponent: u64,
}

impl Dyadic {
    /// `numerator` over 2 to the power `exponent`.
    pub(crate) fn new(numerator: BigInt, exponent: u64) -> Self {
        let common = numerator.trailing_zeros().map_or(exponent, |zeros| zeros.min(exponent));
        Self { numerator: numerator >> common, exponent: exponent - common }
    }

    /// Whether it is a whole number.
    pub fn is_integer(&self) -> bool {
        self.exponent == 0
    }

    /// The nearest float, or an infinity if it is too large for one.
    pub fn to_f64(&self) -> f64 {
        let kept = self.exponent.min(512);
        self.scaled(kept).to_f64().unwrap_or(f64::NAN) / 2_f64.powi(kept as i32)
    }

    /// Roughly its quotient by another, which must not be 0. Both may be too large or too small for a float.
    #[doc(hidden)]
    pub fn over(&self, other: &Self) -> f64 {
        let exponent = self.exponent.max(other.exponent);
        Self::new((self.scaled(exponent) << 64) / other.scaled(exponent), 64).to_f64()
    }

    /// The number times 2 to the power `exponent`, rounded down.
    fn scaled(&self, exponent: u64) -> BigInt {
        match exponent.checked_sub(self.exponent) {
            Some(more) => &self.numerator << more,
            None => &self.numerator >> (self.exponent - exponent),
        }
    }

    /// A coarse image that keeps the order: if one number's is below another's, so is the number.
    pub(crate) fn coarse(&self) -> i32 {
        let extreme = if self.numerator.is_negative() { i32::MIN } else { i32::MAX };
        self.scaled(12).to_i32().unwrap_or(extreme)
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    pub(crate) fn floor(&self) -> Self {
        Self { numerator: self.scaled(0), exponent: 0 }
    }

    pub(crate) fn half(&self) -> Self {
        Self::new(self.numerator.clone(), self.exponent + 1)
    }

    /// One over its denominator.
    pub(crate) fn unit(&self) -> Self {
        Self { numerator: 1.into(), exponent: self.exponent }
    }

    /// The one option that `side` has in its canonical form, if any.
    pub(crate) fn option(&self, side: Side) -> Option<Self> {
        match side {
            Side::Left if !self.is_integer() || self.numerator.is_positive() => {
                Some(self - &self.unit())
            }
            Side::Right if !self.is_integer() || self.numerator.is_negative() => {
                Some(self + &self.unit())
            }
            _ => None,
        }
    }

    /// The simplest number in a range that is not empty: the integer nearest 0, or else the one with the
    /// least denominator.
    pub(crate) fn simplest(low: Bound<&Self>, high: Bound<&Self>) -> Self {
        match (low, high) {
            range if range.contains(&Self::default()) => Self::default(),
            (Bound::Included(least) | Bound::Excluded(least), _)
                if !least.numerator.is_negative() =>
            {
                let near = |exponent| {
                    [0, 1].map(|more| Self::new(least.scaled(exponent) + more, exponent))
                };
                let fits = |number: &Self| (low, high).contains(number);
                (0..).flat_map(near).find(fits).expect("the range is not empty")
            }
            _ => -Self::simplest(high.map(Neg::neg).as_ref(), low.map(Neg::neg).as_ref()),
        }
    }
}

impl From<i64> for Dyadic {
    fn from(integer: i64) -> Self {
        Self { numerator: integer.into(), exponent: 0 }
    }
}

impl Ord for Dyadic {
    fn cmp(&self, other: &Self) -> Ordering {
        let exponent = self.exponent.max(other.exponent);
        self.scaled(exponent).cmp(&other.scaled(exponent))
    }
}

impl PartialOrd for Dyadic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;

    fn add(self, other: Self) -> Dyadic {
        let exponent = self.exponent.max(other.exponent);
        Dyadic::new(self.scaled(exponent) + other.scaled(exponent), exponent)
    }
}

impl Sub for &Dyadic {
    type Output = Dyadic;

    fn sub(self, other: Self) -> Dyadic {
        self + &-other
    }
}

impl Neg for &Dyadic {
    type Output = Dyadic;

    fn neg(self) -> Dyadic {
        -self.clone()
    }
}

impl Neg for Dyadic {
    type Output = Self;

    fn neg(self) -> Self {
        Self { numerator: -self.numerator, ..self }
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.exponent {
            0 => self.numerator.to_string(),
            exponent => format!("{}/{}", self.numerator, BigInt::from(1) << exponent),
        })
    }
}

impl fmt::Debug for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
