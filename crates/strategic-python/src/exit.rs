//! The end of the interpreter.
//!
//! Python ends a daemon thread by unwinding it, which aborts the process if Rust is on its stack. So other
//! threads' work is ended first.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread::{self, ThreadId};
use std::time::Duration;

use pyo3::exceptions::PySystemExit;
use pyo3::prelude::*;

static LAST_THREAD: OnceLock<ThreadId> = OnceLock::new();
static AT_WORK: AtomicUsize = AtomicUsize::new(0);

/// Fails if another thread is ending the interpreter.
pub fn check() -> PyResult<()> {
    match LAST_THREAD.get() {
        Some(&last) if last != thread::current().id() => Err(PySystemExit::new_err(())),
        _ => Ok(()),
    }
}

/// Work that the end waits for, until this is dropped.
pub struct AtWork(());

impl AtWork {
    pub fn begin() -> PyResult<Self> {
        AT_WORK.fetch_add(1, SeqCst);
        let at_work = Self(());
        check().map(|()| at_work)
    }
}

impl Drop for AtWork {
    fn drop(&mut self) {
        AT_WORK.fetch_sub(1, SeqCst);
    }
}

/// Tells all other threads' work to stop, and gives it two seconds to do so.
#[pyfunction]
pub fn stop_others(py: Python<'_>) {
    LAST_THREAD.get_or_init(|| thread::current().id());
    let rounds = (0..200).take_while(|_| AT_WORK.load(SeqCst) > 0);
    py.detach(|| rounds.for_each(|_| thread::sleep(Duration::from_millis(10))));
}
