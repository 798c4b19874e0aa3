//! Errors in both directions.
//!
//! The engine's rules and programs cannot raise. So an exception in a user's code is kept for the thread, the
//! engine is told that the rules have failed, and the exception is raised in place of whatever the engine returns.

use std::cell::RefCell;

use pyo3::prelude::*;
use strategic_engine::{Error, ErrorKind, Place, Reason};

thread_local! {
    /// `None` unless [`catching`] is running here.
    static RAISED: RefCell<Option<Option<PyErr>>> = const { RefCell::new(None) };
}

/// What the engine is told. No user sees it.
pub const HAS_RAISED: &str = "the game's own code has raised an exception";

/// Keeps an exception, unless one is kept already.
pub fn keep(raised: PyErr) {
    // Dropping an exception can run Python code, so that waits until the cell is free.
    let mut raised = Some(raised);
    RAISED.with_borrow_mut(|slot| {
        if let Some(first @ None) = slot {
            *first = raised.take();
        }
    });
}

#[inline]
pub fn has_raised() -> bool {
    RAISED.with_borrow(|slot| matches!(slot, Some(Some(_))))
}

/// Whether this thread is in [`catching`], and so may run a user's code.
pub fn is_catching() -> bool {
    RAISED.with_borrow(Option::is_some)
}

/// What `work` gives, unless a user's code has raised meanwhile. That code may itself call the engine.
pub fn catching<T>(work: impl FnOnce() -> Result<T, Error>) -> PyResult<T> {
    struct Restore(Option<Option<PyErr>>);
    impl Drop for Restore {
        fn drop(&mut self) {
            drop(RAISED.replace(self.0.take()));
        }
    }
    let _outer = Restore(RAISED.replace(Some(None)));
    let result = work();
    RAISED.take().flatten().map_or_else(|| result.map_err(exception), Err)
}

/// The exception of `strategic._errors` for an error.
pub fn exception(error: Error) -> PyErr {
    let class = match error.kind() {
        ErrorKind::Limit => "LimitError",
        ErrorKind::InvalidProof => "InvalidProof",
        ErrorKind::BrokenLaw => "BrokenLaw",
        _ => "InputError",
    };
    let argument = match error.reason() {
        Some(Reason::Time) => ", by `timeout=`",
        Some(Reason::Memory) => ", by `memory=`",
        Some(Reason::Budget) => ", by `budget=`",
        Some(Reason::UntrustedHook) => ", by `trust_hooks=True`",
        _ => "",
    };
    let details =
        (format!("{error}{argument}"), error.place().map(Place::line), error.play(), error.known());
    Python::attach(|py| {
        let made =
            py.import("strategic._errors").and_then(|errors| errors.getattr(class)?.call1(details));
        made.map_or_else(|other| other, PyErr::from_value)
    })
}

/// An error in an argument.
pub fn refusal(cause: impl Into<String>) -> PyErr {
    exception(Error::new(ErrorKind::Input, cause))
}
