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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{assert_refused, sketch};

    #[test]
    fn reads_the_example_in_the_specification() {
        for text in [":Fa@x^", ">>sparse6<<:Fa@x^\n"] {
            assert_eq!(sketch(&parse(text).unwrap()), "0 1 2 3 4 5 6 | 0~1 0~2 1~2 5~6");
        }
    }

    /// Each pair is one graph as nauty writes it. Where the order is a power of two and the last
    /// vertex is isolated, the padding may open with a zero.
    #[test]
    fn padding_adds_no_edge() {
        let pairs = [
            (":Cw", "CC"),
            (":CwN", "CE"),
            (":Con", "CQ"),
            (":Co`V", "CV"),
            (":CcKI", "C~"),
            (":CoJ", "CW"),
            (":GwF", "G??C??"),
            (":O{?G`n", "O???????????????]????"),
        ];
        for (sparse, dense) in pairs {
            assert_eq!(parse(sparse).unwrap(), graph6::parse(dense).unwrap(), "{sparse}");
        }
    }

    #[test]
    fn reads_each_width_of_size_field() {
        for (text, order) in
            [(":?", 0), (":@", 1), (":}", 62), (":~??~", 63), (":~?@?", 64), (":~?O?", 1024)]
        {
            assert_eq!(parse(text).unwrap(), Graph::numbered(order, 0, []).unwrap());
        }
    }

    #[test]
    fn loops_and_repeats_change_nothing() {
        // The steps are 00 (a loop at 0), then 10 and 00 (the edge, twice).
        assert_eq!(sketch(&parse(":AG").unwrap()), "0 1 | 0~1");
    }

    #[test]
    fn damaged_text_is_refused() {
        assert_refused(parse("Fa@x^"), "starts with `:`");
        assert_refused(parse(":"), "ends before");
        assert_refused(parse(":Fa@x^a@"), "runs past its order of 7");
        assert_refused(parse(":~?O?_"), "breaks off");
        assert_refused(parse(":~?O@"), "1025 vertices");
    }
}
