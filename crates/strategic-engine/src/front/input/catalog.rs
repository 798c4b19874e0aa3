//! The games that can be named. Whatever names the registry compiles every game, so front ends come
//! through these functions, and the games are compiled once.

pub use strategic_notation::catalog::COMBINATORS;

use crate::{Entry, OwnedRules, Result};

/// The built-in games, and then the formats of users' own.
#[inline(never)]
pub fn games() -> Vec<&'static Entry> {
    strategic_notation::catalog::games().collect()
}

/// The rules of the heap game that `text` names, with or without heaps.
#[inline(never)]
pub fn parse_heap_rules(text: &str) -> Result<OwnedRules> {
    strategic_games::parse_heap_rules(text)
}
