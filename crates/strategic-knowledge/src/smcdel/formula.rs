//! A file in SMCDEL's format, once it is read: a knowledge structure and its queries.
//!
//! Formulas are kept in one list and refer to their subformulas by index, so dropping a deeply
//! nested formula cannot overflow the stack.

use std::collections::BTreeSet;

/// An atom's place among the declared ones, in ascending order.
pub(super) type Atom = usize;
/// An agent's place in `OBS`.
pub(super) type Agent = usize;
/// A formula's place in the list.
pub(super) type Id = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Connective {
    And,
    Or,
    /// An odd number hold.
    Xor,
    /// Exactly one holds.
    OneOf,
    Implies,
    Iff,
}

/// The difference between "knows that f" and "knows whether f", and likewise for announcements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mood {
    That,
    Whether,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sharing {
    /// Also the knowledge of a single agent.
    Distributed,
    Common,
}

/// The variable that stands for the news of an announcement of "whether", or to a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Secret {
    /// The last atom that the news mentions. The variable comes right after it.
    pub(super) anchor: Atom,
    /// How many other secrets are in scope, so that nested secrets never share a variable.
    pub(super) depth: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Formula {
    Constant(bool),
    Atom(Atom),
    Not(Id),
    /// A connective applied to one or more formulas, grouped from the left.
    Join(Connective, Vec<Id>),
    Knows(Sharing, Vec<Agent>, Mood, Id),
    /// `[group ! news] then`. An announcement with no group is public. Every announcement has a
    /// secret, except a public one of "that".
    Announce {
        group: Option<Vec<Agent>>,
        secret: Option<Secret>,
        mood: Mood,
        news: Id,
        then: Id,
    },
    Forall(Vec<Atom>, Id),
}

#[derive(Clone, Debug)]
pub(super) enum Question {
    Valid,
    Where,
    /// The atoms that are true in the world, and the offset of its `{`.
    True(Vec<Atom>, usize),
}

#[derive(Clone, Debug)]
pub(super) struct Query {
    /// As it was written, on one line and without comments.
    pub(super) text: String,
    pub(super) offset: usize,
    pub(super) question: Question,
    pub(super) formula: Id,
}

#[derive(Clone, Debug, Default)]
pub(super) struct File {
    /// Each atom's name, ascending.
    pub(super) atoms: Vec<u32>,
    pub(super) law: Id,
    /// The atoms that each agent observes.
    pub(super) observed: Vec<Vec<Atom>>,
    pub(super) formulas: Vec<Formula>,
    pub(super) queries: Vec<Query>,
    pub(super) secrets: BTreeSet<Secret>,
}
