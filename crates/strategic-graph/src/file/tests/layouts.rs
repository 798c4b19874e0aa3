//! Random graphs with awkward labels, written as NetworkX, nauty, R and pandas write them. Each must
//! come back as the same graph, or be refused with a cause.

use std::collections::BTreeSet;

use itertools::Itertools;
use proptest::prelude::*;

use crate::testing::{read_all, seeded};
use crate::{Format, Graph, graph6};

/// A graph with no isolated vertex, and its labels.
#[derive(Clone, Debug)]
struct Sample {
    labels: Vec<String>,
    edges: Vec<(usize, usize)>,
}

/// What a reader must do with a layout when the labels are plain.
#[derive(Clone, Copy, PartialEq)]
enum Duty {
    Read,
    /// Refuse it or read it, and read it once it is given this format.
    ReadAs(Format),
    ReadOrRefuse,
}

struct Layout {
    name: String,
    extension: &'static str,
    text: String,
    /// The number of the first vertex, if the layout has numbers in place of labels.
    first: Option<usize>,
    duty: Duty,
}

const PLAIN: [&str; 10] =
    ["Ash", "Birch", "Cedar", "Elm", "Fir", "Gum", "Oak", "Pine", "Teak", "Yew"];
const AWKWARD: [&str; 24] = [
    "New York",
    "Old Bridge Road",
    "Rome, Italy",
    "a;b",
    "x:y",
    "C#",
    "#1",
    "#tag",
    "(0, 1)",
    "say \"hi\"",
    "it's",
    "Zürich",
    "東京",
    "-3",
    "2.5",
    "007",
    "source",
    "target",
    "e",
    "p",
    "c",
    "graph",
    "a&b",
    "<b>",
];

fn samples(labels: impl Strategy<Value = Vec<String>>) -> impl Strategy<Value = Sample> {
    (labels, 5..10_usize, prop::collection::vec((0..9_usize, 0..9_usize), 3..12)).prop_map(
        |(labels, order, more)| {
            // A triangle and a tail keep the graph connected, and unlike any path or star.
            let base = (1..order).map(|v| (v / 2, v)).chain([(2, 3)]);
            let more = more.into_iter().filter(|&(u, v)| u < v && v < order);
            Sample {
                labels: labels[..order].to_vec(),
                edges: base.chain(more).sorted().dedup().collect(),
            }
        },
    )
}

fn shuffled(labels: &[&str]) -> impl Strategy<Value = Vec<String>> + use<> {
    Just(labels.iter().map(|&label| label.to_owned()).collect_vec()).prop_shuffle()
}

fn numbers() -> impl Strategy<Value = Vec<String>> {
    (0..2_usize).prop_map(|first| (first..first + 10).map(|number| number.to_string()).collect())
}

impl Sample {
    fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> {
        (0..self.labels.len())
            .filter(move |&other| self.edges.contains(&(vertex.min(other), vertex.max(other))))
    }

    /// A line for each edge, from its number and its two labels.
    fn rows(&self, row: impl Fn(usize, &str, &str) -> String) -> String {
        self.edges
            .iter()
            .enumerate()
            .map(|(i, &(u, v))| row(i, &self.labels[u], &self.labels[v]) + "\n")
            .collect()
    }

    /// A line for each vertex.
    fn lines(&self, line: impl Fn(usize) -> String) -> String {
        (0..self.labels.len()).map(|vertex| line(vertex) + "\n").collect()
    }

    fn bits(&self, vertex: usize, separator: &str) -> String {
        (0..self.labels.len())
            .map(|other| u8::from(self.neighbours(vertex).contains(&other)))
            .join(separator)
    }

    fn numbered(&self, first: usize, between: &str) -> String {
        self.edges.iter().map(|(u, v)| format!("{} {}", u + first, v + first)).join(between) + "\n"
    }
}

fn layout(name: &str, extension: &'static str, text: String, duty: Duty) -> Layout {
    Layout { name: name.to_owned(), extension, text, first: None, duty }
}

fn numbered(name: &str, extension: &'static str, first: usize, text: String, duty: Duty) -> Layout {
    Layout { first: Some(first), ..layout(name, extension, text, duty) }
}

fn weight(i: usize) -> usize {
    1 + i * 7 % 9
}

