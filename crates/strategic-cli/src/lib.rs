//! The `strategic` command: arguments and printing. All else is in `strategic-engine`.
//!
//! It is a library too, so that the Python package can install the same command. That is no supported API.

mod args;
mod cluster;
mod commands;
mod each;
mod interrupt;
mod progress;
mod report;
mod search;
mod status;

use std::ffi::OsString;
use std::io;

use clap::Parser;
use cluster::ClusterCli;
pub use cluster::{Connect, Workers};
use strategic_engine::{Output, Result, Simd, printable, protect_inputs, set_console, unwritable};

use commands::Cli;
use report::Report;
use status::Status;

/// Runs the command with these words, of which the first is its own name, and returns the exit code. It takes
/// over the process's signals, so it is all that a process should do.
pub fn run(words: Vec<OsString>) -> u8 {
    run_as(words, |cli: &Cli| cli.json, |cli, out| cli.command.run(out))
}

/// The same for the command `strategic-cluster`.
pub fn run_cluster(words: Vec<OsString>, connect: Connect<'_>) -> u8 {
    run_as(words, |cli: &ClusterCli| cli.json, |cli, out| cli.run(connect, out))
}

fn run_as<C: Parser>(
    words: Vec<OsString>,
    is_json: fn(&C) -> bool,
    work: impl FnOnce(&C, &mut Output<'_>) -> Result<Status>,
) -> u8 {
    let words = args::shield_negatives(words, C::command);
    let cli = match C::try_parse_from(&words) {
        Ok(cli) => cli,
        Err(message) => return explain_usage(&made_printable::<C>(message, &words)).into(),
    };
    protect_inputs();
    set_console(|line| progress::note(line));
    interrupt::listen();
    let mut stdout = progress::Stdout(io::stdout().lock());
    let mut out = Output::new(&mut stdout, is_json(&cli));
    let status = Simd::cap().and_then(|_| work(&cli, &mut out));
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
fn made_printable<C: Parser>(message: clap::Error, words: &[OsString]) -> clap::Error {
    let texts = || words.iter().map(|word| word.to_string_lossy());
    if texts().all(|text| printable(&text) == text) {
        return message;
    }
    let again = C::try_parse_from(texts().map(|text| printable(&text).into_owned()));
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
