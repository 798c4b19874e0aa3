//! The labels of moves. A search copies one with each move, so most are kept in place.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use hashbrown::HashTable;

const SHORT: usize = 14;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    #[cfg_attr(not(feature = "lua"), expect(dead_code))]
    Integer(i64),
    /// The length, and the text with zeros after it.
    Short(u8, [u8; SHORT]),
    Long(Arc<String>),
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(integer) => integer.fmt(f),
            Self::Short(length, bytes) => {
                f.pad(&String::from_utf8_lossy(&bytes[..*length as usize]))
            }
            Self::Long(text) => f.pad(text),
        }
    }
}

/// The long labels so far. A large game has few that differ, so each is kept once.
#[derive(Default)]
pub(crate) struct Labels {
    long: HashTable<Arc<String>>,
    hasher: RandomState,
    /// About how much memory they take.
    pub(crate) bytes: usize,
}

impl Labels {
    pub(crate) fn intern(&mut self, text: &str) -> Label {
        let mut short = [0; SHORT];
        if let Some(start) = short.get_mut(..text.len()) {
            start.copy_from_slice(text.as_bytes());
            return Label::Short(text.len() as u8, short);
        }
        let hash = |text: &str| self.hasher.hash_one(text);
        let entry = self.long.entry(hash(text), |known| **known == text, |known| hash(known));
        let new = || {
            self.bytes += text.len() + 80;
            Arc::new(text.to_owned())
        };
        Label::Long(Arc::clone(entry.or_insert_with(new).get()))
    }
}
