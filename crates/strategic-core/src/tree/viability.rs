//! Decides whether a node is *viable*, which means that it has a strategy. The program is run only
//! as far as it takes to find the first strategy.

use super::unfolding::{Kind, NodeId, PerNode, Unfolding};
use crate::limits::endless;
use crate::stack::deep;
use crate::{Error, ErrorKind, Result};

#[derive(Clone, Copy, Default)]
enum Search {
    #[default]
    Unknown,
    Open,
    /// The first child that decides the question, if any does. For a choice, that is a child with a
    /// strategy. For any other node, it is a child with none.
    SettledBy(Option<usize>),
}

/// What is known of which nodes have a strategy.
#[derive(Default)]
pub(super) struct Viability(PerNode<Search>);

/// The error for a [`viable`](super::viable) tree that turns out to have no strategy.
pub(super) fn broken_promise() -> Error {
    Error::new(ErrorKind::Input, "a position was said to have a strategy, but it has none")
        .with_help("check the game's hooks against their laws")
}

impl Viability {
    /// Whether the node has a strategy.
    pub(super) fn holds<T, L>(
        &mut self,
        graph: &mut Unfolding<'_, T, L>,
        node: NodeId,
    ) -> Result<bool> {
        Ok(self.settled_by(graph, node)?.is_some() == graph.is_choice(node))
    }

    /// The child that a choice's first strategy picks.
    pub(super) fn first<T, L>(
        &mut self,
        graph: &mut Unfolding<'_, T, L>,
        choice: NodeId,
    ) -> Result<usize> {
        self.settled_by(graph, choice)?.ok_or_else(broken_promise)
    }

    fn settled_by<T, L>(
        &mut self,
        graph: &mut Unfolding<'_, T, L>,
        node: NodeId,
    ) -> Result<Option<usize>> {
        match *self.0.at(node) {
            Search::SettledBy(child) => return Ok(child),
            Search::Open => return Err(endless()),
            Search::Unknown if matches!(graph.kind(node), Kind::Viable) => return Ok(None),
            Search::Unknown => *self.0.at(node) = Search::Open,
        }
        let mut settled_by = None;
        for i in 0..graph.arity(node) {
            let child = graph.follow((node, i))?;
            if deep(|| self.holds(graph, child))? == graph.is_choice(node) {
                settled_by = Some(i);
                break;
            }
        }
        *self.0.at(node) = Search::SettledBy(settled_by);
        Ok(settled_by)
    }
}
