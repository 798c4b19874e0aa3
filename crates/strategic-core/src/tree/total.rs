//! The folds that need the whole graph: counts, the smallest strategy, and its index.
//!
//! Each fold visits children before their parents, and frees a node's value once its last parent
//! has used it. So a long chain of huge numbers needs memory for only a few of them.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::One;

use super::index::{Indexed, STRIDE};
use super::unfolding::{Kind, NodeId, PerNode, ROOT};
use super::viability::broken_promise;
use crate::count::{Exact, Natural, Tally, measure};
use crate::limits::endless;
use crate::{Count, Result};

/// Nodes with each one after its children, and the root last.
struct Order {
    /// Each node, and where its children end in `children`.
    nodes: Vec<(NodeId, usize)>,
    /// For each node in turn, its children that matter: which child, and its place in `nodes`.
    children: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, Default)]
enum Visit {
    #[default]
    Unseen,
    Open,
    Placed(usize),
}

/// What is counted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Counted {
    Strategies,
    /// The plays of all strategies together, each once: the leaves of the tree.
    Plays,
}

/// For each choice, the child that the smallest strategy picks.
pub(super) type Policy = PerNode<usize>;

impl<T, L> Indexed<'_, T, L> {
    /// Puts the nodes in order, children first. When strategies are counted, nodes with no strategy
    /// are left out, since no strategy enters them. That way no node's count is above the root's.
    fn order(&mut self, counted: Counted) -> Result<Order> {
        let mut order = Order { nodes: Vec::new(), children: Vec::new() };
        let mut visits = PerNode::<Visit>::default();
        let mut gathered = Vec::new();
        // Each open node, its next child, and where its children start in `gathered`.
        let mut path = vec![(self.graph.follow(ROOT)?, 0, 0)];
        while let Some((node, next, start)) = path.last_mut() {
            if *next == self.graph.arity(*node) {
                *visits.at(*node) = Visit::Placed(order.nodes.len());
                order.children.extend(gathered.drain(*start..));
                order.nodes.push((*node, order.children.len()));
                path.pop();
                continue;
            }
            *visits.at(*node) = Visit::Open;
            let child = self.graph.follow((*node, *next))?;
            match *visits.at(child) {
                Visit::Open => return Err(endless()),
                Visit::Placed(place) => {
                    gathered.push((*next, place));
                    *next += 1;
                }
                Visit::Unseen if counted == Counted::Plays || self.is_viable(child)? => {
                    path.push((child, 0, gathered.len()));
                }
                Visit::Unseen if self.graph.is_choice(*node) => *next += 1,
                Visit::Unseen => return Err(broken_promise()),
            }
        }
        Ok(order)
    }

    /// The root's value, where `combine` makes a node's from those of its children.
    fn fold<V>(
        &self,
        order: &Order,
        mut combine: impl FnMut(NodeId, &Kind<T, L>, &mut dyn Iterator<Item = (usize, &V)>) -> V,
    ) -> Result<V> {
        let mut uses = vec![0_usize; order.nodes.len()];
        order.children.iter().for_each(|&(_, place)| uses[place] += 1);
        let mut values: Vec<Option<V>> = Vec::with_capacity(order.nodes.len());
        let mut start = 0;
        for &(node, end) in &order.nodes {
            self.graph.watchdog.check()?;
            let children = &order.children[start..end];
            let mut inputs = children.iter().filter_map(|&(i, at)| Some((i, values[at].as_ref()?)));
            let value = combine(node, self.graph.kind(node), &mut inputs);
            values.push(Some(value));
            for &(_, place) in children {
                uses[place] -= 1;
                if uses[place] == 0 {
                    values[place] = None;
                }
            }
            start = end;
        }
        Ok(values.pop().flatten().expect("the root is last, and nothing uses it"))
    }

    pub(super) fn root_is_viable(&mut self) -> Result<bool> {
        let root = self.graph.follow(ROOT)?;
        self.is_viable(root)
    }

    pub(super) fn count(&mut self, counted: Counted) -> Result<Count> {
        if counted == Counted::Strategies && !self.root_is_viable()? {
            return Ok(Count::from(0));
        }
        let order = self.order(counted)?;
        measure(Counting { indexed: self, order, counted })
    }

    /// The first of the strategies with the fewest log entries, and among those the fewest plays.
    /// The root must be viable.
    pub(super) fn smallest(&mut self) -> Result<Policy> {
        let order = self.order(Counted::Strategies)?;
        let mut policy = Policy::default();
        self.fold::<(BigUint, BigUint)>(&order, |node, kind, children| {
            let own = match kind {
                Kind::Choose => {
                    let (i, size) = children.min_by_key(|&(_, size)| size).expect("it is viable");
                    *policy.at(node) = i;
                    return size.clone();
                }
                Kind::Log(_) => (BigUint::one(), BigUint::ZERO),
                Kind::Leaf(_) => (BigUint::ZERO, BigUint::one()),
                Kind::Respond | Kind::Viable => Default::default(),
            };
            children.fold(own, |(entries, plays), (_, size)| (entries + &size.0, plays + &size.1))
        })?;
        Ok(policy)
    }

    /// The index of the strategy that follows `policy`. The count of strategies must be exact.
    pub(super) fn rank(&mut self, policy: &mut Policy) -> Result<BigUint> {
        let order = self.order(Counted::Strategies)?;
        let (zero, one) = (Exact::default(), Exact::new(BigUint::one()));
        let (_, rank) = self.fold::<(Exact, Exact)>(&order, |node, kind, children| {
            if matches!(kind, Kind::Choose) {
                let picked = *policy.at(node);
                children.fold((zero.clone(), zero.clone()), |(count, rank), (i, child)| {
                    let rank = if i == picked { count.plus(&child.1) } else { rank };
                    (count.plus(&child.0), rank)
                })
            } else {
                children
                    .map(|(_, child)| child.clone())
                    .tree_reduce(|high, low| {
                        (high.0.times(&low.0), high.1.times(&low.0).plus(&low.1))
                    })
                    .unwrap_or_else(|| (one.clone(), zero.clone()))
            }
        })?;
        Ok(Exact::unwrap_or_clone(rank))
    }

    /// Estimates the sizes of the counts that [`count_all`](Self::count_all) would compute for the
    /// root, which must be viable.
    pub(super) fn estimate(&mut self) -> Result<Estimate> {
        /// Far past every limit, and far from infinity.
        const MAX_BITS: f64 = 1e18;
        let order = self.order(Counted::Strategies)?;
        let mut bytes = 0.0;
        let bits = self.fold::<f64>(&order, |_, kind, children| {
            let is_sum = matches!(kind, Kind::Choose);
            let (mut bits, mut operands, mut kept) = (0.0_f64, 0, 0);
            for (i, &child) in children.filter(|&(_, &child)| is_sum || child > 0.0) {
                bits = if is_sum && operands > 0 {
                    bits.max(child) + (1.0 + (-(bits - child).abs()).exp2()).log2()
                } else {
                    bits + child
                };
                operands += 1;
                // If a node's count equals that of its one child, the two share their memory.
                kept = (operands - 1).min(1 + if is_sum { i / STRIDE } else { 0 });
            }
            bytes += kept as f64 * bits / 8.0;
            bits.min(MAX_BITS)
        })?;
        Ok(Estimate { digits: bits * std::f64::consts::LOG10_2, bytes })
    }
}

/// Approximate sizes, computed without big integers.
pub(super) struct Estimate {
    /// The number of digits in the root's count of strategies.
    pub(super) digits: f64,
    /// The memory for the counts of all nodes together.
    pub(super) bytes: f64,
}

struct Counting<'i, 'a, T, L> {
    indexed: &'i Indexed<'a, T, L>,
    order: Order,
    counted: Counted,
}

impl<T, L> Tally for Counting<'_, '_, T, L> {
    fn run<N: Natural>(&mut self, small: impl Fn(usize) -> N) -> Result<N> {
        self.indexed.fold::<N>(&self.order, |_, kind, children| {
            let is_sum = match kind {
                Kind::Leaf(_) => false,
                Kind::Choose => true,
                _ => self.counted == Counted::Plays,
            };
            let combine = if is_sum { N::plus } else { N::times };
            // Balanced, because a product of many small factors in a row takes quadratic time.
            let total = children.map(|(_, n)| n.clone()).tree_reduce(|m, n| combine(&m, &n));
            total.unwrap_or_else(|| small(usize::from(!is_sum)))
        })
    }
}
