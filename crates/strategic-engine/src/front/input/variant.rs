//! How the games that a user names are read, and the options that abbreviate `right(G)`, `misere(G)` and
//! `after(G; MOVE)`.

use std::sync::Arc;

use strategic_games::Atom;
use strategic_notation::{Expr, Files, Options, parse_each};
use strategic_scripts::{Format, Sources};

use crate::{AnyGame, Error, ErrorKind, Game, GraphFormat, Place, Player, Result, Watchdog, words};

/// The moves of [`Variant::after`] are in no text. Each is placed on this line, which no text has,
/// with its index as the column, so that an error's place tells which move it is about.
const AFTER_LINE: u64 = 0;

/// Changes to make to each game that the user names. The default makes none.
#[derive(Clone, Default)]
pub struct Variant {
    /// Whether to flip the end of the game.
    pub misere: bool,
    /// Whether Right starts, in a partizan game.
    pub right_starts: bool,
    /// Whose puzzle `unseen` is.
    pub player: Option<Player>,
    /// Whether that player is also the one whose strategies are wanted, so that any game may have one.
    pub is_for_strategies: bool,
    /// The moves to start after.
    pub after: Vec<String>,
    /// The front end's name for `after`. An error in one of those moves is said to lie there.
    pub after_option: &'static str,
    /// The format of graph files, if the user has given one.
    pub graph_format: Option<GraphFormat>,
    /// Whether the question is about the moves alone, so that a tree need not be constant-sum.
    pub ignores_payoffs: bool,
    /// Bounds the reading of each game. Its time starts anew for each.
    pub watchdog: Watchdog,
    /// Where users' own games get their rules.
    pub sources: Sources,
    /// The front end's own games, which the notation names as `%0`, `%1`, and so on.
    pub guests: Arc<[Atom]>,
}

impl Variant {
    /// The notation with the options spelled out.
    pub(crate) fn spell(&self, notation: &str) -> String {
        let game =
            if self.right_starts { format!("right({notation})") } else { notation.to_owned() };
        let game = if self.misere { format!("misere({game})") } else { game };
        if self.after.is_empty() {
            game
        } else {
            format!("after({game}; {})", self.after.join("; "))
        }
    }

    /// The games that `notation` names: one, or one for each graph of a file.
    pub fn games(&self, notation: &str) -> Result<impl Iterator<Item = Result<AnyGame>> + use<>> {
        let variant = self.clone();
        Ok(parse_each(notation, self.options(Files::Read))?
            .map(move |expr| variant.build(expr?).and_then(|game| variant.with_player(game))))
    }

    /// The game, unless the second player is named to no purpose.
    fn with_player(&self, game: AnyGame) -> Result<AnyGame> {
        let is_unseen =
            game.is_puzzle() && game.file_games().iter().any(|file| file.format() == Format::Efg);
        match self.player {
            Some(Player::Second) if game.is_puzzle() && !is_unseen => {
                Err(words::no_second_player())
            }
            Some(Player::Second) if !game.is_puzzle() && !self.is_for_strategies => {
                let error = Error::new(
                    ErrorKind::Input,
                    "a player can be named here only for `unseen(@FILE.efg)`",
                );
                Err(error.with_help("leave it out"))
            }
            _ => Ok(game),
        }
    }

    fn changes(&self) -> bool {
        self.right_starts || self.misere || !self.after.is_empty()
    }

    /// Fails if it would change a game, for a user who has given a value instead of one.
    pub fn refuse_changes(&self) -> Result<()> {
        if !self.changes() {
            return Ok(());
        }
        let error =
            Error::new(ErrorKind::Input, "a value has no mover, no moves and no misère play");
        Err(error.with_help("write it as a game, like `short:\"{1|0}\"`"))
    }

    fn options(&self, files: Files) -> Options {
        let Self { graph_format, ignores_payoffs, ref watchdog, ref sources, ref guests, .. } =
            *self;
        Options {
            files,
            graph_format,
            ignores_payoffs,
            player: self.player,
            watchdog: watchdog.clone(),
            sources: sources.clone(),
            guests: Arc::clone(guests),
        }
    }

    fn build(&self, mut expr: Expr) -> Result<AnyGame> {
        let watchdog = self.watchdog.restarted();
        let build = |expr| AnyGame::build(expr, &|| watchdog.check());
        if !self.changes() {
            return build(expr);
        }
        if self.right_starts {
            expr = expr.right()?;
        }
        if self.misere {
            expr = expr.misere();
        }
        if !self.after.is_empty() {
            let places = (0..).map(|index| Place::new(AFTER_LINE, index));
            expr = Expr::After(Box::new(expr), self.after.iter().cloned().zip(places).collect());
        }
        let game = build(expr).map_err(|error| match error.place() {
            Some(place) if place.line() == AFTER_LINE => {
                let label = self.after[place.column() as usize].lines().next().unwrap_or("");
                error.unplaced().in_file(format_args!("{} {label}", self.after_option))
            }
            _ => error,
        })?;
        // The options may have taken the name past the limit on nesting.
        parse_each(&game.name(), self.options(Files::Refuse)).map(|_| game)
    }

    /// The game that `notation` names. A file of several graphs is an error.
    pub fn one_game(&self, notation: &str) -> Result<AnyGame> {
        let mut games = self.games(notation)?;
        let first = games.next().expect("a notation names a game")?;
        if games.next().transpose()?.is_none() {
            return Ok(first);
        }
        let cause = "the file holds many graphs, and only one game can be given here";
        Err(Error::new(ErrorKind::Input, cause).with_help(
            "put one graph in a file of its own, or give the `game` that \
             `strategic solve --json` prints for it",
        ))
    }
}
