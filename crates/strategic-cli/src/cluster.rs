//! The command `strategic-cluster`. The package for Python supplies its way to the workers.

use std::time::Duration;

use clap::{Parser, Subcommand};
use strategic_engine::cluster::{Cluster, Farm};
use strategic_engine::{Output, Result};

use crate::args::{Limits, duration, positive};
use crate::commands::{Prove, Solve, Table};
use crate::search::Terminal;
use crate::status::Status;
use crate::{interrupt, progress};

const EXAMPLES: &str = "\
Examples:
  strategic-cluster prove node-kayles:petersen:33,2 -o petersen --workers 2
  strategic verify petersen/proof.ron
  strategic-cluster table 'cram:3x{n}' 1..16 --scheduler tcp://127.0.0.1:8786
  strategic-cluster solve --batch games.txt --json";

/// Which workers to use.
pub struct Workers<'w> {
    /// The address of a scheduler. With none, the workers are started on this machine.
    pub scheduler: Option<&'w str>,
    /// How many to start.
    pub count: Option<usize>,
    /// Whether the user has set their memory.
    pub has_memory: bool,
}

/// Gives the way to those workers, which ends when it is dropped.
pub type Connect<'c> = &'c dyn Fn(Workers<'_>) -> Result<Box<dyn Farm>>;

/// Tables, batches and proofs on many machines, through Dask
#[derive(Parser)]
#[command(name = "strategic-cluster", bin_name = "strategic-cluster", version, after_help = EXAMPLES)]
#[command(max_term_width = 100)]
#[command(mut_subcommands(|command| command.after_help(EXAMPLES)))]
#[command(mut_subcommand("prove", |prove| prove.mut_arg("output", |flag| flag.required(true).value_name("DIR").help(
    "Write DIR/proof.ron and its lemmas, going on from those that are there"
))))]
pub struct ClusterCli {
    #[command(subcommand)]
    command: Command,

    /// Join the Dask cluster that has this scheduler [default: start one on this machine]
    #[arg(long, global = true, value_name = "ADDRESS")]
    scheduler: Option<String>,

    /// Start N workers on this machine [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = positive, conflicts_with = "scheduler")]
    workers: Option<usize>,

    /// Let a worker search this long before it hands a question of a proof back [default: 10s]
    #[arg(long, global = true, value_name = "TIME", value_parser = duration)]
    slice: Option<Duration>,

    /// Write one JSON object a line, and nothing else, to standard output
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
}

#[derive(Subcommand)]
enum Command {
    Prove(Prove),
    Table(Table),
    Solve(Solve),
}

impl ClusterCli {
    pub fn run(&self, connect: Connect<'_>, out: &mut Output<'_>) -> Result<Status> {
        let limits: &Limits = match &self.command {
            Command::Prove(command) => &command.limits,
            Command::Table(command) => &command.limits,
            Command::Solve(command) => &command.limits,
        };
        let (memory, threads, timeout) = limits.given();
        let farm = connect(Workers {
            scheduler: self.scheduler.as_deref(),
            count: self.workers,
            has_memory: memory.is_some(),
        })?;
        let slice = self.slice.unwrap_or(Cluster::SLICE);
        let cluster = Cluster { farm: &*farm, monitor: &Terminal, memory, threads, timeout, slice };
        let _held = (progress::watch("the cluster", None), interrupt::grace());
        match &self.command {
            Command::Prove(command) => command.run_on(cluster, out),
            Command::Table(command) => command.run(Some(cluster), out),
            Command::Solve(command) => command.run(Some(cluster), out),
        }
    }
}
