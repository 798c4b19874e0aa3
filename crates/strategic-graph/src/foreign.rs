//! Graph formats that are not read. Almost any text is an edge list of something, so these are
//! recognised in order to be refused.

use itertools::Itertools;
use strategic_core::{Error, Result};

use super::{invalid, source};

/// Refuses an extension, in lower case, that belongs to another graph format.
pub(super) fn refuse_extension(extension: &str) -> Result<()> {
    Err(unread(match extension {
        "adjlist" => "an adjacency list",
        "dot" | "gv" => "Graphviz DOT",
        "gexf" | "graphml" | "xml" => "XML",
        "gml" => "GML",
        "json" => "JSON",
        "metis" => "METIS",
        "mtx" => "Matrix Market",
        "tgf" => "Trivial Graph Format",
        _ => return Ok(()),
    }))
}

/// Refuses text that is in another graph format.
pub(super) fn refuse_content(text: &str) -> Result<()> {
    let Some(first) = source::lines(text).find(|line| !line.starts_with("//")) else {
        return Ok(());
    };
    match by_opening(text, first).or_else(|| by_shape(text)) {
        Some(format) => Err(unread(format).at(source::place(text, first))),
        None => Ok(()),
    }
}

fn by_opening(text: &str, first: &str) -> Option<&'static str> {
    let head: String = source::lines(text)
        .skip_while(|line| line.starts_with("//"))
        .flat_map(|line| line.chars().chain([' ']))
        .take(200)
        .collect();
    let head = head.to_ascii_lowercase();
    let opens = |starts: &[&str]| starts.iter().any(|start| head.starts_with(start));
    let has_attributes = first.ends_with("{}") || first.contains("{'");
    let is_json = |rest: &str| rest.trim_start().starts_with(['"', '[', '{', '(']);
    if opens(&["<?xml", "<graphml", "<gexf", "<!doctype", "<html"]) {
        Some("XML or HTML")
    } else if opens(&["%%matrixmarket"]) {
        Some("Matrix Market")
    } else if opens(&["*vertices", "*network"]) {
        Some("Pajek")
    } else if opens(&["graph [", "graph["]) || opens(&["creator "]) && head.contains("graph [") {
        Some("GML")
    } else if opens(&["graph ", "graph{", "digraph ", "digraph{", "strict "])
        && head.split_once('{').is_some_and(|(name, _)| name.split_whitespace().count() <= 3)
        && !has_attributes
    {
        Some("Graphviz DOT")
    } else if head.strip_prefix(['{', '[']).is_some_and(is_json) {
        Some("JSON or a program's data")
    } else {
        None
    }
}

fn by_shape(text: &str) -> Option<&'static str> {
    let lines = source::lines(text);
    let height = lines.clone().count();
    let is_matrix_row = |line: &str| {
        let cells = line.split([' ', '\t', ',', ';']).filter(|cell| !cell.is_empty());
        let is_bit = |cell: &str| cell.parse::<f64>().is_ok_and(|x| x == 0.0 || x == 1.0);
        // A spreadsheet's matrix has a row and a column of labels.
        cells.clone().count() == height && cells.skip(1).all(is_bit)
    };
    let names_list = |line: &str| {
        let first_two = line.split_whitespace().next_tuple();
        first_two.map_or(line.ends_with(':'), |(head, next)| head.ends_with(':') || next == ":")
    };
    let has_labels = || height > 3 && lines.clone().skip(1).all(is_matrix_row);
    let is_bare = || lines.clone().all(|line| line.starts_with(['0', '1']) && is_matrix_row(line));
    if height >= 3 && (is_bare() || has_labels()) {
        Some("an adjacency matrix")
    } else if lines.clone().all(names_list) {
        Some("an adjacency list")
    } else {
        None
    }
}

fn unread(format: &str) -> Error {
    invalid(
        format!("this seems to be {format}, which is not read"),
        "save the graph as an edge list, or in graph6, sparse6 or DIMACS",
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_refused;

    #[test]
    fn other_formats_are_named() {
        assert_refused(refuse_extension("adjlist"), "an adjacency list");
        for (text, format) in [
            ("<?xml version='1.0'?>\n<graphml>", "XML"),
            ("%%MatrixMarket matrix coordinate\n2 2 1\n1 2", "Matrix Market"),
            ("*Vertices 2\n*Edges\n1 2", "Pajek"),
            ("graph\n[\n node [ id 1 ]\n]", "GML"),
            ("// made by dot\nstrict graph G\n{\n a -- b\n}", "DOT"),
            ("{\n \"edges\": [[1, 2]]\n}", "JSON"),
            ("[(1, 2), (2, 3)]", "a program's data"),
            ("0 1 0\n1 0 1\n0 1 0", "adjacency matrix"),
            (",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0", "adjacency matrix"),
            ("1: 2 3\n2: 1\n4:", "adjacency list"),
        ] {
            assert_refused(refuse_content(text), format);
        }
    }

    #[test]
    fn edge_lists_that_resemble_them_pass() {
        for text in ["graph tree\ntree path", "graph tree {}", "0 1 1\n1 2 1\n2 0 1", "0 1\n1 0"] {
            assert_eq!(refuse_content(text), Ok(()), "{text}");
        }
    }
}
