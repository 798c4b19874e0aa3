//! The records of the `nimbers` form: facts in preorder, and the nimbers of heaps.

use std::fmt;

use serde::Deserialize;
use strategic_core::HeapRules;

use super::line::Rest;

/// One record of the `nimbers` form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry<'r> {
    /// `Has` or `Not`.
    Fact(&'r Fact),
    /// `Values(rules, first, nimbers)`: the nimbers of the heaps from `first` on.
    Values(Rules, u64, Vec<u32>),
    /// `Period(rules, start, period)`: each heap from `start` on has the nimber of the heap
    /// `period` larger.
    Period(Rules, u64, u64),
}

/// `Has(depth, move, part, nimber)` or `Not(depth, move, part, nimber, witness)`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fact {
    /// From 1. The fact's parent is the latest fact of one depth less.
    pub depth: usize,
    /// The spelling of a move in the parent's part. At depth 1 it is empty, for the start.
    pub label: String,
    /// Which part of the position after that move the fact is about, from 0.
    pub part: usize,
    /// The nimber that the part has, or has not.
    pub nimber: u64,
    has: bool,
    /// Empty if it `has`. This is no `Option`, so that the next fact can reuse its memory.
    witness: String,
}

/// The rules of a heap game, as a proof spells them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Rules {
    /// [`HeapRules::Octal`].
    Octal(Vec<u8>),
    /// [`HeapRules::Subtraction`].
    Subtraction(Vec<u64>),
    /// [`HeapRules::Grundy`].
    Grundy,
}

impl Rules {
    /// The same rules as a game states them.
    pub fn as_heap_rules(&self) -> HeapRules<'_> {
        match self {
            Self::Octal(code) => HeapRules::Octal(code),
            Self::Subtraction(set) => HeapRules::Subtraction(set),
            Self::Grundy => HeapRules::Grundy,
        }
    }

    /// The rules that a game states, unless a proof lists no values for them.
    pub fn of(rules: HeapRules<'_>) -> Option<Self> {
        match rules {
            HeapRules::Octal(code) => Some(Self::Octal(code.to_vec())),
            HeapRules::Subtraction(set) => Some(Self::Subtraction(set.to_vec())),
            HeapRules::Grundy => Some(Self::Grundy),
            _ => None,
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Octal(code) => write!(f, "Octal({code:?})"),
            Self::Subtraction(set) => write!(f, "Subtraction({set:?})"),
            Self::Grundy => f.write_str("Grundy"),
        }
    }
}

/// A record as ron reads it.
#[derive(Deserialize)]
#[serde(rename = "Record")]
pub(super) enum Written {
    Has(usize, String, usize, u64),
    Not(usize, String, usize, u64, String),
    Values(Rules, u64, Vec<u32>),
    Period(Rules, u64, u64),
}

impl Written {
    /// The entry, which is kept in `fact` if it is one.
    pub(super) fn into_entry(self, fact: &mut Fact) -> Entry<'_> {
        *fact = match self {
            Self::Has(depth, label, part, nimber) => {
                Fact { depth, label, part, nimber, has: true, witness: String::new() }
            }
            Self::Not(depth, label, part, nimber, witness) => {
                Fact { depth, label, part, nimber, has: false, witness }
            }
            Self::Values(rules, first, values) => return Entry::Values(rules, first, values),
            Self::Period(rules, start, period) => return Entry::Period(rules, start, period),
        };
        Entry::Fact(fact)
    }
}

impl Fact {
    /// For a `Not`, the spelling of the move that leads to a sum of that nimber.
    pub fn witness(&self) -> Option<&str> {
        (!self.has).then_some(&self.witness)
    }

    /// Becomes the fact that `text` starts with, if that is laid out just as the writer does it:
    /// a line break, spaces, the record in ASCII without escapes, and a comma. Returns the number
    /// of spaces, and of bytes in all. Anything else is left to ron.
    #[inline]
    pub(super) fn read_line(&mut self, text: &[u8]) -> Option<(usize, usize)> {
        let (mut rest, spaces) = Rest::of_line(text)?;
        self.has = rest.take(b"Has(").is_some();
        if !self.has {
            rest.take(b"Not(")?;
        }
        self.depth = rest.number()?.try_into().ok()?;
        rest.take(b", ")?;
        rest.string(&mut self.label)?;
        rest.take(b", ")?;
        self.part = rest.number()?.try_into().ok()?;
        rest.take(b", ")?;
        self.nimber = rest.number()?;
        if self.has {
            self.witness.clear();
        } else {
            rest.take(b", ")?;
            rest.string(&mut self.witness)?;
        }
        rest.take(b"),")?;
        Some((spaces, text.len() - rest.0.len()))
    }
}
