//! Simple undirected graphs with labelled vertices: named families, file formats, and the components
//! and isomorphism classes of subgraphs.
//!
//! This crate is internal: depend on `strategic`. It knows nothing of games.

mod dimacs;
mod edge_list;
pub mod families;
mod foreign;
mod format;
mod graph;
pub mod graph6;
mod named;
mod nauty;
mod six_bit;
mod source;
pub mod sparse6;
mod subgraphs;
#[cfg(test)]
mod testing;
mod vertex;

pub use format::{read, read_file};
pub use graph::{Graph, MAX_VERTICES};
use graph::{check_order, invalid};
pub use named::NamedGraph;
pub use subgraphs::Subgraphs;
pub use vertex::{Labels, Vertex};
