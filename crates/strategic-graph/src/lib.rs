//! Simple undirected graphs with labelled vertices: named families, file formats, and the components
//! and isomorphism classes of subgraphs.
//!
//! This crate is internal: depend on `strategic`. It knows nothing of games.

pub mod families;
mod file;
mod graph;
pub mod graph6;
mod named;
mod six_bit;
pub mod sparse6;
mod subgraphs;
#[cfg(test)]
mod testing;
mod vertex;

pub use file::{Format, Graphs, Reading, read, read_file};
pub use graph::{Graph, MAX_VERTICES};
use graph::{check_order, invalid};
pub use named::NamedGraph;
pub use subgraphs::Subgraphs;
pub use vertex::{Labels, Vertex};
