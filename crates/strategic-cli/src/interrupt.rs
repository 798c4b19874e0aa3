//! Ctrl-C. A search is given a moment to save its checkpoint and say what it knows. Anything else, and
//! a search that takes longer, ends at once, with no draft left behind.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use std::{process, thread};

use strategic::{Cancel, internal};

use crate::{progress, status};

const GRACE: Duration = Duration::from_millis(800);

static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::new);
static IS_SEARCHING: AtomicBool = AtomicBool::new(false);

pub fn listen() {
    // Without the handler Ctrl-C still ends the process, and at worst leaves a draft behind.
    let _ = ctrlc::set_handler(|| {
        let is_searching = IS_SEARCHING.load(Relaxed);
        CANCEL.cancel();
        progress::close();
        if is_searching {
            thread::sleep(GRACE);
        }
        internal::abandon_saves();
        process::exit(status::INTERRUPTED.into());
    });
}

/// What stops a search.
pub fn cancel() -> Cancel {
    CANCEL.clone()
}

pub fn has_come() -> bool {
    CANCEL.is_cancelled()
}

/// While this is held, Ctrl-C waits for the search.
pub struct Grace(());

pub fn grace() -> Grace {
    IS_SEARCHING.store(true, Relaxed);
    Grace(())
}

impl Drop for Grace {
    fn drop(&mut self) {
        IS_SEARCHING.store(false, Relaxed);
    }
}
