//! The folds that need the whole graph: counts, the smallest strategy, and its index.
//!
//! Each runs over the nodes children first, and frees a node's value once its last parent has
//! used it, so a long chain of huge numbers takes the memory of a few.

use num_bigint::BigUint;
use num_traits::One;

use super::index::Indexed;
use super::unfolding::{Kind, NodeId, PerNode, ROOT, endless};
use crate::count::{Natural, Tally, measure};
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
    /// Orders the graph. Strategies never enter a node that has none, so for them such nodes are
    /// left out: then no node's count is above the root's.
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
                Visit::Unseen => *next += 1,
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
            self.graph.deadline.check()?;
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
        let (_, rank) = self.fold::<(BigUint, BigUint)>(&order, |node, kind, children| {
            if matches!(kind, Kind::Choose) {
                let picked = *policy.at(node);
                children.fold(Default::default(), |(count, rank), (i, child)| {
                    let rank = if i == picked { &count + &child.1 } else { rank };
                    (count + &child.0, rank)
                })
            } else {
                children.fold((BigUint::one(), BigUint::ZERO), |(count, rank), (_, child)| {
                    (count * &child.0, rank * &child.0 + &child.1)
                })
            }
        })?;
        Ok(rank)
    }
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
            match children.next() {
                Some((_, first)) => children.fold(first.clone(), |n, (_, next)| combine(&n, next)),
                None => small(usize::from(!is_sum)),
            }
        })
    }
}
