//! The part of a program that has been run so far, as a graph.
//!
//! Invariant: tasks with the same signature become the same node. A signature is made of addresses,
//! so every task whose signature is remembered is kept alive, and its addresses cannot be reused.

use std::sync::Arc;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::Strategic;
use super::machine::Picker;
use super::machine::{self, Outlet, Signature, Step, Task};
use crate::limits::endless;
use crate::{Error, ErrorKind, Result, Watchdog};

/// A node's place in its [`Unfolding`].
pub(super) type NodeId = usize;

/// An edge, as its parent and which of the parent's children it leads to.
pub(super) type EdgeId = (NodeId, usize);

/// The edge to the whole program, from a node that stands above it.
pub(super) const ROOT: EdgeId = (0, 0);

/// One edge may pass through this many shared subtrees. Each one after that counts as another edge.
const FREE_STEPS: usize = 64;

/// A strategy for any kind of node except `Choose` combines one strategy from each child.
pub(super) enum Kind<T, L> {
    Leaf(T),
    Choose,
    Respond,
    Log(L),
    Viable,
}

enum Edge<'a, L> {
    Pending(Task<'a, L>),
    /// Its task was started and has not finished.
    Broken,
    To(NodeId),
}

struct Node<'a, T, L> {
    kind: Kind<T, L>,
    edges: Box<[Edge<'a, L>]>,
}

pub(super) struct Unfolding<'a, T, L> {
    nodes: Vec<Node<'a, T, L>>,
    shared: HashMap<Signature, NodeId>,
    kept: Vec<Task<'a, L>>,
    outlet: Arc<Outlet<T>>,
    pub(super) watchdog: Watchdog,
    steps: u64,
    edges: u64,
    max_edges: u64,
}

/// The error for a graph that a panic in the program has left half made.
pub(super) fn panicked() -> Error {
    Error::new(ErrorKind::Input, "an earlier fold panicked")
}

impl<'a, T, L> Unfolding<'a, T, L>
where
    T: Clone + Send + Sync + 'a,
    L: Clone + Send + Sync + 'a,
{
    pub(super) fn new(tree: &Strategic<'a, T, L>, watchdog: Watchdog, max_edges: u64) -> Self {
        let (task, outlet) = machine::start(tree);
        let nodes = vec![Node { kind: Kind::Respond, edges: Box::new([Edge::Pending(task)]) }];
        let (shared, kept) = Default::default();
        Self { nodes, shared, kept, outlet, watchdog, steps: 0, edges: 0, max_edges }
    }
}

impl<'a, T, L> Unfolding<'a, T, L> {
    pub(super) fn kind(&self, node: NodeId) -> &Kind<T, L> {
        &self.nodes[node].kind
    }

    pub(super) fn is_choice(&self, node: NodeId) -> bool {
        matches!(self.kind(node), Kind::Choose)
    }

    /// The number of children.
    pub(super) fn arity(&self, node: NodeId) -> usize {
        self.nodes[node].edges.len()
    }

    /// The node that an edge leads to, running the program as far as that takes.
    pub(super) fn follow(&mut self, (node, child): EdgeId) -> Result<NodeId> {
        self.tick()?;
        let target = match std::mem::replace(&mut self.nodes[node].edges[child], Edge::Broken) {
            Edge::To(target) => target,
            Edge::Pending(task) => self.run(task)?,
            Edge::Broken => return Err(panicked()),
        };
        self.nodes[node].edges[child] = Edge::To(target);
        Ok(target)
    }

    fn tick(&mut self) -> Result<()> {
        self.steps += 1;
        self.watchdog.poll(self.steps)
    }

    fn check_edges(&self, edges: u64) -> Result<()> {
        if edges <= self.max_edges {
            return Ok(());
        }
        let cause = format!(
            "the game tree has over {} distinct branches, which is the limit",
            self.max_edges
        );
        Err(Error::new(ErrorKind::Limit, cause).with_help("use a smaller game"))
    }

    fn run(&mut self, mut task: Task<'a, L>) -> Result<NodeId> {
        let fresh = self.nodes.len();
        let first_kept = self.kept.len();
        let (kind, tasks) = loop {
            // One key may lead to another for ever without branching, so check the limits here too.
            self.tick()?;
            self.check_edges((self.kept.len() - first_kept).saturating_sub(FREE_STEPS) as u64)?;
            let step = match task.signature().map(|signature| self.shared.entry(signature)) {
                None => task.step(),
                Some(Entry::Vacant(entry)) => {
                    entry.insert(fresh);
                    let step = task.step();
                    self.kept.push(task);
                    step
                }
                Some(Entry::Occupied(entry)) if *entry.get() == fresh => return Err(endless()),
                Some(Entry::Occupied(entry)) => {
                    // The tasks on the way here turn out to be other names for this node.
                    let known = *entry.get();
                    let aliases =
                        self.kept[first_kept..].iter().filter_map(|task| task.signature());
                    self.shared.extend(aliases.map(|signature| (signature, known)));
                    return Ok(known);
                }
            };
            match step {
                Step::Continue(next) => task = next,
                Step::Stop(error) => return Err(error),
                Step::Branch(Picker::S, tasks) => break (Kind::Choose, tasks),
                Step::Branch(Picker::P, tasks) => break (Kind::Respond, tasks),
                Step::Log(entry, next) => break (Kind::Log(entry), vec![next]),
                Step::Viable(next) => break (Kind::Viable, vec![next]),
                Step::Leaf => {
                    let value = self.outlet.take().expect("a leaf fills the outlet");
                    break (Kind::Leaf(value), Vec::new());
                }
            }
        };
        self.edges += tasks.len() as u64;
        self.check_edges(self.edges)?;
        self.nodes.push(Node { kind, edges: tasks.into_iter().map(Edge::Pending).collect() });
        Ok(fresh)
    }
}

/// A value for each node, `V::default()` until it is set.
pub(super) struct PerNode<V>(Vec<V>);

impl<V> Default for PerNode<V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<V: Default> PerNode<V> {
    pub(super) fn at(&mut self, node: NodeId) -> &mut V {
        if node >= self.0.len() {
            self.0.resize_with(node + 1, V::default);
        }
        &mut self.0[node]
    }
}
