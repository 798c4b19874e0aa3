//! The values of short partizan games: canonical forms, their sums and order, and temperature.
//!
//! This crate is internal: depend on `strategic`. It knows nothing of games or of search.
//!
//! A [`Value`] stands alone, and is what users see. Searches work on the numbers of [`Forms`] through a
//! [`Calculator`], which remembers every sum.
#![forbid(unsafe_code)]

mod calculator;
mod class;
mod dyadic;
mod forms;
mod nus;
mod text;
mod thermograph;
mod value;

pub use calculator::{Calculator, Options};
pub use class::OutcomeClass;
pub use dyadic::Dyadic;
pub use forms::{Form, Forms};
pub use text::MAX_TEXT;
pub use thermograph::Thermograph;
pub use value::Value;
