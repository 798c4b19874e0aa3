//! DIMACS and PACE: `c` comments, one line `p KIND N M`, and then the edges. An edge is `e U V` in
//! DIMACS, and `U V` in PACE.
//!
//! Nothing but M shows that a file is whole, so M must count either the lines or the distinct
//! edges. The two differ in the many files that list each edge both ways.

use strategic_core::Result;
use strategic_core::text::clipped;

use super::source::{self, Source, is_digits, words};
use super::vertices::Arcs;
use super::{Format, Reading, reading};
use crate::{Graph, invalid};

const DIMACS: [&str; 4] = ["edge", "edges", "col", "clq"];
const PACE: [&str; 7] = ["tw", "td", "tdp", "ds", "cep", "tww", "vc"];
/// Problems of either that are not about one undirected graph.
const OTHERS: [&str; 7] = ["cnf", "sp", "max", "min", "asn", "hs", "ocr"];

fn is_among(word: &str, kinds: &[&str]) -> bool {
    kinds.iter().any(|kind| word.eq_ignore_ascii_case(kind))
}

/// The format that this line is the `p` line of.
pub(super) fn problem_format(line: &str) -> Option<Format> {
    let mut next = words(line);
    let kind = next().eq_ignore_ascii_case("p").then(&mut next).filter(|_| is_digits(next()))?;
    let is_dimacs = is_among(kind, &DIMACS) || is_among(kind, &OTHERS);
    is_among(kind, &PACE).then_some(Format::Pace).or(is_dimacs.then_some(Format::Dimacs))
}

/// The graph in the text. Its vertices are labelled from 1.
pub(super) fn read(source: &Source, format: Format) -> Result<(Graph, Reading)> {
    let (problem_form, edge_form) = match format {
        Format::Pace => ("write `p tw VERTICES EDGES`", "write an edge as `1 2`, on its own line"),
        _ => (
            "write `p edge VERTICES EDGES`, as in `p edge 5 4`",
            "write an edge as `e 1 2`, on a line of its own",
        ),
    };
    let (mut problem, mut arcs, mut listed) = (None, Arcs::new(), 0);
    for line in source.lines().filter(|line| !line.starts_with(['c', 'C'])) {
        let mut next = words(line);
        let refuse = |cause: &str, help| Err(source.refuse(line, cause, help));
        // In PACE no letter opens an edge. The counts may stand alone too, as they do in contests.
        let is_bare = format == Format::Pace && !line.starts_with(['p', 'P']);
        let letter = if !is_bare {
            next()
        } else if problem.is_some() {
            "e"
        } else {
            "p"
        };
        match (letter, problem) {
            ("p" | "P", None) => {
                let kind = if is_bare { PACE[0] } else { next() };
                if !is_among(kind, if format == Format::Pace { &PACE } else { &DIMACS }) {
                    let (format, kind_text) = (format.in_words(), clipped(kind));
                    let cause =
                        format!("the {format} problem `{kind_text}` is not one that is read");
                    return Err(source.refuse(kind, &cause, problem_form));
                }
                let order = source.order(next(), problem_form)?;
                problem = Some((
                    line,
                    order,
                    source.number(next(), "the number of edges", problem_form)?,
                ));
            }
            ("p" | "P", Some(_)) => {
                return refuse("this is a second `p` line", "keep one graph in each file");
            }
            ("e" | "E", None) => return refuse("no `p` line comes before this edge", problem_form),
            ("e" | "E", Some((_, order, _))) => {
                let u = source.vertex(next(), order, edge_form)?;
                let v = source.vertex(next(), order, edge_form)?;
                // Weights may follow, and then a comment; anything else may be a lost line break.
                let mut rest = std::iter::repeat_with(next).take_while(|word| !word.is_empty());
                let weights = if format == Format::Pace { 1 } else { usize::MAX };
                let other = rest
                    .by_ref()
                    .enumerate()
                    .find(|&(i, it)| i >= weights || !source::is_number(it));
                if let Some((_, word)) =
                    other.filter(|&(_, it)| it != "c" && !source::is_comment(it))
                {
                    let cause = format!("`{}` follows the edge", clipped(word));
                    return Err(source.refuse(word, &cause, edge_form));
                }
                arcs.insert(u.min(v), u.max(v));
                listed += 1;
            }
            // Vertices' weights, their geometry, and the generator's parameters.
            ("n" | "d" | "v" | "x", _) => {}
            (word, _) => {
                return refuse(
                    &format!("a DIMACS line starts with `c`, `p` or `e`, not `{}`", clipped(word)),
                    "put `c` before a comment, or name the file .txt if it has another format",
                );
            }
        }
    }
    let Some((line, order, size)) = problem else {
        return Err(source.refuse(source.text, "the file has no `p` line", problem_form));
    };
    check_size(size, listed, &arcs).map_err(|error| error.at(source.place(line)))?;
    Ok(reading(arcs.numbered(order)?, format, None))
}

