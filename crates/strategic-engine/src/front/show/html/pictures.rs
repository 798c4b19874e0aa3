//! Positions as the page's script draws them, each written once.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Value as Json, json};

use crate::{Branch, Graph, View, printable};

/// A longer row, or a larger heap, is given in words.
const MAX_DRAWN: u64 = 2048;

#[derive(Default)]
pub struct Pictures {
    /// The JSON of each, with its number.
    numbers: HashMap<String, usize>,
    graphs: Vec<Arc<Graph>>,
}

impl Pictures {
    /// The number of the picture of a position, if it is known, with this caption.
    pub fn number(&mut self, view: Option<&View>, caption: Option<String>) -> usize {
        let caption = caption.filter(|_| !matches!(view, Some(View::Text(_))));
        let picture = json!([view.map(|view| self.drawing(view)), caption]).to_string();
        let fresh = self.numbers.len();
        *self.numbers.entry(picture).or_insert(fresh)
    }

    fn drawing(&mut self, view: &View) -> Json {
        match view {
            // Past 2^53 a number of JSON loses digits.
            View::Heaps(heaps) => json!({"heaps": heaps.iter().map(u64::to_string).collect_vec()}),
            View::Skittles { row, .. } if *row > MAX_DRAWN => json!({"text": ""}),
            View::Skittles { row, runs } => json!({"row": row, "runs": runs}),
            View::Vertices(left, graph) => {
                let number = self.graph(graph);
                // The vertices that are left come in the graph's order.
                let mut left = left.iter().peekable();
                let mark = |label| if left.next_if_eq(&label).is_some() { '.' } else { '#' };
                json!({"graph": number, "left": String::from_iter(graph.labels().iter().map(mark))})
            }
            View::Coloured(marks, graph) => json!({"graph": self.graph(graph), "colours": marks}),
            View::Branches(edges) => {
                // The script needs only to tell the vertices apart, with the ground as 0.
                let vertices = [0]
                    .into_iter()
                    .chain(edges.iter().flat_map(|edge| edge.ends))
                    .unique()
                    .collect_vec();
                let number = |end| vertices.iter().position(|&vertex| vertex == end);
                let edge = |&Branch { ends: [a, b], colour, stands }| {
                    json!([number(a), number(b), colour, stands])
                };
                json!({"branches": edges.iter().map(edge).collect_vec()})
            }
            View::Pieces(rows) => json!({"pieces": rows}),
            View::Board(rows) => json!({"board": rows}),
            View::Marks(rows) => json!({"marks": rows}),
            View::Rack(rows) => json!({"rack": rows}),
            View::Text(text) => json!({"text": text.lines().map(printable).join("\n")}),
            View::Sum(views) => {
                json!({"sum": views.iter().map(|view| self.drawing(view)).collect_vec()})
            }
            View::Sequence { operand, view } => {
                json!({"operand": operand + 1, "of": self.drawing(view)})
            }
        }
    }

    /// A graph's place in `graphs`.
    fn graph(&mut self, graph: &Arc<Graph>) -> usize {
        self.graphs.iter().position(|known| Arc::ptr_eq(known, graph)).unwrap_or_else(|| {
            self.graphs.push(Arc::clone(graph));
            self.graphs.len() - 1
        })
    }

    /// The fields `pictures` and `graphs`, without braces.
    pub fn into_fields(self) -> String {
        let mut pictures =
            self.numbers.into_iter().sorted_by_key(|&(_, number)| number).map(|(json, _)| json);
        let graph = |graph: &Arc<Graph>| {
            let labels = graph.labels().iter().map(|label| printable(label)).collect_vec();
            json!({"labels": labels, "edges": graph.edges().collect_vec()})
        };
        format!(
            "\"pictures\":[{}],\"graphs\":{}",
            pictures.join(","),
            Json::from_iter(self.graphs.iter().map(graph))
        )
    }
}
