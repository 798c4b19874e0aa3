//! What makes long work give up: the time, a cancellation, or the memory that it has taken.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use crate::system::Instant;
use crate::{Error, ErrorKind, Reason, Result};

/// How often the patrol goes round.
const ROUND: Duration = Duration::from_millis(10);

/// A way to stop searches from another thread. Clones are the same switch, and it stays thrown.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// One that has not been used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes each search that was given this fail soon, with an error of kind
    /// [`Limit`](ErrorKind::Limit).
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// A check that is too costly to make often. It is given the time so far.
pub type Patrol = Arc<dyn Fn(Duration) -> Result<()> + Send + Sync>;

/// When to stop. The default never does.
#[derive(Clone, Default)]
pub struct Watchdog(Option<Arc<Orders>>);

struct Orders {
    start: Instant,
    timeout: Option<Duration>,
    cancel: Option<Cancel>,
    patrol: Option<Patrol>,
    /// When the time last started anew, and when the patrol is next due, in microseconds from the start.
    restart: AtomicU64,
    next_round: AtomicU64,
}

impl Watchdog {
    /// The watchdog whose time starts now.
    pub fn new(timeout: Option<Duration>, cancel: Option<Cancel>, patrol: Option<Patrol>) -> Self {
        let (start, next_round) = (Instant::now(), AtomicU64::new(ROUND.as_micros() as u64));
        let restart = AtomicU64::new(0);
        Self(Some(Arc::new(Orders { start, timeout, cancel, patrol, restart, next_round })))
    }

    /// The watchdog that checks only the time.
    pub fn after(timeout: Duration) -> Self {
        Self::new(Some(timeout), None, None)
    }

    /// The same limits, with the time starting now.
    #[must_use]
    pub fn restarted(&self) -> Self {
        let again = |it: &Orders| Self::new(it.timeout, it.cancel.clone(), it.patrol.clone());
        self.0.as_deref().map_or_else(Self::default, again)
    }

    /// Starts the time anew, for this watchdog and for all its clones.
    pub fn restart(&self) {
        if let Some(Orders { start, restart, .. }) = self.0.as_deref() {
            restart.store(start.elapsed().as_micros() as u64, Relaxed);
        }
    }

    /// Fails if the memory is spent. It is for work that waits for input, whose time does not count.
    pub fn check_memory(&self) -> Result<()> {
        let patrol = self.0.as_ref().and_then(|orders| orders.patrol.as_ref());
        patrol.map_or(Ok(()), |patrol| patrol(Duration::ZERO))
    }

    /// Fails if the work must stop. It reads the clock, so hot loops use [`Self::poll`].
    pub fn check(&self) -> Result<()> {
        let Some(Orders { start, timeout, cancel, patrol, restart, next_round }) =
            self.0.as_deref()
        else {
            return Ok(());
        };
        if cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Err(Error::new(
                ErrorKind::Limit,
                "the work was interrupted: the answer is unknown",
            ));
        }
        let age = start.elapsed();
        let elapsed = age.saturating_sub(Duration::from_micros(restart.load(Relaxed)));
        if let Some(timeout) = timeout.filter(|&timeout| elapsed >= timeout) {
            let cause = format!("the time limit of {timeout:?} was reached: the answer is unknown");
            let error = Error::new(ErrorKind::Limit, cause).because(Reason::Time);
            return Err(error.with_help("allow more time"));
        }
        let [now, next] = [age, age + ROUND].map(|time| time.as_micros() as u64);
        let is_due = || {
            next_round.fetch_update(Relaxed, Relaxed, |due| (due <= now).then_some(next)).is_ok()
        };
        patrol.as_ref().filter(|_| is_due()).map_or(Ok(()), |patrol| patrol(elapsed))
    }

    /// Checks at every 256th step.
    #[inline]
    pub fn poll(&self, step: u64) -> Result<()> {
        if step.is_multiple_of(256) { self.check() } else { Ok(()) }
    }
}

impl fmt::Debug for Watchdog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let timeout = self.0.as_ref().and_then(|orders| orders.timeout);
        f.debug_struct("Watchdog").field("timeout", &timeout).finish_non_exhaustive()
    }
}
