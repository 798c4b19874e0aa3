//! Worlds, facts, agents and announcements: puzzles of the kind "I know that he knows".
//!
//! This crate is internal: depend on `strategic` instead. It knows nothing of search.

mod common;
mod fact;
pub mod hats;
mod knowledge;
mod model;
mod questions;
#[cfg(feature = "bdd")]
pub mod smcdel;
mod worlds;

pub use common::common;
pub use fact::Fact;
pub use knowledge::{Knowledge, about, implies, is_true};
pub use model::{Agent, Model, Rounds};
pub use questions::{Question, Questions};
pub use worlds::Worlds;
