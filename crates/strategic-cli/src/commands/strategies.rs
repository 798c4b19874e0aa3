//! `strategies`: strategies with all their plays.

use std::hash::{BuildHasher, RandomState};

use clap::Args;
use strategic_engine::json::Line;
use strategic_engine::{AnyGame, Count, Game, Goal, Outcome, Output, Player, Result, Selection};
use strategic_engine::{Session, Variant, words};

use crate::args::{self, GameArgs, Limits};
use crate::each::{self, PerGame};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  strategic strategies nim:2,3,5
  strategic strategies nim:1,2,3 --player second
  strategic strategies kayles-prime:13 --nth 7213895789838335
  strategic strategies kayles-prime:9 --sample --seed 1 --limit 3
  strategic strategies nim:1,2 --all --limit 10 --json";

/// List the first winning strategy, or others, each with all its plays
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("player", |flag| flag.help("Whose strategies to list [default: first]")))]
pub struct Strategies {
    #[command(flatten)]
    game: GameArgs,

    /// Start at strategy number K, counted from 0
    #[arg(long, value_name = "K", value_parser = args::index, allow_negative_numbers = true)]
    nth: Option<Count>,

    /// List up to N strategies
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = args::positive, allow_negative_numbers = true)]
    limit: usize,

    /// Draw the strategies uniformly at random
    #[arg(long, conflicts_with = "nth")]
    sample: bool,

    /// The seed of --sample [default: a random one, which the output gives]
    #[arg(long, value_name = "N", requires = "sample", conflicts_with = "nth")]
    #[arg(allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Choose among all strategies, not only the winning ones
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    limits: Limits,
}

impl Strategies {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        let variant = Variant {
            ignores_payoffs: self.all,
            ..self.game.variant_for_strategies(self.limits.reading())
        };
        each::game(self, &self.game.notation(), &variant, out)
    }
}

impl PerGame for Strategies {
    fn answer(&self, game: &AnyGame, is_alone: bool, out: &mut Output<'_>) -> Result<()> {
        let (search, [_, player]) = (self.limits.search(game), self.game.players(game));
        let goal = if self.all { Goal::Any } else { Goal::Win };
        let random = || RandomState::new().hash_one(()) >> 32;
        let seed = self.sample.then(|| self.seed.unwrap_or_else(random));
        let selection =
            Selection { player, goal, first: self.nth.clone(), seed, limit: self.limit };
        let mut is_first = true;
        search.for_each_strategy(&selection, &mut |listing| {
            let is_first = std::mem::take(&mut is_first);
            if out.is_json() {
                let line = Line::new().game(game).text("index", &listing.index);
                let line = seed.into_iter().fold(line, |line, seed| line.text("seed", seed));
                return listing.write_json(line, out);
            }
            if is_first {
                writeln!(out, "{}", words::heading(game))?;
                seed.map_or(Ok(()), |seed| writeln!(out, "Drawn at random with --seed {seed}."))?;
            }
            listing.write_text(if self.all { "Strategy" } else { "Winning strategy" }, out)?;
            out.send()
        })?;
        if out.is_json() {
            return Ok(());
        }
        if is_first {
            explain_none(&search, player, out)?;
        }
        if is_alone { Ok(()) } else { writeln!(out) }
    }
}

fn explain_none(session: &Session, player: Player, out: &mut Output<'_>) -> Result<()> {
    let game = session.game();
    let outcome = session.outcome_at(&game.start())?;
    writeln!(out, "{}", words::heading(game))?;
    if game.is_puzzle() {
        return writeln!(out, "No strategy is sure to win. --all lists those that are not.");
    }
    writeln!(out, "The {player} player has no winning strategy: {}.", words::verdict(outcome))?;
    if outcome == Outcome::Draw {
        return writeln!(out, "--all lists those that do not win.");
    }
    let other = words::opponent(player);
    writeln!(out, "--player {other} lists the {other} player's, and --all those that do not win.")
}
