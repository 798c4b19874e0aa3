//! Which workers are busy, and which have lied.

use hashbrown::{HashMap, HashSet};

use super::job::{self, Job, Task};
use super::{Cluster, Ended};
use crate::words::cut;
use crate::{Error, ErrorKind, Result, printable};

/// The work is given up after so many false replies in a row.
const MAX_LIES: usize = 8;

/// The workers, each with at most one job, of which the caller remembers a `T`.
pub(super) struct Pool<'c, T> {
    pub(super) cluster: Cluster<'c>,
    running: HashMap<u64, (String, T)>,
    next_ticket: u64,
    liars: HashSet<String>,
    lies: usize,
    /// How many workers may be given jobs, as far as is known.
    pub(super) size: usize,
    done: usize,
}

impl<'c, T> Pool<'c, T> {
    pub(super) fn new(cluster: Cluster<'c>) -> Self {
        let (running, liars) = Default::default();
        Self { cluster, running, next_ticket: 0, liars, lies: 0, size: 0, done: 0 }
    }

    /// The workers that have no job. One that has lied gets another only if all have.
    pub(super) fn idle(&mut self) -> Result<Vec<String>> {
        let mut workers = self.cluster.farm.workers()?;
        if !workers.iter().all(|it| self.liars.contains(it)) {
            workers.retain(|it| !self.liars.contains(it));
        }
        self.size = workers.len();
        let busy = HashSet::<&String>::from_iter(self.running.values().map(|it| &it.0));
        workers.retain(|it| !busy.contains(it));
        Ok(workers)
    }

    pub(super) fn running(&self) -> impl ExactSizeIterator<Item = &T> {
        self.running.values().map(|it| &it.1)
    }

    pub(super) fn submit(
        &mut self,
        worker: String,
        (game, task, lemma): (&str, Task, &[u8]),
        note: T,
    ) -> Result<()> {
        let Cluster { farm, memory, threads, .. } = self.cluster;
        self.next_ticket += 1;
        farm.submit(
            self.next_ticket,
            &worker,
            &job::encode(&Job { game: game.to_owned(), memory, threads, task }, lemma),
        )?;
        self.running.insert(self.next_ticket, (worker, note));
        Ok(())
    }

    /// Shows the progress, and waits a moment for a job to end.
    pub(super) fn next(&mut self, waiting: usize) -> Result<Option<(T, Ended)>> {
        let Cluster { farm, monitor, .. } = self.cluster;
        if monitor.is_interrupted() {
            return Err(Error::new(
                ErrorKind::Limit,
                "the work was interrupted: the answer is unknown",
            ));
        }
        monitor.jobs(self.done, self.running.len(), waiting);
        let ended =
            farm.next()?.and_then(|ended| Some((self.running.remove(&ended.ticket)?.1, ended)));
        self.done += usize::from(ended.is_some());
        Ok(ended)
    }

    /// Reports a false reply, whose job the caller then does again.
    pub(super) fn distrust(&mut self, worker: &str, fault: &str) -> Result<()> {
        let said =
            format!("the worker {} {}", printable(&cut(worker, 100)), printable(&cut(fault, 300)));
        self.liars.insert(worker.to_owned());
        self.lies += 1;
        if self.lies >= MAX_LIES {
            let error = Error::new(
                ErrorKind::Limit,
                format!(
                    "{said}, and so the last {MAX_LIES} replies were all wrong: the answer is unknown"
                ),
            );
            return Err(error.with_help(
                "check the workers' versions, and the game's hooks with `strategic check`",
            ));
        }
        self.cluster.monitor.note(&format!("{said}; the work is done again"), None);
        Ok(())
    }

    /// Ignores the replies to all the jobs that are running.
    pub(super) fn forget_jobs(&mut self) {
        self.running.clear();
    }

    /// Notes that a result has been found true.
    pub(super) fn confirm(&mut self) {
        self.lies = 0;
    }
}