fn networkx(graph: &Sample) -> Vec<Layout> {
    let (order, size, label) = (graph.labels.len(), graph.edges.len(), |v: usize| &graph.labels[v]);
    let mut layouts = Vec::new();
    for s in [" ", ",", "\t", ";", ":", "|"] {
        let duty = if ":|".contains(s) { Duty::ReadOrRefuse } else { Duty::Read };
        layouts.extend(
            [
                graph.rows(|_, u, v| format!("{u}{s}{v}{s}{{}}")),
                graph.rows(|i, u, v| {
                    format!("{u}{s}{v}{s}{{'weight': {}, 'tag': 'a b'}}", weight(i))
                }),
                graph.rows(|_, u, v| format!("{u}{s}{v}")),
                graph.rows(|i, u, v| format!("{u}{s}{v}{s}{}.5", weight(i))),
            ]
            .map(|text| layout(&format!("write_edgelist with {s:?}"), "edgelist", text, duty)),
        );
    }
    let later = |u: usize| graph.neighbours(u).filter(move |&v| v > u);
    let (dated, lists) = (
        "#make.py\n# GMT Mon Jan  5 10:00:00 2026\n# \n",
        graph.lines(|u| [u].into_iter().chain(later(u)).map(label).join(" ")),
    );
    let multiline = graph.lines(|u| {
        format!(
            "{} {}{}",
            label(u),
            later(u).count(),
            later(u).map(|v| format!("\n{} {{}}", label(v))).join("")
        )
    });
    let xml = |text: &str| text.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;");
    let gml = |text: &str| {
        text.chars()
            .map(|c| {
                if c.is_ascii() && !"&\"".contains(c) {
                    c.into()
                } else {
                    format!("&#{};", c as u32)
                }
            })
            .join("")
    };
    let dot = |text: &str| format!("\"{}\"", text.replace('"', "\\\""));
    let graphml = format!(
        "<?xml version='1.0' encoding='utf-8'?>\n<graphml>\n<graph edgedefault=\"undirected\">\n{}{}</graph>\n</graphml>\n",
        graph.lines(|v| format!("<node id=\"{}\" />", xml(label(v)))),
        graph.rows(|_, u, v| format!("<edge source=\"{}\" target=\"{}\" />", xml(u), xml(v))),
    );
    let gml = format!(
        "graph [\n{}{}]\n",
        graph.lines(|v| format!("  node [\n    id {v}\n    label \"{}\"\n  ]", gml(label(v)))),
        graph
            .edges
            .iter()
            .map(|(u, v)| format!("  edge [\n    source {u}\n    target {v}\n  ]\n"))
            .join(""),
    );
    let dot = format!(
        "strict graph {{\n{}}}\n",
        graph.rows(|_, u, v| format!("{} -- {};", dot(u), dot(v)))
    );
    let entries = graph.edges.iter().map(|(u, v)| format!("{} {} 1\n", v + 1, u + 1)).join("");
    layouts.extend([
        layout("write_adjlist", "adjlist", format!("{dated}{lists}"), Duty::Read),
        layout("write_adjlist", "txt", format!("{dated}{lists}"), Duty::Read),
        layout("write_multiline_adjlist", "adjlist", format!("{dated}{multiline}"), Duty::ReadOrRefuse),
        layout("generate_multiline_adjlist", "txt", multiline, Duty::ReadOrRefuse),
        layout("write_graphml", "txt", graphml, Duty::Read),
        layout("write_gml", "txt", gml, Duty::Read),
        layout("write_dot", "txt", dot, Duty::Read),
        layout("write_pajek", "net", format!("*vertices {order}\n*edges\n{}", graph.numbered(1, "\n")), Duty::ReadOrRefuse),
        numbered("mmwrite", "txt", 1, format!("%%MatrixMarket matrix coordinate integer symmetric\n%\n{order} {order} {size}\n{entries}"), Duty::Read),
        numbered("savetxt", "txt", 1, graph.lines(|v| graph.bits(v, ".0e+00 ")), Duty::ReadAs(Format::Matrix)),
    ]);
    // With no header and with commas in their labels, such lists can be CSV in every respect.
    if !lists.contains([',', ';']) {
        layouts.push(layout("generate_adjlist", "txt", lists, Duty::ReadAs(Format::AdjacencyList)));
    }
    layouts
}

