//! The clock, the memory and files: all that the library asks of the operating system but threads.
//!
//! The other modules and crates come here for these, so a port to another system starts here.

mod console;
mod inputs;
mod memory;
pub mod read;
mod save;
mod simd;

pub use std::time::Instant;

pub use console::{set_console, tell};
pub use inputs::{note_input, protect_inputs};
pub use memory::MemoryLimit;
pub use save::{abandon_saves, is_standard_output, save, save_growing, save_once, update};
pub use simd::Simd;
