//! `strategies`: strategies with all their plays. A strategy may have billions, so they stream.

use std::hash::{BuildHasher, RandomState};

use clap::Args;
use itertools::Itertools;
use strategic::internal::{View, Viewable};
use strategic::{AnyGame, Count, Game, Goal, Player, Result, Solver, Step, Strategy};

use strategic::Outcome;

use crate::args::{self, GameArgs, Limits, Side};
use crate::each::{self, Company, Task};
use crate::json::{Line, Plays};
use crate::output::Output;
use crate::picture;
use crate::status::Status;
use crate::words::{self, short};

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

    /// Whose strategies to list
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    player: Side,

    #[command(flatten)]
    limits: Limits,
}

impl Strategies {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        each::game(self, &self.game.notation(), &self.game.variant, out)
    }
}

impl Task for Strategies {
    fn answer(&self, game: &AnyGame, company: Company, out: &mut Output<'_>) -> Result<()> {
        let (solver, player) = (self.limits.solver(game), Player::from(self.player));
        strategic::internal::refuse_cycles(&solver)?;
        let strategies = solver.strategies(player, if self.all { Goal::Any } else { Goal::Win });
        let random = || RandomState::new().hash_one(()) >> 32;
        let seed = self.sample.then(|| self.seed.unwrap_or_else(random));
        let chosen: Box<dyn Iterator<Item = _>> = match (seed, &self.nth) {
            (Some(seed), _) => Box::new(strategies.samples(seed)?),
            (None, Some(first)) => {
                strategies.get(first.clone())?;
                Box::new(strategies.iter_from(first.clone()))
            }
            (None, None) => Box::new(strategies.iter()),
        };
        let mut is_first = true;
        for strategy in chosen.take(self.limit) {
            let listing = Listing { game, strategy: strategy? };
            let index = listing.strategy.index()?;
            let is_first = std::mem::take(&mut is_first);
            if out.is_json() {
                let line = Line::new().text("game", game).text("index", index);
                let line = seed.into_iter().fold(line, |line, seed| line.text("seed", seed));
                line.write_with(&listing, out)?;
                continue;
            }
            if is_first {
                writeln!(out, "{}", words::heading(game))?;
                seed.map_or(Ok(()), |seed| writeln!(out, "Drawn at random with --seed {seed}."))?;
            }
            listing.write(if self.all { "Strategy" } else { "Winning strategy" }, &index, out)?;
            out.send()?;
        }
        if out.is_json() {
            return Ok(());
        }
        if is_first {
            explain_none(game, &solver, player, out)?;
        }
        if company == Company::AmongMany { writeln!(out) } else { Ok(()) }
    }
}

fn explain_none(
    game: &AnyGame,
    solver: &Solver<'_, AnyGame>,
    player: Player,
    out: &mut Output<'_>,
) -> Result<()> {
    let outcome = solver.solve_outcome()?.outcome();
    writeln!(out, "{}", words::heading(game))?;
    writeln!(out, "The {player} player has no winning strategy: {}.", words::verdict(outcome))?;
    if outcome == Outcome::Draw {
        return writeln!(out, "--all lists those that do not win.");
    }
    let other = words::opponent(player);
    writeln!(out, "--player {other} lists the {other} player's, and --all those that do not win.")
}

struct Listing<'a> {
    game: &'a AnyGame,
    strategy: Strategy<'a, AnyGame>,
}

impl Listing<'_> {
    fn write(&self, kind: &str, index: &Count, out: &mut Output<'_>) -> Result<()> {
        let index = match index.to_string() {
            digits if digits.len() <= 100 => digits,
            _ => words::number(index),
        };
        let mut plays = 0;
        self.for_each(|play| {
            if plays == 0 {
                let (player, opening) =
                    (self.strategy.player(), self.opening(play.first().copied()));
                writeln!(out, "\n{kind} {index} of the {player} player {opening}.")?;
            }
            plays += 1;
            write!(out, "{plays:>4}.")?;
            for step in play {
                write!(out, "  {}", short(step.label()))?;
                if let Some(reached) = words::position(self.game, step.position()) {
                    write!(out, " [{}]", short(&reached))?;
                }
            }
            writeln!(out, "{}", if play.is_empty() { "  (no move)" } else { "" })
        })?;
        writeln!(out, "{}", words::counted(plays, "play", "plays"))
    }

    /// How the strategy begins, given the first move of its plays.
    fn opening(&self, first: Option<&Step<AnyGame>>) -> String {
        let Some(step) = first else { return "makes no move, since the game is over".to_owned() };
        if self.strategy.player() == Player::Second {
            return "answers each opening".to_owned();
        }
        let (label, reached) = (short(step.label()), self.game.view(step.position()));
        let fallen = picture::fallen(&self.game.view(&self.game.start()), &reached);
        match words::position(self.game, step.position()) {
            _ if !fallen.is_empty() => {
                format!("opens with {label}, knocking down {}", words::listed(fallen))
            }
            Some(text) => format!("opens with {label}, moving to {}", short(&text)),
            None => format!("opens with {label}"),
        }
    }
}

impl Plays for Listing<'_> {
    type Step = Step<AnyGame>;

    fn for_each(&self, mut visit: impl FnMut(&[&Self::Step]) -> Result<()>) -> Result<()> {
        self.strategy.plays().try_for_each(|play| visit(&play?.iter().collect_vec()))
    }

    fn label<'s>(&self, step: &'s Self::Step) -> &'s str {
        step.label()
    }

    fn view(&self, step: &Self::Step) -> Option<View> {
        Some(self.game.view(step.position()))
    }
}
