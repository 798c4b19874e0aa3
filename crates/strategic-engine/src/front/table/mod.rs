//! Tables: a family of games, with a row for each.

mod cells;
mod family;
mod grid;
mod inquiry;
mod opening;
mod plot;
mod proofs;
mod quantity;
mod range;
mod sharing;
mod template;
mod terms;
mod writer;

pub use cells::Batch;
pub use family::{Family, Point};
pub use inquiry::{Finding, Found, Inquiry, Term, Wish};
pub use plot::{Plotted, plot};
pub use proofs::Proofs;
pub use quantity::Quantity;
pub use terms::{Row, Terms};
pub use writer::{Format, Writer};
