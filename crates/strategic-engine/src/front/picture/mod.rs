//! Positions drawn in characters.

pub mod drawing;
pub mod inline;
