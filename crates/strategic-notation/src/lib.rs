//! The notation: from text to games.
//!
//! This crate is internal: depend on `strategic`. It knows nothing of search.
//!
//! ```text
//! sum      = sequence ("+" sequence)*
//! sequence = operand (("*" | "then") operand)*
//! operand  = "(" sum ")" | "misere" "(" sum ")" | "after" "(" sum (";" MOVE)* ")"
//!          | "neg" "(" sum ")" | "right" "(" sum ")" | "within" "(" sum ";" NUMBER ")"
//!          | "unseen" "(" TREE [";" PLAYER] ")" | NAME [":"] ARGUMENTS
//! ```
//!
//! The [catalog] has each game's arguments. Spaces are forgiven, and so is the
//! case of names; graph6 text, paths and labels keep theirs. Whatever a built-in game or a
//! combinator of them gives as its `name` parses back to the same game, without any file.

mod any;
mod atoms;
pub mod catalog;
mod expr;
mod files;
mod graphs;
mod labels;
mod limits;
mod parser;
mod partizan;
mod words;

pub use any::AnyGame;
pub use expr::Expr;
pub use limits::{Files, MAX_ATOMS, Options};
pub use parser::{parse, parse_each};
