//! The command, run as a user runs it.

#[cfg(target_os = "linux")]
mod caps;
mod count;
mod draw;
mod errors;
mod examples;
mod figures;
mod frozen;
mod game_files;
mod graph_files;
mod is_nimber;
mod knowledge;
mod labels;
mod listed_games;
mod long_runs;
mod lua;
mod nimbers;
#[cfg(unix)]
mod outputs;
mod period;
mod play;
mod points;
#[cfg(target_os = "linux")]
mod progress;
mod proof_notes;
mod prove;
mod puzzles;
mod reuse;
mod scores;
mod script_arguments;
mod show;
mod solve;
mod strategies;
#[cfg(unix)]
mod streams;
mod support;
mod table;
mod table_proofs;
mod table_sharing;
mod theorems;
mod trusted;
mod values;
mod verify;
