//! Counts, exact or to so many digits.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::bounds::Bounds;
use super::natural::Natural;
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

use crate::text::clipped;
use crate::{Error, ErrorKind, Result};

/// A count is exact up to this many digits.
pub const EXACT_DIGITS: u32 = 1_000_000;

/// The number of digits kept on the first attempt. Rounding errors spoil about as many digits as
/// there are in the exponent.
const PRECISION: u32 = 40;
/// The most digits that are kept when trying to determine the leading ones.
const MAX_PRECISION: usize = 2_000;

/// A natural number of any size: exact up to a million digits, approximate beyond.
///
/// An exact count displays as all its digits, and can be parsed from them. An approximate count
/// displays only the digits that are known, as in `1.23457e8901234`. Two approximate counts are
/// equal if they display the same.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Count(Magnitude);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Magnitude {
    Exact(BigUint),
    Approximate(String),
}

impl Count {
    /// Whether every digit is known.
    pub fn is_exact(&self) -> bool {
        as_exact(self).is_some()
    }

    /// Whether the count is 0.
    pub fn is_zero(&self) -> bool {
        as_exact(self).is_some_and(Zero::is_zero)
    }

    /// The count as a machine integer, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        as_exact(self)?.to_u128()
    }
}

/// Converts `value` to a count, which is approximate if `value` has too many digits.
pub fn from_big(value: BigUint) -> Count {
    // 3.32 is just under log2(10), so shorter values need no closer look.
    let may_be_long = value.bits() > u64::from(EXACT_DIGITS) * 332 / 100;
    if may_be_long && value >= BigUint::from(10_u8).pow(EXACT_DIGITS) {
        return Count(Magnitude::Approximate(Bounds::new(value, PRECISION).describe()));
    }
    Count(Magnitude::Exact(value))
}

/// The value of an exact count.
pub fn as_exact(count: &Count) -> Option<&BigUint> {
    match &count.0 {
        Magnitude::Exact(value) => Some(value),
        Magnitude::Approximate(_) => None,
    }
}

/// A computation with sums and products, which can be run on bounds or exactly. No intermediate
/// value may be larger than the result, or else a small result could take a long time to compute.
pub(crate) trait Tally {
    fn run<N: Natural>(&mut self, small: impl Fn(usize) -> N) -> Result<N>;
}

/// An exact number. Adding 0 or multiplying by 1 copies no digits, so a long run of forced moves
/// that leads to a huge count is cheap.
pub(crate) type Exact = Arc<BigUint>;

impl Natural for Exact {
    fn plus(&self, other: &Self) -> Self {
        match (self, other) {
            (zero, same) | (same, zero) if zero.is_zero() => same.clone(),
            _ => Arc::new(&**self + &**other),
        }
    }

    fn times(&self, other: &Self) -> Self {
        match (self, other) {
            (one, same) | (same, one) if one.is_one() => same.clone(),
            _ => Arc::new(&**self * &**other),
        }
    }
}

/// Runs a tally on bounds first, which is cheap, and exactly only if the result is short enough.
pub(crate) fn measure(mut tally: impl Tally) -> Result<Count> {
    let mut bounds = tally.run(|n| Bounds::new(n.into(), PRECISION))?;
    if let Some(value) = bounds.exact() {
        return Ok(from_big(value.clone()));
    }
    let length = bounds.least_length();
    if length <= EXACT_DIGITS.into() {
        return tally.run(|n| Exact::new(n.into())).map(Arc::unwrap_or_clone).map(from_big);
    }
    let lost = length.to_string().len();
    if bounds.scientific(Bounds::SHOWN).is_none() && lost <= MAX_PRECISION {
        bounds = tally.run(|n| Bounds::new(n.into(), PRECISION + lost as u32))?;
    }
    Ok(Count(Magnitude::Approximate(bounds.describe())))
}

impl From<u64> for Count {
    fn from(value: u64) -> Self {
        Self(Magnitude::Exact(value.into()))
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u128() == Some(u128::from(*other))
    }
}

/// Reads decimal digits, which may be grouped by `,` or `_`.
impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let digits: Vec<u8> = text.trim().bytes().filter(|b| !b",_".contains(b)).collect();
        let is_number =
            digits.iter().all(u8::is_ascii_digit) && digits.len() <= EXACT_DIGITS as usize;
        is_number.then(|| BigUint::parse_bytes(&digits, 10)).flatten().map(from_big).ok_or_else(
            || {
                Error::new(ErrorKind::Input, format!("`{}` is not a count", clipped(text)))
                    .with_help("write a whole number from 0, of at most a million digits")
            },
        )
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Magnitude::Exact(value) => fmt::Display::fmt(value, f),
            Magnitude::Approximate(text) => f.pad(text),
        }
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