fn nauty_and_contests(graph: &Sample) -> Vec<Layout> {
    let (order, size) = (graph.labels.len(), graph.edges.len());
    let caption = format!("\nGraph 1, order {order}.\n");
    let from = |first: usize, v| graph.neighbours(v).map(|other| other + first).join(" ");
    let g6 = graph6::write(&Graph::numbered(order, 0, graph.edges.clone()).unwrap());
    let listg = [
        (graph.lines(|v| format!("{v:3} : {};", from(0, v))), format!("{order}\n")),
        (graph.lines(|v| graph.bits(v, "")), format!("{order}\n")),
        (graph.lines(|v| graph.bits(v, " ")), format!("{order}\n")),
        (format!("{order} {size}\n{}", graph.numbered(0, "  ")), String::new()),
    ];
    let listg = listg
        .into_iter()
        .flat_map(|(body, quiet)| [format!("{caption}{body}"), format!("{quiet}{body}")]);
    let mut layouts =
        listg.map(|text| numbered("listg", "txt", 0, text, Duty::ReadOrRefuse)).collect_vec();
    let (counts, edges) = (format!("{order} {size}\n"), graph.numbered(1, "\n"));
    let metis = format!("{counts}{}", graph.lines(|v| from(1, v)));
    layouts.extend([
        numbered("geng", "txt", 0, format!("{g6}\n"), Duty::Read),
        numbered(
            "DIMACS",
            "txt",
            1,
            format!("p edge {counts}e {}", graph.numbered(1, "\ne ")),
            Duty::Read,
        ),
        numbered("PACE", "gr", 1, format!("p tw {counts}{edges}"), Duty::Read),
        numbered("counts first", "txt", 1, format!("{counts}{edges}"), Duty::ReadAs(Format::Pace)),
        numbered(
            "order first",
            "txt",
            0,
            format!("{order}\n{}", graph.numbered(0, "\n")),
            Duty::ReadOrRefuse,
        ),
        numbered("METIS", "graph", 1, metis.clone(), Duty::Read),
        numbered("METIS", "txt", 1, metis, Duty::ReadAs(Format::Metis)),
        numbered(
            "House of Graphs",
            "lst",
            1,
            graph.lines(|v| format!("{}: {}", v + 1, from(1, v))),
            Duty::Read,
        ),
        numbered("House of Graphs", "mat", 1, graph.lines(|v| graph.bits(v, " ")), Duty::Read),
    ]);
    layouts
}

