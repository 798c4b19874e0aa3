//! How each game is won and what its players are called, for people.

/// What is said beside a game's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Convention {
    /// Its name, such as `normal play`.
    pub name: &'static str,
    /// How the game is won.
    pub meaning: &'static str,
    /// How it is won once the end is flipped.
    pub(crate) flipped: &'static str,
    /// The player who moves first and the other, if they have names.
    pub players: Option<[&'static str; 2]>,
    /// Whether an end can be a draw.
    pub has_draws: bool,
    /// What kind of game it is, if it has no nimbers whether or not its end is flipped.
    pub(crate) without_nimbers: Option<&'static str>,
}

impl Convention {
    pub(crate) const NORMAL: Self = Self {
        name: "normal play",
        meaning: "a player with no move loses",
        flipped: "a player with no move wins",
        players: None,
        has_draws: false,
        without_nimbers: None,
    };

    pub(crate) const DOMINEERING: Self = Self {
        players: Some(["Vertical", "Horizontal"]),
        without_nimbers: Some("a game whose players have different moves"),
        ..Self::NORMAL
    };

    pub(crate) const COUNTING: Self = Self {
        name: "last move loses",
        meaning: "the total must stay below the target",
        flipped: "whoever reaches the target wins",
        without_nimbers: Some("the counting game"),
        ..Self::NORMAL
    };

    pub(crate) const MAGIC_SUM: Self = Self {
        name: "win or draw",
        meaning: "three numbers that sum to 15 win",
        flipped: "three numbers that sum to 15 lose",
        players: None,
        has_draws: true,
        without_nimbers: Some("a game that can be drawn"),
    };

    pub(crate) const MNK: Self = Self {
        meaning: "the first to make a line wins",
        flipped: "the first to make a line loses",
        players: Some(["X", "O"]),
        ..Self::MAGIC_SUM
    };

    pub(crate) const CONNECT4: Self = Self {
        name: "scored play",
        meaning: "four in a line win, and sooner scores more",
        flipped: "four in a line lose, and sooner costs more",
        ..Self::MNK
    };

    pub(crate) const SCORED: Self = Self {
        name: "scored play",
        meaning: "each end has a score",
        flipped: "each end's score is negated",
        ..Self::NORMAL
    };

    /// The same game's with its end flipped. It is never flipped twice.
    pub(crate) fn misere(self) -> Self {
        Self { name: "misère play", meaning: self.flipped, ..self }
    }

    /// The same game's after so many moves.
    pub(crate) fn after(self, moves: usize) -> Self {
        let players = self.players.map(|players| [players[moves % 2], players[1 - moves % 2]]);
        Self { players, ..self }
    }
}
