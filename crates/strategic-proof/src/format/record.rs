//! The records of the `tree` and `graph` forms: one move each, in preorder.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};

use super::Form;

/// Who makes a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Mover {
    /// The prover, whose strategy this is.
    S,
    /// The opponent, all of whose replies are listed.
    P,
}

impl Mover {
    /// Who moves next.
    pub fn other(self) -> Self {
        match self {
            Self::S => Self::P,
            Self::P => Self::S,
        }
    }

    /// Who moves first in `owner`'s strategy.
    pub fn starting(owner: strategic_core::Player) -> Self {
        if owner == strategic_core::Player::First { Self::S } else { Self::P }
    }
}

impl fmt::Display for Mover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::S { "S" } else { "P" })
    }
}

/// Where a move of the `graph` form leads. The start of the game is node 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Link {
    /// To a new node with this number, whose moves follow.
    Node(u64),
    /// The same, and S gets at least this much from there on. Without a bound, S gets what it still
    /// needs on this play.
    Bound(u64, i64),
    /// To the earlier node with this number.
    See(u64),
    /// To the position of the lemma with this number, from 0.
    Lemma(usize),
}

impl Link {
    /// The number of the node that it makes, if it makes one.
    pub fn new_node(self) -> Option<u64> {
        match self {
            Self::Node(number) | Self::Bound(number, _) => Some(number),
            Self::See(_) | Self::Lemma(_) => None,
        }
    }
}

/// One move: `(depth, mover, label, link, position)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// Which move of its play this is, from 1. It is made from the position that the latest
    /// record of one depth less has reached.
    pub depth: usize,
    /// Who makes it.
    pub mover: Mover,
    /// Its spelling.
    pub label: String,
    /// Present in the `graph` form, and only there.
    pub link: Option<Link>,
    /// The text of the position after it, which may be left out.
    pub position: Option<String>,
}

/// Reads a [`Record`] of one form.
pub(super) struct RecordOf(pub(super) Form);

impl<'de> DeserializeSeed<'de> for RecordOf {
    type Value = Record;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Record, D::Error> {
        deserializer.deserialize_tuple(5, self)
    }
}

impl<'de> Visitor<'de> for RecordOf {
    type Value = Record;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a record")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Record, A::Error> {
        Ok(Record {
            depth: required(&mut fields, "depth")?,
            mover: required(&mut fields, "mover")?,
            label: required(&mut fields, "move")?,
            link: (self.0 == Form::Graph).then(|| required(&mut fields, "link")).transpose()?,
            position: fields.next_element()?,
        })
    }
}

fn required<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
    fields: &mut A,
    name: &str,
) -> Result<T, A::Error> {
    fields.next_element()?.ok_or_else(|| de::Error::custom(format!("the record has no {name}")))
}
