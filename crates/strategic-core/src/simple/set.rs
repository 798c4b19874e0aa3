//! Finite ordered sets that build an element from its index, and so are never listed.
//!
//! Indices are `u128`, and `length` saturates at `u128::MAX`. That loses nothing. An element is
//! reached only by going through those before it, so no index gets that large. And when an index is
//! split into digits, every radix larger than the index gives the same result.

use std::ops::Range;
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::One;

use super::Table;
use crate::count::product_of_powers;
use crate::tree::{defer, each_of, either_of, pure};
use crate::{Count, Strategic};

pub(super) struct Set<T> {
    /// The size is the product of these powers, each a base and an exponent.
    powers: Vec<(usize, BigUint)>,
    length: u128,
    element: Arc<dyn Fn(u128) -> T + Send + Sync>,
}

impl<T> Set<T> {
    pub(super) fn size(&self) -> Count {
        product_of_powers(&self.powers)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = T> + use<T> {
        let element = Arc::clone(&self.element);
        (0..self.length).map(move |index| element(index))
    }
}

impl<T: 'static> Set<T> {
    pub(super) fn of(values: Vec<T>) -> Self
    where
        T: Clone + Send + Sync,
    {
        Self {
            powers: vec![(values.len(), BigUint::one())],
            length: values.len() as u128,
            element: Arc::new(move |index| values[index as usize].clone()),
        }
    }

    /// `self × second`, the second varying fastest.
    pub(super) fn pairs<U: 'static>(self, second: Set<U>) -> Set<(T, U)> {
        Set {
            powers: [self.powers, second.powers].concat(),
            length: self.length.saturating_mul(second.length),
            element: Arc::new(move |index| {
                ((self.element)(index / second.length), (second.element)(index % second.length))
            }),
        }
    }

    /// `self^domain`, the last entry varying fastest. The domain must be a product of listed
    /// sets, as a game's plays are, so that its size is short.
    pub(super) fn tables_over<B: 'static>(self, domain: Set<B>) -> Set<Table<B, T>> {
        let entries: BigUint = domain.powers.iter().map(|&(base, _)| base).product();
        let saturated = u32::try_from(domain.length).unwrap_or(u32::MAX);
        Set {
            powers: self.powers.iter().map(|(base, times)| (*base, times * &entries)).collect(),
            length: self.length.saturating_pow(saturated),
            element: Arc::new(move |mut index| {
                let mut values = Vec::new();
                for _ in 0..domain.length {
                    values.push((self.element)(index % self.length));
                    index /= self.length;
                }
                Table::new(domain.iter().zip(values.into_iter().rev()))
            }),
        }
    }

    /// S picks an element.
    pub(super) fn chosen(&self) -> Strategic<'static, T> {
        self.halved(0..self.length, either_of)
    }

    /// P picks an element.
    pub(super) fn responded(&self) -> Strategic<'static, T> {
        self.halved(0..self.length, each_of)
    }

    /// One branch over `range`, as a binary tree that is built only where a fold looks.
    fn halved(&self, range: Range<u128>, branch: Branch<T>) -> Strategic<'static, T> {
        let set = self.clone();
        defer(move || match range.end - range.start {
            0 => branch(Vec::new()),
            1 => pure((set.element)(range.start)),
            _ => {
                let middle = range.start.midpoint(range.end);
                let halves = [range.start..middle, middle..range.end];
                branch(halves.map(|half| set.halved(half, branch)).into())
            }
        })
    }
}

type Branch<T> = fn(Vec<Strategic<'static, T>>) -> Strategic<'static, T>;

impl<T> Clone for Set<T> {
    fn clone(&self) -> Self {
        Self { powers: self.powers.clone(), length: self.length, element: self.element.clone() }
    }
}
