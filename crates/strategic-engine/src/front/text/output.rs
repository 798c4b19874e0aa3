//! The stream that results are written to.
//!
//! Invariant: a line of JSON is held back until it is whole, unless it outgrows [`JSON_HELD`]. So
//! a failure never leaves half of a short line, and a very long line is still streamed.

use std::fmt;
use std::io::{self, Write};

use crate::{Error, ErrorKind, Result, Watchdog};

const TEXT_HELD: usize = 8 << 10;
const JSON_HELD: usize = 8 << 20;

/// A buffered stream that knows whether it is for people or for programs, and whether it failed.
pub struct Output<'w> {
    sink: &'w mut dyn Write,
    is_json: bool,
    held: Vec<u8>,
    /// Whether the sink has had the start of a line and not its end.
    is_mid_line: bool,
    failure: Option<io::ErrorKind>,
    /// Bounds output that may be far longer than the work behind it.
    pub watchdog: Watchdog,
}

impl<'w> Output<'w> {
    /// A stream into `sink`.
    pub fn new(sink: &'w mut dyn Write, is_json: bool) -> Self {
        Self {
            sink,
            is_json,
            held: Vec::new(),
            is_mid_line: false,
            failure: None,
            watchdog: Watchdog::default(),
        }
    }

    /// Whether results are wanted as JSON.
    pub fn is_json(&self) -> bool {
        self.is_json
    }

    /// Whether a write has failed.
    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Whether the reader has closed the pipe, as `head` does. That is not an error.
    pub fn is_closed(&self) -> bool {
        self.failure == Some(io::ErrorKind::BrokenPipe)
    }

    /// What `write!` calls. It hides [`Write::write_fmt`], so that it returns our [`Error`].
    pub fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> Result<()> {
        Write::write_fmt(self, text).map_err(|error| unwritable(&error))
    }

    /// Writes out the buffer.
    pub fn send(&mut self) -> Result<()> {
        self.flush().map_err(|error| unwritable(&error))
    }

    /// Gives up on the result being written, so that whatever follows starts on a line of its own.
    pub fn abandon(&mut self) {
        if self.is_json {
            self.held.clear();
        }
        if self.held.last().map_or(self.is_mid_line, |&last| last != b'\n') {
            self.held.push(b'\n');
        }
        // The failure that led here is the one to report.
        let _ = self.flush();
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.held.extend_from_slice(bytes);
        if self.held.len() > if self.is_json { JSON_HELD } else { TEXT_HELD } {
            self.flush()?;
            self.watchdog.check().map_err(io::Error::other)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let Some(&last) = self.held.last() else { return Ok(()) };
        self.is_mid_line = last != b'\n';
        let written = self.sink.write_all(&self.held).and_then(|()| self.sink.flush());
        self.held.clear();
        written.inspect_err(|error| self.failure = Some(error.kind()))
    }
}

/// The error for a write that has failed.
pub fn unwritable(error: &io::Error) -> Error {
    if let Some(limit) = error.get_ref().and_then(|inner| inner.downcast_ref::<Error>()) {
        return limit.clone();
    }
    Error::new(ErrorKind::Io, format!("cannot write the output: {error}"))
        .with_help("check the free space and the permissions")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the sink gets of one whole line, `length` bytes of a second, and a failure.
    fn abandoned(is_json: bool, length: usize) -> String {
        let mut sink = Vec::new();
        let mut out = Output::new(&mut sink, is_json);
        writeln!(out, "whole").and_then(|()| out.send()).unwrap();
        write!(out, "{}", "x".repeat(length)).unwrap();
        out.abandon();
        String::from_utf8(sink).unwrap()
    }

    #[test]
    fn a_failure_drops_half_a_line_of_json_and_ends_any_other() {
        assert_eq!(abandoned(true, JSON_HELD), "whole\n");
        assert!(abandoned(true, JSON_HELD + 1).ends_with("xx\n"));
        assert_eq!(abandoned(false, 2), "whole\nxx\n");
        assert_eq!(abandoned(false, 0), "whole\n");
    }
}
