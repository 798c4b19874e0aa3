//! The command, run as a user runs it.

mod count;
mod errors;
mod examples;
mod frozen;
mod knowledge;
mod labels;
mod listed_games;
mod long_runs;
mod lua;
mod nimbers;
mod period;
mod play;
#[cfg(target_os = "linux")]
mod progress;
mod prove;
mod reuse;
mod scores;
mod show;
mod solve;
mod strategies;
#[cfg(unix)]
mod streams;
mod support;
mod table;
mod table_proofs;
mod trusted;
mod verify;
