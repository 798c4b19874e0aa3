//! The `strategic` command: arguments and printing. All else is in `strategic-engine`.
//!
//! It is a library too, so that the Python package can install the same command. That is no supported API.

mod args;
mod commands;
mod each;
mod interrupt;
mod progress;
mod report;
mod search;
mod status;

use std::ffi::OsString;
use std::io;

use clap::{CommandFactory, Parser};
use strategic_engine::{Output, Simd, printable, protect_inputs, set_console, unwritable};

use commands::Cli;
use report::Report;
use status::Status;

/// Runs the command with these words, of which the first is its own name, and returns the exit code. It takes
/// over the process's signals, so it is all that a process should do.
pub fn run(words: Vec<OsString>) -> u8 {
    let words = args::shield_negatives(words, Cli::command);
    let cli = match Cli::try_parse_from(&words) {
        Ok(cli) => cli,
        Err(message) => return explain_usage(&made_printable(message, &words)).into(),
    };
    protect_inputs();
    set_console(|line| progress::note(line));
    interrupt::listen();
    let mut stdout = progress::Stdout(io::stdout().lock());
    let mut out = Output::new(&mut stdout, cli.json);
    let status = Simd::cap().and_then(|_| cli.command.run(&mut out));
    let status = match status.and_then(|status| out.send().map(|()| status)) {
        Ok(status) => status,
        Err(_) if out.is_closed() => Status::Done,
        Err(error) => {
            out.abandon();
            Report::new(error).print()
        }
    };
    progress::close();
    interrupt::end_if_signalled();
    status.into()
}

/// clap quotes arguments as they are, so it is asked again about them with their controls escaped.
fn made_printable(message: clap::Error, words: &[OsString]) -> clap::Error {
    let texts = || words.iter().map(|word| word.to_string_lossy());
    if texts().all(|text| printable(&text) == text) {
        return message;
    }
    let again = Cli::try_parse_from(texts().map(|text| printable(&text).into_owned()));
    again.err().unwrap_or_else(|| clap::Error::new(message.kind()))
}

/// Prints the help, the version, or what is wrong with the arguments.
fn explain_usage(message: &clap::Error) -> Status {
    match message.print() {
        _ if message.use_stderr() => Status::BadInput,
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Report::new(unwritable(&error)).print()
        }
        _ => Status::Done,
    }
}
