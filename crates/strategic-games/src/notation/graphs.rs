//! The graphs of `node-kayles`: families, graph6 and sparse6 text with its labels, and files.

use std::path::Path;

use itertools::Itertools;
use strategic_core::text::clipped;
use strategic_core::{Error, Result};

use super::cursor::{Cursor, is_in_word};
use super::names::nearest;
use super::parser::Parser;
use super::tokens::like;
use super::{Atom, Files, MAX_TOTAL_EDGES, MAX_TOTAL_VERTICES};
use crate::graph::{self, Graph, families, graph6, sparse6};

const G6_EXAMPLE: &str = "node-kayles:g6:DQc";

/// A graph, and the canonical spelling of its arguments if it is of a family.
type Spelled = (Graph, Option<String>);

/// A way to write a graph in the notation itself.
struct Form {
    name: &'static str,
    example: &'static str,
    /// Reads what follows the name and its colon. It is given the example.
    read: fn(&mut Cursor<'_>, &str) -> Result<Spelled>,
}

const FORMS: &[Form] = &[
    Form {
        name: "path",
        example: "node-kayles:path:9",
        read: |cursor, example| sized(cursor, "the number of vertices", example, families::path),
    },
    Form {
        name: "cycle",
        example: "node-kayles:cycle:9",
        read: |cursor, example| sized(cursor, "the number of vertices", example, families::cycle),
    },
    Form {
        name: "complete",
        example: "node-kayles:complete:5",
        read: |cursor, example| {
            sized(cursor, "the number of vertices", example, families::complete)
        },
    },
    Form { name: "grid", example: "node-kayles:grid:3x10", read: grid },
    Form { name: "petersen", example: "node-kayles:petersen:13,2", read: petersen },
    Form {
        name: "queens",
        example: "node-kayles:queens:8",
        read: |cursor, example| sized(cursor, "the side of the board", example, families::queens),
    },
    Form {
        name: "g6",
        example: G6_EXAMPLE,
        read: |cursor, example| encoded(cursor, "graph6 text", example, graph6::parse),
    },
    Form {
        name: "s6",
        example: "node-kayles:s6:Fa@x^",
        read: |cursor, example| {
            // The format's own colon may be written as well as the notation's.
            cursor.eat(":");
            encoded(cursor, "sparse6 text", example, |text| sparse6::parse(&format!(":{text}")))
        },
    },
];

/// The example of the form with just this name.
pub(super) fn example_of(name: &str) -> Option<&'static str> {
    FORMS.iter().find(|form| form.name.eq_ignore_ascii_case(name)).map(|form| form.example)
}

/// `"@" PATH | FORM [":"] ARGUMENTS`
pub(super) fn node_kayles(parser: &mut Parser<'_>, _example: &str) -> Result<Atom> {
    let cursor = &mut parser.cursor;
    let start = cursor.offset();
    if cursor.eat("@") {
        return from_file(parser, start);
    }
    let written = cursor.peek_while(is_in_word);
    if written.contains(['.', '/', '\\']) {
        let help = format!("a file's path starts with `@`: `node-kayles:@{}`", clipped(written));
        return Err(cursor.expected("a graph").with_help(help));
    }
    let form = cursor.choose(FORMS.iter().map(|form| (form.name, form)));
    let form = form.ok_or_else(|| no_graph(cursor))?;
    cursor.eat(":");
    let (graph, arguments) = (form.read)(cursor, form.example)?;
    count_graphs(parser, std::slice::from_ref(&graph), start)?;
    Atom::node_kayles(&graph, arguments.map(|arguments| format!("{}:{arguments}", form.name)))
}

fn no_graph(cursor: &Cursor<'_>) -> Error {
    let forms = FORMS.iter().map(|form| form.name).join(", ");
    let list = format!("the graphs are {forms} and @FILE, as in `{}`", FORMS[0].example);
    let Some(word) = cursor.peek_word() else { return cursor.expected("a graph").with_help(list) };
    let help = nearest(word, FORMS.iter().map(|form| (form.name, form)))
        .map_or(list, |form| format!("did you mean `{}`, as in `{}`?", form.name, form.example));
    cursor.error(cursor.offset(), format!("there is no graph `{}`", clipped(word))).with_help(help)
}

