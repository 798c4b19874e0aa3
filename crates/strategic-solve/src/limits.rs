//! What bounds a search, and the errors that say so.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use strategic_core::game::Erased;
use strategic_core::limits::check_play;
use strategic_core::{Error, Heap, HeapRules, Heaps, Result, Watchdog};

use crate::checkpoint::{Checkpoint, SEARCH, Section};
use strategic_core::system::MemoryLimit;

/// The most distinct branches that a count or an enumeration unfolds.
pub const MAX_BRANCHES: u64 = 50_000_000;

/// The most threads beyond one for each core.
const SPARE_THREADS: NonZero<usize> = NonZero::new(8).unwrap();

/// The limits that a user sets, and what a search shares with its caller.
#[derive(Clone, Debug)]
pub struct Limits {
    /// When to give up.
    pub watchdog: Watchdog,
    /// How many threads may search.
    pub threads: NonZero<usize>,
    /// Whether any one call of the rules may be slow, however quick the others were.
    pub has_slow_rules: bool,
    /// Whether the keys are there to write positions down, so that the game is searched as one
    /// without keys would be.
    pub has_plain_keys: bool,
    /// The memory within which tables grow.
    pub memory: MemoryLimit,
    /// Where tables are saved.
    pub checkpoint: Option<Arc<Checkpoint>>,
    /// What the names of its sections start with.
    pub sections: &'static str,
    /// How many positions the searches have stored so far. Clones share it, so another thread can
    /// watch it to show progress.
    pub stored: Arc<AtomicU64>,
}

impl Limits {
    /// These limits, with a thread for each core unless `threads` is given.
    pub fn new(watchdog: Watchdog, threads: Option<NonZero<usize>>) -> Self {
        let cores = || std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN);
        // Threads far beyond the cores would only keep each other from looking at the clock.
        let threads = match threads {
            None => cores(),
            Some(few) if few <= SPARE_THREADS => few,
            Some(many) => many.min(cores().saturating_add(SPARE_THREADS.get())),
        };
        let (memory, checkpoint, stored) = Default::default();
        Self {
            watchdog,
            threads,
            has_slow_rules: false,
            has_plain_keys: false,
            memory,
            checkpoint,
            sections: SEARCH,
            stored,
        }
    }

    /// The same limits, as a parsed game needs them. A script answers one thread at a time.
    pub(crate) fn suited_to(self, game: &Erased) -> Self {
        if !game.has_script() {
            return self;
        }
        Self { has_slow_rules: true, has_plain_keys: true, threads: NonZero::<usize>::MIN, ..self }
    }

    pub(crate) fn next_section(&self) -> Option<Section> {
        self.checkpoint.as_ref().map(|checkpoint| checkpoint.next_section(self.sections))
    }

    pub(crate) fn count_stored(&self, positions: u64) {
        if positions > 0 {
            self.stored.fetch_add(positions, Ordering::Relaxed);
        }
    }

    pub(crate) fn stored(&self) -> u64 {
        self.stored.load(Ordering::Relaxed)
    }

    /// Counts newly stored positions, and fails if the search must stop.
    pub(crate) fn report(&self, positions: u64) -> Result<()> {
        self.count_stored(positions);
        self.watchdog.check()
    }
}

pub(crate) fn is_cycle(error: &Error) -> bool {
    error.reason() == Some(strategic_core::Reason::Cycle)
}

/// Fails at once if the heaps show that every play from here is too long.
pub(crate) fn check_every_play(heaps: Option<Heaps<'_>>) -> Result<()> {
    // A heap that cannot split has a move until it is down to the most that one takes.
    let fewest_moves = |heap: &Heap<'_>| match heap.rules() {
        HeapRules::Subtraction(&[.., most @ 1..=u64::MAX]) => heap.size() / most,
        HeapRules::Octal(code @ [0, _, ..]) if matches!(code.iter().max(), Some(2 | 3)) => {
            heap.size().saturating_sub(1) / (code.len() as u64 - 1)
        }
        _ => 0,
    };
    let Some(heaps) = heaps else { return Ok(()) };
    let fewest = heaps.as_slice().iter().map(fewest_moves).fold(0, u64::saturating_add);
    check_play(usize::try_from(fewest).unwrap_or(usize::MAX))
}
