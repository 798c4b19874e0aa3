//! Brendan McKay's sparse6: a colon, the order, then steps that walk up the vertices.
//!
//! A step is one bit, which advances the current vertex, and a vertex. A higher vertex becomes the
//! current one, and any other is joined to it. Fewer than six bits of padding follow, and a step
//! read from them is incomplete, leaves the graph, or adds no edge.

use std::collections::BTreeSet;

use strategic_core::Result;

use super::six_bit::{self, COPY_AGAIN};
use super::{Graph, graph6, invalid};

pub(super) const HEADER: &str = ">>sparse6<<";

/// One graph, from its leading `:`, with or without the `>>sparse6<<` header. Its vertices are
/// labelled from 0. Loops and repeated edges change nothing.
pub fn parse(text: &str) -> Result<Graph> {
    let text = text.trim();
    let text = text.strip_prefix(HEADER).unwrap_or(text);
    let Some(digits) = text.strip_prefix(':') else {
        graph6::refuse_relatives(text)?;
        return Err(invalid("sparse6 starts with `:`, and this text does not", COPY_AGAIN));
    };
    let (order, body) = six_bit::split_order(digits, "sparse6")?;
    let width = order.next_power_of_two().ilog2() as usize;
    let (mut index, end) = (0, 6 * body.len());
    let (mut current, mut edges) = (0, BTreeSet::new());
    while index + width < end {
        let bit = |offset| usize::from(six_bit::bit(body, index + offset));
        let vertex = (1..=width).fold(0, |vertex, offset| vertex << 1 | bit(offset));
        current += bit(0);
        if current.max(vertex) >= order {
            break;
        } else if vertex > current {
            current = vertex;
        } else {
            edges.insert((vertex, current));
        }
        index += 1 + width;
    }
    if end - index >= 6 {
        let cause = format!("this sparse6 text breaks off, or runs past its order of {order}");
        return Err(invalid(cause, COPY_AGAIN));
    }
    Graph::numbered(order, 0, edges)
}
