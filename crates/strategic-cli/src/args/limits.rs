//! The flags that bound a search or a check. No answer depends on them.

use std::time::Duration;

use clap::Args;
use strategic_engine::{AnyGame, SolverBuilder, Verifier};

use super::values::{duration, positive, size};
use crate::interrupt;
use crate::search::Search;

/// What bounds a search.
#[derive(Args)]
pub struct Limits {
    /// Search on at most N threads [default: all]
    #[arg(long, value_name = "N", value_parser = positive, allow_negative_numbers = true)]
    threads: Option<usize>,

    /// Give up on a game after this long, with exit code 3: 500ms, 60s, 2m, 1.5h
    #[arg(long, value_name = "TIME", value_parser = duration, allow_hyphen_values = true)]
    timeout: Option<Duration>,

    /// Use about this much memory at most: 64M, 4G. A search forgets positions to stay within it;
    /// work that cannot do so gives up, with exit code 3
    /// [default: half of the machine's or the container's]
    #[arg(long, value_name = "SIZE", value_parser = size, allow_hyphen_values = true)]
    memory: Option<usize>,
}

impl Limits {
    pub fn builder(&self) -> SolverBuilder {
        let builder =
            SolverBuilder::new().threads(self.threads.unwrap_or(0)).cancel_by(interrupt::cancel());
        let builder = self.memory.into_iter().fold(builder, SolverBuilder::memory);
        self.timeout.into_iter().fold(builder, SolverBuilder::timeout)
    }

    pub fn has_timeout(&self) -> bool {
        self.timeout.is_some()
    }

    /// The search of `game`, whose time starts now.
    pub fn search(&self, game: &AnyGame) -> Search {
        Search::new(&self.builder(), game)
    }
}

/// What bounds the checker.
#[derive(Args)]
pub struct Budget {
    /// Let the checker generate N moves, on top of an allowance that grows with the proof's size
    /// [default: 2000000]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    budget: Option<u64>,
}

impl Budget {
    pub fn verifier(&self) -> Verifier {
        self.budget.into_iter().fold(Verifier::new().alone(), Verifier::budget)
    }
}

/// What the checker may spend, and what it may take on trust.
#[derive(Args)]
pub struct Checking {
    #[command(flatten)]
    budget: Budget,

    /// Assume that `parts` and `canonical` are correct in the script that a proof contains
    #[arg(long)]
    trust_hooks: bool,
}

impl Checking {
    pub fn verifier(&self) -> Verifier {
        let verifier = self.budget.verifier();
        if self.trust_hooks { verifier.trust_hooks() } else { verifier }
    }
}
