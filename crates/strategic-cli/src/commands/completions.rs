//! `completions`: a script that lets a shell complete the commands and their flags.

use clap::{Args, Command};
use clap_complete::Shell;
use strategic_engine::json::Line;
use strategic_engine::{Output, Result};

use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  strategic completions bash > ~/.local/share/bash-completion/completions/strategic
  strategic completions zsh > ~/.zfunc/_strategic
  strategic completions fish > ~/.config/fish/completions/strategic.fish";

/// Print a shell's completion script
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(&self, mut cli: Command, out: &mut Output<'_>) -> Result<Status> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "strategic", &mut script);
        let script = String::from_utf8_lossy(&script);
        if out.is_json() {
            Line::new().text("shell", self.shell).field("script", script).write(out)?;
        } else {
            write!(out, "{script}")?;
        }
        Ok(Status::Done)
    }
}
