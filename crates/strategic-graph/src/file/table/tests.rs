//! Edge lists as people and programs write them.

use itertools::Itertools;
use proptest::prelude::*;

use crate::testing::{assert_refused, read_all, read_as, seeded, sketch};
use crate::{Format, Graph};

fn read(text: &str) -> strategic_core::Result<Graph> {
    read_as(text, "edgelist")
}

#[track_caller]
fn check(texts: &[&str], expected: &str) {
    for text in texts {
        assert_eq!(read(text).map(|graph| sketch(&graph)).as_deref(), Ok(expected), "{text:?}");
    }
}

#[test]
fn separators_comments_and_further_columns_change_nothing() {
    check(
        &[
            "1 2\n2 10\n7",
            "  1   2 \n\n2\t10\t\n7 7\n2 1\n",
            "1,2\n2, 10\n7,\n,\n",
            "1,\t2\n2,\t10\n7",
            "\t1\t\t2\n\t2\t10\n7",
            "1 2\n2,10\n7;7",
            "1;2;0,5\n2;10;1,5\n7;;\n;;",
            "sep=;\n1;2\n2;10\n7",
            "\"1\",\"2\"\n\"2\",\"10\"\n\"7\",\"\"\n\"\",\"\"",
            "1,2,\"a note,\n3,4\"\n2,10,\n7",
            "1 2 {'weight': 3, 'tag': 'a;b'}\n2 10 {}\n7",
            "# it's a \"path\n% sym\n1,2 # one, two\n2,10\n7 #alone",
            "1 -- 2\n2 -> 10\n7",
            "```csv\n1,2\n2,10\n7\n```",
        ],
        "1 2 7 10 | 1~2 2~10",
    );
}

#[test]
fn headers_and_their_titles_are_skipped() {
    check(
        &[
            "source,target\na,b\nb,c",
            "From To\na b\nb c",
            "Node 1\tNode 2\tWeight\na\tb\t1\nb\tc\t2",
            "source_id;target_id\na;b\nsource_id;target_id\nb;c",
            ",source,target\n0,a,b\n1,b,c",
            "weight,to,from\n5,a,b\n6,b,c",
            "Roads in 2020,\n,\nfrom,to\na,b\nb,c",
        ],
        "a b c | a~b b~c",
    );
    check(&["u v\n1 2\n2 3", ",x,y\n0,1,2\n1,2,3", "Roads\nx,y\n1,2\nx,y\n2,3"], "1 2 3 | 1~2 2~3");
}

#[test]
fn labels_that_resemble_a_header_are_kept() {
    check(&["node1,node2\nnode2,node3"], "node1 node2 node3 | node1~node2 node2~node3");
    check(&["a start\nstart end"], "a end start | a~start end~start");
    check(&["from to\nsource target"], "source target | source~target");
    check(&["a b\n1 2\nb 1", "1 2\na b\nb 1"], "1 2 a b | 1~2 1~b a~b");
}

#[test]
fn labels_keep_their_text() {
    check(
        &["New York,Zürich\nSan José", "New York\tZürich\nSan José\t"],
        "New York San José Zürich | New York~Zürich",
    );
    check(&["\"a, b\" \"say \"\"c\"\"\""], "a, b say \"c\" | a, b~say \"c\"");
    check(&["a, b\tc, d"], "a, b c, d | a, b~c, d");
    check(&["(0, 0) (0, 1) {}"], "(0, 0) (0, 1) | (0, 0)~(0, 1)");
    check(&["C#,Room #1"], "C# Room #1 | C#~Room #1");
}

#[test]
fn integers_come_first_by_value() {
    check(&["10 b\n9 B\n-3 a\n1 01"], "-3 01 1 9 10 B a b | -3~a 01~1 9~B 10~b");
}

#[test]
fn rows_with_two_readings_are_refused() {
    for (text, words) in [
        ("source target\nsource a", "line 1, column 1: `source target` is either a header"),
        ("My roads\nfrom to\na b", "line 2, column 1: `from to` is either a header"),
        ("u,v\n1,2\n2,3\n3,4\n4,x", "`u,v` is either a header"),
        ("Roads\n1 2", "either a title or an isolated vertex"),
        ("Oslo,Rome\nNew York", "line 2, column 1: `New York` is either an edge or one label"),
        ("1 2 0,5\n2 3 1,5", "`1 2 0` is either one label or several"),
        ("a b 0,5", "`a b 0` is either one label or several"),
        ("1,2\n3,,5", "line 2, column 1: a label is missing"),
        ("1,2.0\n2,", "line 1, column 3: \"2\" and \"2.0\" are either one vertex or two"),
        ("a b,c\na\u{a0}b,d", "either one vertex or two"),
        ("1,2\n3,NA", "`NA` is either a missing value"),
        ("from,to,km\na,b,5\nTotal,,5", "line 3, column 1: this row is either a sum"),
        ("1-2\n2-3", "would have no edge"),
        ("\"1 2\"\n\"2 3\"", "would have no edge"),
    ] {
        assert_refused(read(text), words);
    }
}

