//! The signs that a text which reads as an edge list was meant as something else.
//!
//! Almost any text reads as an edge list of something. Each function here looks for positive signs of
//! another reading, and its error names that reading.

pub(super) mod columns;
pub(super) mod formats;
pub(super) mod labels;
