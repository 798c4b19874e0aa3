//! Ctrl-C and SIGTERM. A search is given a moment to save its checkpoint and say what it knows. Anything
//! else, and a search that takes longer, ends at once, and leaves no temporary file behind.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, OnceLock};
use std::time::Duration;
use std::{process, thread};

use strategic_engine::{Cancel, abandon_saves};

use crate::progress;

const SIGINT: i32 = 2;
const GRACE: Duration = Duration::from_millis(800);

static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::new);
static SIGNAL: OnceLock<i32> = OnceLock::new();
static IS_SEARCHING: AtomicBool = AtomicBool::new(false);

/// Without a handler a signal still ends the process, and at worst leaves a temporary file behind.
#[cfg(unix)]
pub fn listen() {
    use signal_hook::consts::{SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;

    // The thread comes first, since a signal that is caught and never read would be lost.
    let (ready, is_ready) = std::sync::mpsc::channel::<()>();
    let _ = thread::Builder::new().spawn(move || {
        // With SIGXFSZ caught, a file past `ulimit -f` is an error. SIGHUP is left to `nohup`.
        let ignored = ignored_signals();
        let caught = [SIGINT, SIGTERM, SIGXFSZ]
            .into_iter()
            .filter(|signal| ignored >> (signal - 1) & 1 == 0);
        let Ok(mut signals) = Signals::new(caught) else { return };
        drop(ready);
        signals.forever().filter(|&signal| signal != SIGXFSZ).for_each(stop);
    });
    let _ = is_ready.recv();
}

/// A bit for each signal that the parent has told the process to ignore, as a shell does for a job
/// in the background. Only Linux says which without `unsafe`.
#[cfg(unix)]
fn ignored_signals() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0)
}

#[cfg(not(unix))]
pub fn listen() {
    let _ = ctrlc::set_handler(|| stop(SIGINT));
}

fn stop(signal: i32) {
    let is_searching = IS_SEARCHING.load(Relaxed);
    SIGNAL.get_or_init(|| signal);
    CANCEL.cancel();
    progress::close();
    if is_searching {
        thread::sleep(GRACE);
    }
    end_if_signalled();
}

/// Ends the process if a signal has come.
///
/// On a terminal it dies of the signal, since only that makes a shell leave its loop. Elsewhere it
/// exits with the code that a shell would give for that.
pub fn end_if_signalled() {
    let Some(&signal) = SIGNAL.get() else { return };
    abandon_saves();
    if io::stdin().is_terminal() || io::stdout().is_terminal() || io::stderr().is_terminal() {
        #[cfg(unix)]
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    process::exit(128 + signal);
}

/// What stops a search.
pub fn cancel() -> Cancel {
    CANCEL.clone()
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
