//! The commands, one a module. Each has its arguments, its `EXAMPLES` and a `run`.

mod check;
mod compare;
mod completions;
mod count;
mod draw;
mod games;
mod hats;
mod know;
mod period;
mod play;
mod positions;
mod prove;
mod show;
mod solve;
mod strategies;
mod table;
mod value;
mod verify;

use clap::{CommandFactory, Parser, Subcommand};
pub use prove::Prove;
pub use solve::Solve;
use strategic_engine::{Output, Result};
pub use table::Table;

use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  strategic solve nim:2,3,5
  strategic prove nim:2,3,5 -o nim.ron
  strategic verify nim.ron
  strategic show nim.ron

Exit codes:
  0    done, whoever wins
  1    the proof is wrong or damaged, or `check` found a fault in a game
  2    bad arguments or input, or a file that cannot be read or written
  3    a limit was reached, and the answer is unknown
  130  interrupted by Ctrl-C (143 if by SIGTERM)";

/// Who wins a two-player game, by which strategies, and a proof that anyone can check
#[derive(Parser)]
#[command(name = "strategic", bin_name = "strategic", version, after_help = EXAMPLES)]
#[command(max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,

    /// Write one JSON object a line, and nothing else, to standard output
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    Solve(Solve),
    Value(value::Value),
    Compare(compare::Compare),
    Count(count::Count),
    Strategies(strategies::Strategies),
    Prove(Prove),
    Verify(verify::Verify),
    Show(show::Show),
    Draw(draw::Draw),
    Table(Table),
    Positions(positions::Positions),
    Period(period::Period),
    Play(play::Play),
    Check(check::Check),
    Hats(hats::Hats),
    Know(know::Know),
    Games(games::Games),
    Completions(completions::Completions),
}

impl Command {
    /// An `Err` has still to be reported. A failure in the status has been reported already.
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        match self {
            Self::Solve(command) => command.run(None, out),
            Self::Value(command) => command.run(out),
            Self::Compare(command) => command.run(out),
            Self::Count(command) => command.run(out),
            Self::Strategies(command) => command.run(out),
            Self::Prove(command) => command.run(out),
            Self::Verify(command) => command.run(out),
            Self::Show(command) => command.run(out),
            Self::Draw(command) => command.run(out),
            Self::Table(command) => command.run(None, out),
            Self::Positions(command) => command.run(out),
            Self::Period(command) => command.run(out),
            Self::Play(command) => command.run(out),
            Self::Check(command) => command.run(out),
            Self::Hats(command) => command.run(out),
            Self::Know(command) => command.run(out),
            Self::Games(command) => command.run(out),
            Self::Completions(command) => command.run(Cli::command(), out),
        }
    }
}
