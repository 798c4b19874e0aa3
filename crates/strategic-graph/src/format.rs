//! Which format a graph file has.
//!
//! The edge list comes last, because it accepts almost any text: whatever resembles another format
//! is read as that format or refused.

use std::ffi::OsStr;
use std::path::Path;

use strategic_core::Result;
use strategic_core::text::clipped;

use super::{Graph, dimacs, edge_list, foreign, graph6, invalid, nauty, source, sparse6};
use strategic_core::system::read as file;

enum Format {
    Nauty,
    Dimacs,
    EdgeList,
}

/// The graphs in a file, or on standard input if the path is `-`. There is at least one.
pub fn read_file(path: &Path) -> Result<Vec<Graph>> {
    let text = file::read_lossy(path)?;
    read(&text, path.extension().and_then(OsStr::to_str))
        .map_err(|error| error.in_file(file::name(path)))
}

/// The graphs in a text that [`file::decode`] has cleaned. There is at least one. The format
/// follows from the extension, which has no dot, or else from the content.
#[cold]
pub fn read(text: &str, extension: Option<&str>) -> Result<Vec<Graph>> {
    if nauty::lines(text).next().is_none() {
        return Err(invalid("the file has no graph", "write an edge on each line, such as `1 2`"));
    }
    match choose(text, &extension.unwrap_or("").to_ascii_lowercase())? {
        Format::Nauty => nauty::read(text),
        Format::Dimacs => Ok(vec![dimacs::read(text)?]),
        Format::EdgeList => Ok(vec![edge_list::read(text)?]),
    }
}

fn choose(text: &str, extension: &str) -> Result<Format> {
    let is_edge_list = match extension {
        "g6" | "s6" | "d6" | "graph6" | "sparse6" => return Ok(Format::Nauty),
        "col" | "clq" | "dimacs" => return Ok(Format::Dimacs),
        "csv" | "tsv" | "edgelist" | "edges" => true,
        _ => false,
    };
    foreign::refuse_extension(extension)?;
    if source::lines(text).any(is_problem_line) {
        return Ok(Format::Dimacs);
    }
    let headers = [graph6::HEADER, sparse6::HEADER, ">>digraph6<<"];
    if source::lines(text).any(|line| headers.iter().any(|header| line.starts_with(header))) {
        return Ok(Format::Nauty);
    }
    if is_nauty(text, is_edge_list)? {
        return Ok(Format::Nauty);
    }
    if !is_edge_list {
        refuse_headless_dimacs(text)?;
    }
    foreign::refuse_content(text).map(|()| Format::EdgeList)
}

/// Also matches DIMACS's other problems, which its reader refuses by name.
fn is_problem_line(line: &str) -> bool {
    const KINDS: [&str; 11] =
        ["edge", "edges", "col", "clq", "cnf", "sp", "max", "min", "asn", "tw", "td"];
    let mut words = line.split_whitespace();
    words.next().is_some_and(|word| word.eq_ignore_ascii_case("p"))
        && words.next().is_some_and(|word| KINDS.iter().any(|kind| word.eq_ignore_ascii_case(kind)))
        && words.next().is_some_and(source::is_digits)
}

fn refuse_headless_dimacs(text: &str) -> Result<()> {
    let is_edge = |line: &str| {
        let mut words = line.split_whitespace();
        words.next() == Some("e") && words.take(2).filter(|w| source::is_digits(w)).count() == 2
    };
    let mut lines = source::lines(text).filter(|line| !line.starts_with(['c', 'p'])).peekable();
    match lines.peek().copied() {
        Some(first) if lines.all(is_edge) => Err(invalid(
            "this is either DIMACS with no `p` line, or an edge list about a vertex `e`",
            "add `p edge VERTICES EDGES` above this line, or name the file .edgelist",
        )
        .at(source::place(text, first))),
        _ => Ok(()),
    }
}

