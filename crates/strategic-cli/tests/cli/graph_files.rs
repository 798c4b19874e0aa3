//! Graph files as other tools write them. The nimbers are those of a naive solver on the graphs that
//! those tools were given.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::support::{Folder, assert_says};

fn folder() -> Folder {
    Folder::with_copies("fixtures/inputs/graphs")
}

#[test]
fn a_file_with_one_reading_is_read_and_the_reading_is_stated() {
    for (file, format, vertices, edges, nimber) in [
        ("r-table.txt", "edgelist", 6, 7, 0),
        ("first-edge.edgelist", "edgelist", 5, 3, 3),
        ("pace.gr", "pace", 5, 3, 1),
        ("weighted.csv", "edgelist", 6, 5, 0),
        ("tree.lst", "adjlist", 7, 6, 2),
    ] {
        let line = folder().run(&format!("solve node-kayles:@{file} --json")).line();
        let found =
            ["graph_format", "vertices", "edges", "nimber"].map(|field| line[field].clone());
        assert_eq!(json!(found), json!([format, vertices, edges, nimber]), "{file}");
    }
    let text = folder().run("count arc-kayles:@pace.gr").text();
    assert_says(&text, "5 vertices and 3 edges, read as PACE");
}

#[test]
fn a_file_with_two_readings_is_refused_until_the_flag_settles_it() {
    for (file, format, nimber) in [
        ("neighbours.txt", "adjlist", 2),
        ("counts-first.txt", "pace", 0),
        ("sized-matrix.txt", "matrix", 2),
    ] {
        let command = format!("solve node-kayles:@{file}");
        let refusal = folder().run(&command).refusal(2);
        assert_says(&refusal, &format!("`{format}`"));
        assert_says(&refusal, "`edgelist` with `--graph-format`");
        assert_eq!(
            folder().run(&format!("{command} --graph-format {format} --json")).line()["nimber"],
            nimber
        );
    }
}

#[test]
fn a_file_with_no_sure_reading_is_refused_with_the_cause() {
    for (file, cause) in [
        ("full-names.edgelist", "not just two labels"),
        ("colons.edgelist", "not just two labels"),
        ("listg.txt", "nauty's `listg`"),
    ] {
        assert_says(&folder().run(&format!("solve node-kayles:@{file}")).refusal(2), cause);
    }
}

#[test]
fn a_stream_of_graphs_is_answered_before_it_ends() {
    let folder = Folder::new();
    let mut command = folder.command("solve node-kayles:@- --json");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(output).lines().map(Result::unwrap);
    // Three isolated vertices, twice, and then a path of 3 (OEIS A002187).
    input.write_all(b"B?\nB?\n").unwrap();
    assert!(answers.by_ref().take(2).all(|line| line.contains("\"nimber\":1")));
    input.write_all(b"Bg\n").unwrap();
    assert_says(&answers.next().unwrap(), "\"nimber\":2");
    input.write_all(b"Bgg\n").unwrap();
    assert_says(&answers.next().unwrap(), "line 4, column 1");
    assert_eq!(child.wait().unwrap().code(), Some(2));
}
