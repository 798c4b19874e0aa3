//! A user's own game, from a file: a Lua script, a graph in RON, or a Gambit tree.
//!
//! This crate is internal: depend on `strategic`. It knows nothing of search. A game's name holds the
//! whole of its rules, so a proof of it needs no other file.

mod arguments;
mod efg;
mod explicit;
mod game;
mod hook_use;
mod label;
#[cfg(feature = "lua")]
mod lua;
mod partizan;
mod ron_graph;
mod rules;
mod sources;

pub use arguments::{Argument, Arguments, Board};
pub use game::{FileGame, Format, Source};
pub use hook_use::HookUse;
pub use partizan::PartizanScript;
pub use rules::{Edge, Request, Rules, Traits};
pub use sources::Sources;
