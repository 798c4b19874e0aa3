//! How each game is won and what its players are called, for people.

use strategic_core::partizan::Side;

/// What is said beside a game's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Convention {
    /// Its name, such as `normal play`.
    pub name: &'static str,
    /// How the game is won.
    pub meaning: &'static str,
    /// How it is won once the end is flipped.
    pub flipped: &'static str,
    /// The player who moves first and the other, if they have names.
    pub players: Option<[&'static str; 2]>,
    /// Whether an end can be a draw.
    pub has_draws: bool,
    /// What kind of game it is, if it has no nimbers whether or not its end is flipped.
    pub without_nimbers: Option<&'static str>,
}

impl Convention {
    /// A player with no move loses.
    pub const NORMAL: Self = Self {
        name: "normal play",
        meaning: "a player with no move loses",
        flipped: "a player with no move wins",
        players: None,
        has_draws: false,
        without_nimbers: None,
    };

    /// What games that can be drawn have in common. Each says for itself how it is won.
    pub const WITH_DRAWS: Self = Self {
        name: "win or draw",
        has_draws: true,
        without_nimbers: Some("a game that can be drawn"),
        ..Self::NORMAL
    };

    /// For a user's game with scores.
    pub const SCORED: Self = Self {
        name: "scored play",
        meaning: "each end has a score",
        flipped: "each end's score is negated",
        ..Self::NORMAL
    };

    /// For a puzzle of hidden information. Its end cannot be flipped.
    pub const HIDDEN: Self = Self {
        name: "hidden information",
        meaning: "a win must be sure",
        without_nimbers: Some("a puzzle of hidden information"),
        ..Self::NORMAL
    };

    /// What kind of game a partizan one is.
    pub const PARTIZAN_KIND: &str = "a game whose players have different moves";

    /// For a partizan game with these names for Left and Right, in which `first` starts.
    pub fn partizan(players: [&'static str; 2], first: Side) -> Self {
        let (players, without_nimbers) = (Some(players), Some(Self::PARTIZAN_KIND));
        Self { players, without_nimbers, ..Self::NORMAL }.after(first as usize)
    }

    /// The same game's with its end flipped. It is never flipped twice.
    #[must_use]
    pub fn misere(self) -> Self {
        Self { name: "misère play", meaning: self.flipped, ..self }
    }

    /// The same game's after so many moves.
    #[must_use]
    pub fn after(self, moves: usize) -> Self {
        let players = self.players.map(|players| [players[moves % 2], players[1 - moves % 2]]);
        Self { players, ..self }
    }
}
