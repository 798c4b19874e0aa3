//! `games`: the catalog of the notation.

use clap::Args;
use strategic_engine::catalog::{COMBINATORS, games};
use strategic_engine::json::Line;
use strategic_engine::words::wrapped;
use strategic_engine::{Entry, Output, Result};

use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  strategic games
  strategic games --json";

/// List every game with its rules and an example
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Games {}

impl Games {
    pub fn run(&self, out: &mut Output<'_>) -> Result<Status> {
        if out.is_json() {
            games().into_iter().try_for_each(|entry| json(entry, "game").write(out))?;
            COMBINATORS.iter().try_for_each(|entry| json(entry, "combinator").write(out))?;
        } else {
            writeln!(out, "Games. Unless the rules say otherwise, a player with no move loses.")?;
            games().into_iter().try_for_each(|entry| describe(entry, out))?;
            writeln!(out, "\nGames made from others. In a shell, put them in quotes.")?;
            COMBINATORS.iter().try_for_each(|entry| describe(entry, out))?;
        }
        Ok(Status::Done)
    }
}

fn described(entry: &Entry) -> String {
    format!("{} {}", entry.rules, entry.notes).trim_end().to_owned()
}

fn json(entry: &Entry, kind: &str) -> Line {
    Line::new()
        .field("name", entry.name)
        .field("kind", kind)
        .field("aliases", entry.aliases)
        .field("notation", entry.notation)
        .field("rules", described(entry))
        .field("example", entry.example)
        .field("example_move", entry.example_move)
}

fn describe(entry: &Entry, out: &mut Output<'_>) -> Result<()> {
    write!(out, "\n  {}", entry.notation)?;
    if !entry.aliases.is_empty() {
        write!(out, "   (also {})", entry.aliases.join(", "))?;
    }
    writeln!(out)?;
    for line in wrapped(described(entry).split_whitespace(), " ", 74) {
        writeln!(out, "      {line}")?;
    }
    writeln!(out, "      Example: {}   A move: {}", entry.example, entry.example_move)
}
