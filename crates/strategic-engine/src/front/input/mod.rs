//! Games and proofs, from what a user names.

mod proof;
mod variant;

pub use proof::{open_proof, rules_of};
pub use variant::Variant;
