//! The notation, through the crate's public API.

mod errors;
mod files;
mod spellings;
mod support;
