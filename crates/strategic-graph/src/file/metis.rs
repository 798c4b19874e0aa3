//! METIS: a line `N M [FORMAT [WEIGHTS]]`, and then each vertex's neighbours on a line of their own.
//! A blank line is a vertex with none.

use strategic_core::Result;

use super::source::{Source, words};
use super::vertices::Arcs;
use super::{Format, Reading, reading};
use crate::Graph;

const FORM: &str =
    "METIS has the counts of vertices and edges, then a line of neighbours for each vertex";

/// The graph in the text. Its vertices are labelled from 1.
pub(super) fn read(source: &Source) -> Result<(Graph, Reading)> {
    let lines = source.text.lines().filter(|line| !line.trim_start().starts_with(['%', '#']));
    let mut lines = lines.skip_while(|line| line.trim().is_empty());
    let header = lines.next().unwrap_or(source.text);
    let mut next = words(header);
    let order = source.order(next(), FORM)?;
    let size = source.number(next(), "the number of edges", FORM)?;
    let mut optional = |what, default| match next() {
        "" => Ok(default),
        word => source.number(word, what, FORM),
    };
    // The three digits say whether there are sizes of vertices, weights of vertices and of edges.
    let (flags, weights) = (optional("a format", 0)?, optional("a number of weights", 1)?);
    if ![0, 1, 10, 11, 100, 101, 110, 111].contains(&flags) {
        return Err(source.refuse(header, &format!("METIS has no format {flags}"), FORM));
    }
    let skipped = (flags / 100).saturating_add(flags / 10 % 10 * weights) as usize;
    let mut arcs = Arcs::new();
    for (vertex, line) in lines.enumerate().filter(|(_, line)| !line.trim().is_empty()) {
        if vertex >= order {
            let cause = format!("the file has more lines than its {order} vertices");
            return Err(source.refuse(line, &cause, FORM));
        }
        for word in line.split_whitespace().skip(skipped).step_by(1 + flags as usize % 10) {
            arcs.insert(vertex, source.vertex(word, order, FORM)?);
        }
    }
    let graph = arcs.numbered(order)?;
    let cause = match (arcs.one_way(), graph.edges().count()) {
        (Some((u, v)), _) => format!("vertex {} lists {}, which does not list it", u + 1, v + 1),
        (_, listed) if listed as u64 != size => {
            format!("this line counts {size} edges, and the file lists {listed}")
        }
        _ => return Ok(reading(graph, Format::Metis, None)),
    };
    Err(source.refuse(header, &cause, FORM))
}
