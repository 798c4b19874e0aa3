//! `know`: the answers to the queries of a file in SMCDEL's format.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};
use itertools::Itertools;
use strategic_engine::json::Line;
use strategic_engine::words::{counted, cut};
use strategic_engine::{Error, ErrorKind, Output, Reason, Result, Watchdog, file_name, read_text};
use strategic_knowledge::smcdel::{Answer, Puzzle};

use crate::report::Report;
use crate::status::Status;
use crate::{args, progress};

const EXAMPLES: &str = "\
Examples:
  strategic know puzzle.smcdel.txt
  strategic know puzzle.smcdel.txt --json --timeout 10s

A file looks like this:
  VARS 1,2
  LAW  1 | 2
  OBS  alice: 1
       bob:   2
  WHERE? alice knows that 2
  VALID? [! ~ alice knows whether 2] bob knows that 1";

/// Answer the queries of a knowledge puzzle in SMCDEL's format
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Know {
    /// The puzzle; - is standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,

    /// Give up on the queries that are left after this long, with exit code 3: 500ms, 60s, 2m, 1.5h
    #[arg(long, value_name = "TIME", value_parser = args::duration, allow_hyphen_values = true)]
    timeout: Option<Duration>,

    /// Give up on a query that needs more memory than this, with exit code 3: 64M, 4G [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = args::size, allow_hyphen_values = true)]
    memory: Option<usize>,
}

impl Know {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        let name = file_name(&self.file);
        let puzzle = self.read().map_err(|error| error.in_file(&name))?;
        let (_watch, mut status) = (progress::watch(&name, None), Status::Done);
        let mut is_late = false;
        for (query, answer) in puzzle.queries().zip(puzzle.answers()) {
            let answer = answer.map_err(|error| error.in_file(&name));
            if out.is_json() {
                write_json(query, &answer, out)
            } else {
                write(query, &answer, out)
            }?;
            // Once the time is up, the queries that are left share one report.
            if is_late {
                continue;
            }
            out.send()?;
            if let Err(error) = answer {
                is_late = error.reason() == Some(Reason::Time);
                status = status.max(Report::new(error).print());
            }
        }
        out.send().map(|()| status)
    }

    fn read(&self) -> Result<Puzzle> {
        let puzzle: Puzzle = read_text(&self.file, &Watchdog::default())?.parse()?;
        if puzzle.queries().len() == 0 {
            let error = Error::new(ErrorKind::Input, "the file has no query");
            return Err(error.with_help("add one, such as `WHERE? Top`, which lists the worlds"));
        }
        let puzzle = self.timeout.into_iter().fold(puzzle, Puzzle::timeout);
        Ok(self.memory.into_iter().fold(puzzle, Puzzle::memory))
    }
}

fn write_json(query: &str, answer: &Result<Answer>, out: &mut Output<'_>) -> Result<()> {
    let line = Line::new().text("query", query);
    let line = match answer {
        Ok(Answer::Truth(truth)) => line.field("answer", truth),
        Ok(Answer::Worlds(worlds)) => line.field("answer", worlds),
        Ok(_) => line.field("answer", ()),
        Err(error) => line.field("answer", ()).text("error", error),
    };
    line.write(out)
}

fn write(query: &str, answer: &Result<Answer>, out: &mut Output<'_>) -> Result<()> {
    writeln!(out, "{}", cut(query, 160))?;
    match answer {
        Ok(Answer::Truth(truth)) => writeln!(out, "  {truth}"),
        Ok(Answer::Worlds(worlds)) => {
            writeln!(out, "  {}", counted(worlds.len() as u64, "world", "worlds"))?;
            worlds.iter().try_for_each(|world| writeln!(out, "  {{{}}}", world.iter().join(",")))
        }
        _ => writeln!(out, "  no answer"),
    }
}
