//! The limits of a solver, and what it starts from.

use std::fmt;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use strategic_core::system::MemoryLimit;
use strategic_core::{Patrol, Watchdog};
use strategic_solve::checkpoint::Checkpoint;
use strategic_solve::{Analysis, Limits, Reused};

use crate::{AnyGame, Cancel, Error, ErrorKind, Form, Game, Proof, Result, Solver, Verifier};

/// The limits of a [`Solver`]. No value depends on them. Solvers from one builder share the
/// nimbers of heaps that they compute.
#[derive(Clone, Default)]
#[must_use]
pub struct SolverBuilder {
    timeout: Option<Duration>,
    threads: Option<NonZero<usize>>,
    memory: MemoryLimit,
    cancel: Option<Cancel>,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    /// A limit of a front end's own.
    pub(crate) patrol: Option<Patrol>,
    checkpoint: Option<PathBuf>,
    reused: Arc<Reused>,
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
        Self { memory: MemoryLimit::new(bytes), ..self }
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
    #[inline] // So that only a program that uses parsed games compiles it.
    pub fn reuse<O: Copy>(self, game: &AnyGame, proof: &Proof<O>) -> Result<Self> {
        if proof.form() != Form::Nimbers {
            let cause = format!("a proof in the {} form has no facts to reuse", proof.form());
            let help = if proof.form() == Form::Theorem {
                "leave the proof out"
            } else {
                "prove it in the nimbers form"
            };
            return Err(Error::new(ErrorKind::Input, cause).with_help(help));
        }
        // Facts serve only the same script, whose hooks a search would rest on too.
        let verifier = Verifier::new().trust_hooks();
        let rules = game.erased().expect("a parsed game is erased");
        let reused = Arc::unwrap_or_clone(self.reused)
            .add(rules, |facts| verifier.replay(game, proof, facts).map(drop))?;
        Ok(Self { reused: Arc::new(reused), ..self })
    }

    /// From now on, each solver hands what it has learnt of classes on to the next one with the same keys.
    #[cfg(feature = "front-end")]
    pub(crate) fn handing_on(self) -> Self {
        Self { reused: Arc::new(Arc::unwrap_or_clone(self.reused).handing_on()), ..self }
    }

    /// The solver for `game`.
    pub fn build<'g, G: Game>(&self, game: &'g G) -> Solver<'g, G> {
        let mut limits = self.limits();
        let open = |path: &PathBuf| Checkpoint::open(path, game.name(), &limits.watchdog);
        let opened = self.checkpoint.as_ref().map(open).transpose();
        let refusal = opened.map(|checkpoint| limits.checkpoint = checkpoint).err();
        let mut analysis = Analysis::new(game, limits, &self.reused);
        analysis.refusal = analysis.refusal.or(refusal);
        Solver(analysis)
    }

    /// Its limits of time and memory, for other work than a search.
    #[doc(hidden)]
    pub fn watchdog(&self) -> Watchdog {
        self.limits().watchdog
    }

    /// The limits of a search that starts now.
    pub(crate) fn limits(&self) -> Limits {
        let (memory, stored) = (self.memory.clone(), Arc::<AtomicU64>::default());
        let (own_memory, own_stored, progress) =
            (memory.clone(), Arc::clone(&stored), self.progress.clone());
        let extra = self.patrol.clone();
        let patrol = move |elapsed| {
            progress.iter().for_each(|report| {
                report(Progress { elapsed, positions: own_stored.load(Relaxed) })
            });
            extra.iter().try_for_each(|patrol| patrol(elapsed)).and_then(|()| own_memory.check())
        };
        let watchdog = Watchdog::new(self.timeout, self.cancel.clone(), Some(Arc::new(patrol)));
        Limits { memory, stored, ..Limits::new(watchdog, self.threads) }
    }
}

impl<'g, G: Game> Solver<'g, G> {
    /// The solver for `game`, with the default limits of [`SolverBuilder`].
    pub fn new(game: &'g G) -> Self {
        SolverBuilder::new().build(game)
    }
}

impl fmt::Debug for SolverBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut builder = f.debug_struct("SolverBuilder");
        builder.field("timeout", &self.timeout).field("threads", &self.threads);
        builder
            .field("memory", &self.memory.limit())
            .field("checkpoint", &self.checkpoint)
            .finish_non_exhaustive()
    }
}
