//! The `strategic` command: arguments, text, JSON and pictures. The algorithms are the library's.

mod args;
mod commands;
mod each;
mod json;
mod output;
mod picture;
mod report;
mod status;
mod words;

use std::io;
use std::process::{self, ExitCode};

use clap::Parser;
use strategic::internal;

use commands::Cli;
use output::Output;
use report::Report;
use status::Status;

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(message) => return explain_usage(&message).into(),
    };
    // Without the handler Ctrl-C still ends the process, and at worst leaves a draft behind.
    let _ = ctrlc::set_handler(|| {
        internal::abandon_saves();
        process::exit(status::INTERRUPTED);
    });
    let mut stdout = io::stdout().lock();
    let mut out = Output::new(&mut stdout, cli.json);
    let status = match cli.command.run(&mut out).and_then(|status| out.send().map(|()| status)) {
        Ok(status) => status,
        Err(_) if out.is_closed() => Status::Done,
        Err(error) => {
            out.abandon();
            Report::new(error).print()
        }
    };
    status.into()
}

/// Prints the help, the version, or what is wrong with the arguments.
fn explain_usage(message: &clap::Error) -> Status {
    match message.print() {
        _ if message.use_stderr() => Status::BadInput,
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Report::new(output::unwritable(&error)).print()
        }
        _ => Status::Done,
    }
}
