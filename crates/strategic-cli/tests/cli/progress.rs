//! The progress line, on a terminal and off one.

use std::fs::File;
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus};

use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};

use crate::support::{Folder, HOPELESS, assert_says, run};

/// A command with both of its outputs on a terminal, and that terminal's screen.
struct Terminal {
    child: Child,
    master: File,
    parser: vt100::Parser,
}

impl Terminal {
    fn run(folder: &Folder, arguments: &str) -> Self {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC);
        let master = master.unwrap();
        pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
        let name = pty::ptsname(&master, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let slave = rustix::fs::open(name, flags, Mode::empty()).unwrap();
        let mut command = folder.command(arguments);
        command.env("TERM", "xterm").stdout(slave.try_clone().unwrap()).stderr(slave);
        let (child, parser) = (command.spawn().unwrap(), vt100::Parser::new(24, 80, 0));
        Self { child, master: master.into(), parser }
    }

    /// The screen once it shows `phrase`, or else at the end of the output.
    fn screen_with(&mut self, phrase: &str) -> String {
        let mut bytes = [0; 256];
        while !self.parser.screen().contents().contains(phrase)
            && let Ok(length @ 1..) = self.master.read(&mut bytes)
        {
            self.parser.process(&bytes[..length]);
        }
        self.parser.screen().contents()
    }

    /// How it ended, and what is left on the screen.
    fn end(mut self) -> (ExitStatus, String) {
        let screen = self.screen_with("\0");
        (self.child.wait().unwrap(), screen.trim_end().to_owned())
    }
}

/// The text without the line that depends on how far the search got.
fn without_known(text: &str) -> String {
    let lines = text.lines().map(str::trim_end).filter(|line| !line.starts_with("known:"));
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn a_terminal_sees_the_line_until_ctrl_c() {
    let folder = Folder::new();
    let mut terminal = Terminal::run(&folder, &format!("solve {HOPELESS} --timeout 60s"));
    assert_says(&terminal.screen_with("positions stored"), &format!("{HOPELESS}  0:00:"));
    let interrupt = format!("kill -INT {}", terminal.child.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    let (status, screen) = terminal.end();
    // Only a command that dies of the signal makes a shell leave its loop.
    assert_eq!(status.signal(), Some(2));
    // On a busy machine the search may be ended before it can say what it knows.
    let last_words = "error: the work was interrupted: the answer is unknown";
    assert!(without_known(&screen) == last_words || screen.is_empty(), "{screen}");
}

#[test]
fn a_pipe_never_gets_the_line_and_a_terminal_keeps_no_trace_of_it() {
    let (folder, arguments) = (Folder::new(), "table 'node-kayles:grid:19x{n}' 20 --timeout 1s");
    let terminal = Terminal::run(&folder, arguments);
    let piped = run(arguments).exits(3);
    let error = "error: the time limit of 1s was reached: the answer is unknown\n \
                 term: n = 20\n help: allow more time with `--timeout`";
    assert_eq!(without_known(&piped.stderr), error);
    let (status, screen) = terminal.end();
    assert_eq!((status.code(), without_known(&screen)), (Some(3), piped.stdout + error));
}
