//! The DIMACS graph format: `c` comments, one `p edge N M` line, then `e U V` lines.
//!
//! Nothing but M shows that a file is whole, so M must count either the `e` lines or the distinct
//! edges. The two differ in the many files that list each edge both ways.

use std::collections::BTreeSet;
use std::str::SplitWhitespace;

use strategic_core::text::clipped;
use strategic_core::{Error, Result};

use super::{Graph, check_order, invalid, source};

const PROBLEM_FORM: &str = "write `p edge VERTICES EDGES`, as in `p edge 5 4`";
const EDGE_FORM: &str = "write an edge as `e 1 2`, on a line of its own";

/// The `p` line.
struct Problem<'a> {
    line: &'a str,
    order: usize,
    size: u64,
}

/// The words of a line that are still to be read.
struct Words<'a> {
    text: &'a str,
    line: &'a str,
    rest: SplitWhitespace<'a>,
}

/// The graph in the text. Its vertices are labelled from 1.
pub(super) fn read(text: &str) -> Result<Graph> {
    let (mut problem, mut edges, mut listed) = (None, BTreeSet::new(), 0);
    for line in source::lines(text).filter(|line| !line.starts_with(['c', 'C'])) {
        let mut words = Words { text, line, rest: line.split_whitespace() };
        let refuse = |cause: &str, help| Err(invalid(cause, help).at(source::place(text, line)));
        match (words.rest.next().unwrap_or(""), &problem) {
            ("p" | "P", None) => problem = Some(words.problem()?),
            ("p" | "P", Some(_)) => {
                return refuse("this is a second `p` line", "keep one graph in each DIMACS file");
            }
            ("e" | "E", None) => return refuse("no `p` line comes before this edge", PROBLEM_FORM),
            ("e" | "E", Some(problem)) => {
                edges.insert(words.edge(problem.order)?);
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
    let Some(problem) = problem else {
        let error = invalid("the file has no `p` line", PROBLEM_FORM);
        return Err(error.at(source::place(text, text)));
    };
    check_size(problem.size, listed, &edges)
        .map_err(|error| error.at(source::place(text, problem.line)))?;
    Graph::numbered(problem.order, 1, edges)
}

fn check_size(size: u64, listed: u64, edges: &BTreeSet<(usize, usize)>) -> Result<()> {
    let distinct = edges.len() as u64;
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

impl<'a> Words<'a> {
    fn problem(&mut self) -> Result<Problem<'a>> {
        let kind = self.word("the word `edge`", PROBLEM_FORM)?;
        if !["edge", "edges", "col", "clq"].iter().any(|known| kind.eq_ignore_ascii_case(known)) {
            let cause = format!("the DIMACS problem `{}` is not `edge` or `col`", clipped(kind));
            return Err(self.refuse(kind, cause, PROBLEM_FORM));
        }
        let (word, order) = self.number("the number of vertices", PROBLEM_FORM)?;
        check_order(order.into()).map_err(|error| error.at(source::place(self.text, word)))?;
        let (_, size) = self.number("the number of edges", PROBLEM_FORM)?;
        Ok(Problem { line: self.line, order: order as usize, size })
    }

    fn edge(&mut self, order: usize) -> Result<(usize, usize)> {
        let (u, v) = (self.vertex(order)?, self.vertex(order)?);
        // Weights may follow, and then a comment; anything else may be a lost line break.
        match self.rest.find(|word| !source::is_number(word)) {
            Some(word) if word != "c" && !source::is_comment(word) => {
                Err(self.refuse(word, format!("`{}` follows the edge", clipped(word)), EDGE_FORM))
            }
            _ => Ok((u.min(v), u.max(v))),
        }
    }

    fn vertex(&mut self, order: usize) -> Result<usize> {
        let (word, vertex) = self.number("a vertex number", EDGE_FORM)?;
        if (1..=order as u64).contains(&vertex) {
            return Ok(vertex as usize - 1);
        }
        let cause = format!("there is no vertex {vertex} in a graph of order {order}");
        Err(self.refuse(word, cause, "number the vertices from 1 up to the `p` line's count"))
    }

    fn number(&mut self, what: &str, help: &str) -> Result<(&'a str, u64)> {
        let word = self.word(what, help)?;
        word.parse().map(|number| (word, number)).map_err(|_| {
            let fault = if source::is_digits(word) { "is too large to be" } else { "is not" };
            self.refuse(word, format!("`{}` {fault} {what}", clipped(word)), help)
        })
    }

    fn word(&mut self, what: &str, help: &str) -> Result<&'a str> {
        let end = &self.line[self.line.len()..];
        self.rest.next().ok_or_else(|| self.refuse(end, format!("the line lacks {what}"), help))
    }

    fn refuse(&self, word: &str, cause: String, help: &str) -> Error {
        invalid(cause, help).at(source::place(self.text, word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{assert_refused, sketch};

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
