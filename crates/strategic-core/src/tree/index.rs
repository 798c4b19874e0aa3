//! The lazy folds: whether there is a k-th strategy, and which choices it makes.
//!
//! The strategies of a choice are those of its first child, then those of its second, and so on.
//! For any other node, a strategy's index is a mixed-radix number with one digit for each child.
//! Counting stops as soon as the count exceeds k, and a later count resumes from there. Strategy 0
//! needs no count at all.
//!
//! Invariant: once [`Indexed::has`] has confirmed an index, decoding that index at a node meets
//! children whose counts are known, and then at most one child whose count is not. That child takes
//! all that is left of the index.

use std::sync::Arc;

use hashbrown::HashMap;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::bound::Bound;
use super::unfolding::{NodeId, PerNode, Unfolding};
use super::viability::{Viability, broken_promise};
use crate::count::{Exact, Natural};
use crate::limits::endless;
use crate::stack::deep;
use crate::{Error, ErrorKind, Result};

/// A choice with many children stores its running total once every `STRIDE` children.
pub(super) const STRIDE: usize = 64;

#[derive(Default)]
enum Progress {
    #[default]
    Unknown,
    Open,
    /// The number of children counted so far, and the sum or product of their counts.
    Partly(usize, Exact),
    Exactly(Exact),
}

/// An unfolding, and what is known of its nodes' numbers of strategies.
pub(super) struct Indexed<'a, T, L> {
    pub(super) graph: Unfolding<'a, T, L>,
    viability: Viability,
    counts: PerNode<Progress>,
    running_totals: HashMap<NodeId, Vec<Exact>>,
    zero: Exact,
    one: Exact,
    /// The bytes taken by the digits of all stored counts.
    bytes: u64,
}

/// The error for counts that would fill the memory.
pub(super) fn too_much_memory(purpose: &str, max_bytes: u64) -> Error {
    let cause = format!(
        "{purpose} needs the exact count at each position, and those take over {} GB, which is the limit",
        max_bytes as f64 / 1e9
    );
    Error::new(ErrorKind::Limit, cause).with_help("take a strategy by a small index")
}

/// The bytes that a count takes, unless it shares them with another count.
fn own_bytes(count: &Exact) -> u64 {
    if Arc::strong_count(count) == 1 { count.bits() / 8 } else { 0 }
}

impl<'a, T, L> Indexed<'a, T, L> {
    pub(super) fn new(graph: Unfolding<'a, T, L>) -> Self {
        let (viability, counts, running_totals, zero) = Default::default();
        let one = Arc::new(BigUint::one());
        Self { graph, viability, counts, running_totals, zero, one, bytes: 0 }
    }

    /// Whether the node has a strategy.
    pub(super) fn is_viable(&mut self, node: NodeId) -> Result<bool> {
        self.viability.holds(&mut self.graph, node)
    }

    /// Whether the node has a strategy number `index`. If so, `index` can then be decoded.
    pub(super) fn has(&mut self, node: NodeId, index: &BigUint, max_bytes: u64) -> Result<bool> {
        Ok(self.count_within(node, Some(&mut index.clone()), max_bytes)?.is_none())
    }

    /// The node's number of strategies. Any index below that number can then be decoded.
    pub(super) fn count_all(&mut self, node: NodeId) -> Result<Exact> {
        Ok(self.count_within(node, None, u64::MAX)?.expect("there is no bound to pass"))
    }

    /// For strategy number `index` of a choice: the child that it picks, and its index within that
    /// child.
    pub(super) fn pick(&mut self, node: NodeId, mut index: BigUint) -> Result<(usize, BigUint)> {
        if index.is_zero() {
            return Ok((self.viability.first(&mut self.graph, node)?, index));
        }
        let totals = self.running_totals.get(&node).map_or(&[][..], Vec::as_slice);
        let passed = &totals[..totals.partition_point(|total| **total <= index)];
        index -= &**passed.last().unwrap_or(&self.zero);
        let mut i = passed.len() * STRIDE;
        loop {
            let child = self.graph.follow((node, i))?;
            match self.counts.at(child) {
                Progress::Exactly(count) if **count <= index => index -= &**count,
                _ => return Ok((i, index)),
            }
            i += 1;
        }
    }

