//! Worlds, facts, agents and announcements: puzzles of the kind "I know that he knows".
//!
//! This crate is internal: depend on `strategic` instead. It knows nothing about games, and uses
//! `strategic-core` only for errors and limits.

mod common;
mod fact;
pub mod hats;
mod knowledge;
mod model;
#[cfg(feature = "bdd")]
pub mod smcdel;
mod worlds;

pub use common::common;
pub use fact::Fact;
pub use knowledge::{Knowledge, about, implies, is_true};
pub use model::{Agent, Model, Rounds};
pub use worlds::Worlds;
