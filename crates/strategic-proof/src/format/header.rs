//! What a proof says before its records.

use std::fmt;

use super::claim::Claim;

/// The latest version of the format.
pub const VERSION: u64 = 2;

/// The field that holds the second list of a proof with two.
pub(super) const SECOND_LIST: &str = "second";

/// How a proof is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// Every play of a strategy in full: for reading, and for diffs.
    Tree,
    /// A strategy with each position written once for each player: for larger games.
    Graph,
    /// Facts about the nimbers of parts of positions: for impartial games far beyond any tree.
    Nimbers,
}

impl Form {
    pub(super) const ALL: [Self; 3] = [Self::Tree, Self::Graph, Self::Nimbers];

    /// The name of the form, and of the field that holds its records.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Tree => "tree",
            Self::Graph => "graph",
            Self::Nimbers => "nimbers",
        }
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// All that comes before the first record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// The version of the format. A proof is written in the earliest that can hold it.
    pub version: u64,
    /// The game's name.
    pub game: String,
    /// What is claimed.
    pub claim: Claim,
    /// How it is proved.
    pub form: Form,
}

impl Header {
    /// The first version in which moves may have points, and nodes bounds.
    pub const WITH_POINTS: u64 = 2;

    /// The header of a proof about a game with points, or without.
    pub fn new(game: String, claim: Claim, form: Form, has_points: bool) -> Self {
        Self { version: if has_points { Self::WITH_POINTS } else { 1 }, game, claim, form }
    }
}
