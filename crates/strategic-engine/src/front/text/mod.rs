//! Results as words and as JSON, and the stream that they are written to.

mod caption;
pub mod json;
pub mod output;
pub mod svg;
pub mod value;
pub mod words;
