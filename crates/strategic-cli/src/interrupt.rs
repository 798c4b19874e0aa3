//! Ctrl-C and SIGTERM. A search is given a moment to save its checkpoint and say what it knows. Anything
//! else, and a search that takes longer, ends at once, and leaves no temporary file behind.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, OnceLock};
use std::time::Duration;
use std::{process, thread};

use strategic_engine::{Cancel, abandon_saves};

use crate::{progress, status};

const GRACE: Duration = Duration::from_millis(800);

static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::new);
static CODE: OnceLock<u8> = OnceLock::new();
static IS_SEARCHING: AtomicBool = AtomicBool::new(false);

/// Without a handler a signal still ends the process, and at worst leaves a temporary file behind.
#[cfg(unix)]
pub fn listen() {
    use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;

    // The thread comes first, since a signal that is caught and never read would be lost.
    let (ready, is_ready) = std::sync::mpsc::channel::<()>();
    let _ = thread::Builder::new().spawn(move || {
        // With SIGXFSZ caught, a file past `ulimit -f` is an error. SIGHUP is left to `nohup`.
        let Ok(mut signals) = Signals::new([SIGINT, SIGTERM, SIGXFSZ]) else { return };
        drop(ready);
        let signal = signals.forever().find(|&signal| signal != SIGXFSZ);
        end(if signal == Some(SIGTERM) { status::TERMINATED } else { status::INTERRUPTED });
    });
    let _ = is_ready.recv();
}

#[cfg(not(unix))]
pub fn listen() {
    let _ = ctrlc::set_handler(|| end(status::INTERRUPTED));
}

fn end(code: u8) {
    let is_searching = IS_SEARCHING.load(Relaxed);
    CODE.get_or_init(|| code);
    CANCEL.cancel();
    progress::close();
    if is_searching {
        thread::sleep(GRACE);
    }
    abandon_saves();
    process::exit(code.into());
}

/// What stops a search.
pub fn cancel() -> Cancel {
    CANCEL.clone()
}

/// The exit code for the signal that has come, if any.
pub fn code() -> Option<u8> {
    CODE.get().copied()
}

pub fn is_requested() -> bool {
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
