//! `count`: one player's strategies, and the game's plays.

use clap::Args;
use strategic_engine::json::Line;
use strategic_engine::words::{self, number};
use strategic_engine::{AnyGame, Counts, Output, Result, Variant};

use crate::args::{GameArgs, Limits};
use crate::each::{self, PerGame};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  strategic count kayles-prime:13
  strategic count nim:1,2,3 --player second
  strategic count 'simple:1,2 * simple:2,1'";

/// Count a player's strategies, and the game's complete plays
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("player", |flag| flag.help("Whose strategies to count [default: first]")))]
pub struct Count {
    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    limits: Limits,
}

impl Count {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        let variant = Variant {
            ignores_payoffs: true,
            ..self.game.variant_for_strategies(self.limits.reading())
        };
        each::game(self, &self.game.notation(), &variant, out)
    }
}

impl PerGame for Count {
    fn answer(&self, game: &AnyGame, is_alone: bool, out: &mut Output<'_>) -> Result<()> {
        let [player, own] = self.game.players(game);
        let Counts { strategies, winning, non_losing, plays } =
            self.limits.search(game).counts(own)?;
        if out.is_json() {
            let line = Line::new().game(game).text("player", player);
            let [winning, non_losing] = [winning, non_losing].map(|it| it.map(|it| it.to_string()));
            let line = line.text("strategies", strategies).field("winning", winning);
            return line.field("non_losing", non_losing).text("plays", plays).write(out);
        }
        let shape = game.plays_per_strategy(player);
        let facts = [
            ("player", Some(player.to_string())),
            ("strategies", Some(number(&strategies))),
            ("winning", winning.as_ref().map(number)),
            ("non-losing", non_losing.as_ref().map(number)),
            ("plays", Some(number(&plays))),
            ("shape", shape.map(|each| describe_shape(&strategies, &each))),
        ];
        let mut facts = facts.into_iter().filter_map(|(name, fact)| Some((name, fact?)));
        if is_alone {
            writeln!(out, "{}", words::heading(game))?;
            facts.try_for_each(|(name, fact)| writeln!(out, "{name:12}{fact}"))
        } else {
            let facts: Vec<_> = facts.map(|(name, fact)| format!("{name} {fact}")).collect();
            writeln!(out, "{}: {}", words::title(game), facts.join("; "))
        }
    }
}

/// `<4,2>: 4 strategies with 2 plays each`.
fn describe_shape(strategies: &strategic_engine::Count, plays: &strategic_engine::Count) -> String {
    let [a, b] = [strategies, plays].map(|count| match count.to_string() {
        digits if digits.len() <= 100 => digits,
        _ => number(count),
    });
    let strategy = if *strategies == 1 { "strategy" } else { "strategies" };
    let play = if *plays == 1 { "play" } else { "plays" };
    format!("<{a},{b}>: {} {strategy} with {} {play} each", number(strategies), number(plays))
}
