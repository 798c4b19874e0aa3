//! [`Strategic`]: a lazy tree of choices and responses, and the folds over it.
//!
//! A *fold* is an operation that runs a program to get an answer, such as a count. A program is
//! only data (`program` builds it). A fold runs as much of it as it needs (`machine`), and records the result
//! as a graph in which each shared subtree is one node (`unfolding`). Some folds look at only part
//! of that graph (`viability`, `index`), and others need all of it (`total`).
//!
//! The solver calls the folds through [`Forest`], which takes limits and returns errors. Users call
//! them as methods of `Strategic` (`folds`), which have no limits.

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
pub use machine::Strategic;
pub use program::{choose, fail, guard, log, pure, respond};
pub use program::{defer, each_of, either_of, logged, stop, viable};
pub use recursive::{Recur, recursive};
pub use walk::{Event, Walk};
