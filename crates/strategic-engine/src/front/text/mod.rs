//! Results as words and as JSON, and the stream that they are written to.

pub(crate) mod caption;
pub mod json;
pub mod output;
pub(crate) mod sheet;
pub mod svg;
pub mod value;
pub mod words;
