//! Files as nauty writes them: a graph a line, each in graph6 or sparse6. They are read as a stream.

use strategic_core::system::read::Lines;
use strategic_core::text::clipped;
use strategic_core::{Error, Place, Result};

use super::source::{self, Source};
use super::{Format, Graphs, Reading, reading};
use crate::{Graph, graph6, six_bit, sparse6};

/// So many lines that are all graph6 are no list of names.
const ENOUGH_LINES: usize = 64;

/// Reads lines into `head` until it is plain whether the file is one of nauty's, and has a graph.
///
/// A name such as `Eric` is valid graph6 too. So the signature is a header, or a start that is all
/// graph6 and has either punctuation or nothing else after it.
pub(super) fn begins(
    lines: &mut Lines,
    head: &mut String,
    known: Option<Format>,
    extension: &str,
) -> Result<bool> {
    if known.is_some_and(|format| format != Format::Graph6) {
        return Ok(false);
    }
    let may_be_words = !matches!(extension, "csv" | "tsv" | "edgelist" | "edges");
    let (mut is_known, mut valid, mut punctuated) = (known.is_some(), 0, 0);
    while let Some(text) = lines.append_line(head)? {
        is_known |= text.trim_start().starts_with(">>") && text.contains("6<<");
        for line in graph_lines(text) {
            if is_known {
                return Ok(true);
            }
            if parse(line).is_err() {
                return Ok(false);
            }
            valid += 1;
            punctuated += usize::from(is_punctuated(line));
        }
        if punctuated >= 2 || may_be_words && valid >= ENOUGH_LINES {
            return Ok(true);
        }
    }
    Ok(valid > 0 && (may_be_words || 2 * punctuated >= valid))
}

/// The graphs of the `head` that has been read, and then those of the other `lines`.
pub(super) fn stream(head: &str, mut lines: Lines) -> Graphs {
    let (mut text, mut offset, mut number, mut has_failed) = (head.to_owned(), 0, 0, false);
    let mut next = move || -> Result<Option<(Graph, Reading)>> {
        loop {
            let Some(whole) = text[offset..].split_inclusive('\n').next() else {
                text.clear();
                offset = 0;
                match lines.append_line(&mut text)? {
                    Some(_) => continue,
                    None => return Ok(None),
                }
            };
            (offset, number) = (offset + whole.len(), number + 1);
            if let Some(line) = graph_lines(whole).next() {
                let column = fault(line).as_ptr().addr() - whole.as_ptr().addr();
                let place = || Place::in_text(whole, column).on_line(number);
                let graph = parse(line).map_err(|error| error.at(place()))?;
                return Ok(Some(reading(graph, Format::Graph6, None)));
            }
        }
    };
    Box::new(std::iter::from_fn(move || {
        (!has_failed).then(|| next().inspect_err(|_| has_failed = true).transpose()).flatten()
    }))
}

/// The error for a text that is not all graph6, if it may have been before some damage.
pub(super) fn doubt(source: &Source) -> Option<Error> {
    let lines = graph_lines(source.text);
    let (count, punctuated) =
        (lines.clone().count(), lines.clone().filter(|it| is_punctuated(it)).count());
    let is_words = lines.clone().all(has_alphabet)
        && lines
            .clone()
            .any(|line| count == 1 && line.len() > 1 || is_punctuated(line) || parse(line).is_ok());
    let mut faults = lines.filter_map(|line| Some((line, parse(line).err()?)));
    let (line, error) = (is_words || 2 * punctuated >= count).then(|| faults.next())??;
    if line.starts_with([':', ';', '&']) {
        return Some(error.at(source.place(fault(line))));
    }
    let (text, fault) = (clipped(line), error.cause());
    let cause = format!("`{text}` is either part of an edge list or damaged graph6 ({fault})");
    Some(source.doubt(line, &cause, "fix this line", &[Format::EdgeList]))
}

/// The lines that should each hold a graph, without their headers.
pub(super) fn graph_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    // nauty's programs report on standard error in lines that are often captured with the graphs.
    let is_report = |line: &str| line.starts_with(">A ") || line.starts_with(">Z ");
    source::lines(text)
        .map(|line| line.trim_start_matches(graph6::HEADER).trim_start_matches(sparse6::HEADER))
        .filter(move |line| !line.is_empty() && !is_report(line))
}

fn parse(line: &str) -> Result<Graph> {
    if line.starts_with(':') { sparse6::parse(line) } else { graph6::parse(line) }
}

/// Whether the line has only characters that one of nauty's formats would have there.
fn has_alphabet(line: &str) -> bool {
    line.strip_prefix([':', ';', '&']).unwrap_or(line).chars().all(six_bit::is_digit)
}

/// Whether it also has a character that a name would not have.
fn is_punctuated(line: &str) -> bool {
    has_alphabet(line) && line.contains(|c: char| !c.is_ascii_alphabetic() && c != '_' && c != ';')
}

/// The line from its first stray character, or else all of it.
fn fault(line: &str) -> &str {
    let digits = line.strip_prefix(':').unwrap_or(line);
    digits.find(|c| !six_bit::is_digit(c)).map_or(line, |index| &digits[index..])
}
