//! Graph files.
//!
//! Invariant: a file is read as the graph that its writer meant, or is refused with the cause. Where
//! two readings fit, the error names both, and the caller can then give the [`Format`].

mod dimacs;
mod dot;
mod format;
mod gml;
mod graphml;
mod matrix_market;
mod metis;
mod nauty;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod vertices;

use std::ffi::OsStr;
use std::path::Path;

pub use format::Format;
use source::Source;
use strategic_core::system::read::{self as file, Lines};
use strategic_core::{Result, Watchdog};

use crate::{Graph, invalid};

/// What was read from a file, so that the user can see whether it is what they meant.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The format that it was read in.
    pub format: Format,
    /// The number of vertices.
    pub vertices: usize,
    /// The number of edges.
    pub edges: usize,
    /// Anything else that may come as a surprise.
    pub remark: Option<&'static str>,
}

/// A file's graphs, each read when it is asked for. An error is the last item.
pub type Graphs = Box<dyn Iterator<Item = Result<(Graph, Reading)>> + Send>;

const DIRECTED: &str = "directions are ignored";

fn reading(graph: Graph, format: Format, remark: Option<&'static str>) -> (Graph, Reading) {
    let (vertices, edges) = (graph.order(), graph.edges().count());
    (graph, Reading { format, vertices, edges, remark })
}

/// The graphs in a file, or on standard input if the path is `-`. There is at least one item.
pub fn read_file(path: &Path, format: Option<Format>, watchdog: &Watchdog) -> Result<Graphs> {
    let (name, extension) = (file::name(path), path.extension().and_then(OsStr::to_str));
    let graphs = Lines::open(path)
        .and_then(|lines| read(lines, extension.unwrap_or(""), format, watchdog))
        .map_err(|error| error.in_file(&name))?;
    Ok(Box::new(graphs.map(move |graph| graph.map_err(|error| error.in_file(&name)))))
}

/// The same for the lines of a file with this extension, which has no dot.
#[cold]
pub fn read(
    mut lines: Lines,
    extension: &str,
    given: Option<Format>,
    watchdog: &Watchdog,
) -> Result<Graphs> {
    let extension = extension.to_ascii_lowercase();
    let known = given.map_or_else(|| Format::by_extension(&extension), |given| Ok(Some(given)))?;
    let mut text = String::new();
    if nauty::begins(&mut lines, &mut text, known, &extension)? {
        return Ok(nauty::stream(&text, lines));
    }
    lines.append_rest(&mut text, watchdog)?;
    let source = Source::new(&text, given.is_some(), watchdog.restarted());
    if nauty::graph_lines(&text).next().is_none() {
        return Err(invalid("the file has no graph", "write an edge on each line, such as `1 2`"));
    }
    let graph = match known.map_or_else(|| Format::by_signature(&source, &extension), Ok)? {
        format @ (Format::Dimacs | Format::Pace) => dimacs::read(&source, format),
        Format::Metis => metis::read(&source),
        Format::MatrixMarket => matrix_market::read(&source),
        Format::GraphMl => graphml::read(&source),
        Format::Gml => gml::read(&source),
        Format::Dot => dot::read(&source),
        format => table::read(&source, format, &extension),
    };
    Ok(Box::new(std::iter::once(Ok(graph?))))
}
