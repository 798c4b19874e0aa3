//! Long work, which keeps to its limits, shows its progress, and stops at Ctrl-C.
//!
//! Work with no Python in it runs on a thread of its own, while the caller waits with the interpreter released.
//! Work that calls Python runs on the caller's thread, where a call is a hundred times as cheap.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use strategic_engine::{Cancel, Result, SolverBuilder};

use crate::exit::{self, AtWork};
use crate::failure::{catching, exception, is_catching, keep, refusal};

/// How often the caller looks for signals.
const ROUND: Duration = Duration::from_millis(20);
/// Progress is shown after so long, and then so often.
const DELAY: Duration = Duration::from_millis(500);
pub const STACK: usize = 16 << 20;

thread_local! {
    /// When this thread's work began, and when its progress is next due.
    static CLOCK: Cell<Option<[Instant; 2]>> = const { Cell::new(None) };
}

/// What the work and its caller share.
struct Watch {
    cancel: Cancel,
    positions: AtomicU64,
    /// It has the methods `show` and `clear`.
    display: Option<Py<PyAny>>,
    is_shown: AtomicBool,
}

impl Watch {
    /// Lets Python handle its signals, and shows the progress if that is due.
    fn look(&self, py: Python<'_>) -> PyResult<()> {
        py.check_signals().and_then(|()| exit::check())?;
        let due = CLOCK.get().filter(|[_, due]| *due <= Instant::now());
        let Some((display, [start, _])) = self.display.as_ref().zip(due) else { return Ok(()) };
        CLOCK.set(Some([start, Instant::now() + DELAY]));
        self.is_shown.store(true, Relaxed);
        display
            .call_method1(py, "show", (start.elapsed().as_secs_f64(), self.positions.load(Relaxed)))
            .map(drop)
    }
}

/// The limits of one question, or of several about one game. Once it has been interrupted, it stays so.
#[pyclass(frozen)]
#[derive(Clone)]
pub struct Limits {
    builder: SolverBuilder,
    /// The memory, the threads and the time, where the user has set them.
    pub given: (Option<usize>, Option<usize>, Option<Duration>),
    watch: Arc<Watch>,
    /// Whether the work may call Python.
    calls_python: bool,
}

#[pymethods]
impl Limits {
    #[new]
    fn new(
        timeout: Option<f64>,
        memory: Option<usize>,
        threads: Option<usize>,
        display: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let (cancel, positions, is_shown) =
            (Cancel::new(), AtomicU64::new(0), AtomicBool::new(false));
        let watch = Arc::new(Watch { cancel: cancel.clone(), positions, display, is_shown });
        let shared = Arc::clone(&watch);
        let builder = SolverBuilder::new()
            .cancel_by(cancel)
            .threads(threads.unwrap_or(0))
            .on_progress(move |progress| {
                shared.positions.fetch_max(progress.positions(), Relaxed);
                // Any other thread might wait for the interpreter while the caller waits for that thread.
                if is_catching() {
                    Python::attach(|py| {
                        py.detach(|| ());
                        shared.look(py).unwrap_or_else(|raised| {
                            keep(raised);
                            shared.cancel.cancel();
                        });
                    });
                }
            });
        let timeout =
            timeout.filter(|&it| it != f64::INFINITY).map(Duration::try_from_secs_f64).transpose();
        let timeout =
            timeout.map_err(|_| refusal("`timeout` must be a number of seconds, or None"))?;
        let builder = timeout.into_iter().fold(builder, SolverBuilder::timeout);
        Ok(Self {
            builder: memory.into_iter().fold(builder, SolverBuilder::memory),
            given: (memory, threads, timeout),
            watch,
            calls_python: false,
        })
    }
}

impl Limits {
    pub fn builder(&self) -> &SolverBuilder {
        &self.builder
    }

    pub fn is_interrupted(&self) -> bool {
        self.watch.cancel.is_cancelled()
    }

    /// The same limits, for work that calls Python if asked. Such work has only the caller's thread.
    pub fn calling_python(&self, calls_python: bool) -> Self {
        let builder =
            if calls_python { self.builder.clone().threads(1) } else { self.builder.clone() };
        Self { builder, calls_python, ..self.clone() }
    }

    /// What `work` gives. It must end soon after a watchdog of these limits fails.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce() -> Result<T> + Send,
    ) -> PyResult<T> {
        let _at_work = AtWork::begin()?;
        let outer = CLOCK.replace(Some([Instant::now(), Instant::now() + DELAY]));
        let result = if self.calls_python { catching(work) } else { self.aside(py, work) };
        CLOCK.set(outer);
        match &self.watch.display {
            Some(display) if self.watch.is_shown.swap(false, Relaxed) => {
                let cleared = display.call_method0(py, "clear");
                result.and_then(|result| cleared.map(|_| result))
            }
            _ => result,
        }
    }

    fn aside<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce() -> Result<T> + Send,
    ) -> PyResult<T> {
        let result = py.detach(|| {
            thread::scope(|scope| {
                let (working, ended) = mpsc::channel::<()>();
                let worker = thread::Builder::new()
                    .stack_size(STACK)
                    .spawn_scoped(scope, move || (work(), drop(working)).0)?;
                let mut looked = Ok(());
                while looked.is_ok()
                    && ended.recv_timeout(ROUND) == Err(mpsc::RecvTimeoutError::Timeout)
                {
                    looked = Python::attach(|py| self.watch.look(py))
                        .inspect_err(|_| self.watch.cancel.cancel());
                }
                let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                looked.map(|()| result)
            })
        });
        result?.map_err(exception)
    }
}
