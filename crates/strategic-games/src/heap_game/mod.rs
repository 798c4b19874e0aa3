//! Nim, octal games, subtraction games and Grundy's game: heaps that all follow one set of rules.
//!
//! An empty heap keeps its place, and the two heaps of a split take the place of the one. So only
//! a split makes a position longer, or renumbers a heap.

mod entries;
mod game;
mod rules;

pub use entries::parse_heap_rules;
pub(crate) use entries::{GRUNDY, KAYLES, NIM, OCTAL, SUBTRACTION};
pub use game::HeapGame;
pub use rules::OwnedRules;
