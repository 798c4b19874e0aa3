//! Whole files, in each format.

mod layouts;

use proptest::prelude::*;

use super::Format;
use crate::testing::{assert_refused, read_all, read_as, seeded, sketch};

#[track_caller]
fn first(text: &str, extension: &str) -> String {
    sketch(&read_as(text, extension).unwrap())
}

#[track_caller]
fn given(text: &str, format: Format) -> String {
    sketch(&read_all(text, "txt", Some(format)).unwrap()[0].0)
}

#[test]
fn each_format_has_its_own_name() {
    assert!(Format::NAMES.iter().all(|&(name, format)| format.name() == name));
}

#[test]
fn a_signature_decides_where_the_extension_does_not() {
    for extension in ["", "txt", "TXT", "dat", "csv"] {
        assert_eq!(first("c x\np edge 3 1\ne 1 2", extension), "1 2 3 | 1~2");
        assert_eq!(first("c x\np ds 3 1\n1 2", extension), "1 2 3 | 1~2");
        assert_eq!(first("B?\nBw", extension), "0 1 2 |");
        assert_eq!(first(">>graph6<<Bw", extension), "0 1 2 | 0~1 0~2 1~2");
        assert_eq!(first(":An", extension), "0 1 | 0~1");
        assert_eq!(first("// by hand\nstrict graph G {a -- b}", extension), "a b | a~b");
        assert_eq!(first("Creator \"x\"\ngraph\n[ node [ id 4 ] ]", extension), "4 |");
        assert_eq!(first("1: 2 3\n2: 1\n3:\n4:", extension), "1 2 3 4 | 1~2 1~3");
        assert_eq!(first(",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0", extension), "a b c | a~b b~c");
        assert_eq!(first("c d\ne c\np q", extension), "c d e p q | c~d c~e p~q");
        assert_eq!(
            first("graph tree {}\ntree path {}", extension),
            "graph path tree | graph~tree path~tree"
        );
        assert_eq!(first("Bo Cy\nEric", extension), "Bo Cy Eric | Bo~Cy");
        assert_eq!(first("a\nb", extension), "a b |");
    }
}

#[test]
fn the_extension_decides_in_any_case_and_a_given_format_overrules_it() {
    assert_eq!(first("Bw", "G6"), "0 1 2 | 0~1 0~2 1~2");
    assert_eq!(first("Bw", "EdgeList"), "Bw |");
    assert_eq!(first("e 1 5", "edgelist"), "1 e | 1~e");
    assert_eq!(first("1 2 3\n2\n3", "ADJLIST"), "1 2 3 | 1~2 1~3");
    assert_refused(read_as("1 2", "Col"), "a DIMACS line starts with");
    assert_eq!(read_all("1 2", "col", Some(Format::EdgeList)).unwrap()[0].1.edges, 1);
}

#[test]
fn one_text_is_another_graph_in_each_format_that_is_given() {
    let text = "3 1\n2 3";
    assert_eq!(given(text, Format::EdgeList), "1 2 3 | 1~3 2~3");
    assert_eq!(given(text, Format::Pace), "1 2 3 | 2~3");
    assert_eq!(given(text, Format::Matrix), "1 2 | 1~2");
    assert_eq!(given("3 1\n\n3\n2", Format::Metis), "1 2 3 | 2~3");
    assert_eq!(given("3 1 2", Format::AdjacencyList), "1 2 3 | 1~3 2~3");
}

#[test]
fn ambiguous_content_is_refused_with_both_readings() {
    for text in ["E?Bw\nE?b", "My graphs\nE?Bw\nE?bo", "IheA"] {
        assert_refused(read_as(text, "txt"), "an edge list or damaged graph6");
    }
    assert_refused(read_as("c x\ne 1 2\ne 2 3", ""), "line 2, column 1: this is either DIMACS");
    assert_refused(read_as("&BP_", ""), "digraph6");
    assert_refused(read_as(":Cw\n;n", ""), "incremental sparse6");
    assert_refused(read_as("a New York\nb", "adjlist"), "`New` has no row");
}

#[test]
fn formats_that_are_not_read_are_named() {
    for (text, extension, format) in [
        ("1 2", "tgf", "TGF"),
        ("<?xml version='1.0'?>\n<gexf/>", "", "this XML is `gexf`"),
        ("*Vertices 2\n*Edges\n1 2", "net", "Pajek"),
        ("{\n \"edges\": [[1, 2]]\n}", "", "JSON"),
        ("# a\nb\nc\n# b\nc", "", "LGL"),
        ("f1 := Matrix(2,2,[\n[0,1],\n[1,0]]);", "", "a program's data"),
        ("[(1, 2), (2, 3)]", "", "a program's data"),
        ("\nGraph 1, order 2.\n2 1\n0 1", "", "`listg`"),
    ] {
        assert_refused(read_as(text, extension), format);
    }
}

