//! The lazy folds: whether a node has a strategy, and which choices the k-th strategy makes.
//!
//! A choice's strategies are its children's in a row, and any other node's are the numbers in a
//! mixed radix with one digit a child. To take k apart in that way, a count above k is as good as
//! any other, so counting stops at a cap, and strategy 0 needs no count at all.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::unfolding::{Kind, NodeId, PerNode, Unfolding, endless};
use crate::Result;
use crate::stack::deep;

#[derive(Clone, Copy, Default)]
enum Viability {
    #[default]
    Unknown,
    Open,
    Known(bool),
}

#[derive(Default)]
enum Capped {
    #[default]
    Unknown,
    Open,
    Exactly(BigUint),
    /// At least the cap of that generation.
    Saturated(u32),
}

/// An unfolding, and what is known of its nodes' numbers of strategies.
pub(super) struct Indexed<'a, T, L> {
    pub(super) graph: Unfolding<'a, T, L>,
    viability: PerNode<Viability>,
    counts: PerNode<Capped>,
    /// Above every index that has been asked for.
    cap: BigUint,
    generation: u32,
}

impl<'a, T, L> Indexed<'a, T, L> {
    pub(super) fn new(graph: Unfolding<'a, T, L>) -> Self {
        let (viability, counts) = Default::default();
        Self { graph, viability, counts, cap: BigUint::one(), generation: 0 }
    }

    /// Whether the node has a strategy.
    pub(super) fn is_viable(&mut self, node: NodeId) -> Result<bool> {
        match *self.viability.at(node) {
            Viability::Known(known) => return Ok(known),
            Viability::Open => return Err(endless()),
            Viability::Unknown if matches!(self.graph.kind(node), Kind::Viable) => return Ok(true),
            Viability::Unknown => *self.viability.at(node) = Viability::Open,
        }
        // One viable child settles a choice, and one that is not settles any other node.
        let decisive = self.graph.is_choice(node);
        let mut viable = !decisive;
        for i in 0..self.graph.arity(node) {
            let child = self.graph.follow((node, i))?;
            if deep(|| self.is_viable(child))? == decisive {
                viable = decisive;
                break;
            }
        }
        *self.viability.at(node) = Viability::Known(viable);
        Ok(viable)
    }

    /// Whether the node has a strategy number `index`. If so, `index` may be taken apart.
    pub(super) fn has(&mut self, node: NodeId, index: &BigUint) -> Result<bool> {
        if *index >= self.cap {
            // Doubling keeps the recounts of a run through the strategies few.
            self.cap = (index + 1_u8).max(&self.cap * 2_u8);
            self.generation += 1;
        }
        Ok(self.count_if_at_most(node, index)?.is_none())
    }

    /// Which child strategy `index` of a choice picks, and its index there.
    pub(super) fn pick(&mut self, node: NodeId, mut index: BigUint) -> Result<(usize, BigUint)> {
        for i in 0.. {
            let child = self.graph.follow((node, i))?;
            match self.count_if_at_most(child, &index)? {
                Some(count) => index -= count,
                None => return Ok((i, index)),
            }
        }
        unreachable!("the index is below the node's count")
    }

    /// Splits off the digit of one child, the last that is left, from a mixed-radix index.
    pub(super) fn digit(&mut self, node: NodeId, i: usize, index: &mut BigUint) -> Result<BigUint> {
        if i > 0 && !index.is_zero() {
            let child = self.graph.follow((node, i))?;
            if let Some(count) = self.count_if_at_most(child, index)? {
                let (rest, digit) = index.div_rem(&count);
                *index = rest;
                return Ok(digit);
            }
        }
        Ok(std::mem::take(index))
    }

    fn count_if_at_most(&mut self, node: NodeId, bound: &BigUint) -> Result<Option<BigUint>> {
        if bound.is_zero() {
            return Ok((!self.is_viable(node)?).then_some(BigUint::ZERO));
        }
        Ok(self.count_below_cap(node)?.filter(|&count| count <= bound).cloned())
    }

    fn count_below_cap(&mut self, node: NodeId) -> Result<Option<&BigUint>> {
        let generation = self.generation;
        match self.counts.at(node) {
            Capped::Open => return Err(endless()),
            Capped::Exactly(_) => {}
            Capped::Saturated(when) if *when == generation => {}
            stale => {
                *stale = Capped::Open;
                let count = deep(|| self.recount(node))?;
                *self.counts.at(node) =
                    count.map_or(Capped::Saturated(generation), Capped::Exactly);
            }
        }
        Ok(match self.counts.at(node) {
            Capped::Exactly(count) => Some(count),
            _ => None,
        })
    }

    fn recount(&mut self, node: NodeId) -> Result<Option<BigUint>> {
        if !self.is_viable(node)? {
            return Ok(Some(BigUint::ZERO));
        }
        // No factor is 0 now, so a partial result that reaches the cap settles it. Children are
        // taken in the order in which an index is taken apart.
        let (is_sum, arity) = (self.graph.is_choice(node), self.graph.arity(node));
        let mut total = BigUint::from(u8::from(!is_sum));
        for i in 0..arity {
            let child = self.graph.follow((node, if is_sum { i } else { arity - 1 - i }))?;
            match self.count_below_cap(child)? {
                Some(count) if is_sum => total += count,
                Some(count) => total *= count,
                None => return Ok(None),
            }
            if total >= self.cap {
                return Ok(None);
            }
        }
        Ok(Some(total))
    }
}
