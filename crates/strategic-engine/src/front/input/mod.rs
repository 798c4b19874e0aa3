//! Games and proofs, from what a user names.

pub mod catalog;
mod proof;
mod variant;

pub use proof::{open_proof, reuse_proof, rules_of};
pub use variant::Variant;
