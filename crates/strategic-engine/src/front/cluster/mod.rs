//! Work for many machines. A front end carries the jobs, and a [`Worker`] on each machine does them.
//!
//! A table or a batch goes out by term, through a [`Queue`]. One hard game is split into questions, and each
//! comes back as a lemma. `docs/cluster.md` has the method.

mod coordinator;
mod folder;
mod job;
mod plan;
mod pool;
mod queue;
mod worker;

use std::time::Duration;

pub use queue::Queue;
pub use worker::Worker;

use crate::{Monitor, Result};

/// The way to the workers. It runs a job again if its worker dies.
pub trait Farm: Sync {
    /// The names of the workers that are there now. Each does one job at a time.
    fn workers(&self) -> Result<Vec<String>>;

    /// Starts a job, on this worker if it is still there.
    fn submit(&self, ticket: u64, worker: &str, job: &[u8]) -> Result<()>;

    /// Waits a moment for a job to end.
    fn next(&self) -> Result<Option<Ended>>;

    /// Hears of each question that is open, as JSON. A simulation learns from this what a job waits for.
    fn observe(&self, _open: &mut dyn Iterator<Item = String>) {}
}

/// A job that has ended.
pub struct Ended {
    /// What it was submitted under.
    pub ticket: u64,
    /// Who did it.
    pub worker: String,
    /// What [`Worker::run`] gave there, if the worker is honest.
    pub reply: Vec<u8>,
}

/// Some workers, and the limits that they keep to.
#[derive(Clone, Copy)]
pub struct Cluster<'c> {
    /// The way to them.
    pub farm: &'c dyn Farm,
    /// Hears of progress, and of workers that lie.
    pub monitor: &'c (dyn Monitor + Sync),
    /// The bytes for each worker, if not its own default.
    pub memory: Option<usize>,
    /// The threads for each worker, likewise.
    pub threads: Option<usize>,
    /// The time for a term of a table or a batch, or for the whole of a proof.
    pub timeout: Option<Duration>,
    /// How long a worker searches before it hands a question back.
    pub slice: Duration,
}

impl Cluster<'_> {
    /// The name of the proof in its folder.
    pub const PROOF: &'static str = "proof.ron";
    /// The slice unless another is given.
    pub const SLICE: Duration = Duration::from_secs(10);
}
