//! Files as nauty writes them: a graph a line, each in graph6 or sparse6.

use strategic_core::Result;

use super::{Graph, graph6, invalid, six_bit, source, sparse6};

/// The most vertices and edges that the graphs of one file may have between them. A few bytes of
/// sparse6 can stand for a thousand vertices, so the file's size does not bound their memory.
const MAX_TOTAL: usize = 20_000_000;

/// Every graph in the text.
pub(super) fn read(text: &str) -> Result<Vec<Graph>> {
    read_at_most(text, MAX_TOTAL)
}

fn read_at_most(text: &str, limit: usize) -> Result<Vec<Graph>> {
    let (mut graphs, mut total) = (Vec::new(), 0);
    for line in lines(text) {
        let graph = parse(line).map_err(|error| error.at(source::place(text, fault(line))))?;
        total += graph.order().max(1) + graph.edges().count();
        if total > limit {
            let cause = format!("the file's graphs pass the limit of {limit} vertices and edges");
            let error = invalid(cause, "split the file before this line");
            return Err(error.at(source::place(text, line)));
        }
        graphs.push(graph);
    }
    Ok(graphs)
}

/// The lines that should each hold a graph, without their headers.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    // nauty's programs report on standard error in lines that are often captured with the graphs.
    let is_report = |line: &str| line.starts_with(">A ") || line.starts_with(">Z ");
    source::lines(text)
        .map(|line| line.trim_start_matches(graph6::HEADER).trim_start_matches(sparse6::HEADER))
        .filter(move |line| !line.is_empty() && !is_report(line))
}

/// The graph on one line.
pub(super) fn parse(line: &str) -> Result<Graph> {
    if line.starts_with(':') { sparse6::parse(line) } else { graph6::parse(line) }
}

/// Whether the line has only characters that one of nauty's formats would have there.
pub(super) fn has_alphabet(line: &str) -> bool {
    line.strip_prefix([':', ';', '&']).unwrap_or(line).chars().all(six_bit::is_digit)
}

/// The line from its first stray character, or else all of it.
fn fault(line: &str) -> &str {
    let digits = line.strip_prefix(':').unwrap_or(line);
    digits.find(|c| !six_bit::is_digit(c)).map_or(line, |index| &digits[index..])
}
