//! The proof file format and its checker.
//!
//! This crate is internal: depend on `strategic`. It cannot depend on the solver, does no search
//! and asks a game for no hints, so a proof that it accepts is true whatever the solver got wrong.
#![forbid(unsafe_code)]

pub mod check;
mod compression;
pub mod format;
pub mod lemmas;
mod proof;
mod rates;

pub use compression::{packed, save_proof};
pub use proof::{AnyProof, Proof, from_lemma, from_written, header_of, stored_bytes};
