//! Worlds, facts, agents and announcements: puzzles of the kind "I know that he knows".
//!
//! This crate is internal: depend on `strategic`. It knows nothing of games, and takes only errors
//! and limits from the core.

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
