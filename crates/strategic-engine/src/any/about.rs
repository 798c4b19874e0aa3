//! Facts about a game that front ends ask for. They are hidden, and no part of the supported API.

use super::AnyGame;
use crate::{Convention, Count, Game, Player, Score, Trust};

impl AnyGame {
    /// The game's name for people, with `@FILE` in place of rules that came from a file.
    #[doc(hidden)]
    pub fn caption(&self) -> String {
        let named = self.file_games().iter().filter_map(|file| Some((file.name(), file.origin()?)));
        named.fold(self.name(), |caption, (rules, origin)| caption.replacen(&rules, origin, 1))
    }

    /// How the game is won, and who starts it.
    #[doc(hidden)]
    pub fn convention(&self) -> Convention {
        self.convention
    }

    /// Whether the end of the game is flipped.
    #[doc(hidden)]
    pub fn is_misere(&self) -> bool {
        self.is_misere
    }

    /// Whether a score can say more than who has won.
    #[doc(hidden)]
    pub fn has_scores(&self) -> bool {
        self.max_score() != Some(Score::WIN)
    }

    /// Whether a `nimbers` proof of the game may assume that a script's hooks are correct.
    #[doc(hidden)]
    pub fn has_scripted_hooks(&self) -> bool {
        self.is_scripted(Trust::Parts) || self.is_scripted(Trust::Symmetry)
    }

    /// Whether the game is a simple game or a product of them.
    #[doc(hidden)]
    pub fn is_simple(&self) -> bool {
        self.simple_shapes.is_some()
    }

    /// For a simple game or a product of them, how many plays each of `player`'s strategies has.
    #[doc(hidden)]
    pub fn plays_per_strategy(&self, player: Player) -> Option<Count> {
        let opponent = |&(a, b): &(u64, u64)| if player == Player::First { b } else { a };
        let product = self.simple_shapes.as_deref()?.iter().map(opponent).product();
        Some(strategic_core::count::from_big(product))
    }
}
