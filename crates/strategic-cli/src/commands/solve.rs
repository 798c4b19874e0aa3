//! `solve`: who wins, and by which move.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;

use clap::{Args, ValueHint};
use strategic_engine::cluster::{Cluster, Queue};
use strategic_engine::json::Line;
use strategic_engine::table::{Batch, Finding, Found, Inquiry, Quantity, Term, Wish};
use strategic_engine::words::{self, padded, short};
use strategic_engine::{
    Answer, AnyGame, Error, Game, MoveValue, NimberAnswer, Outcome, Output, Result,
};
use strategic_engine::{ErrorKind, RoundsAnswer, Sheet, SolverBuilder, read_text};
use unicode_width::UnicodeWidthStr;

use crate::args::{self, GameArgs, Limits, Reuse};
use crate::each::{self, PerGame};
use crate::progress::note;
use crate::report::Report;
use crate::search::Search;
use crate::status::Status;

const SHEETS: &[(&str, Sheet)] = &[("csv", Sheet::Csv), ("latex", Sheet::Latex)];

const EXAMPLES: &str = "\
Examples:
  strategic solve nim:2,3,5
  strategic solve Nim 2 3 5 --misere --moves
  strategic solve kayles-prime:13 --after 7
  strategic solve 'nim:3 + node-kayles:grid:3x5' --json
  strategic solve node-kayles:grid:3x5 --is-nimber 2
  strategic solve mastermind:3x4
  strategic solve --batch games.txt --timeout 10s --format csv
  strategic prove cram:4x4 --form nimbers -o cram.ron
  strategic solve cram:4x5 --reuse cram.ron";

/// Say who wins, with the nimber and a best move, or the fewest rounds that win a puzzle
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("game", |game| game.required(false).required_unless_present("batch")))]
#[command(override_usage = "strategic solve [OPTIONS] <GAME>...\n       \
                            strategic solve [OPTIONS] --batch <FILE>")]
pub struct Solve {
    #[command(flatten)]
    game: GameArgs,

    /// Give every move's value for the player choosing it, and the nimber that it leaves
    #[arg(long)]
    moves: bool,

    /// Skip the search for the nimber, the exact score or the fewest rounds
    #[arg(long)]
    outcome_only: bool,

    /// Say only whether the nimber is N, which can be much quicker than finding it
    #[arg(long, value_name = "N", value_parser = args::nimber, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["moves", "outcome_only"])]
    is_nimber: Option<u64>,

    /// Say on standard error how many positions each search stored
    #[arg(long)]
    stats: bool,

    /// Solve a game for each line of FILE; - is standard input
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["game", "checkpoint"])]
    batch: Option<PathBuf>,

    /// Write a table, with a row for each game
    #[arg(long, value_parser = args::one_of(SHEETS), ignore_case = true, conflicts_with = "is_nimber")]
    format: Option<Sheet>,

    #[command(flatten)]
    reuse: Reuse,

    #[command(flatten)]
    pub limits: Limits,
}

/// The command, with the facts of `--reuse`, which are verified once for all its games.
struct Solving<'a> {
    flags: &'a Solve,
    builder: SolverBuilder,
    /// The games that are with a cluster's workers.
    queue: Option<RefCell<Queue<'a>>>,
    has_broken_down: Cell<bool>,
}

impl Solve {
    pub fn run(&self, cluster: Option<Cluster<'_>>, out: &mut Output<'_>) -> Result<Status> {
        if self.format.is_some() && out.is_json() {
            let cause = "the table and the JSON cannot both go to standard output";
            return Err(Error::new(ErrorKind::Input, cause).with_help("leave out one of them"));
        }
        cluster.map_or(Ok(()), |_| self.reuse.refuse_on_cluster())?;
        let builder = match self.reuse.add_to(self.limits.builder()) {
            Ok(builder) => builder,
            Err(report) => return Ok(report.print()),
        };
        let variant = self.game.variant(self.limits.reading());
        let text = self
            .batch
            .as_ref()
            .map_or_else(|| Ok(self.game.notation()), |file| read_text(file, &variant.watchdog))?;
        let ahead = each::games_in(&text, &variant).map(|game| (game.name(), None));
        let queue = cluster.map(|cluster| Queue::new(cluster, self.wish(), ahead).into());
        let solving = Solving { flags: self, builder, queue, has_broken_down: false.into() };
        self.table().map_or(Ok(()), |table| table.begin(out))?;
        let status = match (&self.batch, self.format) {
            (Some(file), _) => each::batch(&solving, (file, &text), &variant, out),
            (None, Some(_)) => {
                each::game_as_batch(&solving, &self.game.notation(), &variant, Report::new, out)
            }
            (None, None) => each::game(&solving, &self.game.notation(), &variant, out),
        };
        self.format.map_or(Ok(()), |sheet| sheet.end(out)).and(status)
    }

