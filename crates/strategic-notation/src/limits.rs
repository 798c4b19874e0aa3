//! What a text may ask for. A few characters can name a huge game, so without limits a short header
//! of a proof could fill the memory.

use std::sync::Arc;
use std::time::Duration;

use strategic_core::{Player, Watchdog};
use strategic_games::Atom;
use strategic_graph::Format;
use strategic_scripts::Sources;

/// The deepest that brackets may nest, those of `misere`, `after` and `line` included.
pub(crate) const MAX_DEPTH: usize = 64;

/// The most edges in all the graphs of one game.
pub(crate) const MAX_TOTAL_EDGES: usize = 1 << 21;

/// The most games that sums and sequences join into one.
pub const MAX_ATOMS: usize = 1 << 16;

/// The most items, vertices and cells within brackets, each counted once for each bracket around it.
/// Each can be a part of the start, and a compound keeps its own copy of every part within it.
pub(crate) const MAX_ENCLOSED: usize = 1 << 20;

/// Whether the notation may name files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Files {
    /// `@FILE` is read.
    Read,
    /// `@FILE` is an error, and the file system is never touched: for text from a proof.
    #[default]
    Refuse,
}

/// How a text is read.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Whether it may name files.
    pub files: Files,
    /// The format of its graph files, if the user has given one.
    pub graph_format: Option<Format>,
    /// Whether the question is about the moves alone, so that a tree's payoffs may be any.
    pub ignores_payoffs: bool,
    /// Whose puzzle `unseen` is, if the user has said so outside the text.
    pub player: Option<Player>,
    /// Bounds the reading of each file and the moves of `after`. Its time starts anew for each.
    pub watchdog: Watchdog,
    /// Where users' own games get their rules.
    pub sources: Sources,
    /// Games that a front end has made. The text names them as `%0`, `%1`, and so on.
    pub guests: Arc<[Atom]>,
}

/// What a text may do, and how much it has asked for so far.
#[derive(Default)]
pub(crate) struct Usage {
    pub(crate) options: Options,
    /// The edges of all the graphs.
    pub(crate) edges: usize,
    /// The users' own games, and the time that reading them has taken.
    pub(crate) file_games: usize,
    pub(crate) reading: Duration,
    /// Whether the game that is being read is inside `unseen`.
    pub(crate) is_unseen: bool,
}
