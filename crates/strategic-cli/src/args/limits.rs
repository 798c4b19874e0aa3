//! The flags that bound a search or a check. No answer depends on them.

use std::time::Duration;

use clap::Args;
use strategic_engine::{AnyGame, SolverBuilder, Verifier, Watchdog};

use super::values::{duration, positive, size};
use crate::interrupt;
use crate::search::Search;

/// What bounds a search.
#[derive(Args)]
pub struct Limits {
    /// Search on at most N threads [default: all]
    #[arg(long, value_name = "N", value_parser = positive, allow_negative_numbers = true)]
    threads: Option<usize>,

    #[command(flatten)]
    bounds: Bounds,
}

/// What bounds any work.
#[derive(Args)]
pub struct Bounds {
    /// Give up on a game after this long, with exit code 3: 500ms, 60s, 2m, 1.5h
    #[arg(long, value_name = "TIME", value_parser = duration, allow_hyphen_values = true)]
    timeout: Option<Duration>,

    /// Use about this much memory at most: 64M, 4G. A search forgets positions to stay within it;
    /// work that cannot do so gives up, with exit code 3
    /// [default: half of the machine's or the container's]
    #[arg(long, value_name = "SIZE", value_parser = size, allow_hyphen_values = true)]
    memory: Option<usize>,
}

impl Bounds {
    fn builder(&self) -> SolverBuilder {
        let builder = SolverBuilder::new().cancel_by(interrupt::cancel());
        let builder = self.memory.into_iter().fold(builder, SolverBuilder::memory);
        self.timeout.into_iter().fold(builder, SolverBuilder::timeout)
    }

    /// The limits, whose time starts now.
    pub fn watchdog(&self) -> Watchdog {
        self.builder().threads(1).watchdog()
    }

    /// The limits on reading a game. However short the time is, a small game is read.
    pub fn reading(&self) -> Watchdog {
        let timeout = self.timeout.map(|timeout| timeout.max(Duration::from_millis(100)));
        Self { timeout, ..*self }.watchdog()
    }
}

impl Limits {
    pub fn builder(&self) -> SolverBuilder {
        self.bounds.builder().threads(self.threads.unwrap_or(0))
    }

    pub fn reading(&self) -> Watchdog {
        self.bounds.reading()
    }

    /// The limit on memory alone.
    pub fn untimed(&self) -> Watchdog {
        Bounds { timeout: None, ..self.bounds }.watchdog()
    }

    /// The memory, the threads and the time, where the user has set them.
    pub fn given(&self) -> (Option<usize>, Option<usize>, Option<Duration>) {
        (self.bounds.memory, self.threads, self.bounds.timeout)
    }

    pub fn has_timeout(&self) -> bool {
        self.bounds.timeout.is_some()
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
#[command(mut_arg("timeout", |flag| flag.help("Give up on a proof after this long, with exit code 3: 500ms, 60s, 2m, 1.5h")))]
#[command(mut_arg("memory", |flag| flag.help("Give up on a proof that needs more memory than this, with exit code 3: 64M, 4G")))]
pub struct Checking {
    #[command(flatten)]
    budget: Budget,

    /// Assume that `parts` and `canonical` are correct in the script that a proof contains
    #[arg(long)]
    trust_hooks: bool,

    #[command(flatten)]
    pub bounds: Bounds,
}

impl Checking {
    pub fn verifier(&self, watchdog: &Watchdog) -> Verifier {
        let verifier = self.budget.verifier().within(watchdog.clone());
        if self.trust_hooks { verifier.trust_hooks() } else { verifier }
    }
}
