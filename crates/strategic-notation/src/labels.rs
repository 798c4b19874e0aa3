//! The labels that may follow graph6 text: `1..11`, or `a,b,"New York"`. Each vertex gets one.

use itertools::Itertools;
use strategic_core::Result;
use strategic_core::text::clipped;

use strategic_core::cursor::{Cursor, like};
use strategic_graph::Graph;

const RANGE: &str = "node-kayles:g6:Bg:1..3";
const LIST: &str = "node-kayles:g6:Bg:a,b,\"New York\"";

/// Reads labels, and gives them to the graph's vertices in order.
pub(crate) fn relabel(cursor: &mut Cursor<'_>, graph: Graph) -> Result<Graph> {
    let (start, order) = (cursor.offset(), graph.order());
    let check_count = |cursor: &Cursor<'_>, count: u64| {
        if count == order as u64 {
            return Ok(());
        }
        let cause = format!("the number of labels is {count}, and the number of vertices {order}");
        Err(cursor.error(start, cause).with_help("give one label for each vertex"))
    };
    let after_digits = cursor.rest().trim_start_matches(|c: char| c.is_ascii_digit());
    let labels = if after_digits.trim_start().starts_with("..") {
        let first = cursor.number("the first label", RANGE)?;
        cursor.eat("..");
        let last = cursor.number("the last label", RANGE)?;
        check_count(cursor, (last + 1).saturating_sub(first))?;
        (first..=last).map(|label| label.to_string()).collect()
    } else {
        let mut labels = vec![(cursor.offset(), label(cursor)?)];
        while cursor.eat(",") {
            labels.push((cursor.offset(), label(cursor)?));
        }
        check_count(cursor, labels.len() as u64)?;
        if let Some((offset, label)) = labels.iter().duplicates_by(|(_, label)| label).next() {
            let cause = format!("two vertices have the label `{}`", clipped(label));
            return Err(cursor.error(*offset, cause).with_help("give each a label of its own"));
        }
        labels.into_iter().map(|(_, label)| label).collect()
    };
    graph.relabelled(labels).map_err(|error| cursor.locate(start, error))
}

fn label(cursor: &mut Cursor<'_>) -> Result<String> {
    cursor.count_item()?;
    if let Some(label) = cursor.quoted()? {
        return Ok(label);
    }
    match cursor.take_while(|c| c.is_alphanumeric() || c == '_' || c == '-') {
        "" => Err(cursor.expected("a vertex's label").with_help(like(LIST))),
        label => Ok(label.to_owned()),
    }
}
