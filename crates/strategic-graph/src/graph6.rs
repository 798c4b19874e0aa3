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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{assert_refused, seeded, sketch};

    #[test]
    fn reads_the_example_in_the_specification() {
        for text in ["DQc", ">>graph6<<DQc\n"] {
            assert_eq!(sketch(&parse(text).unwrap()), "0 1 2 3 4 | 0~2 0~4 1~3 3~4");
        }
    }

    /// The fields are those that nauty writes.
    #[test]
    fn the_size_field_grows_past_62_vertices() {
        let cases = [
            (0, "?", 0),
            (1, "@", 0),
            (62, "}", 316),
            (63, "~??~", 326),
            (64, "~?@?", 336),
            (1024, "~?O?", 87_296),
        ];
        for (order, field, digits) in cases {
            let (graph, text) =
                (Graph::numbered(order, 0, []).unwrap(), field.to_owned() + &"?".repeat(digits));
            assert_eq!(write(&graph), text);
            assert_eq!(parse(&text).unwrap(), graph);
        }
    }

    #[test]
    fn damaged_text_is_refused() {
        assert_refused(parse(""), "ends before");
        assert_refused(parse("~?"), "ends before");
        assert_refused(parse("DQ"), "has length 3, not 2");
        assert_refused(parse("DQcc"), "has length 3, not 4");
        assert_refused(parse("DQd"), "beyond the last vertex");
        assert_refused(parse("Dé"), "not 'é'");
        assert_refused(parse("~?O@"), "1025 vertices");
        assert_refused(parse("~~~~~~~~"), "68719476735 vertices");
        assert_refused(parse(":Fa@x^"), "this is sparse6");
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn what_is_written_is_read_back(order in 1..80_usize, ends: Vec<(usize, usize)>) {
            let edges = ends.into_iter().map(|(u, v)| (u % order, v % order));
            let graph = Graph::numbered(order, 0, edges).unwrap();
            prop_assert_eq!(parse(&write(&graph)).unwrap(), graph);
        }
    }
}
