//! The memory that a search may take.
//!
//! It is measured, not estimated: as the growth of the process's resident memory. So it covers the
//! stack, and whatever a game's positions hold. A table grows only within a share of the limit, and
//! then forgets. Past the limit itself, the search stops.

use std::sync::{Arc, OnceLock};

use crate::{Error, ErrorKind, Result};

/// Allowed beyond the limit, for the program's own pages and for the least that tables take.
const SLACK: usize = 16 << 20;
/// A table may grow to this size whatever the memory, and without a look at it.
const SMALL: usize = 64 << 10;

/// A limit on memory. Clones count from the same start.
#[derive(Clone, Debug, Default)]
pub struct MemoryLimit {
    limit: Option<usize>,
    /// The resident memory that was there before.
    before: Arc<OnceLock<usize>>,
}

/// `None` if the system does not say, as Linux does not without `/proc`.
fn resident() -> Option<usize> {
    memory_stats::memory_stats().map(|stats| stats.physical_mem)
}

/// The machine's memory, and the limit of each control group that the process is in.
#[cfg(target_os = "linux")]
fn machine_limits() -> Vec<u64> {
    let info = rustix::system::sysinfo();
    let mut limits = vec![info.totalram as u64 * u64::from(info.mem_unit)];
    let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    limits.extend(group_limits(&groups, std::path::Path::new("/sys/fs/cgroup")));
    limits
}

/// The limits of the groups that `/proc/self/cgroup` lists and of those above them, in either
/// version of the hierarchy that is mounted at `root`. A group without one has `max`, or no file.
#[cfg(target_os = "linux")]
fn group_limits(groups: &str, root: &std::path::Path) -> Vec<u64> {
    let limits = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (root, file) = match controllers {
            "" => (root.to_owned(), "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (root.join("memory"), "memory.limit_in_bytes")
            }
            _ => return None,
        };
        let read = move |group| std::fs::read_to_string(root.join(group).join(file)).ok();
        Some(std::path::Path::new(group).ancestors().filter_map(read))
    });
    limits.flatten().filter_map(|text| text.trim().parse().ok()).collect()
}

#[cfg(not(target_os = "linux"))]
fn machine_limits() -> Vec<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    vec![system.total_memory()]
}

/// Half of what the machine, the container or the address space has.
fn default_limit() -> usize {
    static LIMIT: OnceLock<usize> = OnceLock::new();
    *LIMIT.get_or_init(|| {
        #[cfg(unix)]
        let addresses = rustix::process::getrlimit(rustix::process::Resource::As).current;
        #[cfg(not(unix))]
        let addresses = None;
        let known = machine_limits().into_iter().chain(addresses);
        let least = known.filter(|&bytes| bytes > 0).min().unwrap_or(4 << 30);
        usize::try_from(least / 2).unwrap_or(usize::MAX)
    })
}

impl MemoryLimit {
    /// So many bytes more than the process has now.
    pub fn new(bytes: usize) -> Self {
        Self { limit: Some(bytes), before: Arc::new(resident().unwrap_or(0).into()) }
    }

    /// The limit, in bytes.
    pub fn limit(&self) -> usize {
        self.limit.unwrap_or_else(default_limit)
    }

    /// The most that one table may take.
    pub fn table_bytes(&self) -> usize {
        self.limit() / 5 * 4
    }

    fn used(&self) -> usize {
        let now = resident().unwrap_or(0);
        now.saturating_sub(*self.before.get_or_init(|| now))
    }

    /// Whether a table, or a shard of one, may be made anew with so many bytes beside the old.
    pub fn allows(&self, bytes: usize) -> bool {
        bytes <= SMALL || self.used().saturating_add(bytes) <= self.table_bytes()
    }

    /// Whether the limit is known to have been passed.
    pub fn is_exceeded(&self) -> bool {
        self.used() > self.limit().saturating_add(SLACK)
    }

    /// Fails if the limit has been passed, or if one was asked for and cannot be kept.
    pub fn check(&self) -> Result<()> {
        if self.limit.is_some() && self.before.get() == Some(&0) {
            let cause = "the memory in use cannot be measured, so its limit cannot be kept";
            return Err(
                Error::new(ErrorKind::Limit, cause).with_help("mount /proc, or set no limit")
            );
        }
        if self.is_exceeded() { Err(self.exceeded()) } else { Ok(()) }
    }

    /// The error for passing the limit.
    pub fn exceeded(&self) -> Error {
        let limit = self.limit() >> 20;
        let cause = format!("the memory limit of {limit} MiB was reached: the answer is unknown");
        Error::new(ErrorKind::Limit, cause)
            .because(crate::Reason::Memory)
            .with_help("allow more memory")
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    #[test]
    fn the_limits_of_a_group_and_of_those_above_it_are_found() {
        let root = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("slurm/job/memory.max", "max\n"),
            ("slurm/memory.max", "2000\n"),
            ("other/memory.max", "1\n"),
            ("memory/job/memory.limit_in_bytes", "3000\n"),
        ] {
            std::fs::create_dir_all(root.path().join(file).parent().unwrap()).unwrap();
            std::fs::write(root.path().join(file), text).unwrap();
        }
        assert_eq!(super::group_limits("0::/slurm/job\n", root.path()), [2000]);
        assert_eq!(super::group_limits("5:cpu:/other\n4:blkio,memory:/job\n", root.path()), [3000]);
    }
}
