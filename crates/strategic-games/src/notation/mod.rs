//! The notation: from text to games.
//!
//! ```text
//! sum      = sequence ("+" sequence)*
//! sequence = operand (("*" | "then") operand)*
//! operand  = "(" sum ")" | "misere" "(" sum ")" | "after" "(" sum (";" MOVE)* ")"
//!          | NAME [":"] ARGUMENTS
//! ```
//!
//! The [catalog](crate::catalog) has each game's arguments. Spaces are forgiven, and so is the
//! case of names; graph6 text, paths and labels keep theirs. Whatever a built-in game or a
//! combinator of them gives as its `name` parses back to the same game, without any file.

mod atom;
mod boards;
mod cursor;
mod expr;
mod files;
mod games;
mod graphs;
mod heaps;
mod labels;
mod names;
mod parser;
mod tokens;

pub use atom::{Atom, Visitor};
pub use expr::Expr;
pub use heaps::parse_heap_rules;
use strategic_core::Result;

/// The deepest that brackets may nest, those of `misere` and `after` included.
pub const MAX_DEPTH: usize = 64;

/// The most vertices and cells in all the graphs and boards of one game. A few characters name a
/// large one, so without it a short header of a proof could fill the memory.
pub const MAX_TOTAL_VERTICES: usize = 1 << 16;

/// The most edges in all the graphs of one game, for the same reason.
pub const MAX_TOTAL_EDGES: usize = 1 << 21;

/// The most games that sums and sequences join into one, for the same reason.
pub const MAX_ATOMS: usize = 1 << 16;

/// The most numbers, moves and labels in one game, for the same reason.
pub const MAX_ITEMS: usize = 1 << 20;

/// The most items, vertices and cells within brackets, each counted once for each bracket around it.
/// Each can be a part of the start, and a compound keeps its own copy of every part within it.
pub const MAX_ENCLOSED: usize = 1 << 20;

/// Whether the notation may name files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Files {
    /// `@FILE` is read.
    Read,
    /// `@FILE` is an error, and the file system is never touched: for text from a proof.
    Refuse,
}

/// The games that `text` names: one, or one for each graph of a file of many graphs.
///
/// ```
/// use strategic_games::notation::{Files, parse};
///
/// let games = parse("Simple 2 3 then simple:2,2", Files::Refuse)?;
/// assert_eq!(games[0].simple_shapes(), Some(vec![(2, 3), (2, 2)]));
/// # Ok::<(), strategic_core::Error>(())
/// ```
pub fn parse(text: &str, files: Files) -> Result<Vec<Expr>> {
    parser::Parser::new(text, files).games()
}
