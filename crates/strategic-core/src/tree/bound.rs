//! How far a node's next child must be counted, when the node is counted only up to a bound.
//!
//! One number is changed in place on the way down and put back on the way up, because a copy of a
//! huge index at each level of a deep tree would fill the memory. Invariant: the node's bound is
//! `left + total` for a sum, and `left × total + remainder` for a product, where `total` is that of
//! the children so far.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

pub(super) struct Bound<'b> {
    /// `None` if there is no bound.
    left: Option<&'b mut BigUint>,
    remainder: BigUint,
    is_sum: bool,
}

impl<'b> Bound<'b> {
    /// What is left of `bound` after children with that `total`. `None` if the node's count must
    /// already exceed the bound, given that the node has a strategy.
    pub(super) fn after(
        bound: Option<&'b mut BigUint>,
        total: &BigUint,
        is_sum: bool,
    ) -> Option<Self> {
        if bound.as_deref().is_some_and(|bound| bound.is_zero() || total > bound) {
            return None;
        }
        let mut bound = Self { left: bound, remainder: BigUint::ZERO, is_sum };
        bound.spend(total, &BigUint::one());
        Some(bound)
    }

    /// The next child's bound.
    pub(super) fn left(&mut self) -> Option<&mut BigUint> {
        self.left.as_deref_mut()
    }

    /// Accounts for one more child, whose `count` is within its bound. `total` is that of the
    /// earlier children.
    pub(super) fn spend(&mut self, count: &BigUint, total: &BigUint) {
        match &mut self.left {
            Some(left) if self.is_sum => **left -= count,
            Some(left) if !count.is_one() => {
                let (quotient, remainder) = left.div_rem(count);
                **left = quotient;
                self.remainder += remainder * total;
            }
            _ => {}
        }
    }

    /// Puts the node's own bound back.
    pub(super) fn restore(self, total: &BigUint) {
        match self.left {
            Some(left) if self.is_sum => *left += total,
            Some(left) if !total.is_one() => *left = &*left * total + self.remainder,
            _ => {}
        }
    }
}
