//! Simple games `<A,B>` and their product `<A,B> * <C,D> = <A × C^B, B × D>`.
//!
//! In a simple game S picks a strategy from A, and then P picks a play from B. The product of two
//! simple games is again a simple game: S's second choice is a [`Table`], with an answer to each of
//! P's first choices. Up to an [`Isomorphism`], the product is associative and has the unit
//! `<1,1>`.

mod game;
mod isomorphism;
mod set;
mod table;

pub use game::{Simple, play_out};
pub use isomorphism::{Isomorphism, associativity, left_unit, right_unit};
pub use table::Table;