fn data_frames(graph: &Sample) -> Vec<Layout> {
    let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
    let r = |text: &str| if text.parse::<u64>().is_ok() { text.to_owned() } else { quoted(text) };
    let table = |text: &str| r(text).replace("\"\"", "\\\"");
    let pandas =
        |text: &str| if text.contains([',', '"']) { quoted(text) } else { text.to_owned() };
    let (with_index, without) = (
        graph.rows(|i, u, v| format!("{i},{},{}", pandas(u), pandas(v))),
        graph.rows(|_, u, v| format!("{},{}", pandas(u), pandas(v))),
    );
    let named = |s: &str, cell: &dyn Fn(&str) -> String| {
        graph.rows(|i, u, v| format!("\"{}\"{s}{}{s}{}", i + 1, cell(u), cell(v)))
    };
    let labels =
        |cell: &dyn Fn(&str) -> String, s| graph.labels.iter().map(|label| cell(label)).join(s);
    let square = |cell: &dyn Fn(&str) -> String, s: &str| {
        graph.lines(|v| format!("{}{s}{}", cell(&graph.labels[v]), graph.bits(v, s)))
    };
    let weighted = graph.rows(|i, u, v| format!("{i},{},{},{}", pandas(u), pandas(v), weight(i)));
    let bare = graph.rows(|i, u, v| format!("{} {u} {v}", i + 1));
    vec![
        layout("to_csv", "csv", format!(",source,target\n{with_index}"), Duty::Read),
        layout("to_csv with other names", "csv", format!(",left,right\n{with_index}"), Duty::Read),
        layout("to_csv with no names", "csv", format!(",0,1\n{with_index}"), Duty::Read),
        layout("to_csv with weights", "csv", format!(",u,v,weight\n{weighted}"), Duty::Read),
        layout(
            "to_csv with a named index",
            "csv",
            format!("id,u,v\n{with_index}"),
            Duty::ReadOrRefuse,
        ),
        layout("to_csv with no index", "csv", format!("source,target\n{without}"), Duty::Read),
        layout("to_csv with no header", "csv", with_index, Duty::ReadOrRefuse),
        layout("to_csv with neither", "csv", without, Duty::Read),
        layout(
            "to_pandas_adjacency",
            "csv",
            format!(",{}\n{}", labels(&pandas, ","), square(&pandas, ",")),
            Duty::Read,
        ),
        layout(
            "the same with no index",
            "csv",
            format!("{}\n{}", labels(&pandas, ","), graph.lines(|v| graph.bits(v, ","))),
            Duty::ReadAs(Format::Matrix),
        ),
        layout("write.csv", "csv", format!("\"\",\"from\",\"to\"\n{}", named(",", &r)), Duty::Read),
        layout("write.csv2", "csv", format!("\"\";\"V1\";\"V2\"\n{}", named(";", &r)), Duty::Read),
        layout(
            "write.table",
            "txt",
            format!("\"from\" \"to\"\n{}", named(" ", &table)),
            Duty::Read,
        ),
        layout(
            "write.table with other names",
            "txt",
            format!("\"left\" \"right\"\n{}", named(" ", &table)),
            Duty::Read,
        ),
        layout("write.table with no quotes", "txt", format!("from to\n{bare}"), Duty::ReadOrRefuse),
        layout("write.table with no header", "txt", named(" ", &table), Duty::ReadOrRefuse),
        layout(
            "write.csv of a matrix",
            "csv",
            format!("\"\",{}\n{}", labels(&quoted, ","), square(&quoted, ",")),
            Duty::Read,
        ),
        layout(
            "write.table of a matrix",
            "txt",
            format!("{}\n{}", labels(&quoted, " "), square(&quoted, " ")),
            Duty::Read,
        ),
    ]
}

/// Each edge by its two labels.
fn edges(
    labels: &[String],
    edges: impl IntoIterator<Item = (usize, usize)>,
) -> BTreeSet<BTreeSet<String>> {
    edges.into_iter().map(|(u, v)| [labels[u].clone(), labels[v].clone()].into()).collect()
}

fn check(sample: &Sample, has_plain_labels: bool) {
    for Layout { name, extension, text, first, duty } in
        [networkx, nauty_and_contests, data_frames].iter().flat_map(|write| write(sample))
    {
        let numbers = first.map(|first| {
            (first..).take(sample.labels.len()).map(|it| it.to_string()).collect_vec()
        });
        let labels = numbers.as_ref().unwrap_or(&sample.labels);
        let read = |format, is_due: bool| match read_all(&text[..], extension, format) {
            Ok(graphs) => {
                let [(graph, _)] = &graphs[..] else {
                    panic!("{name} gives several graphs:\n{text}")
                };
                let (expected, found) =
                    (edges(labels, sample.edges.clone()), edges(graph.labels(), graph.edges()));
                assert_eq!(
                    (graph.order(), found),
                    (labels.len(), expected),
                    "{name} is misread:\n{text}"
                );
            }
            Err(error) => assert!(!is_due && error.help().is_some(), "{name}: {error}\n{text}"),
        };
        read(None, has_plain_labels && duty == Duty::Read);
        if let (Duty::ReadAs(format), true) = (duty, has_plain_labels) {
            read(Some(format), true);
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn plain_names_are_read(sample in samples(shuffled(&PLAIN))) {
        check(&sample, true);
    }

    #[test]
    fn numbers_are_read(sample in samples(numbers())) {
        check(&sample, true);
    }

    #[test]
    fn awkward_labels_are_never_misread(sample in samples(shuffled(&AWKWARD))) {
        check(&sample, false);
    }

    #[test]
    fn a_few_awkward_labels_are_never_misread(sample in samples(shuffled(&[&PLAIN[..], &PLAIN.map(|it| &it[1..]), &AWKWARD[..9]].concat()))) {
        check(&sample, false);
    }
}