#[test]
fn an_empty_file_is_refused() {
    for extension in ["", "g6", "col", "csv", "dot", "gml", "graphml", "mtx", "metis"] {
        for text in ["", " \n\n", "# nothing", ">>graph6<<"] {
            assert_refused(read_as(text, extension), "no graph");
        }
    }
}

#[test]
fn a_stray_byte_is_harmless_in_a_comment_and_refused_in_a_label() {
    let read =
        |bytes: &[u8], extension| read_all(bytes, extension, None).map(|all| sketch(&all[0].0));
    assert_eq!(read(b"c caf\xe9\r\np edge 2 1\r\ne 1 2", "col").unwrap(), "1 2 | 1~2");
    assert_eq!(read(b"# caf\xe9\na b caf\xe9", "txt").unwrap(), "a b | a~b");
    assert_refused(read(b"a b\nc caf\xe9", "txt"), "line 2, column 3: the label");
}

#[test]
fn a_file_of_nauty_may_mix_formats_headers_and_reports() {
    let text = ">A geng n=3\n>>graph6<<Bw \r\r>>sparse6<<\n:Fa@x^\n?\n>Z 3 graphs generated";
    let orders = read_all(text, "", None).unwrap().into_iter().map(|(graph, _)| graph.order());
    assert_eq!(Vec::from_iter(orders), [3, 7, 0]);
    assert_refused(read_as("Bw\n\n:Fa x^", "g6"), "line 3, column 4: sparse6 has only");
    assert_refused(read_as("Bw\n&BP_", "g6"), "line 2, column 1: this is digraph6");
}

#[test]
fn an_endless_stream_gives_its_graphs() {
    struct Endless;
    impl std::io::Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            (&b"Bw\n"[..]).read(buffer)
        }
    }
    let lines = strategic_core::system::read::Lines::new(Box::new(Endless)).unwrap();
    let mut graphs = super::read(lines, "", None, &Default::default()).unwrap();
    assert_eq!(graphs.nth(1000).unwrap().unwrap().1.edges, 3);
}

#[test]
fn dot_has_chains_subgraphs_ports_and_three_kinds_of_string() {
    let text = r#"/* a */ Graph "my graph" { rankdir = LR; node [shape=box, label=<<b>x -- y</b>>]
        a:n -- b:p:se -- {c; "d \"1\""} [label="u -- v"][w=-1.5] // e -- f
        subgraph s { -2 } subgraph s { "x" + "y" } -- nodes; g, h -- a
    }"#;
    let expected = r#"-2 a b c d "1" g h nodes xy | -2~nodes a~b a~g a~h b~c b~d "1" nodes~xy"#;
    assert_eq!(first(text, "gv"), expected);
    assert_eq!(read_all("digraph{a->b}", "", None).unwrap()[0].1.remark, Some(super::DIRECTED));
    assert_refused(read_as("graph { a -> b }", "dot"), "column 11: expected a name, found `->`");
    assert_refused(read_as("graph { 1a }", "dot"), "found `1a`");
    assert_refused(read_as("graph { a -- b", "dot"), "ends in the middle");
    assert_refused(read_as("graph {} graph {}", "dot"), "a second graph");
    assert_refused(read_as(&format!("graph {}", "{".repeat(99)), "dot"), "over 64 deep");
}

#[test]
fn gml_uses_labels_only_if_they_differ() {
    let graph = |second: &str| {
        format!(
            "graph [ edge [ source 7 target 3 graphics [ id 9 source 1 ] ] # note\n\
             node [ id 7 label \"Z&#252;rich ]\" ] node [ label {second} id 3 ] ]"
        )
    };
    assert_eq!(first(&graph("\"a\""), "gml"), "Zürich ] a | Zürich ]~a");
    assert_eq!(first(&graph("\"Zürich ]\""), "gml"), "3 7 | 3~7");
    assert_refused(
        read_as("graph [ node [ id 1 ] edge [ source 1 target 2 ] ]", "gml"),
        "`2`, which is not a node",
    );
    assert_refused(read_as("graph [ node [ id 1 ] node [ id 1 ] ]", "gml"), "listed twice");
    assert_refused(read_as("graph [ node [ label 1 ] ]", "gml"), "this node has no `id`");
    assert_refused(read_as("graph [ node [ id 1 ]", "gml"), "ends in the middle");
}

