//! Reads the numbers, names and labels of the notation, with errors that point into its text.
//!
//! The offset is always on a character boundary, and never at a space: taking a token takes the
//! spaces after it. So an error's place is the first character of what is wrong.

mod names;
mod place;
mod tokens;

pub use names::nearest;
pub use place::{Cursor, MAX_ITEMS, MAX_TOTAL_VERTICES, is_in_word};
pub use tokens::{MAX_NUMBER, like, too_large};
