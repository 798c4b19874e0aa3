//! The built-in games, through the crate's public API.

mod boards;
mod heap_games;
mod hints;
mod hooks;
mod in_a_row;
mod revised_parts;
mod rules;
mod scored_rules;
mod support;
