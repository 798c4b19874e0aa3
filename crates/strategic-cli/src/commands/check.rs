//! `check`: tests a game against the laws of its hooks.

use std::time::Duration;

use clap::Args;
use strategic::{AnyGame, Error, ErrorKind, Laws, Result, internal};

use crate::args::{self, GameArgs};
use crate::each::{self, Company, Task};
use crate::json::Line;
use crate::output::Output;
use crate::progress;
use crate::report::Report;
use crate::status::Status;
use crate::words::{counted, title};

const EXAMPLES: &str = "\
Examples:
  strategic check @wythoff.lua
  strategic check cram:3x4 --json
  strategic check kayles:100 --budget 10000";

/// Test a game's hooks against their laws, and give the smallest counterexample
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    #[command(flatten)]
    game: GameArgs,

    /// Make about this many moves [default: 300000]
    #[arg(long, value_name = "N", value_parser = args::positive, allow_negative_numbers = true)]
    budget: Option<usize>,

    /// Give up on a game after this long, with exit code 3: 500ms, 60s, 2m, 1.5h
    #[arg(long, value_name = "TIME", value_parser = args::duration, allow_hyphen_values = true)]
    timeout: Option<Duration>,
}

impl Check {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        each::game_in_a_line(self, &self.game.notation(), &self.game.variant, Report::new, out)
    }
}

impl Task for Check {
    fn answer(&self, game: &AnyGame, _: Company, out: &mut Output<'_>) -> Result<()> {
        let laws = self.budget.into_iter().fold(Laws::new(), Laws::budget);
        let watch = progress::watch(internal::caption(game), None);
        let checked = self.timeout.into_iter().fold(laws, Laws::timeout).check(game)?;
        drop(watch);
        if out.is_json() {
            let line = Line::new().text("game", game).field("valid", true).field("error", ());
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

    /// A limit leaves it open whether the game is sound.
    fn unanswered(&self, line: Line, error: &Error) -> Line {
        let line = line.field("valid", (error.kind() != ErrorKind::Limit).then_some(false));
        line.field("play", error.play())
    }
}
