//! Which format a graph file has.
//!
//! The edge list comes last, because it accepts almost any text: whatever resembles another format
//! is read as that format or refused.

use std::ffi::OsStr;
use std::path::Path;

use strategic_core::Result;
use strategic_core::text::clipped;

use super::{Graph, dimacs, edge_list, foreign, graph6, invalid, nauty, source, sparse6};
use crate::file;

enum Format {
    Nauty,
    Dimacs,
    EdgeList,
}

/// The graphs in a file, or on standard input if the path is `-`. There is at least one.
pub fn read_file(path: &Path) -> Result<Vec<Graph>> {
    let text = file::read_lossy(path)?;
    read(&text, path.extension().and_then(OsStr::to_str))
        .map_err(|error| error.in_file(file::name(path)))
}

/// The graphs in a text that [`file::decode`] has cleaned. There is at least one. The format
/// follows from the extension, which has no dot, or else from the content.
pub fn read(text: &str, extension: Option<&str>) -> Result<Vec<Graph>> {
    if nauty::lines(text).next().is_none() {
        return Err(invalid("the file has no graph", "write an edge on each line, such as `1 2`"));
    }
    match choose(text, &extension.unwrap_or("").to_ascii_lowercase())? {
        Format::Nauty => nauty::read(text),
        Format::Dimacs => Ok(vec![dimacs::read(text)?]),
        Format::EdgeList => Ok(vec![edge_list::read(text)?]),
    }
}

fn choose(text: &str, extension: &str) -> Result<Format> {
    let is_edge_list = match extension {
        "g6" | "s6" | "d6" | "graph6" | "sparse6" => return Ok(Format::Nauty),
        "col" | "clq" | "dimacs" => return Ok(Format::Dimacs),
        "csv" | "tsv" | "edgelist" | "edges" => true,
        _ => false,
    };
    foreign::refuse_extension(extension)?;
    if source::lines(text).any(is_problem_line) {
        return Ok(Format::Dimacs);
    }
    let headers = [graph6::HEADER, sparse6::HEADER, ">>digraph6<<"];
    if source::lines(text).any(|line| headers.iter().any(|header| line.starts_with(header))) {
        return Ok(Format::Nauty);
    }
    if is_nauty(text, is_edge_list)? {
        return Ok(Format::Nauty);
    }
    if !is_edge_list {
        refuse_headless_dimacs(text)?;
    }
    foreign::refuse_content(text).map(|()| Format::EdgeList)
}

/// Also matches DIMACS's other problems, which its reader refuses by name.
fn is_problem_line(line: &str) -> bool {
    const KINDS: [&str; 11] =
        ["edge", "edges", "col", "clq", "cnf", "sp", "max", "min", "asn", "tw", "td"];
    let mut words = line.split_whitespace();
    words.next().is_some_and(|word| word.eq_ignore_ascii_case("p"))
        && words.next().is_some_and(|word| KINDS.iter().any(|kind| word.eq_ignore_ascii_case(kind)))
        && words.next().is_some_and(source::is_digits)
}

fn refuse_headless_dimacs(text: &str) -> Result<()> {
    let is_edge = |line: &str| {
        let mut words = line.split_whitespace();
        words.next() == Some("e") && words.take(2).filter(|w| source::is_digits(w)).count() == 2
    };
    let mut lines = source::lines(text).filter(|line| !line.starts_with(['c', 'p'])).peekable();
    match lines.peek().copied() {
        Some(first) if lines.all(is_edge) => Err(invalid(
            "this is either DIMACS with no `p` line, or an edge list about a vertex `e`",
            "add `p edge VERTICES EDGES` above this line, or name the file .edgelist",
        )
        .at(source::place(text, first))),
        _ => Ok(()),
    }
}

/// Any line of graph6 is also a lone label, and names such as `Eric` are valid graph6. Only
/// graph6's punctuation outweighs an edge, or the extension of an edge list.
fn is_nauty(text: &str, is_edge_list: bool) -> Result<bool> {
    let lines = nauty::lines(text);
    let is_punctuated = |line: &&str| {
        nauty::has_alphabet(line)
            && line.contains(|c: char| !c.is_ascii_alphabetic() && c != '_' && c != ';')
    };
    let is_mostly_punctuated =
        2 * lines.clone().filter(is_punctuated).count() >= lines.clone().count();
    let is_words = !is_edge_list && lines.clone().all(nauty::has_alphabet);
    if !is_mostly_punctuated && !is_words {
        return Ok(false);
    }
    let Some((line, error)) = lines.clone().find_map(|l| Some((l, nauty::parse(l).err()?))) else {
        return Ok(true);
    };
    let is_one_word = lines.clone().nth(1).is_none() && line.len() > 1;
    let is_doubtful = is_mostly_punctuated
        || is_one_word
        || lines.clone().any(|line| is_punctuated(&line) || nauty::parse(line).is_ok());
    if is_edge_list || !is_doubtful {
        return Ok(false);
    }
    if line.starts_with([':', ';', '&']) {
        return Ok(true);
    }
    let (line_text, fault) = (clipped(line), error.cause());
    Err(invalid(
        format!("this is either an edge list with lone labels, or graph6 in which `{line_text}` is wrong: {fault}"),
        "mend this line, or name the file .edgelist",
    )
    .at(source::place(text, line)))
}
