//! Games whose types are hidden, so that what works on them is compiled once.
//!
//! A search is compiled for each type of position, and sees a game only as [`Rules`]. Just the loops
//! over one position's moves are compiled for each game. Parsed games share a few types of position.

mod adapter;
mod extent;
mod game;
mod move_numbers;
mod packed;
mod rules;
mod value;

pub use adapter::rules_of;
pub use extent::{includes, is_bounded};
pub use game::{ByPosition, Erased, Identity, Shape};
pub use move_numbers::MoveNumbers;
pub use packed::{Pack, Packed};
pub use rules::{ByStartRank, Children, DenseMarks, Question, Rules};
pub use value::{AnyMove, AnyPosition, Boxed};
