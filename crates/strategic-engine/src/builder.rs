//! The limits of a solver, and what it starts from.

use std::fmt;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use strategic_core::Watchdog;
use strategic_solve::checkpoint::Checkpoint;
use strategic_solve::{Analysis, Limits, Oracle, Room, Sequences};

use crate::any::{Refusal, Reused};
use crate::{AnyGame, Cancel, Game, Proof, Result, Solver};

/// The limits of a [`Solver`]. No value depends on them. Solvers from one builder share the
/// nimbers of heaps that they compute.
#[derive(Clone, Default)]
#[must_use]
pub struct SolverBuilder {
    timeout: Option<Duration>,
    threads: Option<NonZero<usize>>,
    room: Room,
    cancel: Option<Cancel>,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    checkpoint: Option<PathBuf>,
    reused: Arc<Reused>,
    sequences: Sequences,
}

/// How far a solver has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    elapsed: Duration,
    positions: u64,
}

impl Progress {
    /// The time since the solver was built.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The positions that its searches have stored.
    pub fn positions(&self) -> u64 {
        self.positions
    }
}

impl SolverBuilder {
    /// No time limit, all cores, and half of the machine's or the container's memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives up this long after [`build`](Self::build).
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Searches on at most this many threads. 0 means one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZero::new(threads), ..self }
    }

    /// Keeps to about so many bytes: a full table forgets, and work that cannot forget gives up.
    ///
    /// What counts is how much the whole process grows from now on, so solvers that run at once
    /// share the limit with each other and with the rest of the program.
    pub fn memory(self, bytes: usize) -> Self {
        Self { room: Room::new(bytes), ..self }
    }

    /// Gives up once `cancel` is used.
    pub fn cancel_by(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Calls `report` many times a second during long work, from any thread that does that work. It
    /// must not ask the solver anything.
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// Saves the search to this file as it goes, and starts from what the file holds.
    ///
    /// A solver's questions fail if the file is damaged, or is of a game with another
    /// [name](Game::name). Only positions that have [keys](Game::canonical) are saved.
    pub fn checkpoint(self, path: impl AsRef<Path>) -> Self {
        Self { checkpoint: Some(path.as_ref().to_owned()), ..self }
    }

    /// Verifies a proof of `game` in the [nimbers](crate::Form::Nimbers) form, and starts searches
    /// from its facts. Those about Cram and Node Kayles can serve other boards and graphs.
    ///
    /// A solver's first question fails if no proof that was given has its game's rules and
    /// convention. A new proof restates the facts that it needs.
    pub fn reuse(self, game: &AnyGame, proof: &Proof) -> Result<Self> {
        let reused = Arc::unwrap_or_clone(self.reused).add(game, proof)?;
        Ok(Self { reused: Arc::new(reused), ..self })
    }

    /// The solver for `game`.
    pub fn build<'g, G: Game>(&self, game: &'g G) -> Solver<'g, G> {
        let mut limits = self.limits();
        let parsed = AnyGame::within(game);
        if parsed.is_some_and(AnyGame::has_script) {
            // A script answers one thread at a time.
            limits.threads = NonZero::<usize>::MIN;
        }
        let open =
            |path: &PathBuf| Checkpoint::open(path, game.name(), &limits.watchdog).map_err(Refusal);
        let opened = self
            .reused
            .refusal(parsed)
            .map_or_else(|| self.checkpoint.as_ref().map(open).transpose(), Err);
        let oracle = match (opened.map(|checkpoint| limits.checkpoint = checkpoint), parsed) {
            (Err(refusal), _) => Oracle::Nimbers(Box::new(refusal)),
            (Ok(()), Some(parsed)) => parsed.oracle_as::<G>(&limits, &self.reused),
            (Ok(()), None) => Oracle::new(game, &limits),
        };
        Solver(Analysis { game, oracle, limits })
    }

    /// The limits of a search that starts now.
    pub(crate) fn limits(&self) -> Limits {
        let (room, stored) = (self.room.clone(), Arc::<AtomicU64>::default());
        let (own_room, own_stored, progress) =
            (room.clone(), Arc::clone(&stored), self.progress.clone());
        let patrol = move |elapsed| {
            progress.iter().for_each(|report| {
                report(Progress { elapsed, positions: own_stored.load(Relaxed) })
            });
            own_room.check()
        };
        let watchdog = Watchdog::new(self.timeout, self.cancel.clone(), Some(Box::new(patrol)));
        Limits {
            room,
            stored,
            sequences: self.sequences.clone(),
            ..Limits::new(watchdog, self.threads)
        }
    }
}

impl fmt::Debug for SolverBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut builder = f.debug_struct("SolverBuilder");
        builder.field("timeout", &self.timeout).field("threads", &self.threads);
        builder
            .field("memory", &self.room.limit())
            .field("checkpoint", &self.checkpoint)
            .finish_non_exhaustive()
    }
}