fn check_size(size: u64, listed: u64, edges: &Arcs) -> Result<()> {
    let distinct = edges.iter().count() as u64;
    let proper = edges.iter().filter(|(u, v)| u != v).count() as u64;
    if [listed, distinct, proper].contains(&size) {
        return Ok(());
    }
    let verdict = if size == 2 * listed {
        "half of the file is missing, or the `p` line counts each edge twice"
    } else if size > distinct {
        "the file seems to be cut short"
    } else {
        "the `p` line seems to be out of date"
    };
    let repeats =
        if listed == distinct { String::new() } else { format!(" ({distinct} distinct)") };
    Err(invalid(
        format!("the `p` line counts {size} edges and the file lists {listed}{repeats}: {verdict}"),
        format!("if the file is whole, change {size} to {listed}; if not, copy it again"),
    ))
}

#[cfg(test)]
mod tests {
    use crate::testing::{assert_refused, read_as, sketch};

    fn read(text: &str) -> strategic_core::Result<crate::Graph> {
        read_as(text, "col")
    }

    #[test]
    fn edges_may_be_listed_and_counted_either_way() {
        for text in [
            "c a path\np edge 4 2\ne 1 2\ne 2 3\n",
            "p col 4 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2",
            "p edge 4 2\ne 1 2\ne 2 1\ne 2 3\ne 3 2",
            "p edge 4 2\ne 1 2\ne 3 3\ne 2 3",
            "c\n P  EDGE\t4 2\nn 1 7\n\nE 1 2 0.5\nc late\ne 3 2 c why",
        ] {
            assert_eq!(sketch(&read(text).unwrap()), "1 2 3 4 | 1~2 2~3", "{text}");
        }
    }

    #[test]
    fn a_count_that_fits_neither_way_is_refused() {
        assert_refused(read("p edge 4 3\ne 1 2\ne 2 3"), "counts 3 edges and the file lists 2");
        assert_refused(read("p edge 4 3\ne 1 2\ne 2 1\ne 2 3\ne 3 2"), "cut short");
        assert_refused(read("p edge 4 4\ne 1 2\ne 2 3"), "or the `p` line counts each edge twice");
        assert_refused(read("p edge 4 1\ne 1 2\ne 2 3"), "change 1 to 2");
    }

    #[test]
    fn errors_name_the_word() {
        for (text, words) in [
            ("c only this", "no `p` line"),
            ("e 1 2", "line 1, column 1: no `p` line comes before"),
            ("p edge 2 0\np edge 2 0", "line 2, column 1: this is a second"),
            ("p cnf 2 1", "column 3: the DIMACS problem `cnf`"),
            ("p edge 1025 0", "column 8: the graph has 1025"),
            ("p edge 99999999999999999999 0", "too large"),
            ("p edge 2 1\ne 0 1", "line 2, column 3: there is no vertex 0"),
            ("p edge 2 1\ne 1 3", "line 2, column 5: there is no vertex 3"),
            ("p edge 2 1\ne 1", "line 2, column 4: the line lacks a vertex"),
            ("p edge 2 1\ne 1 b", "`b` is not a vertex number"),
            ("p edge 3 1\ne 1 2 e 2 3", "column 7: `e` follows the edge"),
            ("p edge 2 1\n1 2", "not `1`"),
        ] {
            assert_refused(read(text), words);
        }
    }
}
