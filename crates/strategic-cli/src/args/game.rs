//! The game on the command line.

use clap::Args;
use itertools::Itertools;
use strategic::{AnyGame, Error, ErrorKind, Place, Result, internal};

use super::negative::unshielded;

/// A game in the notation, which a shell may have split into words.
#[derive(Args)]
pub struct GameArgs {
    /// The game, such as nim:2,3,5 or Nim 2 3 5; `strategic games` lists them
    #[arg(id = "game", value_name = "GAME", required = true, allow_negative_numbers = true)]
    words: Vec<String>,

    #[command(flatten)]
    pub variant: Variant,
}

impl GameArgs {
    pub fn notation(&self) -> String {
        self.words.iter().map(|word| unshielded(word)).join(" ")
    }
}

/// The flags that abbreviate `misere(G)` and `after(G; MOVE)`.
#[derive(Args)]
pub struct Variant {
    /// Flip the end of the game: a player with no move wins
    #[arg(long, alias = "misère")]
    misere: bool,

    /// Start after this move; repeat it for more
    #[arg(long, value_name = "MOVE", allow_hyphen_values = true)]
    after: Vec<String>,
}

impl Variant {
    /// The notation with the flags spelled out.
    pub fn spell(&self, notation: &str) -> String {
        let game = if self.misere { format!("misere({notation})") } else { notation.to_owned() };
        if self.after.is_empty() {
            game
        } else {
            format!("after({game}; {})", self.after.join("; "))
        }
    }

    /// The games that `notation` names: one, or one for each graph of a file.
    pub fn games(&self, notation: &str) -> Result<impl Iterator<Item = Result<AnyGame>> + use<>> {
        let after = self.after.clone();
        let blame_flag = move |error: Error| match error.place().and_then(Place::excerpt) {
            Some(text) if after.iter().any(|label| label.lines().next().unwrap_or("") == text) => {
                error.clone().unplaced().in_file(format_args!("--after {text}"))
            }
            _ => error,
        };
        let games = internal::parse_games(notation, self.misere, &self.after)?;
        Ok(games.map(move |game| game.map_err(&blame_flag)))
    }

    /// The game that `notation` names, for a proof of it or for a term of a table.
    pub fn one_game(&self, notation: &str) -> Result<AnyGame> {
        self.games(notation)?.exactly_one().unwrap_or_else(|_| {
            let cause = "the file holds many graphs, and only one game can stand here";
            Err(Error::new(ErrorKind::Input, cause).with_help(
                "put one graph in a file of its own, or give the `game` that \
                 `strategic solve --json` prints for it",
            ))
        })
    }
}
