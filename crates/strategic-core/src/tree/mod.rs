//! [`Strategic`]: a lazy tree of choices and responses, and the folds over it.
//!
//! A program is inert data (`program`). A fold runs it (`machine`) only as far as it looks, into
//! a graph in which shared subtrees are one node (`unfolding`). Lazy folds (`viability`, `index`)
//! and total ones (`total`) then work on that graph. [`Forest`] offers them with limits and errors,
//! for the solver; the methods of `Strategic` (`folds`) are the same without.

mod bound;
mod folds;
mod forest;
mod history;
mod index;
mod machine;
mod program;
mod recursive;
mod total;
mod unfolding;
mod viability;
mod walk;

pub use folds::{Play, Strategies, Strategy};
pub use forest::{Forest, Selection};
pub use history::History;
pub use program::{Strategic, choose, fail, guard, log, pure, respond};
pub use program::{defer, each_of, either_of, logged, stop, viable};
pub use recursive::{Recur, recursive};
pub use unfolding::endless;
pub use walk::{Event, Walk};
