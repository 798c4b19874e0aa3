//! Players, each a function from a position to a move, and matches between them.

mod contest;
mod contestant;
mod human;
mod perfect;
mod random;
mod tactics;
pub mod typed;

pub use contest::{Ending, Match, play_trusted};
use contestant::game_over;
pub use contestant::{Choice, Contestant};
pub use human::Human;
pub use perfect::{Perfect, Turns, perfect_move};
pub use random::Random;
pub use tactics::cautious_move;
