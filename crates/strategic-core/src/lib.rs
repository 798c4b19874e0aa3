//! The [`Strategic`] type, the product of games, and the [`Game`] trait with its combinators.
//!
//! This crate is internal: depend on `strategic`. It knows nothing of search, file formats or any
//! particular game.

mod bits;
pub mod count;
pub mod cursor;
mod error;
pub mod game;
pub mod hidden;
pub mod limits;
pub mod partizan;
pub mod searching;
pub mod simple;
pub mod stack;
pub mod system;
pub mod text;
pub mod tree;
mod watchdog;
pub mod words;

pub use bits::Bits;
pub use count::Count;
pub use error::{Error, ErrorKind, Place, Reason, Result};
pub use game::{Game, Heap, HeapRules, Heaps, Key, Outcome, Player, Score};
pub use simple::Simple;
pub use tree::Strategic;
pub use watchdog::{Cancel, Patrol, Watchdog};
