//! Tables: a family of games, with a row for each.

mod family;
mod opening;
mod plot;
mod proofs;
mod quantity;
mod terms;
mod writer;

pub use family::Family;
pub use proofs::Proofs;
pub use quantity::Quantity;
pub use terms::{Row, Term, Terms};
pub use writer::{Format, Writer};
