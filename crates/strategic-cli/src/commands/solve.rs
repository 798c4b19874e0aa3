//! `solve`: who wins, and by which move.

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use clap::{Args, ValueHint};
use serde::Serialize;
use strategic::{AnyGame, AnyMove, Error, Game, Outcome, Result, Score};
use strategic::{Solution, Solver, SolverBuilder, internal};
use unicode_width::UnicodeWidthStr;

use crate::answer::{self, Answer};
use crate::args::{GameArgs, Limits, Reuse};
use crate::each::{self, Company, Task};
use crate::json::Line;
use crate::output::{self, Output};
use crate::search::Search;
use crate::status::Status;
use crate::value::Value;
use crate::words::{self, padded, short};

const EXAMPLES: &str = "\
Examples:
  strategic solve nim:2,3,5
  strategic solve Nim 2 3 5 --misere --moves
  strategic solve kayles-prime:13 --after 7
  strategic solve 'nim:3 + node-kayles:grid:3x5' --json
  strategic solve --batch games.txt --timeout 10s
  strategic prove cram:4x4 --form nimbers -o cram.ron
  strategic solve cram:4x5 --reuse cram.ron";

/// Say who wins, with the nimber and a best move
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("game", |game| game.required(false).required_unless_present("batch")))]
#[command(override_usage = "strategic solve [OPTIONS] <GAME>...\n       \
                            strategic solve [OPTIONS] --batch <FILE>")]
pub struct Solve {
    #[command(flatten)]
    game: GameArgs,

    /// Give every move's value, for the player choosing it
    #[arg(long)]
    moves: bool,

    /// Skip the search for the nimber or the exact score
    #[arg(long)]
    outcome_only: bool,

    /// Say on standard error how many positions each search stored
    #[arg(long)]
    stats: bool,

    /// Solve a game for each line of FILE; - is standard input
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["game", "checkpoint"])]
    batch: Option<PathBuf>,

    #[command(flatten)]
    reuse: Reuse,

    #[command(flatten)]
    limits: Limits,
}

/// The command, with the facts of `--reuse`, which are verified once for all its games.
struct Solving<'a> {
    flags: &'a Solve,
    builder: SolverBuilder,
}

/// A move, and what it is worth to the player choosing it.
struct Valued {
    label: String,
    /// The start of the text of the position reached. The positions may be too large to keep.
    reached: Option<String>,
    outcome: Outcome,
    value: Option<Score>,
}

impl Solve {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        let builder = match self.reuse.add_to(self.limits.builder()) {
            Ok(builder) => builder,
            Err(report) => return Ok(report.print()),
        };
        let task = Solving { flags: self, builder };
        match &self.batch {
            Some(file) => each::line(&task, file, &self.game.variant, out),
            None => each::game(&task, &self.game.notation(), &self.game.variant, out),
        }
    }

    fn value_moves(&self, game: &AnyGame, solver: &Solver<'_, AnyGame>) -> Result<Vec<Valued>> {
        let start = game.start();
        let value = |(label, mv)| {
            let at = game.play(&start, &mv);
            let mut reply = solver.solve_outcome_at(&at)?;
            if reply.value().is_none() && !self.outcome_only {
                reply = solver.solve_at(&at)?;
            }
            let reached = words::position(game, &at).map(|text| short(&text));
            Ok(Valued {
                label,
                reached,
                outcome: -reply.outcome(),
                value: reply.value().map(|v| -v),
            })
        };
        internal::labelled_moves(solver, &start)?.map(value).collect()
    }
}

impl Task for Solving<'_> {
    fn answer(&self, game: &AnyGame, company: Company, out: &mut Output<'_>) -> Result<()> {
        let solver = Search::new(&self.builder, game);
        let solution =
            if self.flags.outcome_only { solver.solve_outcome() } else { solver.solve() }?;
        let moves = self.flags.moves.then(|| self.flags.value_moves(game, &solver)).transpose()?;
        let stored = internal::stored(&solver).load(Ordering::Relaxed);
        drop(solver);
        if self.flags.stats {
            output::note(format_args!("positions stored: {stored}"));
        }
        if out.is_json() {
            return json(game, &solution, moves.as_deref()).write(out);
        }
        let verdict = words::verdict(solution.outcome());
        let facts = facts(game, &solution);
        if company == Company::Alone {
            writeln!(out, "{}\n{:11}{verdict}", words::heading(game), "outcome")?;
            facts.iter().try_for_each(|(name, fact)| writeln!(out, "{name:11}{fact}"))?;
        } else {
            write!(out, "{}: {verdict}", words::title(game))?;
            facts.iter().try_for_each(|(name, fact)| write!(out, "; {name} {fact}"))?;
            writeln!(out)?;
        }
        moves.map_or(Ok(()), |moves| write_moves(game, &moves, out))
    }

    fn unanswered(&self, line: Line, error: &Error) -> Line {
        answer::add_none(line, error)
    }
}

fn json(game: &AnyGame, solution: &Solution<AnyMove>, moves: Option<&[Valued]>) -> Line {
    #[derive(Serialize)]
    struct Row<'a> {
        r#move: &'a str,
        outcome: String,
        value: Option<Value>,
    }
    let line = Answer::of(game, solution).add_to(Line::new().text("game", game));
    let Some(moves) = moves else { return line };
    let rows = moves.iter().map(|Valued { label, outcome, value, .. }| Row {
        r#move: label,
        outcome: outcome.to_string(),
        value: value.map(Value::of(game)),
    });
    line.field("moves", rows.collect::<Vec<_>>())
}

/// A score, unless the outcome says it all.
fn telling(game: &AnyGame, value: Option<Score>) -> Option<Value> {
    value.filter(|_| game.max_score() != Some(Score::WIN)).map(Value::of(game))
}

/// What is known besides the outcome, each fact with its name.
fn facts(game: &AnyGame, solution: &Solution<AnyMove>) -> Vec<(&'static str, String)> {
    let value = telling(game, solution.value());
    let best_move = match solution.best_move() {
        None => "none (the game is over)".to_owned(),
        Some(_) if solution.outcome() == Outcome::Loss && value.is_none() => {
            "none (every move loses)".to_owned()
        }
        Some(mv) => {
            let reached = words::position(game, &game.play(&game.start(), mv));
            let reached = reached.map(|text| format!(" [{}]", short(&text)));
            short(&internal::opening_label(game, mv)) + &reached.unwrap_or_default()
        }
    };
    let value = value.map(|value| ("value", value.to_string()));
    let nimber = solution.nimber().map(|nimber| ("nimber", nimber.to_string()));
    value.into_iter().chain(nimber).chain([("best move", best_move)]).collect()
}

fn write_moves(game: &AnyGame, moves: &[Valued], out: &mut Output<'_>) -> Result<()> {
    let width = moves.iter().map(|mv| short(&mv.label).width()).max().unwrap_or(0);
    for Valued { label, reached, outcome, value } in moves {
        let worth = match outcome {
            Outcome::Win => "wins",
            Outcome::Loss => "loses",
            _ => "draws",
        };
        let mut row = format!("  {}  {worth:5}", padded(&short(label), width));
        row.extend(telling(game, *value).map(|value| format!(" {value:+3}")));
        row.extend(reached.as_ref().map(|at| format!("  [{at}]")));
        writeln!(out, "{}", row.trim_end())?;
    }
    Ok(())
}
