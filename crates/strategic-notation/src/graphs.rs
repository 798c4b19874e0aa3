//! Graphs in the notation: families, graph6 and sparse6 text with its labels, and files.

use std::path::Path;

use itertools::Itertools;
use strategic_core::cursor::{Cursor, is_in_word, like, nearest};
use strategic_core::text::clipped;
use strategic_core::{Error, Result};
use strategic_graph::{Graph, NamedGraph, Reading, families, graph6, sparse6};

use crate::expr::Stream;
use crate::labels::relabel;
use crate::limits::{Files, MAX_DEPTH, MAX_TOTAL_EDGES, Options, Usage};

/// What follows the name of a form.
#[derive(Clone, Copy)]
enum Arguments {
    /// One number, and what errors call it.
    One(&'static str, fn(u64) -> Result<Graph>),
    /// Two, with what stands between them in the canonical spelling.
    Two([&'static str; 2], char, fn(u64, u64) -> Result<Graph>),
    /// Text in a format, which labels may follow.
    Text(&'static str, fn(&str) -> Result<Graph>),
    /// A graph in brackets.
    Graph(fn(&Graph) -> Result<Graph>),
}

use Arguments::{One, Text, Two};

const VERTICES: &str = "the number of vertices";

/// The ways to write a graph: a name, an example and the arguments.
const FORMS: &[(&str, &str, Arguments)] = &[
    ("path", "path:9", One(VERTICES, families::path)),
    ("cycle", "cycle:9", One(VERTICES, families::cycle)),
    ("complete", "complete:5", One(VERTICES, families::complete)),
    (
        "grid",
        "grid:3x10",
        Two(["the number of rows", "the number of columns"], 'x', families::grid),
    ),
    (
        "petersen",
        "petersen:13,2",
        Two(["the length of the outer cycle", "the inner step"], ',', families::petersen),
    ),
    ("queens", "queens:8", One("the side of the board", families::queens)),
    ("wheel", "wheel:6", One("the number of vertices on the rim", families::wheel)),
    ("star", "star:6", One("the number of leaves", families::star)),
    ("hypercube", "hypercube:4", One("the dimension", families::hypercube)),
    (
        "bipartite",
        "bipartite:3,4",
        Two(
            ["the size of the first side", "the size of the second side"],
            ',',
            families::bipartite,
        ),
    ),
    ("line", "line(complete:5)", Arguments::Graph(families::line)),
    ("g6", "g6:DQc", Text("graph6 text", graph6::parse)),
    ("s6", "s6:Fa@x^", Text("sparse6 text", |text| sparse6::parse(&format!(":{text}")))),
];

/// The example of the form with just this name.
pub(crate) fn example_of(name: &str) -> Option<&'static str> {
    FORMS.iter().find(|form| form.0.eq_ignore_ascii_case(name)).map(|form| form.1)
}

/// A graph, and what was read if it is from a file.
pub(crate) type Found = (NamedGraph, Option<Reading>);

/// The first graph, and the others if it is from a file of several.
type Graphs = (Found, Option<Stream<Found>>);

/// `"@" PATH | FORM [":"] ARGUMENTS`, after `game`, which is how examples start.
pub(crate) fn read(cursor: &mut Cursor<'_>, usage: &mut Usage, game: &str) -> Result<Graphs> {
    Reader { cursor, usage, game }.graphs(0)
}

struct Reader<'r, 'a> {
    cursor: &'r mut Cursor<'a>,
    usage: &'r mut Usage,
    game: &'r str,
}

impl Reader<'_, '_> {
    /// The graphs within so many brackets.
    fn graphs(&mut self, depth: usize) -> Result<Graphs> {
        let start = self.cursor.offset();
        let graphs = if self.cursor.eat("@") { self.file(start) } else { self.form(depth) }?;
        let first = &graphs.0.0.graph;
        self.cursor.count_vertices(first.order(), start)?;
        self.usage.edges += first.edges().count();
        if self.usage.edges <= MAX_TOTAL_EDGES {
            return Ok(graphs);
        }
        let cause =
            format!("the game has more than {MAX_TOTAL_EDGES} edges in all, which is the limit");
        Err(self.cursor.too_large(start, cause).with_help("use fewer graphs in one game"))
    }

    fn file(&mut self, start: usize) -> Result<Graphs> {
        let path = self.cursor.path(&format!("{}@graph.g6", self.game))?;
        if self.usage.options.files == Files::Refuse {
            let error = self.cursor.error(start, "a file cannot be named here");
            return Err(
                error.with_help(format!("give the graph itself, as in `{}g6:DQc`", self.game))
            );
        }
        let Options { graph_format, watchdog, .. } = &self.usage.options;
        let graphs = strategic_graph::read_file(Path::new(&path), *graph_format, watchdog)?;
        let mut graphs = graphs.map_ok(|(graph, reading)| (graph.into(), Some(reading))).peekable();
        let first = graphs.next().expect("a file has a graph or an error")?;
        Ok((first, graphs.peek().is_some().then(|| Box::new(graphs) as Stream<Found>)))
    }

    fn form(&mut self, depth: usize) -> Result<Graphs> {
        let (cursor, game) = (&mut *self.cursor, self.game);
        let written = cursor.peek_while(is_in_word);
        if written.contains(['.', '/', '\\']) {
            let help = format!("a file's path starts with `@`: `{game}@{}`", clipped(written));
            return Err(cursor.expected("a graph").with_help(help));
        }
        let form = cursor.choose(FORMS.iter().map(|form| (form.0, form)));
        let &(name, example, arguments) = form.ok_or_else(|| no_graph(cursor, game))?;
        cursor.eat(":");
        let (start, example) = (cursor.offset(), &format!("{game}{example}"));
        let named = match arguments {
            One(what, family) => {
                let [n] = cursor.tuple([what], example)?;
                family(n).map(|graph| NamedGraph::new(graph, &format!("{name}:{n}")))
            }
            Two(what, between, family) => {
                let [a, b] = cursor.tuple(what, example)?;
                family(a, b).map(|graph| NamedGraph::new(graph, &format!("{name}:{a}{between}{b}")))
            }
            Text(what, decode) => {
                // sparse6's own colon may be written as well as the notation's.
                let _ = name == "s6" && cursor.eat(":");
                return encoded(cursor, what, example, decode)
                    .map(|graph| ((graph.into(), None), None));
            }
            Arguments::Graph(derive) => {
                let derived = move |(inner, reading): Found| {
                    let name = format!("{name}({})", inner.name);
                    Ok((NamedGraph::new(derive(&inner.graph)?, &name), reading))
                };
                let (first, others) = self.bracketed(example, depth)?;
                let first = derived(first).map_err(|error| self.cursor.locate(start, error))?;
                let others = others.map(|it| Box::new(it.map(move |found| derived(found?))) as _);
                return Ok((first, others));
            }
        };
        Ok(((named.map_err(|error| cursor.locate(start, error))?, None), None))
    }

    fn bracketed(&mut self, example: &str, depth: usize) -> Result<Graphs> {
        if depth == MAX_DEPTH {
            let cause =
                format!("brackets are nested more than {MAX_DEPTH} deep, which is the limit");
            let error = self.cursor.too_large(self.cursor.offset(), cause);
            return Err(error.with_help("write the graph with fewer"));
        }
        self.expect("(", example)?;
        let graphs = self.graphs(depth + 1)?;
        self.expect(")", example).map(|()| graphs)
    }

    fn expect(&mut self, symbol: &str, example: &str) -> Result<()> {
        match self.cursor.eat(symbol) {
            true => Ok(()),
            false => Err(self.cursor.expected(&format!("`{symbol}`")).with_help(like(example))),
        }
    }
}

fn no_graph(cursor: &Cursor<'_>, game: &str) -> Error {
    let forms = FORMS.iter().map(|form| form.0).join(", ");
    let list = format!("the graphs are {forms} and @FILE, as in `{game}{}`", FORMS[0].1);
    let Some(word) = cursor.peek_word() else { return cursor.expected("a graph").with_help(list) };
    let help = nearest(word, FORMS.iter().map(|form| (form.0, form)))
        .map_or(list, |(name, example, _)| {
            format!("did you mean `{name}`, as in `{game}{example}`?")
        });
    cursor.error(cursor.offset(), format!("there is no graph `{}`", clipped(word))).with_help(help)
}

/// `TEXT [":" LABELS]`. No character that ends the text is in either format's alphabet.
fn encoded(
    cursor: &mut Cursor<'_>,
    what: &str,
    example: &str,
    decode: fn(&str) -> Result<Graph>,
) -> Result<Graph> {
    let start = cursor.offset();
    let text = cursor.take_while(is_in_word);
    if text.is_empty() {
        return Err(cursor.expected(what).with_help(like(example)));
    }
    let graph = decode(text).map_err(|error| cursor.locate(start, error))?;
    if cursor.eat(":") { relabel(cursor, graph) } else { Ok(graph) }
}
