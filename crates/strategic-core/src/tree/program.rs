//! The ways to build a [`Strategic`].

use std::fmt;
use std::ops::Mul;

use super::machine::{self, Node, Picker, Strategic};
use crate::Error;

/// One strategy with one play, whose result is `value`: `[[value]]`.
pub fn pure<'a, T, L>(value: T) -> Strategic<'a, T, L> {
    Node::Pure(value).into_tree()
}

/// S picks one of the values: `[[a], [b], …]`. If there are no values, S has no strategy.
pub fn choose<'a, T, L>(values: impl IntoIterator<Item = T>) -> Strategic<'a, T, L> {
    either_of(values.into_iter().map(pure).collect())
}

/// P picks one of the values: `[[a, b, …]]`. If there are no values, S has one strategy, which has
/// no plays.
pub fn respond<'a, T, L>(values: impl IntoIterator<Item = T>) -> Strategic<'a, T, L> {
    each_of(values.into_iter().map(pure).collect())
}

/// A program with no strategy. If any play of a strategy reaches `fail()`, that whole strategy is
/// discarded.
pub fn fail<'a, T, L>() -> Strategic<'a, T, L> {
    choose([])
}

/// Continues if `condition` holds, and [`fail`]s otherwise. To keep only the winning strategies,
/// end each play with `guard(s_has_won)`.
pub fn guard<'a, L>(condition: bool) -> Strategic<'a, (), L> {
    if condition { pure(()) } else { fail() }
}

/// Adds `entry` to the [`History`](super::History) of each play that reaches this point. The
/// program cannot read the history, so plays with different histories can still share their work.
pub fn log<'a, L>(entry: L) -> Strategic<'a, (), L> {
    logged(entry, pure(()))
}

/// S picks one of the trees.
pub fn either_of<'a, T, L>(trees: Vec<Strategic<'a, T, L>>) -> Strategic<'a, T, L> {
    Node::Branch(Picker::S, trees).into_tree()
}

/// P picks one of the trees.
pub fn each_of<'a, T, L>(trees: Vec<Strategic<'a, T, L>>) -> Strategic<'a, T, L> {
    Node::Branch(Picker::P, trees).into_tree()
}

/// Logs `entry`, then goes on as `tree`.
pub fn logged<'a, T, L>(entry: L, tree: Strategic<'a, T, L>) -> Strategic<'a, T, L> {
    Node::Log(entry, tree).into_tree()
}

/// The tree that `build` returns once a fold needs it.
pub fn defer<'a, T, L>(
    build: impl Fn() -> Strategic<'a, T, L> + Send + Sync + 'a,
) -> Strategic<'a, T, L> {
    Node::Defer(None, Box::new(build)).into_tree()
}

/// The same as `tree`, with a promise that it has a strategy, so that no fold has to search for
/// one. Do not follow it with an `and_then` that can fail.
pub fn viable<'a, T, L>(tree: Strategic<'a, T, L>) -> Strategic<'a, T, L> {
    Node::Viable(tree).into_tree()
}

/// A tree that is unknown: a fold that needs it fails with `error`.
pub fn stop<'a, T, L>(error: Error) -> Strategic<'a, T, L> {
    Node::Stop(error).into_tree()
}

impl<'a, T, L> Strategic<'a, T, L>
where
    T: Clone + Send + Sync + 'a,
    L: Clone + Send + Sync + 'a,
{
    /// Continues from each result `x` with the program `next(x)`. The monad laws hold exactly,
    /// including the order of strategies and plays.
    pub fn and_then<U: Clone + Send + Sync + 'a>(
        self,
        next: impl Fn(T) -> Strategic<'a, U, L> + Send + Sync + 'a,
    ) -> Strategic<'a, U, L> {
        Node::Graft(machine::graft(self, next)).into_tree()
    }

    /// Applies `change` to the result of each play.
    pub fn map<U: Clone + Send + Sync + 'a>(
        self,
        change: impl Fn(T) -> U + Send + Sync + 'a,
    ) -> Strategic<'a, U, L> {
        self.and_then(move |value| pure(change(value)))
    }

    /// Keeps only the strategies in which the result of every play satisfies `condition`.
    pub fn guard(self, condition: impl Fn(&T) -> bool + Send + Sync + 'a) -> Self {
        self.and_then(move |value| if condition(&value) { pure(value) } else { fail() })
    }

    /// Logs an entry made from each result, and keeps the result.
    pub fn log(self, entry: impl Fn(&T) -> L + Send + Sync + 'a) -> Self {
        self.and_then(move |value| logged(entry(&value), pure(value)))
    }
}

/// The product `<A,B> * <C,D> = <A × C^B, B × D>`: play the first, then the second, and pair the
/// results. Its unit is `pure(())`, and it is associative up to regrouping the pairs.
impl<'a, T, U, L> Mul<Strategic<'a, U, L>> for Strategic<'a, T, L>
where
    T: Clone + Send + Sync + 'a,
    U: Clone + Send + Sync + 'a,
    L: Clone + Send + Sync + 'a,
{
    type Output = Strategic<'a, (T, U), L>;

    fn mul(self, second: Strategic<'a, U, L>) -> Self::Output {
        self.and_then(move |x| second.clone().map(move |y| (x.clone(), y)))
    }
}

impl<T, L> Clone for Strategic<'_, T, L> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T, L> fmt::Debug for Strategic<'_, T, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Strategic").finish_non_exhaustive()
    }
}