#[test]
fn signs_of_another_reading_are_refused_until_the_format_is_given() {
    for (text, words) in [
        ("a b c\nb c\nc", "either an adjacency list or an edge list"),
        ("0 1 2 3\n1 0 2 3\n2 0 1 3\n3 0 1 2", "either an adjacency list or an edge list"),
        ("1 2 3\n2 4", "the rows differ in length"),
        ("a b c\nb d e\nc f g", "`c` is either a note on an edge or belongs to a label"),
        ("Ann Lee Bob Ray\nCy Poe Di Fox", "`Ray` is either a note"),
        ("3 2\n1 2\n2 3", "`3 2` is either the graph's size"),
        ("4\n0 1\n1 2\n2 3", "`4` is either the graph's size"),
        ("0 1 0\n1 0 1\n0 1 0", "either an adjacency matrix or"),
        ("3\n0 5 0\n5 0 2\n0 2 0", "either an adjacency matrix or"),
        ("010\n101\n010", "either an adjacency matrix or"),
        ("0,5,7\n1,5,9\n2,7,9", "the numbers of the rows"),
        ("0,1\na,b\nb,c", "the numbers of the columns"),
        ("0 0 1 2\n4 2 2 3", "the ends of several edges"),
        ("(0, 0):(0, 1):9\n(0, 0):(0, 2):6", "would have no edge"),
        ("V1 V2 V3\n1 0 1 1\n2 1 0 1\n3 1 1 0", "either an adjacency matrix or"),
        ("#a b\nb c", "`#a b` is either a comment or has a label"),
        ("a #b {}\nc d {}", "`#b {}` is either a comment"),
        ("Ann Lee|Bob\nBob|Cy Poe", "the rows have `|`"),
        ("from to\n1 5 6\n3 7 8\n4 8 9", "the numbers of the rows"),
        ("id,x,y\n0,5,6\n2,7,8\n3,8,9", "notes on the edges"),
        ("weight,u,v\n0.5,1,2\n0.7,2,3", "notes on the edges"),
        (",a,b,c\na,,1,\nb,1,,1\nc,,1,", "either an adjacency matrix or"),
        ("0 [1, 2]\n1 [0]\n2 [0]", "a vertex and its neighbours"),
        ("a -> b, c\nb -> d", "a vertex and its neighbours"),
        ("a -> b c\nb -> d e", "`c` is either a note"),
        ("graph TD\nA --> B\nB --> C", "Mermaid"),
    ] {
        let error = read(text).unwrap_err();
        assert_eq!(error.reason(), Some(strategic_core::Reason::GraphFormat), "{text}");
        assert_refused(read(text), words);
        assert!(read_all(text, "txt", Some(Format::EdgeList)).is_ok(), "{text}");
    }
}

#[test]
fn what_only_resembles_those_signs_is_read() {
    let path = "0 1 2 3 | 0~1 1~2 2~3";
    check(
        &[
            "0 1 3\n1 2 1\n2 3 2",
            "0 1 red\n1 2 blue\n2 3 red",
            "# Directed graph: path.txt\n# Nodes: 4 Edges: 3\n# FromNodeId\tToNodeId\n0\t1\n1\t2\n2\t3",
            "#from to\n# 0 3\n0 1\n1 2\n2 3",
            "0,1,{'weight': 1}\n1,2,{}\n2,3,{'a': 1, 'b': 2}",
            "\"from\" \"to\"\n\"1\" 0 1\n\"2\" 1 2\n\"3\" 2 3",
            "\"\",\"V1\",\"V2\"\n\"1\",0,1\n\"2\",1,2\n\"3\",2,3",
            ",0,1\n0,0,1\n1,1,2\n2,2,3",
            ",Unnamed: 0,x,y\n0,0,0,1\n1,4,1,2\n2,5,2,3",
            "Unnamed: 0,x,y\n0,0,1\n2,1,2\n5,2,3",
        ],
        path,
    );
    check(&["1\n2\n3\n1 2"], "1 2 3 | 1~2");
    check(&["s t {}\n1 2 {}"], "1 2 s t | 1~2 s~t");
    check(&["person,friend,years\na,b,5\nb,c,7"], "a b c | a~b b~c");
    check(&["0 1 1\n1 2 1\n2 0 1"], "0 1 2 | 0~1 0~2 1~2");
}

#[test]
fn damage_is_placed() {
    assert_refused(read("a,b\nc,\"d\ne,f"), "line 2, column 3: this quote is never closed");
    assert_refused(read("a,\"b\nc\",d"), "line 1, column 3: the label `b\\nc` has a line break");
    assert_refused(read("1,2\n#REF!,3"), "line 2, column 1: the label `#REF!`");
    assert_refused(read("sep=|\n1|2"), "line 1, column 5: `|` is not a separator");
    assert_refused(read("source,target\n,\n"), "no vertex");
}

#[test]
fn limits_are_named() {
    let star = |order: usize| (1..order).map(|v| format!("0 {v}")).join("\n");
    assert_eq!(read(&star(1024)).unwrap().neighbours(0).len(), 1023);
    assert_refused(read(&star(1025)), "line 1024, column 3: the label `1024` takes the graph past");
    assert_refused(read(&"1 ".repeat(10_001)), "limit of 10000 words");
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn the_order_of_rows_and_of_ends_changes_nothing(
        edges in prop::collection::vec(("[a-d]|[1-9]{1,2}", "[1-9]{1,2}"), 1..12),
        separator in "[ \t,;]",
    ) {
        let forward = edges.iter().map(|(u, v)| format!("{u}{separator}{v}")).join("\n");
        let backward = edges.iter().rev().map(|(u, v)| format!("{v} {u}")).join("\n");
        let read = |text: &str| read_all(text, "txt", Some(Format::EdgeList)).map(|mut it| it.remove(0).0);
        let graph = read(&forward).unwrap();
        prop_assert_eq!(&graph, &read(&backward).unwrap());
        let pairs = edges.iter().filter(|(u, v)| u != v).map(|(u, v)| (u.min(v), u.max(v)));
        prop_assert_eq!(graph.edges().count(), pairs.unique().count());
    }
}
