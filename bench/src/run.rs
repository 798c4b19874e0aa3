//! Runs a program from a cold start, and measures it.

use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A command is run up to this many times, or until it has had this many seconds.
const RUNS: usize = 5;
const PATIENCE: f64 = 5.0;

pub struct Run {
    /// User and system time, in seconds.
    pub cpu: f64,
    pub wall: f64,
    /// The most resident memory, in bytes.
    pub memory: u64,
    /// Standard output and standard error.
    pub output: String,
}

fn once(line: &str) -> Result<Run> {
    let mut words = line.split(' ');
    let mut log = tempfile::tempfile()?;
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words).stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?);
    let start = Instant::now();
    let usage = command.spawn().map_err(|error| format!("{line}: {error}"))?.wait4()?;
    let wall = start.elapsed().as_secs_f64();
    let mut output = String::new();
    log.rewind()?;
    log.read_to_string(&mut output)?;
    if !usage.status.success() {
        return Err(format!("{line}: {}\n{output}", usage.status).into());
    }
    let cpu = (usage.rusage.utime + usage.rusage.stime).as_secs_f64();
    Ok(Run { cpu, wall, memory: usage.rusage.maxrss, output })
}

/// The quickest of a few runs of each command line. They take turns, so that a busy spell of the
/// machine falls on all alike.
pub fn in_turn(lines: &[String]) -> Result<Vec<Run>> {
    let mut best = lines.iter().map(|line| once(line)).collect::<Result<Vec<_>>>()?;
    for round in 1..RUNS {
        for (line, best) in lines.iter().zip(&mut best) {
            if best.wall * (round as f64) < PATIENCE {
                let run = once(line)?;
                (best.cpu, best.wall) = (best.cpu.min(run.cpu), best.wall.min(run.wall));
            }
        }
    }
    Ok(best)
}

impl Run {
    /// The word or number that follows the last `marker` in the output.
    pub fn word_after(&self, marker: &str) -> Result<&str> {
        let rest = self.output.rsplit_once(marker).map(|(_, rest)| rest.trim_start());
        let word = rest.and_then(|rest| rest.split(|c: char| !c.is_alphanumeric()).next());
        let word = word.filter(|word| !word.is_empty());
        word.ok_or_else(|| format!("nothing after `{marker}` in:\n{}", self.output).into())
    }
}
