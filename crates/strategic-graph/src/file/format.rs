//! The formats of graph files, and the extensions and signatures that they are known by.

use itertools::Itertools;
use strategic_core::{Error, Result};

use super::source::{Source, is_digits};
use super::{dimacs, metis};
use crate::invalid;

/// A format of graph files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Format {
    /// sparse6 too.
    Graph6,
    Dimacs,
    Pace,
    Metis,
    EdgeList,
    AdjacencyList,
    Matrix,
    MatrixMarket,
    GraphMl,
    Gml,
    Dot,
}

impl Format {
    /// Each format with the word that a user gives for it.
    pub const NAMES: &[(&str, Self)] = &[
        ("graph6", Self::Graph6),
        ("dimacs", Self::Dimacs),
        ("pace", Self::Pace),
        ("metis", Self::Metis),
        ("edgelist", Self::EdgeList),
        ("adjlist", Self::AdjacencyList),
        ("matrix", Self::Matrix),
        ("mtx", Self::MatrixMarket),
        ("graphml", Self::GraphMl),
        ("gml", Self::Gml),
        ("dot", Self::Dot),
    ];

    /// The word that a user gives for it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// What a sentence calls it.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Graph6 => "graph6 or sparse6",
            Self::Dimacs => "DIMACS",
            Self::Pace => "PACE",
            Self::Metis => "METIS",
            Self::EdgeList => "an edge list",
            Self::AdjacencyList => "an adjacency list",
            Self::Matrix => "an adjacency matrix",
            Self::MatrixMarket => "Matrix Market",
            Self::GraphMl => "GraphML",
            Self::Gml => "GML",
            Self::Dot => "DOT",
        }
    }

    /// The format that an extension in lower case belongs to. `.txt` and `.csv` belong to none.
    pub(super) fn by_extension(extension: &str) -> Result<Option<Self>> {
        Ok(Some(match extension {
            "g6" | "s6" | "d6" | "graph6" | "sparse6" => Self::Graph6,
            "col" | "clq" | "dimacs" => Self::Dimacs,
            "metis" => Self::Metis,
            "adjlist" => Self::AdjacencyList,
            "mtx" => Self::MatrixMarket,
            "graphml" | "xml" => Self::GraphMl,
            "gml" => Self::Gml,
            "dot" | "gv" => Self::Dot,
            "gexf" | "json" | "lgl" | "tgf" => return Err(unread(&extension.to_uppercase())),
            _ => return Ok(None),
        }))
    }

    /// The format whose signature the text has. With none, it can only be an edge list.
    pub(super) fn by_signature(source: &Source, extension: &str) -> Result<Self> {
        let head = without_comments(source.text).chars().take(400).collect::<String>();
        let head = head.split_whitespace().join(" ").to_ascii_lowercase();
        let opens = |starts: &[&str]| starts.iter().any(|start| head.starts_with(start));
        let first = source.lines().next().unwrap_or("");
        let banner = source.text.trim_start().strip_prefix('%').unwrap_or("");
        let is_dot = opens(&["graph ", "graph{", "digraph ", "digraph{", "strict "])
            && head
                .split_once('{')
                .is_some_and(|(name, _)| name.split(' ').count() <= 4 || name.contains('"'))
            && !super::table::has_attributes(first);
        let is_listg = |rest: &str| rest.split_once(", order ").is_some_and(|it| is_digits(it.0));
        let is_data = |rest: &str| rest.trim_start().starts_with(['"', '\'', '[', '{', '(']);
        let refuse = |what| Err(unread(what).at(source.place(first)));
        Ok(if banner.trim_start_matches('%').to_ascii_lowercase().starts_with("matrixmarket") {
            Self::MatrixMarket
        } else if opens(&["<?xml", "<graphml", "<gexf", "<!doctype", "<html", "<!--"]) {
            Self::GraphMl
        } else if opens(&["graph [", "graph["]) || opens(&["creator "]) && head.contains("graph [")
        {
            Self::Gml
        } else if is_dot {
            Self::Dot
        } else if let Some(format) = source.lines().find_map(dimacs::problem_format) {
            format
        } else if extension == "graph" && metis::read(source).is_ok() {
            Self::Metis
        } else if source.text.lines().nth(1).is_some_and(|line| line.starts_with("# GMT ")) {
            // NetworkX dates its adjacency lists.
            Self::AdjacencyList
        } else if head.strip_prefix("graph ").is_some_and(is_listg) {
            return refuse("the output of nauty's `listg`");
        } else if opens(&["*vertices", "*network", "leda.graph", "name : ", "n="]) {
            return refuse("Pajek, LEDA, TSPLIB or dreadnaut");
        } else if is_lgl(source) {
            return refuse("LGL");
        } else if first.contains(" := ") || head.strip_prefix(['{', '[']).is_some_and(is_data) {
            return refuse("JSON or a program's data");
        } else {
            Self::EdgeList
        })
    }
}

/// Whether the text is groups that each open with `# VERTEX`, and list its neighbours.
fn is_lgl(source: &Source) -> bool {
    let heads = source.text.lines().filter_map(|line| line.strip_prefix("# "));
    let is_listed = |head| source.lines().any(|line| line.split(' ').next() == Some(head));
    source.text.starts_with("# ")
        && heads.clone().all(|head| !head.contains(' '))
        && heads.skip(1).take(16).any(is_listed)
}

/// The text from its first character that no format takes for a comment.
fn without_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let end = match text.as_bytes() {
            [b'/', b'*', ..] => "*/",
            [b'#' | b'%', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => "\n",
            _ => return text,
        };
        text = text.split_once(end).map_or("", |(_, rest)| rest);
    }
}

fn unread(format: &str) -> Error {
    invalid(
        format!("this seems to be {format}, which is not read"),
        "save the graph as GraphML, as an edge list or in graph6",
    )
}
