//! The built-in games and their notation, through the crate's public API.

mod boards;
mod heap_games;
mod hints;
mod hooks;
mod in_a_row;
mod notation;
mod notation_errors;
mod notation_files;
mod rules;
mod scored_rules;
mod support;
