//! Numbers of strategies and plays, which outgrow every machine integer.

mod bounds;
mod natural;
mod number;
mod powers;

pub(crate) use natural::Natural;
pub use number::{Count, EXACT_DIGITS, as_exact, from_big};
pub(crate) use number::{Exact, Tally, measure};
pub(crate) use powers::product_of_powers;
