//! Who plays each side.

use clap::ValueEnum;
use strategic_engine::Player;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum PlayerKind {
    Human,
    Engine,
}

impl PlayerKind {
    pub fn name(self) -> &'static str {
        if self == Self::Human { "human" } else { "engine" }
    }

    pub fn other(self) -> Self {
        if self == Self::Human { Self::Engine } else { Self::Human }
    }
}

/// Who plays first, and who second.
#[derive(Clone, Copy)]
pub struct Players(pub PlayerKind, pub PlayerKind);

impl Players {
    pub fn of(self, player: Player) -> PlayerKind {
        if player == Player::First { self.0 } else { self.1 }
    }

    pub fn are_alike(self) -> bool {
        self.0 == self.1
    }
}
