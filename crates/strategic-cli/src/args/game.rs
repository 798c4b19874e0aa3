//! The game on the command line.

use clap::Args;
use itertools::Itertools;
use strategic_engine::{AnyGame, GraphFormat, Player, Result, Side, Variant, Watchdog};

use super::negative::unshielded;
use super::values::{PLAYERS, one_of};

const SIDES: &[(&str, Side)] = &[("left", Side::Left), ("right", Side::Right)];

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

    pub fn variant(&self, watchdog: Watchdog) -> Variant {
        self.variant.get(watchdog)
    }

    /// The same, where `--player` says whose strategies are wanted.
    pub fn variant_for_strategies(&self, watchdog: Watchdog) -> Variant {
        Variant { is_for_strategies: true, ..self.variant(watchdog) }
    }

    /// The player who was named, and the one whose strategies those are in this game. A puzzle has been made for the
    /// player already.
    pub fn players(&self, game: &AnyGame) -> [Player; 2] {
        let named = self.variant.player.unwrap_or(Player::First);
        [named, if game.is_puzzle() { Player::First } else { named }]
    }

    pub fn one_game(&self, watchdog: Watchdog) -> Result<AnyGame> {
        self.variant(watchdog).one_game(&self.notation())
    }
}

/// The flags that say how a game is read, and that abbreviate `right(G)`, `misere(G)` and `after(G; MOVE)`.
#[derive(Args)]
pub struct VariantArgs {
    /// Misère play: flip the end of the game, so that a player with no move wins
    #[arg(long, alias = "misère")]
    misere: bool,

    /// Who starts a partizan game [default: left]
    #[arg(long, value_name = "SIDE", value_parser = one_of(SIDES), ignore_case = true)]
    mover: Option<Side>,

    /// Whose puzzle unseen(@FILE.efg) is: the player who starts, or the other [default: first]
    #[arg(long, value_parser = one_of(PLAYERS), ignore_case = true)]
    player: Option<Player>,

    /// Start after this move; repeat the flag for more moves
    #[arg(long, value_name = "MOVE", allow_hyphen_values = true)]
    after: Vec<String>,

    /// Read graph files in this format, and do not look for signs of another
    #[arg(long, value_name = "NAME", value_parser = one_of(GraphFormat::NAMES), ignore_case = true)]
    graph_format: Option<GraphFormat>,
}

impl VariantArgs {
    /// `watchdog` bounds the reading of each game.
    pub fn get(&self, watchdog: Watchdog) -> Variant {
        let Self { misere, mover, player, ref after, graph_format } = *self;
        Variant {
            misere,
            right_starts: mover == Some(Side::Right),
            player,
            after: after.clone(),
            after_option: "--after",
            graph_format,
            watchdog,
            ..Variant::default()
        }
    }
}
