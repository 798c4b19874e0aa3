//! The built-in games, their notation, and readers of foreign files.
//!
//! This crate is internal: depend on `strategic`. It knows nothing of search or proofs.

pub mod bits;
pub mod board;
pub mod catalog;
pub mod chomp;
mod connect4;
pub mod convention;
mod counting;
mod cram;
mod domineering;
pub mod file;
pub mod file_game;
pub mod graph;
mod heap;
mod heap_game;
mod host;
mod kayles_prime;
mod magic_sum;
mod mnk;
mod node_kayles;
pub mod notation;
mod simple;
pub mod view;
mod word;
mod wythoff;

pub use chomp::Chomp;
pub use connect4::Connect4;
pub use counting::Counting;
pub use cram::{Cram, Domino};
pub use domineering::{Domineering, DomineeringPosition};
pub use heap::MAX_HEAP;
pub use heap_game::{HeapGame, HeapMove, HeapPosition, OwnedRules};
pub use kayles_prime::{KaylesPrime, Skittles};
pub use magic_sum::{Hands, MagicSum};
pub use mnk::Mnk;
pub use node_kayles::{NodeKayles, Vertex};
pub use simple::SimpleGame;
pub use wythoff::{HeapPair, Wythoff};

/// The most positions that a built-in game asks to have in an array. A larger game is searched.
const MAX_DENSE: u64 = 1 << 28;