    /// Removes child `i`'s digit from a mixed-radix index, and returns it. The child must be the
    /// last whose digit has not been removed.
    pub(super) fn digit(&mut self, node: NodeId, i: usize, index: &mut BigUint) -> Result<BigUint> {
        if i > 0 && !index.is_zero() {
            let child = self.graph.follow((node, i))?;
            match self.counts.at(child) {
                Progress::Exactly(count) if count.is_one() => return Ok(BigUint::ZERO),
                Progress::Exactly(count) => {
                    let (rest, digit) = index.div_rem(count);
                    *index = rest;
                    return Ok(digit);
                }
                _ => {}
            }
        }
        Ok(std::mem::take(index))
    }

    /// The node's count, or `None` if the count is above `bound`. `bound` is left changed only in
    /// that second case.
    fn count_within(
        &mut self,
        node: NodeId,
        bound: Option<&mut BigUint>,
        max_bytes: u64,
    ) -> Result<Option<Exact>> {
        let is_sum = self.graph.is_choice(node);
        let (mut done, mut total) = match self.counts.at(node) {
            Progress::Open => return Err(endless()),
            Progress::Exactly(count) => {
                return Ok(bound.is_none_or(|bound| **count <= *bound).then(|| count.clone()));
            }
            Progress::Partly(done, total) => (*done, total.clone()),
            Progress::Unknown => (0, if is_sum { &self.zero } else { &self.one }.clone()),
        };
        if !self.is_viable(node)? {
            *self.counts.at(node) = Progress::Exactly(self.zero.clone());
            return Ok(Some(self.zero.clone()));
        }
        // No factor is 0 now, so a partial result above the bound settles it.
        let Some(mut bound) = Bound::after(bound, &total, is_sum) else { return Ok(None) };
        *self.counts.at(node) = Progress::Open;
        let arity = self.graph.arity(node);
        while done < arity {
            // Children are counted in the order in which an index is decoded.
            let child = self.graph.follow((node, if is_sum { done } else { arity - 1 - done }))?;
            let Some(count) = deep(|| self.count_within(child, bound.left(), max_bytes))? else {
                *self.counts.at(node) = Progress::Partly(done, total);
                return Ok(None);
            };
            if !is_sum && count.is_zero() {
                return Err(broken_promise());
            }
            bound.spend(&count, &total);
            let before = own_bytes(&total);
            total = if is_sum { total.plus(&count) } else { total.times(&count) };
            self.bytes += own_bytes(&total).saturating_sub(before);
            if self.bytes > max_bytes {
                return Err(too_much_memory("a strategy with that index", max_bytes));
            }
            done += 1;
            if is_sum && done.is_multiple_of(STRIDE) {
                self.running_totals.entry(node).or_default().push(total.clone());
            }
        }
        bound.restore(&total);
        *self.counts.at(node) = Progress::Exactly(total.clone());
        Ok(Some(total))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tree::unfolding::ROOT;
    use crate::tree::{choose, each_of, logged, pure};
    use crate::{Strategic, Watchdog};

    fn has_within(tree: &Strategic<'_, u8>, index: &BigUint, max_bytes: u64) -> Result<bool> {
        let mut indexed = Indexed::new(Unfolding::new(tree, Watchdog::default(), u64::MAX));
        let root = indexed.graph.follow(ROOT)?;
        indexed.has(root, index, max_bytes)
    }

    #[test]
    fn the_counts_that_are_kept_are_limited_and_a_forced_line_adds_none() {
        // The counts 2^1 to 2^4000 take 4000 × 4000 / 2 bits, which is 1 MB.
        let chain = (0..4000).fold(pure(0), |rest, _| each_of(vec![choose([0, 1]), rest]));
        let tree = (0..4000).fold(chain, |rest, _| logged((), each_of(vec![pure(0), rest])));
        let count = BigUint::one() << 4000;
        assert_eq!(has_within(&tree, &count, 1_010_000), Ok(false));
        assert_eq!(has_within(&tree, &count, 990_000).unwrap_err().kind(), ErrorKind::Limit);
        assert_eq!(has_within(&tree, &BigUint::from(u64::MAX), 1000), Ok(true));
    }
}
