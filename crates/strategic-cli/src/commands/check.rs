//! `check`: tests a game against the laws of its hooks.

use clap::Args;
use strategic_engine::json::Line;
use strategic_engine::words::{caption, counted, title};
use strategic_engine::{AnyGame, Error, ErrorKind, Laws, Output, Result, check_laws};

use crate::args::{self, Bounds, GameArgs};
use crate::each::{self, PerGame};
use crate::progress;
use crate::report::Report;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  strategic check @wythoff.lua
  strategic check cram:3x4 --json
  strategic check kayles:100 --budget 10000";

/// Test a game's rules and its hints to the solver, and give a smallest counterexample
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("memory", |flag| flag.help("Give up on a game that needs more memory than this, with exit code 3: 64M, 4G")))]
pub struct Check {
    #[command(flatten)]
    game: GameArgs,

    /// Stop testing after about N moves [default: 300000]
    #[arg(long, value_name = "N", value_parser = args::positive, allow_negative_numbers = true)]
    budget: Option<usize>,

    #[command(flatten)]
    bounds: Bounds,
}

impl Check {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        each::game_as_batch(
            self,
            &self.game.notation(),
            &self.game.variant(self.bounds.reading()),
            Report::new,
            out,
        )
    }
}

impl PerGame for Check {
    fn answer(&self, game: &AnyGame, _: bool, out: &mut Output<'_>) -> Result<()> {
        let laws = self.budget.into_iter().fold(Laws::new(), Laws::budget);
        let watch = progress::watch(caption(game), None);
        let checked = check_laws(&laws.within(self.bounds.watchdog()), game)?;
        drop(watch);
        if out.is_json() {
            let line = Line::new().game(game).field("valid", true).field("error", ());
            let line = line.text("positions", checked.positions()).text("solved", checked.solved());
            return line.field("whole", checked.is_whole()).write(out);
        }
        let positions = counted(checked.positions(), "position", "positions");
        if checked.is_whole() {
            return writeln!(out, "{}: the laws hold at all of its {positions}", title(game));
        }
        let solved = counted(checked.solved(), "position", "positions");
        writeln!(
            out,
            "{}: no counterexample was found, but not all of the game was tested",
            title(game)
        )?;
        writeln!(out, "  Tested the moves at {positions}, and the other hooks at {solved}")
    }

    /// After a limit, it is unknown whether the game is valid.
    fn unanswered(&self, line: Line, _: Option<&AnyGame>, error: &Error) -> Line {
        let line = line.field("valid", (error.kind() != ErrorKind::Limit).then_some(false));
        line.field("play", error.play())
    }
}
