//! Interval arithmetic on huge natural numbers.
//!
//! Invariant: `low ≤ the true value ≤ high`. Only sums and products occur, and both are
//! monotone, so rounding the one end down and the other up keeps it.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::Natural;

/// `digits × 10^exponent`. If the exponent is not 0, there are at least as many digits as the
/// precision asks for.
#[derive(Clone, Debug)]
struct Decimal {
    digits: BigUint,
    exponent: BigUint,
}

#[derive(Clone, Copy)]
enum Rounding {
    Down,
    Up,
}

fn power_of_ten(exponent: u32) -> BigUint {
    BigUint::from(10_u8).pow(exponent)
}

impl Decimal {
    /// Cuts the digits back to `precision` once they are twice as many.
    fn rounded(mut self, precision: u32, rounding: Rounding) -> Self {
        // 0.301 is just under log10(2), so there are at least this many digits.
        let length = (self.digits.bits() * 301 / 1000) as u32;
        if length > 2 * precision {
            let excess = length - precision;
            self.digits = match rounding {
                Rounding::Down => self.digits / power_of_ten(excess),
                Rounding::Up => self.digits.div_ceil(&power_of_ten(excess)),
            };
            self.exponent += excess;
        }
        self
    }

    fn plus(&self, other: &Self, precision: u32, rounding: Rounding) -> Self {
        let (big, small) =
            if self.exponent >= other.exponent { (self, other) } else { (other, self) };
        let gap = (&big.exponent - &small.exponent).to_u32().filter(|&gap| gap <= 3 * precision);
        let (digits, exponent) = match (gap, rounding) {
            (Some(0), _) => (&big.digits + &small.digits, &small.exponent),
            (Some(gap), _) => (&big.digits * power_of_ten(gap) + &small.digits, &small.exponent),
            // The smaller is less than one unit in the larger's last place.
            (None, Rounding::Down) => (big.digits.clone(), &big.exponent),
            (None, Rounding::Up) => (&big.digits + 1_u8, &big.exponent),
        };
        Self { digits, exponent: exponent.clone() }.rounded(precision, rounding)
    }

    fn times(&self, other: &Self, precision: u32, rounding: Rounding) -> Self {
        let digits = &self.digits * &other.digits;
        let exponent =
            if digits.is_zero() { BigUint::ZERO } else { &self.exponent + &other.exponent };
        Self { digits, exponent }.rounded(precision, rounding)
    }

    /// How many digits the number has when written out.
    fn length(&self) -> BigUint {
        &self.exponent + self.digits.to_string().len()
    }

    /// In scientific notation, to the nearest number of `significant` digits.
    fn scientific(&self, significant: u32) -> String {
        let written = self.digits.to_string().len() as u32;
        let half = power_of_ten(written) * 5_u8;
        let nearest = (&self.digits * power_of_ten(significant + 1) + half).to_string();
        let exponent = &self.exponent + nearest.len() - (significant + 2);
        let (first, rest) = nearest[..significant as usize].split_at(1);
        format!("{first}{}{rest}e{exponent}", if rest.is_empty() { "" } else { "." })
    }
}

/// A natural number known to lie between two decimals of a given precision.
#[derive(Clone, Debug)]
pub(crate) struct Bounds {
    low: Decimal,
    /// `None` while no rounding has happened, so that `low` is the value.
    high: Option<Decimal>,
    precision: u32,
}

impl Bounds {
    /// How many digits an approximate count shows, if that many are known.
    pub(crate) const SHOWN: u32 = 6;

    pub(crate) fn new(value: BigUint, precision: u32) -> Self {
        let exact = Decimal { digits: value, exponent: BigUint::ZERO };
        Self::of(precision, true, |rounding| exact.clone().rounded(precision, rounding))
    }

    fn of(precision: u32, from_exact: bool, end: impl Fn(Rounding) -> Decimal) -> Self {
        let low = end(Rounding::Down);
        let high = (!from_exact || !low.exponent.is_zero()).then(|| end(Rounding::Up));
        Self { low, high, precision }
    }

    fn end(&self, rounding: Rounding) -> &Decimal {
        match (rounding, &self.high) {
            (Rounding::Up, Some(high)) => high,
            _ => &self.low,
        }
    }

    fn combine(&self, other: &Self, op: fn(&Decimal, &Decimal, u32, Rounding) -> Decimal) -> Self {
        Self::of(self.precision, self.high.is_none() && other.high.is_none(), |rounding| {
            op(self.end(rounding), other.end(rounding), self.precision, rounding)
        })
    }

    /// The value, if nothing was rounded.
    pub(crate) fn exact(&self) -> Option<&BigUint> {
        self.high.is_none().then_some(&self.low.digits)
    }

    /// The value has at least this many digits.
    pub(crate) fn least_length(&self) -> BigUint {
        self.low.length()
    }

    /// Scientific notation with `significant` digits, if both ends round to the same.
    pub(crate) fn scientific(&self, significant: u32) -> Option<String> {
        let low = self.low.scientific(significant);
        (low == self.end(Rounding::Up).scientific(significant)).then_some(low)
    }

    /// Only the digits that are known: `1.23457e8901234`, `1.2e8901234`, or, if not even the
    /// first is, `10^1.23457e890`.
    pub(crate) fn describe(&self) -> String {
        let best = |bounds: &Self| (1..=Self::SHOWN).rev().find_map(|n| bounds.scientific(n));
        best(self).unwrap_or_else(|| {
            let whole = |digits| Decimal { digits, exponent: BigUint::ZERO };
            let (low, high) = (self.least_length() - 1_u8, self.end(Rounding::Up).length());
            let logarithm = Self { low: whole(low), high: Some(whole(high)), ..*self };
            best(&logarithm).map_or_else(
                || format!(">10^{}", logarithm.low.digits),
                |logarithm| format!("10^{logarithm}"),
            )
        })
    }
}

impl Natural for Bounds {
    fn plus(&self, other: &Self) -> Self {
        self.combine(other, Decimal::plus)
    }

    fn times(&self, other: &Self) -> Self {
        self.combine(other, Decimal::times)
    }
}
