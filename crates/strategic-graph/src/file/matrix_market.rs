//! Matrix Market: a banner, the size, and then the entries of a square matrix. An entry other than 0
//! is an edge.

use strategic_core::Result;
use strategic_core::text::clipped;

use super::source::{Source, words};
use super::vertices::Arcs;
use super::{DIRECTED, Format, Reading, reading};
use crate::Graph;

const BANNER: &str = "start the file like `%%MatrixMarket matrix coordinate pattern symmetric`";
const SIZE: &str = "write the numbers of rows, of columns and of entries";
const ENTRY: &str = "write an entry as its row, its column and its value";

/// The graph in the text. Its vertices are labelled from 1.
pub(super) fn read(source: &Source) -> Result<(Graph, Reading)> {
    let banner = source.text.trim_start().lines().next().unwrap_or("");
    let lower = banner.to_ascii_lowercase();
    let kinds: Vec<_> = lower.trim_start_matches('%').split_whitespace().collect();
    let ["matrixmarket", "matrix", layout @ ("coordinate" | "array"), field, symmetry] = kinds[..]
    else {
        return Err(source.refuse(banner, "this is not the banner of Matrix Market", BANNER));
    };
    let mut lines = source.lines().filter(|line| !line.starts_with('%'));
    let size = lines.next().ok_or_else(|| source.cut_short())?;
    let mut next = words(size);
    let order = source.order(next(), SIZE)?;
    if source.order(next(), SIZE)? != order {
        let cause = "the matrix is not square, so it is not an adjacency matrix";
        return Err(source.refuse(size, cause, "write a row and a column for each vertex"));
    }
    // An array lists its entries column by column, and a symmetric one only the lower triangle.
    let first_row = |column| match symmetry {
        "general" => 0,
        "skew-symmetric" => column + 1,
        _ => column,
    };
    let mut places = (0..order).flat_map(|v| (first_row(v)..order).map(move |u| (u, v)));
    let due = match layout {
        "array" => places.clone().count() as u64,
        _ => source.number(next(), "the number of entries", SIZE)?,
    };
    let (mut arcs, mut listed) = (Arcs::new(), 0);
    for line in lines {
        let mut next = words(line);
        let (u, v) = match layout {
            "array" => source.step().map(|()| places.next().unwrap_or_default())?,
            _ => (source.vertex(next(), order, ENTRY)?, source.vertex(next(), order, ENTRY)?),
        };
        let mut is_edge = field == "pattern";
        for word in std::iter::repeat_with(next).take(if field == "complex" {
            2
        } else {
            usize::from(!is_edge)
        }) {
            let value = word.parse::<f64>().ok().filter(|value| value.is_finite());
            let refusal = || {
                source.refuse(word, &format!("expected a value, found `{}`", clipped(word)), ENTRY)
            };
            is_edge |= value.ok_or_else(refusal)? != 0.0;
        }
        if is_edge {
            arcs.insert(u, v);
        } else if layout == "coordinate" && u != v && !source.has_format {
            let cause = "this entry is either an edge of weight 0 or no edge";
            let fix = "give an edge another weight";
            return Err(source.doubt(line, cause, fix, &[Format::MatrixMarket]));
        }
        listed += 1;
    }
    if listed != due {
        let cause = format!("this line calls for {due} entries, and the file lists {listed}");
        return Err(source.refuse(size, &cause, "copy the file again, or correct the line"));
    }
    let is_directed = symmetry == "general" && arcs.one_way().is_some();
    Ok(reading(arcs.numbered(order)?, Format::MatrixMarket, is_directed.then_some(DIRECTED)))
}
