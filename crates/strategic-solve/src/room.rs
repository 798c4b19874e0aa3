//! The memory that a search may take.
//!
//! It is measured, and not reckoned: as the growth of the process's resident memory. So it covers the
//! stack, and whatever a game's positions hold. A table grows only within a share of the limit, and
//! then forgets. Past the limit itself, the search stops.

use std::sync::{Arc, OnceLock};

use strategic_core::{Error, ErrorKind, Result};

/// Allowed beyond the limit, for the program's own pages and for the least that tables take.
const SLACK: usize = 16 << 20;
/// A table may grow to this size whatever the memory, and without a look at it.
const SMALL: usize = 64 << 10;

/// A limit on memory. Clones count from the same start.
#[derive(Clone, Debug, Default)]
pub struct Room {
    limit: Option<usize>,
    /// The resident memory that was there before.
    before: Arc<OnceLock<usize>>,
}

fn resident() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}

/// Half of what the machine, the container or the address space has.
fn default_limit() -> usize {
    static LIMIT: OnceLock<usize> = OnceLock::new();
    *LIMIT.get_or_init(|| {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        let container = system.cgroup_limits().map(|limits| limits.total_memory);
        #[cfg(unix)]
        let addresses = rustix::process::getrlimit(rustix::process::Resource::As).current;
        #[cfg(not(unix))]
        let addresses = None;
        let known = [Some(system.total_memory()), container, addresses].into_iter().flatten();
        let least = known.filter(|&bytes| bytes > 0).min().unwrap_or(4 << 30);
        usize::try_from(least / 2).unwrap_or(usize::MAX)
    })
}

impl Room {
    /// So many bytes more than the process has now.
    pub fn new(bytes: usize) -> Self {
        Self { limit: Some(bytes), before: Arc::new(resident().into()) }
    }

    /// The limit, in bytes.
    pub fn limit(&self) -> usize {
        self.limit.unwrap_or_else(default_limit)
    }

    /// The most that one table may take.
    pub(crate) fn table_bytes(&self) -> usize {
        self.limit() / 5 * 4
    }

    fn used(&self) -> usize {
        let now = resident();
        now.saturating_sub(*self.before.get_or_init(|| now))
    }

    /// Whether a table, or a shard of one, may be made anew with so many bytes beside the old.
    pub(crate) fn allows(&self, bytes: usize) -> bool {
        bytes <= SMALL || self.used().saturating_add(bytes) <= self.table_bytes()
    }

    /// Fails if the limit has been passed.
    pub fn check(&self) -> Result<()> {
        if self.used() <= self.limit().saturating_add(SLACK) {
            return Ok(());
        }
        Err(self.exceeded())
    }

    pub(crate) fn exceeded(&self) -> Error {
        let limit = self.limit() >> 20;
        let cause = format!("the memory limit of {limit} MiB was reached: the answer is unknown");
        Error::new(ErrorKind::Limit, cause)
            .because(strategic_core::Reason::Memory)
            .with_help("allow more memory")
    }
}
