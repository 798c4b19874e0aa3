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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_refused;

    #[test]
    fn a_file_may_mix_formats_headers_and_reports() {
        let text = ">A geng n=3\n>>graph6<<Bw \n\n>>sparse6<<\n:Fa@x^\n?\n>Z 3 graphs generated";
        assert_eq!(read(text).unwrap().iter().map(Graph::order).collect::<Vec<_>>(), [3, 7, 0]);
    }

    #[test]
    fn errors_name_the_line_and_the_stray_character() {
        assert_refused(read("Bw\n\n:Fa x^"), "line 3, column 4: sparse6 has only");
        assert_refused(read("Bw\n&BP_"), "line 2, column 1: this is digraph6");
        assert_refused(read(":Cw\n;n"), "line 2, column 1: this is incremental sparse6");
    }

    #[test]
    fn the_graphs_of_a_file_share_one_limit() {
        assert_eq!(read_at_most("Bw\nBw", 12).unwrap().len(), 2);
        assert_refused(read_at_most("Bw\nBw", 11), "line 2, column 1: the file's graphs pass");
    }
}
