//! The game on the command line.

use clap::Args;
use itertools::Itertools;
use strategic_engine::{AnyGame, Result, Variant};

use super::negative::unshielded;

/// A game in the notation, which a shell may have split into words.
#[derive(Args)]
pub struct GameArgs {
    /// The game, such as nim:2,3,5 or Nim 2 3 5; `strategic games` lists them
    #[arg(id = "game", value_name = "GAME", required = true, allow_negative_numbers = true)]
    words: Vec<String>,

    #[command(flatten)]
    variant: VariantArgs,
}

impl GameArgs {
    pub fn notation(&self) -> String {
        self.words.iter().map(|word| unshielded(word)).join(" ")
    }

    pub fn variant(&self) -> Variant {
        self.variant.get()
    }

    pub fn one_game(&self) -> Result<AnyGame> {
        self.variant().one_game(&self.notation())
    }
}

/// The flags that abbreviate `misere(G)` and `after(G; MOVE)`.
#[derive(Args)]
pub struct VariantArgs {
    /// Misère play: flip the end of the game, so that a player with no move wins
    #[arg(long, alias = "misère")]
    misere: bool,

    /// Start after this move; repeat the flag for more moves
    #[arg(long, value_name = "MOVE", allow_hyphen_values = true)]
    after: Vec<String>,
}

impl VariantArgs {
    pub fn get(&self) -> Variant {
        Variant { misere: self.misere, after: self.after.clone(), after_option: "--after" }
    }
}
