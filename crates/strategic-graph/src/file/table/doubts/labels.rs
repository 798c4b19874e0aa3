//! Signs that the labels were not cut or spelled as their writer meant.

use std::collections::HashSet;

use itertools::Itertools;
use strategic_core::Result;
use strategic_core::text::clipped;

use crate::file::Format::EdgeList;
use crate::file::source::{self, Source};
use crate::file::table::row::Hash;
use crate::file::table::{Edge, Row, Table, has_attributes};
use crate::file::vertices::Vertices;

/// Fails if what was taken for a comment has the shape of a row, and has a word that is a label
/// elsewhere.
pub fn hashes(table: &Table, vertices: &Vertices, edges: &[Edge]) -> Result<()> {
    let width = edges.iter().map(|edge| edge.row.raw.split_whitespace().count()).max().unwrap_or(2);
    let (separator, ends) = (table.separator, vertices.ends());
    let is_end =
        |word: &str| vertices.find(word.trim()).is_some_and(|vertex| ends.contains(vertex));
    let starts_with_end = |text: &str| match text.trim_start().strip_prefix('"') {
        Some(quoted) => {
            quoted.match_indices('"').any(|(end, _)| is_end(&quoted[..end].replace("\"\"", "\"")))
        }
        None => {
            text.match_indices(separator).take(8).any(|(end, _)| is_end(&text[..end]))
                || is_end(text)
        }
    };
    let words = vertices.labels.iter().flat_map(|(label, _)| label.split([' ', ',', ';']).skip(1));
    let mut in_rows: HashSet<_> = words.filter(|word| word.starts_with('#')).collect();
    for &Hash { comment, before } in &table.hashes {
        table.source.step()?;
        let (word, rest) = comment.split_once(separator).unwrap_or((comment, ""));
        let first = word.split([' ', ',', ';']).next().unwrap_or(word);
        let fits = separator != ' '
            || before.split_whitespace().chain(comment.split_whitespace()).count() <= width;
        let is_row = match before {
            "" if is_end(word) || in_rows.contains(first) => true,
            "" => starts_with_end(rest) && fits,
            _ => is_end(before) && fits,
        };
        if is_row || has_attributes(comment) && before.split(separator).count() < 2 {
            let cause = format!("`{}` is either a comment or has a label", clipped(comment));
            let fix = "put a space after `#`, or the label in double quotes";
            return Err(table.source.doubt(comment, &cause, fix, &[EdgeList]));
        }
        in_rows.extend((!before.is_empty()).then_some(first));
    }
    Ok(())
}

/// Fails if a label looks like a list of neighbours, as in `0 [1, 2]`, or like the start of one, as in
/// `a -> b, c`.
pub fn lists(table: &Table, vertices: &Vertices, edges: &[Edge]) -> Result<()> {
    let label = |edge: &Edge, end: usize| &vertices.labels[edge.ends[end]];
    let is_list = |edge: &Edge, end| label(edge, end).0.starts_with(['[', '{', '(']);
    let are_lists = edges.iter().all(|edge| !is_list(edge, 0) && is_list(edge, 1));
    let has_arrow =
        |edge: &&Edge| [" -> ", " -- ", " → "].iter().any(|arrow| label(edge, 0).0.contains(arrow));
    let Some(edge) = edges.first().filter(|_| are_lists).or(edges.iter().find(has_arrow)) else {
        return Ok(());
    };
    let cause = "this row is either one edge, or a vertex and its neighbours";
    Err(table.source.doubt(edge.row.raw, cause, "write such a row as `a: b c`", &[EdgeList]))
}