#[test]
fn graphml_ignores_data_and_refuses_what_is_no_plain_graph() {
    let read = |inside: &str| read_as(&format!("<graphml><graph>{inside}</graph></graphml>"), "");
    let inside = r#"<edge source="a&amp;b" target='c'/><!-- <node id="x"/> -->
        <node id="a&amp;b"><data><node id="y"/></data></node><node id="c"/>"#;
    assert_eq!(sketch(&read(inside).unwrap()), "a&b c | a&b~c");
    assert_refused(read(r#"<node id="a"><graph/></node>"#), "nested graphs");
    assert_refused(read("<hyperedge/>"), "hyperedges");
    assert_refused(read("</graph><graph>"), "a second graph");
    assert_refused(read("<node/>"), "no readable `id`");
    assert_refused(read("<node id='a'>"), "the XML is damaged");
    assert_refused(read_as("<graphml><graph><node id='a'/>", ""), "ends in the middle");
}

#[test]
fn matrix_market_is_checked_against_its_size() {
    let read = |kind: &str, body: &str| {
        read_as(&format!("%%MatrixMarket matrix {kind}\n%note\n{body}"), "")
    };
    for (kind, body) in [
        ("coordinate pattern symmetric", "3 3 1\n3 1"),
        ("coordinate real general", "3 3 3\n3 1 .5\n1 3 -2\n2 2 0"),
        ("array integer symmetric", "3 3\n0\n0\n1\n0\n0\n0"),
        ("array real skew-symmetric", "3 3\n0\n1\n0"),
    ] {
        assert_eq!(sketch(&read(kind, body).unwrap()), "1 2 3 | 1~3");
    }
    assert_refused(read("coordinate pattern general", "3 3 2\n3 1"), "calls for 2 entries");
    assert_refused(read("coordinate pattern general", "3 2 1\n3 1"), "not square");
    assert_refused(read("coordinate real general", "3 3 1\n3 1 0"), "weight 0 or no edge");
}

#[test]
fn metis_skips_weights_and_needs_each_edge_at_both_ends() {
    assert_eq!(
        first("% x\n4 2 011 2\n1 1 2 9\n1 1 1 9 4 5\n1 1\n1 1 2 5", "graph"),
        "1 2 3 4 | 1~2 2~4"
    );
    assert_refused(read_as("3 1\n2\n\n", "metis"), "vertex 1 lists 2, which does not list it");
    assert_refused(read_as("2 2\n2\n1", "metis"), "counts 2 edges");
    assert_eq!(first("a b", "graph"), "a b | a~b");
}

#[test]
fn a_matrix_may_have_its_size_or_its_labels() {
    for text in [
        "0 1 0\n1 0 0\n0 0 0",
        "3\n010\n100\n000",
        "0,2.5,0\n0,0,0\n0,0,0",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 0 1 0\n\"2\" 1 0 0\n\"3\" 0 0 0",
    ] {
        assert_eq!(given(text, Format::Matrix), "1 2 3 | 1~2", "{text}");
    }
    for text in [
        "a b c\n0 1 0\n1 0 0\n0 0 0",
        "a 0 1 0\nb 1 0 0\nc 0 0 0",
        ",c,b,a\na,0,1,0\nb,0,0,1\nc,0,0,0",
    ] {
        assert_eq!(given(text, Format::Matrix), "a b c | a~b", "{text}");
    }
    assert_refused(read_as("1 -1\n-1 1", "mat"), "the entry -1");
    assert_refused(read_as(",x,y\na,0,1\nb,1,0", "mat"), "the column `x` has no row");
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn any_text_gives_distinct_labels_or_advice(
        text in "(p edge 3 1|e|source|target|sep=|graph|node|id|--|```|[-,;\t\n\n \"#%(){}\\[\\]<>:?~é\u{a0}aB012.]){0,24}",
        extension in prop::sample::select(vec!["", "g6", "col", "csv", "mat", "dot", "gml", "metis", "adjlist", "xml"]),
    ) {
        match read_as(&text, extension) {
            Ok(graph) => {
                prop_assert!(graph.labels().iter().all(|label| !label.is_empty()));
                prop_assert!(graph.clone().relabelled(graph.labels().to_vec()).is_ok());
            }
            Err(error) => prop_assert!(error.help().is_some()),
        }
    }
}
