//! The line on standard error that shows a long search going on. Only a terminal gets it.
//!
//! Invariant: the line is drawn only when nothing has been written for [`DELAY`] and the cursor is
//! at the start of a line, and every write erases it first. The lock is never held across a write
//! to standard output, which may block for ever, so Ctrl-C can always erase the line.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use indicatif::{ProgressBar, ProgressStyle};
use strategic_engine::words::{counted, cut};

const DELAY: Duration = Duration::from_millis(500);
const FRAME: Duration = Duration::from_millis(100);

static SCREEN: OnceLock<Mutex<Screen>> = OnceLock::new();

struct Screen {
    work: Option<Work>,
    line: Option<ProgressBar>,
    /// `None` during a write, and after one that has left a line unfinished.
    quiet_since: Option<Instant>,
    is_closed: bool,
}

struct Work {
    name: String,
    start: Instant,
    stored: Option<Arc<AtomicU64>>,
    advice: String,
}

/// Work that the line is about, until this is dropped.
#[must_use = "the line is shown only while this is held"]
pub struct Watch(());

/// Makes the line about `name`, with the number of positions in `stored`, if that is given.
pub fn watch(name: impl Display, stored: Option<Arc<AtomicU64>>) -> Watch {
    if io::stderr().is_terminal() {
        SCREEN.get_or_init(|| {
            // If the system refuses the thread, the line is simply not shown.
            let _ = thread::Builder::new().spawn(animate);
            let quiet_since = Some(Instant::now());
            Mutex::new(Screen { work: None, line: None, quiet_since, is_closed: false })
        });
        let (name, start) = (cut(&name.to_string(), 32), Instant::now());
        let work = Work { name, start, stored, advice: String::new() };
        change(|screen| screen.work = Some(work));
    }
    Watch(())
}

impl Watch {
    /// Adds advice to the end of the line.
    pub fn advise(&self, advice: &'static str) {
        change(|screen| screen.work.iter_mut().for_each(|work| work.advice = advice.to_owned()));
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        change(|screen| screen.work = None);
    }
}

/// Makes the line say how a cluster's jobs stand. Where there is no terminal, as under Slurm, a note says so each minute.
pub fn jobs(done: usize, running: usize, waiting: usize) {
    static LAST_NOTE: LazyLock<Mutex<Instant>> = LazyLock::new(|| Instant::now().into());
    let text = format!("jobs: {done} done, {running} running, {waiting} waiting");
    let mut last = LAST_NOTE.lock().unwrap_or_else(PoisonError::into_inner);
    if SCREEN.get().is_none() && last.elapsed() >= Duration::from_secs(60) {
        *last = Instant::now();
        note(&text);
    }
    change(|screen| {
        let begin = || Work {
            name: "the cluster".to_owned(),
            start: *last,
            stored: None,
            advice: String::new(),
        };
        screen.work.get_or_insert_with(begin).advice = format!("  {text}");
    });
}

/// Tells the user something on standard error, where it cannot get into a result.
pub fn note(text: impl Display) {
    // There is nowhere left to report a failure of standard error.
    let _ = aside(|| writeln!(anstream::stderr(), "{text}"));
}

/// Erases the line for good, before the process ends.
pub fn close() {
    change(|screen| {
        screen.erase();
        screen.is_closed = true;
    });
}

/// Erases the line, and keeps it away while `write` runs and for a while after.
pub fn aside<R>(write: impl FnOnce() -> R) -> R {
    pause();
    let result = write();
    resume();
    result
}

fn pause() {
    change(|screen| {
        screen.erase();
        screen.quiet_since = None;
    });
}

fn resume() {
    change(|screen| screen.quiet_since = Some(Instant::now()));
}

/// Standard output, which erases the line before each write.
pub struct Stdout(pub io::StdoutLock<'static>);

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // What goes down a pipe may well reach the screen, but what goes to a file cannot.
        static IS_FILE: OnceLock<bool> = OnceLock::new();
        let is_file = || fs::metadata("/dev/stdout").is_ok_and(|it| it.is_file());
        if SCREEN.get().is_none() || *IS_FILE.get_or_init(is_file) {
            return self.0.write(bytes);
        }
        pause();
        let written = self.0.write(bytes)?;
        if bytes[..written].ends_with(b"\n") {
            resume();
        }
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn change(change: impl FnOnce(&mut Screen)) {
    if let Some(screen) = SCREEN.get() {
        change(&mut screen.lock().unwrap_or_else(PoisonError::into_inner));
    }
}

fn animate() {
    loop {
        thread::sleep(FRAME);
        change(Screen::draw);
    }
}

impl Screen {
    fn draw(&mut self) {
        let is_due = !self.is_closed && self.quiet_since.is_some_and(|at| at.elapsed() >= DELAY);
        let Some(work) = self.work.as_ref().filter(|_| is_due) else { return self.erase() };
        let line = self.line.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner} {wide_msg}");
            ProgressBar::new_spinner().with_style(style.expect("the template is valid"))
        });
        let stored = work.stored.as_ref().map(|stored| stored.load(Ordering::Relaxed));
        line.set_message(message(&work.name, work.start.elapsed(), stored) + &work.advice);
        line.tick();
        if !line.is_hidden() {
            // At the right margin the terminal's `^C` would wrap, and the wrong line be erased.
            let _ = io::stderr().write_all(b"\r");
        }
    }

    fn erase(&mut self) {
        if let Some(line) = self.line.take() {
            line.finish_and_clear();
        }
    }
}

fn message(name: &str, elapsed: Duration, stored: Option<u64>) -> String {
    let seconds = elapsed.as_secs();
    let time = format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    let stored = stored
        .filter(|&count| count > 0)
        .map(|count| format!("  {} stored", counted(count, "position", "positions")));
    format!("{name}  {time}{}", stored.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_gives_the_game_the_time_and_the_positions() {
        let after = |seconds, stored| message("cram:7x7", Duration::from_secs(seconds), stored);
        assert_eq!(after(3725, Some(1_234_567)), "cram:7x7  1:02:05  1,234,567 positions stored");
        assert_eq!(after(59, Some(0)), "cram:7x7  0:00:59");
    }
}
