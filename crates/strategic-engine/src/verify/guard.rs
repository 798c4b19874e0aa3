//! Keeps the time and the memory of a check in proportion to the file.
//!
//! The checker's budget counts moves, but a header can name a game in which one move is costly: a slow
//! script, or a position of a million heaps. So both are measured, from another thread. That can end
//! a check with no verdict, and cannot change one.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use strategic_core::system::{Instant, MemoryLimit};
use strategic_proof::check::DEFAULT_BUDGET;

use crate::{Cancel, Error, ErrorKind, Proof, Result, Watchdog};

/// Each second that a check gets takes this much of the budget.
const BUDGET_PER_SECOND: u64 = DEFAULT_BUDGET / 10;
/// So many bytes of the file add as much time again.
const BYTES_PER_SHARE: u64 = 10_000;

/// With the default budget: the memory for any file, and for each of its bytes.
const MEMORY: u64 = 256 << 20;
const MEMORY_PER_BYTE: u64 = 4 << 10;

const ROUND: Duration = Duration::from_millis(10);

/// The files that are checked at once, which cannot be told apart in the process's memory.
#[derive(Clone, Copy, Debug)]
pub(super) struct Company {
    pub(super) files: u64,
    /// The bytes of the largest that may be among them.
    pub(super) largest: u64,
}

pub(super) struct Guard {
    time: Duration,
    /// `None` in a process whose other work must not count against a small file.
    memory: Option<usize>,
}

impl Guard {
    pub(super) fn new<O>(proof: &Proof<O>, budget: u64, company: Option<Company>) -> Self {
        let bytes = strategic_proof::stored_bytes(proof);
        let seconds =
            (budget / BUDGET_PER_SECOND).max(1).saturating_mul(1 + bytes / BYTES_PER_SHARE);
        let memory = company.map(|Company { files, largest }| {
            let each = bytes.max(largest).saturating_mul(MEMORY_PER_BYTE).saturating_add(MEMORY);
            let all =
                each.saturating_mul(files).saturating_mul(budget.div_ceil(DEFAULT_BUDGET).max(1));
            usize::try_from(all).unwrap_or(usize::MAX)
        });
        Self { time: Duration::from_secs(seconds), memory }
    }

    /// Runs `check`, which must end soon after `cancel` is used.
    pub(super) fn watch<T>(
        &self,
        cancel: &Cancel,
        watchdog: &Watchdog,
        check: &mut dyn FnMut() -> Result<T>,
    ) -> Result<T> {
        let (start, (checking, ended)) = (Instant::now(), mpsc::channel::<()>());
        let patrol = move || {
            // A check that ends within one round is never measured.
            let mut memory_limit = None;
            while ended.recv_timeout(ROUND) == Err(RecvTimeoutError::Timeout) {
                let memory_limit = memory_limit.get_or_insert_with(|| self.memory_limit());
                let breach = watchdog.check().err().or_else(|| self.breach(start, memory_limit));
                if breach.is_some() {
                    cancel.cancel();
                    return breach;
                }
            }
            None
        };
        thread::scope(|scope| {
            // If the system refuses the thread, the budget still holds.
            let patrol = thread::Builder::new().spawn_scoped(scope, patrol);
            let verdict = check();
            drop(checking);
            let breach = patrol.ok().and_then(|patrol| patrol.join().ok()?);
            verdict.map_err(|error| breach.unwrap_or(error))
        })
    }

    fn memory_limit(&self) -> MemoryLimit {
        MemoryLimit::new(self.memory.unwrap_or(usize::MAX).min(MemoryLimit::default().limit()))
    }

    fn breach(&self, start: Instant, memory_limit: &MemoryLimit) -> Option<Error> {
        let past = |limit: String| {
            let cause = format!(
                "checking this proof takes more than {limit}: it is neither accepted nor rejected"
            );
            Error::new(ErrorKind::Limit, cause)
        };
        let allowance = if start.elapsed() > self.time {
            format!("{:?}", self.time)
        } else if !memory_limit.is_exceeded() {
            return None;
        } else if self.memory == Some(memory_limit.limit()) {
            format!("{} MiB", memory_limit.limit() >> 20)
        } else {
            return Some(
                past("half of the memory".into()).with_help("check it on a larger machine"),
            );
        };
        let error = past(format!("the {allowance} that a file of its size gets"));
        Some(error.because(strategic_core::Reason::Budget).with_help("raise the budget"))
    }
}
