//! The built-in games, their notation, and readers of foreign files.
//!
//! This crate is internal: depend on `strategic`. It knows nothing of search or proofs.

pub mod file;
pub mod graph;
