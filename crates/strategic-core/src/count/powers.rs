//! Products of powers, which are the sizes of simple games.

use num_bigint::BigUint;
use num_traits::Zero;

use super::{Count, Natural, Tally, measure};
use crate::Result;

/// The product of each base raised to its exponent, where `0^0` is 1.
pub(crate) fn product_of_powers(powers: &[(usize, BigUint)]) -> Count {
    // With no factor 0, no partial product is above the result, as a tally requires.
    if powers.iter().any(|(base, exponent)| *base == 0 && !exponent.is_zero()) {
        return Count::from(0);
    }
    measure(Powers(powers)).expect("this tally has no way to fail")
}

struct Powers<'p>(&'p [(usize, BigUint)]);

impl Tally for Powers<'_> {
    fn run<N: Natural>(&mut self, small: impl Fn(usize) -> N) -> Result<N> {
        Ok(self.0.iter().fold(small(1), |product, (base, exponent)| {
            let base = small(*base);
            let power = (0..exponent.bits()).rev().fold(small(1), |root, bit| {
                let square = root.times(&root);
                if exponent.bit(bit) { square.times(&base) } else { square }
            });
            product.times(&power)
        }))
    }
}