    fn wish(&self) -> Wish {
        let quantity = if self.outcome_only { Quantity::Outcome } else { Quantity::Value };
        self.is_nimber.map_or(
            Wish::Term(Inquiry { quantity, has_moves: self.moves, has_best_move: true }),
            Wish::IsNimber,
        )
    }

    fn table(&self) -> Option<Batch> {
        self.format.map(|sheet| Batch { sheet, has_moves: self.moves })
    }
}

impl Solving<'_> {
    /// What a worker finds out, or else a new search, whose progress line is gone by the return.
    fn find(&self, game: &AnyGame) -> Result<Found> {
        let found = match &self.queue {
            Some(queue) => queue
                .borrow_mut()
                .wait((game.name(), None))
                .inspect_err(|_| self.has_broken_down.set(true))??,
            None => self.flags.wish().ask(&Search::new(&self.builder, game))?,
        };
        if self.flags.stats {
            note(format_args!("positions stored: {}", found.stored));
        }
        Ok(found)
    }
}

impl PerGame for Solving<'_> {
    fn has_broken_down(&self) -> bool {
        self.has_broken_down.get()
    }

    fn answer(&self, game: &AnyGame, is_alone: bool, out: &mut Output<'_>) -> Result<()> {
        let (answer, reached) = match self.find(game)?.finding {
            Finding::Whether(answer) => return write_whether(game, answer, is_alone, out),
            Finding::Term(Term::Solved(answer), reached) => (answer, reached),
            Finding::Term(Term::Puzzle(answer), _) => {
                return match self.flags.table() {
                    Some(table) => table.add_puzzle(game, &answer, out),
                    None => write_rounds(game, &answer, is_alone, out),
                };
            }
            Finding::Term(Term::Valued(_), _) => {
                return Err(Error::new(ErrorKind::Input, "a worker has answered another question"));
            }
        };
        if out.is_json() {
            return answer.add_to(Line::new().game(game)).write(out);
        }
        if let Some(table) = self.flags.table() {
            return table.add(game, &answer, out);
        }
        let verdict = words::verdict(answer.outcome);
        let facts = facts(game, (&answer, reached), self.flags.outcome_only);
        if is_alone {
            writeln!(out, "{}\n{:11}{verdict}", words::heading(game), "outcome")?;
            facts.iter().try_for_each(|(name, fact)| writeln!(out, "{name:11}{fact}"))?;
        } else {
            write!(out, "{}: {verdict}", words::title(game))?;
            facts.iter().try_for_each(|(name, fact)| write!(out, "; {name} {fact}"))?;
            writeln!(out)?;
        }
        answer.moves.map_or(Ok(()), |moves| write_moves(game, &moves, out))
    }

    fn unanswered(&self, line: Line, game: Option<&AnyGame>, error: &Error) -> Line {
        match self.flags.is_nimber {
            Some(_) => NimberAnswer::add_none(line, error),
            None if game.is_some_and(AnyGame::is_puzzle) => RoundsAnswer::add_none(line),
            None => Answer::add_none(line, error),
        }
    }

    fn write_gap(
        &self,
        game: Result<&AnyGame, &str>,
        error: &Error,
        out: &mut Output<'_>,
    ) -> Result<()> {
        self.flags.table().map_or(Ok(()), |table| table.add_failure(game, error, out))
    }
}

