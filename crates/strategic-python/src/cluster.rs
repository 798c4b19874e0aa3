//! A cluster whose jobs are carried by an object in Python, and the worker that does them.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use strategic_cli::Workers;
use strategic_engine::cluster::{self, Cluster, Ended, Worker};
use strategic_engine::{
    Error, ErrorKind, Monitor, ProofOptions, Reason, Result, Session, Watching,
};

use crate::convert::chosen;
use crate::failure::refusal;
use crate::limits::Limits;
use crate::proof::{Verified, verified};
use crate::rules::Rules;

/// A `strategic._dask.Farm`, which is closed when this is dropped.
pub struct Farm(Py<PyAny>);

fn attached<T>(call: impl FnOnce(Python<'_>) -> PyResult<T>) -> Result<T> {
    Python::attach(|py| {
        call(py).map_err(|raised| Error::new(ErrorKind::Io, raised.value(py).to_string()))
    })
}

impl cluster::Farm for Farm {
    fn workers(&self) -> Result<Vec<String>> {
        attached(|py| self.0.call_method0(py, "workers")?.extract(py))
    }

    fn submit(&self, ticket: u64, worker: &str, job: &[u8]) -> Result<()> {
        attached(|py| self.0.call_method1(py, "submit", (ticket, worker, job)).map(drop))
    }

    fn next(&self) -> Result<Option<Ended>> {
        attached(|py| {
            let ended: Option<(u64, String, Bound<'_, PyBytes>)> =
                self.0.bind(py).call_method0("next")?.extract()?;
            Ok(ended.map(|(ticket, worker, reply)| Ended {
                ticket,
                worker,
                reply: reply.as_bytes().to_vec(),
            }))
        })
    }
}

impl Drop for Farm {
    fn drop(&mut self) {
        // The answer stands even if the workers cannot be told.
        let _ = attached(|py| self.0.call_method0(py, "close"));
    }
}

/// A farm with the limits of the work on it.
pub struct Remote {
    farm: Farm,
    limits: Limits,
}

impl Remote {
    pub fn new(farm: Py<PyAny>, limits: &Limits) -> Self {
        Self { farm: Farm(farm), limits: limits.clone() }
    }

    pub fn cluster(&self) -> Cluster<'_> {
        let (memory, threads, timeout) = self.limits.given;
        Cluster { farm: &self.farm, monitor: self, memory, threads, timeout, slice: Cluster::SLICE }
    }
}

impl Monitor for Remote {
    fn searching(&self, _: &Session) -> Watching {
        Box::new(())
    }

    fn note(&self, text: &str, _: Option<Reason>) {
        let _ = attached(|py| self.farm.0.call_method1(py, "note", (text,)));
    }

    fn jobs(&self, done: usize, running: usize, waiting: usize) {
        let _ = attached(|py| self.farm.0.call_method1(py, "jobs", (done, running, waiting)));
    }

    fn is_interrupted(&self) -> bool {
        self.limits.is_interrupted()
    }
}

/// Runs the command `strategic-cluster`, and returns its exit code. `connect` gives the farm.
#[pyfunction]
pub fn cluster_command(py: Python<'_>, words: Vec<OsString>, connect: Py<PyAny>) -> u8 {
    py.detach(|| {
        strategic_cli::run_cluster(words, &|Workers { scheduler, count, has_memory }| {
            Ok(Box::new(Farm(attached(|py| connect.call1(py, (scheduler, count, has_memory)))?)))
        })
    })
}

/// Writes a folder of lemmas, and gives what the checker finds there. The options are the form, whether only the
/// outcome is asked, and a nimber to ask about.
#[pyfunction]
pub fn cluster_prove(
    py: Python<'_>,
    rules: &Rules,
    farm: Py<PyAny>,
    folder: PathBuf,
    options: (Option<String>, bool, Option<u64>),
    slice: f64,
) -> PyResult<Verified> {
    let (form, outcome_only, whether_nimber) = options;
    let form = form.map(|it| chosen("form", &it, ProofOptions::FORMS)).transpose()?;
    let options = ProofOptions { form, outcome_only, whether_nimber, ..ProofOptions::default() };
    let slice = Duration::try_from_secs_f64(slice).ok().filter(|it| !it.is_zero());
    let slice = slice.ok_or_else(|| refusal("`slice` must be a positive number of seconds"))?;
    let remote = Remote::new(farm, &rules.limits);
    let found = rules
        .limits
        .run(py, || Cluster { slice, ..remote.cluster() }.prove(&rules.game, &options, &folder))?;
    Ok(verified(&rules.game, &found))
}

/// Does a job, after any other that this process is doing.
#[pyfunction]
pub fn work<'py>(
    py: Python<'py>,
    job: &[u8],
    memory: Option<usize>,
    threads: usize,
) -> Bound<'py, PyBytes> {
    static WORKER: LazyLock<Mutex<Worker>> = LazyLock::new(Mutex::default);
    let run = || WORKER.lock().unwrap_or_else(PoisonError::into_inner).run(job, memory, threads);
    PyBytes::new(py, &py.detach(|| stacker::grow(crate::limits::STACK, run)))
}
