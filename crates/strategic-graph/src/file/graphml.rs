//! GraphML. A vertex's label is its `id`, and all `data` is ignored.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use strategic_core::Result;
use strategic_core::text::clipped;

use super::source::Source;
use super::vertices::{Set, Vertices};
use super::{DIRECTED, Format, Reading, reading};
use crate::Graph;

const EXPORT: &str = "export the graph again as GraphML";

pub(super) fn read(source: &Source) -> Result<(Graph, Reading)> {
    let (mut reader, mut vertices) = (Reader::from_str(source.text), Vertices::new(source));
    let (mut declared, mut has_graph, mut is_directed) = (Set::EMPTY, false, false);
    // How many elements are open, and how many of those are `graphml`, `graph` and `node` or `edge`.
    let (mut depth, mut known_depth) = (0_usize, 0);
    loop {
        source.step()?;
        let rest = |offset: u64| source.text.get(offset as usize..).unwrap_or(source.text);
        let here = rest(reader.buffer_position());
        let (element, is_open) = match reader.read_event() {
            Ok(Event::Start(element)) => (element, true),
            Ok(Event::Empty(element)) => (element, false),
            Ok(Event::End(_)) => {
                depth -= 1;
                known_depth = known_depth.min(depth);
                continue;
            }
            Ok(Event::Eof) if depth > 0 => return Err(source.cut_short()),
            Ok(Event::Eof) => break,
            Ok(_) => continue,
            Err(error) => {
                let cause = format!("the XML is damaged: {}", clipped(&error.to_string()));
                return Err(source.refuse(rest(reader.error_position()), &cause, EXPORT));
            }
        };
        let refuse = |cause: &str| source.refuse(here, cause, EXPORT);
        let required = |name| {
            let lack = || refuse(&format!("this element has no readable `{name}`"));
            attribute(&element, name).ok_or_else(lack)
        };
        let is = |name, value| attribute(&element, name).is_some_and(|own| own == value);
        let name = element.local_name();
        let mut is_known = true;
        match ((depth == known_depth).then_some(depth), name.as_ref()) {
            (Some(0), "graphml") => {}
            (Some(0), other) => {
                return Err(refuse(&format!("this XML is `{}`, and not GraphML", clipped(other))));
            }
            (Some(1), "graph") if has_graph => return Err(source.second_graph(here)),
            (Some(1), "graph") => (has_graph, is_directed) = (true, is("edgedefault", "directed")),
            (Some(2), "node") => drop(vertices.declare(&mut declared, &required("id")?, here)?),
            (Some(2), "edge") => {
                let from = vertices.add(&required("source")?, here)?;
                let to = vertices.add(&required("target")?, here)?;
                vertices.arcs.insert(from, to);
                is_directed |= is("directed", "true");
            }
            (Some(2..), "graph" | "hyperedge" | "locator") => {
                let cause = "nested graphs, hyperedges and links to other files are not read";
                return Err(source.refuse(here, cause, "export a plain graph, without groups"));
            }
            _ => is_known = false,
        }
        known_depth += usize::from(is_open && is_known);
        depth += usize::from(is_open);
    }
    if !has_graph {
        return Err(source.refuse(source.text, "the file has no `graph` element", EXPORT));
    }
    vertices.refuse_undeclared(declared)?;
    Ok(reading(vertices.graph()?, Format::GraphMl, is_directed.then_some(DIRECTED)))
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let attribute = element.try_get_attribute(name).ok()??;
    Some(attribute.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}
