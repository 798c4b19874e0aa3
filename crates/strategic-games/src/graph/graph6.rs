//! Brendan McKay's graph6: the order, then the upper triangle of the adjacency matrix, column by
//! column, padded with zeros.

use strategic_core::Result;

use super::six_bit::{self, COPY_AGAIN};
use super::{Graph, invalid};

pub(super) const HEADER: &str = ">>graph6<<";

/// One graph, with or without the `>>graph6<<` header. Its vertices are labelled from 0.
pub fn parse(text: &str) -> Result<Graph> {
    let text = text.trim();
    let text = text.strip_prefix(HEADER).unwrap_or(text);
    refuse_relatives(text)?;
    let (order, body) = six_bit::split_order(text, "graph6")?;
    let bits = order * order.saturating_sub(1) / 2;
    if body.len() != bits.div_ceil(6) {
        let (found, due) = (text.len(), text.len() - body.len() + bits.div_ceil(6));
        let cause = format!("graph6 for a graph of order {order} has length {due}, not {found}");
        return Err(invalid(cause, COPY_AGAIN));
    }
    if (bits..6 * body.len()).any(|index| six_bit::bit(body, index)) {
        let cause = "the last character of this graph6 text sets bits beyond the last vertex";
        return Err(invalid(cause, COPY_AGAIN));
    }
    let pairs = (0..order).flat_map(|v| (0..v).map(move |u| (u, v)));
    Graph::numbered(order, 0, pairs.filter(|&edge| six_bit::bit(body, index(edge))))
}

/// The graph's graph6 text, with no header and no newline. Labels are not kept.
pub fn write(graph: &Graph) -> String {
    let order = graph.order();
    let mut values = vec![0; (order * order.saturating_sub(1) / 2).div_ceil(6)];
    for index in graph.edges().map(index) {
        values[index / 6] |= 32 >> (index % 6);
    }
    let mut text = six_bit::order_field(order);
    text.extend(values.into_iter().map(six_bit::digit));
    text
}

/// Which bit stands for the edge, given that `u < v`.
fn index((u, v): (usize, usize)) -> usize {
    v * (v - 1) / 2 + u
}

/// Names nauty's other formats.
pub(super) fn refuse_relatives(text: &str) -> Result<()> {
    let (cause, help) = if text.starts_with('&') || text.starts_with(">>digraph6<<") {
        ("this is digraph6, and graphs must be undirected", "convert it with nauty's `underlyingg`")
    } else if text.starts_with(';') {
        ("this is incremental sparse6, which is not read", "convert it with nauty's `copyg -s`")
    } else if text.starts_with(':') {
        (
            "this is sparse6, not graph6",
            "convert it with nauty's `copyg -g`, or read it from a file",
        )
    } else {
        return Ok(());
    };
    Err(invalid(cause, help))
}