fn write_whether(
    game: &AnyGame,
    answer: NimberAnswer,
    is_alone: bool,
    out: &mut Output<'_>,
) -> Result<()> {
    if out.is_json() {
        return answer.add_to(Line::new().game(game)).write(out);
    }
    let NimberAnswer { nimber, has } = answer;
    let reply = if has {
        format!("yes, the nimber is {nimber}")
    } else {
        format!("no, the nimber is not {nimber}")
    };
    let verdict = answer.outcome().map(words::verdict);
    if is_alone {
        writeln!(out, "{}\n{:11}{reply}", words::heading(game), "answer")?;
        verdict.map_or(Ok(()), |verdict| writeln!(out, "{:11}{verdict}", "outcome"))
    } else {
        let verdict = verdict.map(|verdict| format!("; {verdict}")).unwrap_or_default();
        writeln!(out, "{}: {reply}{verdict}", words::title(game))
    }
}

fn write_rounds(
    game: &AnyGame,
    answer: &RoundsAnswer,
    is_alone: bool,
    out: &mut Output<'_>,
) -> Result<()> {
    if out.is_json() {
        return answer.add_to(Line::new().game(game)).write(out);
    }
    let facts = [
        ("sure win", Some(if answer.sure_win { "yes" } else { "no" }.to_owned())),
        ("rounds", answer.rounds.map(|rounds| rounds.to_string())),
        ("best move", answer.best_move.as_deref().map(short)),
    ];
    let mut facts = facts.into_iter().filter_map(|(name, fact)| Some((name, fact?)));
    if is_alone {
        writeln!(out, "{}", words::heading(game))?;
        facts.try_for_each(|(name, fact)| writeln!(out, "{name:11}{fact}"))?;
    } else {
        let best = answer.best_move.as_deref().map(|it| format!("; best move {}", short(it)));
        let verdict = words::sure_win(answer.sure_win, answer.rounds);
        writeln!(out, "{}: {verdict}{}", words::title(game), best.unwrap_or_default())?;
    }
    let moves = answer.moves.as_deref().unwrap_or_default();
    let width = moves.iter().map(|mv| short(&mv.label).width()).max().unwrap_or(0);
    moves.iter().try_for_each(|mv| {
        let plain = if mv.sure_win { "a sure win" } else { "no sure win" };
        let worth =
            mv.rounds.map_or(plain.to_owned(), |it| words::counted(it.into(), "round", "rounds"));
        writeln!(out, "  {}  {worth}", padded(&short(&mv.label), width))
    })
}

/// What is known besides the outcome, each fact with its name.
fn facts(
    game: &AnyGame,
    (answer, reached): (&Answer, Option<String>),
    outcome_only: bool,
) -> Vec<(&'static str, String)> {
    let value = answer.value.as_ref().filter(|_| game.has_scores());
    let best_move = match &answer.best_move {
        None => "none (the game is over)".to_owned(),
        Some(_) if answer.outcome == Outcome::Loss && value.is_none() => {
            "none (every move loses)".to_owned()
        }
        Some(label) => {
            let reached = reached.map(|text| format!(" [{}]", short(&text)));
            let best = short(label) + &reached.unwrap_or_default();
            match answer.outcome {
                Outcome::Loss => format!("none (every move loses, and {best} loses least)"),
                _ => best,
            }
        }
    };
    let value = value.map(|value| ("value", value.to_string()));
    let nimber = match answer.nimber {
        None if game.impartial() && !outcome_only => {
            Some("unknown (the heaps are too large to search)".to_owned())
        }
        nimber => nimber.map(|nimber| nimber.to_string()),
    };
    let nimber = nimber.map(|nimber| ("nimber", nimber));
    value.into_iter().chain(nimber).chain([("best move", best_move)]).collect()
}

fn write_moves(game: &AnyGame, moves: &[MoveValue], out: &mut Output<'_>) -> Result<()> {
    let width = moves.iter().map(|mv| short(&mv.label).width()).max().unwrap_or(0);
    let digits = moves.iter().filter_map(|mv| mv.nimber).max().unwrap_or(0).to_string().len();
    for MoveValue { label, reached, outcome, value, nimber } in moves {
        let worth = match outcome {
            Outcome::Win => "wins",
            Outcome::Loss => "loses",
            _ => "draws",
        };
        let mut row = format!("  {}  {worth:5}", padded(&short(label), width));
        row.extend(
            value.as_ref().filter(|_| game.has_scores()).map(|value| format!(" {value:+3}")),
        );
        row.extend(nimber.map(|nimber| format!("  nimber {nimber:digits$}")));
        row.extend(reached.as_ref().map(|at| format!("  [{at}]")));
        writeln!(out, "{}", row.trim_end())?;
    }
    Ok(())
}
