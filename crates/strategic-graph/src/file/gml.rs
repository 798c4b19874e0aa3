//! GML: nested lists of keys and values, as in `graph [ node [ id 0 ] edge [ source 0 target 0 ] ]`.
//!
//! The vertices get their `label`s, or their `name`s, if those tell them all apart. Otherwise they
//! keep their `id`s.

use strategic_core::Result;
use strategic_core::text::clipped;

use super::source::Source;
use super::vertices::{Set, Vertices};
use super::{DIRECTED, Format, Reading, reading};
use crate::Graph;

const EXPORT: &str = "export the graph again as GML";
/// The keys of a node or an edge that matter.
const KEYS: [&str; 5] = ["id", "label", "name", "source", "target"];

pub(super) fn read(source: &Source) -> Result<(Graph, Reading)> {
    let (mut rest, mut by_id, mut declared) = (source.text, Vertices::new(source), Set::EMPTY);
    // The keys of the lists that are open, and the values in the present node or edge.
    let (mut path, mut values) = (Vec::new(), [None; KEYS.len()]);
    let (mut names, mut has_graph, mut is_directed) = (Vec::new(), false, false);
    while let Some(key) = token(source, &mut rest)? {
        if key == "]" {
            let required = |index: usize| {
                let cause = format!("this {} has no `{}`", path[1], KEYS[index]);
                values[index].ok_or_else(|| source.refuse(path[1], &cause, EXPORT))
            };
            match path[..] {
                [] => return Err(source.refuse(key, "no list is open here", EXPORT)),
                ["graph", "node"] => {
                    let id = required(0)?;
                    names.push((
                        by_id.declare(&mut declared, &text(id), id)?,
                        values[1].or(values[2]),
                    ));
                }
                ["graph", "edge"] => {
                    let (from, to) = (required(3)?, required(4)?);
                    let (from, to) = (by_id.add(&text(from), from)?, by_id.add(&text(to), to)?);
                    by_id.arcs.insert(from, to);
                }
                _ => {}
            }
            path.pop();
            continue;
        }
        let value = token(source, &mut rest)?.ok_or_else(|| source.cut_short())?;
        if !key.starts_with(|c: char| c.is_alphabetic() || c == '_') || value == "]" {
            let cause = format!("expected a key and its value, found `{}`", clipped(key));
            return Err(source.refuse(key, &cause, EXPORT));
        }
        match (&path[..], key, value) {
            ([], "graph", "[") if has_graph => return Err(source.second_graph(key)),
            ([], "graph", "[") => has_graph = true,
            (["graph"], "directed", _) => is_directed = value == "1",
            (["graph"], _, "[") => values.fill(None),
            (["graph", _], ..) if value != "[" => {
                KEYS.iter()
                    .zip(&mut values)
                    .filter(|it| *it.0 == key)
                    .for_each(|it| *it.1 = Some(value));
            }
            _ => {}
        }
        path.extend((value == "[").then_some(key));
    }
    if !path.is_empty() {
        return Err(source.cut_short());
    }
    if !has_graph {
        return Err(source.refuse(source.text, "the file has no list `graph [ … ]`", EXPORT));
    }
    by_id.refuse_undeclared(declared)?;
    let graph = named(source, &by_id, &names).as_ref().unwrap_or(&by_id).graph()?;
    Ok(reading(graph, Format::Gml, is_directed.then_some(DIRECTED)))
}

/// The same graph under its vertices' names, if each has a good one of its own.
fn named<'a>(
    source: &'a Source<'a>,
    by_id: &Vertices,
    names: &[(usize, Option<&'a str>)],
) -> Option<Vertices<'a>> {
    let (mut named, mut declared) = (Vertices::new(source), Set::EMPTY);
    let mut indices = vec![0; names.len()];
    for &(vertex, name) in names {
        indices[vertex] = named.declare(&mut declared, &text(name?), name?).ok()?;
    }
    by_id.arcs.iter().for_each(|(from, to)| _ = named.arcs.insert(indices[from], indices[to]));
    Some(named)
}

/// The next bracket, word or quoted string.
fn token<'a>(source: &Source, rest: &mut &'a str) -> Result<Option<&'a str>> {
    source.step()?;
    *rest = rest.trim_start();
    while rest.starts_with('#') {
        *rest = rest.trim_start_matches(|c| c != '\n').trim_start();
    }
    let length = match rest.chars().next() {
        None => return Ok(None),
        Some('[' | ']') => 1,
        Some('"') => rest[1..].find('"').ok_or_else(|| source.cut_short())? + 2,
        _ => rest.find(|c: char| c.is_whitespace() || "[]\"".contains(c)).unwrap_or(rest.len()),
    };
    let token;
    (token, *rest) = rest.split_at(length);
    Ok(Some(token))
}

/// What a value stands for. A string writes other characters as XML does.
fn text(value: &str) -> String {
    let inner = value.trim_matches('"');
    quick_xml::escape::unescape(inner).map_or_else(|_| inner.to_owned(), Into::into)
}