/// Fails if another character would separate the labels as well.
pub fn separators(table: &Table, vertices: &Vertices, edges: &[Edge]) -> Result<()> {
    let labels = || vertices.labels.iter().map(|(label, _)| label);
    let is_pair = |label: &&String| {
        let words = label.split(|c: char| !c.is_alphanumeric() && !"_.".contains(c));
        words.filter(|word| !word.is_empty()).nth(1).is_some()
    };
    let fix = "put one space, tab, comma or semicolon between the labels, and quote them";
    if let Some((label, part)) = vertices.labels.iter().find(|(label, _)| is_pair(&label))
        && edges.is_empty()
        && 2 * labels().filter(is_pair).count() > labels().count()
    {
        let cause =
            format!("`{}` would be one label, and the graph would have no edge", clipped(label));
        return Err(table.source.doubt(part, &cause, fix, &[EdgeList]));
    }
    // Spaces fit better than a separator that some rows lack, if more rows have them.
    let has_space = |row: &&Row| row.raw.contains(' ') && row.cells.iter().any(|it| !it.is_quoted);
    let is_rival = table.separator != '\t'
        && (2..table.rows.iter().filter(has_space).count())
            .contains(&table.rows.iter().filter(|row| row.separator == table.separator).count());
    if let Some(row) = table.rows.iter().find(|row| {
        is_rival
            && row.separator == ' '
            && table.separator != ' '
            && row.cells.len() > 1
            && vertices.find(row.raw).is_some()
    }) {
        let cause = format!("`{}` is either an edge or one label", clipped(row.raw));
        return Err(table.source.doubt(row.raw, &cause, fix, &[EdgeList]));
    }
    // NetworkX writes any separator that it is given.
    let is_foreign = |&rival: &char| {
        let is_in_row =
            |row: &Row| row.cells.iter().any(|cell| !cell.is_quoted && cell.raw.contains(rival));
        let has_it = labels().filter(|label| label.contains(rival)).count();
        table.separator != '\t'
            && table.rows.iter().all(is_in_row)
            && has_it > 0
            && (has_it < labels().count() || edges.len() < table.rows.len())
    };
    // `a;b,c` has two labels, whichever of the two separates them.
    let is_tied = |row: &Row| {
        row.separator == ';'
            && row.raw.matches([',', ';']).count() == 2
            && row.cells.len() == 2
            && row.cells.iter().all(|it| !it.is_quoted)
    };
    let is_declared = table.source.text.get(..4).is_some_and(|it| it.eq_ignore_ascii_case("sep="));
    let tied = (!is_declared && table.rows.iter().all(is_tied)).then_some(',');
    let Some(rival) = [':', '|'].into_iter().find(is_foreign).or(tied) else { return Ok(()) };
    let cause = format!("the rows have `{rival}`, which is either the separator or in a label");
    Err(table.source.doubt(table.rows[0].raw, &cause, fix, &[EdgeList]))
}

/// Fails if two labels may be one vertex, or if one may be none.
pub fn spellings(source: &Source, vertices: &Vertices) -> Result<()> {
    // pandas writes a column of integers as `2.0` if it has a gap, and spaces differ unseen.
    for (label, part) in &vertices.labels {
        let plain = match label.parse::<f64>() {
            Ok(x) if x.fract() == 0.0 && label.contains(['.', 'E', 'e']) => x.to_string(),
            _ => label.split_whitespace().join(" "),
        };
        if plain != *label && vertices.find(&plain).is_some() {
            let cause = format!(
                "{:?} and {:?} are either one vertex or two",
                clipped(&plain),
                clipped(label)
            );
            return Err(source.refuse(part, &cause, "spell each vertex in one way"));
        }
    }
    // R writes an empty cell as `NA`, which would join all the vertices that have no edge.
    const MISSING: [&str; 6] = ["na", "n/a", "nan", "null", "none", "-"];
    let words = vertices.labels.iter().filter(|(label, _)| !source::is_number(label)).collect_vec();
    let are_quoted = words.iter().filter(|(_, part)| !part.starts_with('"')).count() == 1;
    match words.iter().find(|(_, part)| MISSING.contains(&&*part.to_lowercase())) {
        Some((_, part)) if are_quoted => Err(source.refuse(
            part,
            &format!("`{part}` is either a missing value or a vertex"),
            "leave a missing value empty, or put the label in double quotes",
        )),
        _ => Ok(()),
    }
}
