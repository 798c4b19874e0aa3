//! A walk over one strategy, which runs only the parts of the program that it visits.

use super::History;
use super::forest::{Forest, Pick, Selection, State};
use super::unfolding::{EdgeId, Kind, ROOT};
use crate::Result;

/// One step of a [`Walk`]. `depth` is the number of earlier log entries in the same play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event<T, L> {
    /// A log entry.
    Entry {
        /// The entries before it.
        depth: usize,
        /// What was logged.
        entry: L,
    },
    /// The end of a play.
    End {
        /// The entries before it.
        depth: usize,
        /// The play's result.
        value: T,
    },
}

/// An iterator over a strategy's events, in preorder. It ends after the first error.
pub struct Walk<'a, T, L> {
    forest: Forest<'a, T, L>,
    /// The edges still to be taken, the next one last, each with its depth.
    ahead: Vec<(EdgeId, Pick, usize)>,
    /// Whether the next edge is the one below the entry just returned.
    below_entry: bool,
}

impl<'a, T, L> Selection<'a, T, L> {
    /// The strategy's log entries and the ends of its plays, in preorder.
    pub fn walk(&self) -> Walk<'a, T, L> {
        Walk {
            forest: self.forest.clone(),
            ahead: vec![(ROOT, self.pick.clone(), 0)],
            below_entry: false,
        }
    }
}

impl<'a, T, L> Walk<'a, T, L> {
    /// How many branches are waiting to be walked.
    pub fn waiting(&self) -> usize {
        self.ahead.len()
    }

    /// Skips the subtree below the [`Event::Entry`] that was just returned. If the last event was
    /// not an entry, this does nothing.
    pub fn prune(&mut self) {
        if std::mem::take(&mut self.below_entry) {
            self.ahead.pop();
        }
    }
}

impl<'a, T: Clone, L: Clone> Walk<'a, T, L> {
    /// Each play's log entries and result.
    pub fn plays(self) -> impl Iterator<Item = Result<(History<L>, T)>> + use<'a, T, L> {
        let mut history = History::default();
        self.filter_map(move |event| match event {
            Ok(Event::Entry { depth, entry }) => {
                history.truncate(depth);
                history.push(entry);
                None
            }
            Ok(Event::End { depth, value }) => {
                history.truncate(depth);
                Some(Ok((history.clone(), value)))
            }
            Err(error) => Some(Err(error)),
        })
    }
}

impl<T: Clone, L: Clone> Iterator for Walk<'_, T, L> {
    type Item = Result<Event<T, L>>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ahead.is_empty() {
            return None;
        }
        let event = self.forest.with(|state| advance(state, &mut self.ahead));
        self.below_entry = matches!(event, Ok(Some(Event::Entry { .. })));
        event.inspect_err(|_| self.ahead.clear()).transpose()
    }
}

fn advance<T: Clone, L: Clone>(
    State { indexed, smallest }: &mut State<'_, T, L>,
    ahead: &mut Vec<(EdgeId, Pick, usize)>,
) -> Result<Option<Event<T, L>>> {
    while let Some((edge, pick, depth)) = ahead.pop() {
        let node = indexed.graph.follow(edge)?;
        let children = (0..indexed.graph.arity(node)).rev();
        match (indexed.graph.kind(node), pick) {
            (Kind::Leaf(value), _) => return Ok(Some(Event::End { depth, value: value.clone() })),
            (Kind::Log(entry), pick) => {
                ahead.push(((node, 0), pick, depth + 1));
                return Ok(Some(Event::Entry { depth, entry: entry.clone() }));
            }
            (Kind::Choose, Pick::Smallest) => {
                ahead.push(((node, *smallest.at(node)), Pick::Smallest, depth));
            }
            (Kind::Choose, Pick::Index(index)) => {
                let (i, index) = indexed.pick(node, index)?;
                ahead.push(((node, i), Pick::Index(index), depth));
            }
            (Kind::Respond | Kind::Viable, Pick::Smallest) => {
                ahead.extend(children.map(|i| ((node, i), Pick::Smallest, depth)));
            }
            (Kind::Respond | Kind::Viable, Pick::Index(mut index)) => {
                for i in children {
                    ahead.push((
                        (node, i),
                        Pick::Index(indexed.digit(node, i, &mut index)?),
                        depth,
                    ));
                }
            }
        }
    }
    Ok(None)
}
