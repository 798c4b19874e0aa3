//! The `strategic` command.

mod environment;

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    environment::shrink_idle_stack();
    strategic_cli::run(env::args_os().collect()).into()
}