/// Any line of graph6 is also a lone label, and names such as `Eric` are valid graph6. Only
/// graph6's punctuation outweighs an edge, or the extension of an edge list.
fn is_nauty(text: &str, is_edge_list: bool) -> Result<bool> {
    let lines = nauty::lines(text);
    let is_punctuated = |line: &&str| {
        nauty::has_alphabet(line)
            && line.contains(|c: char| !c.is_ascii_alphabetic() && c != '_' && c != ';')
    };
    let is_mostly_punctuated =
        2 * lines.clone().filter(is_punctuated).count() >= lines.clone().count();
    let is_words = !is_edge_list && lines.clone().all(nauty::has_alphabet);
    if !is_mostly_punctuated && !is_words {
        return Ok(false);
    }
    let Some((line, error)) = lines.clone().find_map(|l| Some((l, nauty::parse(l).err()?))) else {
        return Ok(true);
    };
    let is_one_word = lines.clone().nth(1).is_none() && line.len() > 1;
    let is_doubtful = is_mostly_punctuated
        || is_one_word
        || lines.clone().any(|line| is_punctuated(&line) || nauty::parse(line).is_ok());
    if is_edge_list || !is_doubtful {
        return Ok(false);
    }
    if line.starts_with([':', ';', '&']) {
        return Ok(true);
    }
    let (line_text, fault) = (clipped(line), error.cause());
    Err(invalid(
        format!("`{line_text}` is either part of an edge list or damaged graph6 ({fault})"),
        "fix this line, or name the file .edgelist",
    )
    .at(source::place(text, line)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{assert_refused, seeded, sketch};

    fn first(text: &str, extension: Option<&str>) -> String {
        sketch(&read(text, extension).unwrap()[0])
    }

    #[test]
    fn content_decides_where_the_extension_does_not() {
        for extension in [None, Some("txt"), Some("TXT"), Some("dat"), Some("csv")] {
            assert_eq!(first("c x\np edge 3 1\ne 1 2", extension), "1 2 3 | 1~2");
            assert_eq!(first("B?\nBw", extension), "0 1 2 |");
            assert_eq!(first(">>graph6<<Bw", extension), "0 1 2 | 0~1 0~2 1~2");
            assert_eq!(first(":An", extension), "0 1 | 0~1");
            assert_eq!(first("c d\ne c\np q", extension), "c d e p q | c~d c~e p~q");
            assert_eq!(first("Bo Cy\nEric", extension), "Bo Cy Eric | Bo~Cy");
            assert_eq!(first("a\nb", extension), "a b |");
        }
    }

    #[test]
    fn the_extension_decides_in_any_case() {
        assert_eq!(first("Bw", Some("G6")), "0 1 2 | 0~1 0~2 1~2");
        assert_eq!(first("Bw", Some("EdgeList")), "Bw |");
        assert_eq!(first("e 1 5", Some("edgelist")), "1 e | 1~e");
        assert_refused(read("1 2", Some("Col")), "a DIMACS line starts with");
        assert_refused(read("1 2 3", Some("ADJLIST")), "adjacency list");
    }

    #[test]
    fn ambiguous_content_is_refused_with_both_readings() {
        for text in ["E?Bw\nE?b", "My graphs\nE?Bw\nE?bo", "IheA"] {
            assert_refused(read(text, Some("txt")), "an edge list or damaged graph6");
        }
        assert_refused(read("c x\ne 1 2\ne 2 3", None), "line 2, column 1: this is either DIMACS");
        assert_refused(read("&BP_", None), "digraph6");
        assert_refused(read(":Cw\n;n", None), "incremental sparse6");
    }

    #[test]
    fn an_empty_file_is_refused() {
        for extension in [None, Some("g6"), Some("col"), Some("csv")] {
            for text in ["", " \n\n", "# nothing", ">>graph6<<"] {
                assert_refused(read(text, extension), "no graph");
            }
        }
    }

    #[test]
    fn a_stray_byte_is_harmless_in_a_comment_and_refused_in_a_label() {
        let directory = tempfile::tempdir().unwrap();
        let saved = |name: &str, bytes: &[u8]| {
            std::fs::write(directory.path().join(name), bytes).unwrap();
            read_file(&directory.path().join(name)).map(|graphs| sketch(&graphs[0]))
        };
        assert_eq!(saved("a.col", b"c caf\xe9\r\np edge 2 1\r\ne 1 2").unwrap(), "1 2 | 1~2");
        assert_eq!(saved("a.txt", b"# caf\xe9\na b caf\xe9").unwrap(), "a b | a~b");
        assert_refused(saved("b.txt", b"a b\nc caf\xe9"), "b.txt: line 2, column 3: the label");
    }

    proptest! {
        #![proptest_config(seeded(4000))]

        #[test]
        fn any_text_gives_distinct_labels_or_a_mend(
            text in "(p edge 3 1|e|source|target|sep=|```|[-,;\t\n\n \"#%(){:?~é\u{a0}aB012.]){0,24}",
            extension in prop::sample::select(vec!["", "g6", "col", "csv"]),
        ) {
            match read(&text, Some(extension)) {
                Ok(graphs) => {
                    let graph = graphs[0].clone();
                    prop_assert!(graph.labels().iter().all(|label| !label.is_empty()));
                    prop_assert!(graph.clone().relabelled(graph.labels().to_vec()).is_ok());
                }
                Err(error) => prop_assert!(error.help().is_some()),
            }
        }
    }
}
