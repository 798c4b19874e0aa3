//! Graphs. A vertex's place is its number.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::action::{Action, Panel};
use super::layout;
use super::route::{Route, bounds};
use super::shape::{Figure, Ink, Outline, Point, Shape, Style, rounded, text_width};
use crate::words::cut;
use crate::{Graph, printable};

/// A graph with more edges is drawn without them.
const MAX_EDGES: usize = 4000;
/// Edges go round vertices only while their numbers' product is at most this.
const MAX_ROUTED: usize = 30_000;
const MAX_LABEL: usize = 14;

/// A whole graph, laid out once for all its positions.
pub struct Plan {
    size: Point,
    vertices: Vec<Shape>,
    edges: Vec<([usize; 2], Shape)>,
    remark: Option<Shape>,
}

impl Plan {
    pub fn new(graph: &Graph) -> Self {
        let labels =
            graph.labels().iter().map(|label| cut(&printable(label), MAX_LABEL)).collect_vec();
        let widest = labels.iter().map(|label| label.width()).max().unwrap_or(0);
        let width = if widest > 3 { text_width(widest, Style::STANDING) + 12 } else { 34 };
        let count = graph.edges().count();
        let gap = if count > 3 * graph.order() { 56 } else { 26 };
        let places =
            layout::places(graph).into_iter().map(|it| it.map(|it| it * f64::from(width + gap)));
        let places = places.collect_vec();
        let route = |(a, b): (usize, usize)| match count * places.len() <= MAX_ROUTED {
            true => {
                ([a, b], Route::between(places[a], places[b], &places, f64::from(width / 2 + 6)))
            }
            false => ([a, b], Route::straight(places[a], places[b])),
        };
        let routes =
            graph.edges().take(if count > MAX_EDGES { 0 } else { count }).map(route).collect_vec();
        let all = places.iter().copied().chain(routes.iter().map(|(_, route)| route.at(0.5)));
        let (corner, size) = bounds(all, [f64::from(width / 2 + 5), 22.0]);
        let moved = |at: Point| [at[0] - corner[0], at[1] - corner[1]];
        let vertex = |(number, (label, &place)): (usize, (String, _))| {
            let outline = match label.width() {
                ..=3 => Outline::Disc(17),
                columns => Outline::Tile([text_width(columns, Style::STANDING) + 12, 30]),
            };
            Shape::new(outline, Style::STANDING, moved(rounded(place))).saying(label).spot(number)
        };
        let edge = |(ends, route): &(_, Route)| {
            let (at, outline) = route.outline();
            (
                *ends,
                Shape::new(
                    outline,
                    Style::stroked(Ink::Soft, if gap > 26 { 1 } else { 2 }),
                    moved(at),
                ),
            )
        };
        let remark = (count > MAX_EDGES).then(|| {
            Shape::note(format!("{count} edges are not drawn"), [size[0] / 2, size[1] + 12])
        });
        Self {
            size: [size[0], size[1] + if remark.is_some() { 28 } else { 0 }],
            vertices: labels.into_iter().zip(&places).enumerate().map(vertex).collect(),
            edges: routes.iter().map(edge).collect(),
            remark,
        }
    }

    /// The position with a mark for each vertex, as in [`View::Coloured`](crate::View::Coloured), or `*` for one
    /// that is simply there.
    pub fn figure(&self, marks: &[u8]) -> Figure {
        let tinted = |fill, line| Style { lettering: Ink::Black, ..Style::hollow(fill, line) };
        let vertex = |(shape, mark): (&Shape, &u8)| {
            let style = match mark {
                b'*' => Style::STANDING,
                b'X' => Style::solid(Ink::Blue),
                b'O' => Style::solid(Ink::Red),
                b'x' => tinted(Ink::PaleBlue, Ink::Blue),
                b'o' => tinted(Ink::PaleRed, Ink::Red),
                b'.' => tinted(Ink::Paper, Ink::Soft),
                _ => Style::GONE,
            };
            Shape { style, ..shape.clone() }
        };
        // In a dense graph, the edges that are gone would hide those that are left.
        let shows_gone = self.edges.len() <= 3 * self.vertices.len();
        let gone = Style { is_dashed: true, layer: 1, ..Style::stroked(Ink::Faint, 1) };
        let edges =
            self.edges.iter().filter_map(|(ends, edge)| match ends.map(|end| marks[end] == b'#') {
                [false, false] => Some(edge.clone()),
                _ => shows_gone.then(|| Shape { style: gone, ..edge.clone() }),
            });
        let shapes =
            edges.chain(self.vertices.iter().zip(marks).map(vertex)).chain(self.remark.clone());
        Figure { size: self.size, shapes: shapes.collect() }
    }
}

/// `*` for each vertex that is left, and `#` for the others. Those that are left come in the graph's order.
pub fn marks(left: &[String], graph: &Graph) -> Vec<u8> {
    let mut left = left.iter().peekable();
    graph
        .labels()
        .iter()
        .map(|label| if left.next_if_eq(&label).is_some() { b'*' } else { b'#' })
        .collect()
}

/// A move names a vertex or an edge. `after` is `None` if the move has ended its game within a sequence.
pub fn remove(
    panel: Panel<'_>,
    graph: &Graph,
    before: &[u8],
    after: Option<&[u8]>,
    label: &str,
) -> Option<Action> {
    let is_taken =
        |&vertex: &usize| before[vertex] == b'*' && after.is_none_or(|it| it[vertex] == b'#');
    let (taken, names) = ((0..graph.order()).filter(is_taken).collect_vec(), graph.labels());
    if let Some(&vertex) = taken.iter().find(|&&vertex| names[vertex] == label) {
        return panel.action(&[vertex], panel.crossed(taken), "Click a vertex.");
    }
    let is_named = |&[a, b]: &[usize; 2]| {
        label.strip_prefix(&names[a]).and_then(|it| it.strip_prefix('-')) == Some(&names[b])
    };
    let ends = taken.into_iter().array_combinations().find(is_named)?;
    panel.action(&ends, panel.crossed(ends), "Click the two ends of an edge.")
}

pub fn colour(panel: Panel<'_>, graph: &Graph, label: &str) -> Option<Action> {
    let vertex = graph.labels().iter().position(|name| name == label)?;
    let hint = "Click a vertex. A pale one can take only that colour, and a dashed one neither.";
    panel.action(&[vertex], vec![panel.top(vertex)?.ringed()], hint)
}
