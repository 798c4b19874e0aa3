//! Standard error, for what a user's own script prints and for warnings about it.

use std::io::Write;
use std::sync::OnceLock;

static CONSOLE: OnceLock<fn(&str)> = OnceLock::new();

/// Sends each line to `write` from now on, for a program that draws on standard error itself.
pub fn set_console(write: fn(&str)) {
    CONSOLE.get_or_init(|| write);
}

/// Writes a line, which must be printable.
pub fn tell(line: &str) {
    match CONSOLE.get() {
        Some(write) => write(line),
        // There is nowhere left to report a failure of standard error.
        None => drop(writeln!(std::io::stderr(), "{line}")),
    }
}