/// Counts the largest of some graphs, each of which stands in a game of its own.
fn count_graphs(parser: &mut Parser<'_>, graphs: &[Graph], start: usize) -> Result<()> {
    count_vertices(parser, graphs.iter().map(Graph::order).max().unwrap_or(0), start)?;
    parser.edges += graphs.iter().map(|graph| graph.edges().count()).max().unwrap_or(0);
    if parser.edges <= MAX_TOTAL_EDGES {
        return Ok(());
    }
    let cause =
        format!("the game has more than {MAX_TOTAL_EDGES} edges in all, which is the limit");
    Err(parser
        .cursor
        .error(start, cause)
        .because(strategic_core::Reason::GameSize)
        .with_help("use fewer graphs in one game"))
}

pub(super) fn count_vertices(parser: &mut Parser<'_>, order: usize, start: usize) -> Result<()> {
    parser.vertices += order;
    if parser.vertices <= MAX_TOTAL_VERTICES {
        return Ok(());
    }
    let cause = format!(
        "the game has more than {MAX_TOTAL_VERTICES} vertices and cells in all, which is the limit"
    );
    Err(parser
        .cursor
        .error(start, cause)
        .because(strategic_core::Reason::GameSize)
        .with_help("use fewer graphs and boards in one game"))
}

fn from_file(parser: &mut Parser<'_>, start: usize) -> Result<Atom> {
    let path = parser.cursor.path("node-kayles:@graph.g6")?;
    if parser.files == Files::Refuse {
        let error = parser.cursor.error(start, "a file cannot be named here");
        return Err(error.with_help(format!("give the graph itself, as in `{G6_EXAMPLE}`")));
    }
    let graphs = graph::read_file(Path::new(&path))?;
    count_graphs(parser, &graphs, start)?;
    let atoms = graphs.into_iter().map(|graph| Atom::node_kayles(&graph, None)).try_collect()?;
    parser.each_of(atoms, start)
}

fn sized(
    cursor: &mut Cursor<'_>,
    what: &str,
    example: &str,
    family: fn(u64) -> Result<Graph>,
) -> Result<Spelled> {
    let start = cursor.offset();
    let [n] = cursor.tuple([what], example)?;
    Ok((family(n).map_err(|error| cursor.locate(start, error))?, Some(n.to_string())))
}

fn grid(cursor: &mut Cursor<'_>, example: &str) -> Result<Spelled> {
    let start = cursor.offset();
    let [rows, columns] = cursor.tuple(["the number of rows", "the number of columns"], example)?;
    let graph = families::grid(rows, columns).map_err(|error| cursor.locate(start, error))?;
    Ok((graph, Some(format!("{rows}x{columns}"))))
}

fn petersen(cursor: &mut Cursor<'_>, example: &str) -> Result<Spelled> {
    let start = cursor.offset();
    let [n, k] = cursor.tuple(["the length of the outer cycle", "the inner step"], example)?;
    let graph = families::petersen(n, k).map_err(|error| cursor.locate(start, error))?;
    Ok((graph, Some(format!("{n},{k}"))))
}

/// `TEXT [":" LABELS]`. No character that ends the text is in either format's alphabet.
fn encoded(
    cursor: &mut Cursor<'_>,
    what: &str,
    example: &str,
    decode: fn(&str) -> Result<Graph>,
) -> Result<Spelled> {
    let start = cursor.offset();
    let text = cursor.take_while(is_in_word);
    if text.is_empty() {
        return Err(cursor.expected(what).with_help(like(example)));
    }
    let graph = decode(text).map_err(|error| cursor.locate(start, error))?;
    Ok((if cursor.eat(":") { super::labels::relabel(cursor, graph)? } else { graph }, None))
}
