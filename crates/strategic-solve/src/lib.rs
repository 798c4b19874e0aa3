//! Searches that say who wins, the strategies that they guide, and proofs made from those.
//!
//! This crate is internal: depend on `strategic`. It reaches every game through the hooks of
//! `Game`, and knows no particular one.

mod analysis;
pub mod checkpoint;
mod classes;
mod endless;
mod facts;
mod flat;
mod heaps;
mod hidden;
mod laws;
mod lease;
mod limits;
mod meter;
pub mod minimax;
mod nimber;
mod oracle;
mod partizan;
mod plain_keys;
mod plan;
pub mod players;
pub mod prove;
mod reuse;
mod scored;
mod solution;
mod step;
mod strategy;
mod sum;
mod table;
mod team;
mod theorems;
mod trail;
mod transient;
mod unfold;

pub use analysis::Analysis;
pub use heaps::{MAX_COMPUTED_HEAP, Periodicity, periodicity};
pub use hidden::{SureWin, decision_tree, fewest_rounds, has_sure_win};
pub use laws::{Checked, Laws};
pub use limits::{Limits, MAX_BRANCHES};
pub use meter::watched;
pub use oracle::has_cheap_question;
pub use reuse::Reused;
pub use solution::{Solution, canonical_form, evaluate, is_nimber, reaches, solve, solve_outcome};
pub use step::Step;
pub use strategy::{Goal, Strategies, Strategy};
pub use table::Class;
pub use unfold::count_plays;
