//! Values as text, in the notation that CGSuite and cgt print.

mod parse;
mod print;

pub use print::MAX_TEXT;
