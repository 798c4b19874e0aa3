//! The `strategic` command: arguments and printing. All else is in `strategic-engine`.

mod args;
mod commands;
mod each;
mod environment;
mod interrupt;
mod progress;
mod report;
mod search;
mod status;

use std::process::ExitCode;
use std::{env, io};

use clap::{CommandFactory, Parser};
use strategic_engine::{Output, unwritable};

use commands::Cli;
use report::Report;
use status::Status;

fn main() -> ExitCode {
    environment::shrink_idle_stack();
    let words = args::shield_negatives(env::args_os().collect(), Cli::command);
    let cli = match Cli::try_parse_from(words) {
        Ok(cli) => cli,
        Err(message) => return explain_usage(&message).into(),
    };
    interrupt::listen();
    let mut stdout = progress::Stdout(io::stdout().lock());
    let mut out = Output::new(&mut stdout, cli.json);
    let status = match cli.command.run(&mut out).and_then(|status| out.send().map(|()| status)) {
        Ok(status) => status,
        Err(_) if out.is_closed() => Status::Done,
        Err(error) => {
            out.abandon();
            Report::new(error).print()
        }
    };
    progress::close();
    interrupt::code().map_or(status.into(), ExitCode::from)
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
