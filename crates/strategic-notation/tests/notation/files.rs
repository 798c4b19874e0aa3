//! Notation that names files.

use std::fs;

use itertools::Itertools;
use strategic_core::text::quoted;
use strategic_core::{ErrorKind, Result};
use strategic_notation::{Files, parse};
use tempfile::TempDir;

use crate::support::{outline, parse_one};

fn write(directory: &TempDir, name: &str, contents: &str) -> String {
    let path = directory.path().join(name);
    fs::write(&path, contents).unwrap();
    path.to_str().unwrap().to_owned()
}

fn outlines(text: &str) -> Result<Vec<String>> {
    Ok(parse(text, Files::Read)?.iter().map(outline).collect())
}

#[test]
fn a_files_graph_gets_a_name_that_needs_no_file() {
    let directory = TempDir::new().unwrap();
    let cases = [
        ("a.g6", "Bg\n", "node-kayles:g6:Bg"),
        ("a.col", "p edge 3 2\ne 1 2\ne 2 3\n", "node-kayles:g6:Bg:1..3"),
        ("a.csv", "a,b\nb,c.d\n", "node-kayles:g6:Bg:a,b,\"c.d\""),
    ];
    for (file, contents, name) in cases {
        let path = write(&directory, file, contents);
        assert_eq!(outlines(&format!("node-kayles:@{path}")).unwrap(), [name]);
        assert_eq!(outline(&parse_one(name)), name);
    }
}

#[test]
fn a_path_runs_to_an_operator_or_is_quoted() {
    let directory = TempDir::new().unwrap();
    let bare = write(&directory, "My Graph (1) a+b thenceforth.g6", "Bg");
    let awkward = quoted(&write(&directory, "a + b; c).g6", "Bg"));
    let cases = [
        ("G ", "G"),
        ("G + nim:1", "Sum[G | nim:1]"),
        ("G  * nim:1", "Sequence[G | nim:1]"),
        ("G Then nim:1", "Sequence[G | nim:1]"),
        ("misere(G )", "Misere[G]"),
        ("after(G; 1)", "After[G <1>]"),
    ];
    for ((text, tree), path) in cases.into_iter().cartesian_product([bare, awkward]) {
        let games = outlines(&text.replace('G', &format!("node-kayles @{path}"))).unwrap();
        assert_eq!(games, [tree.replace('G', "node-kayles:g6:Bg")]);
    }
}

#[test]
fn a_file_of_many_graphs_gives_a_game_for_each() {
    let directory = TempDir::new().unwrap();
    let many = format!("node-kayles:@{}", write(&directory, "many.g6", "A_\nBg\nBw\n"));
    let one = format!("node-kayles:@{}", write(&directory, "one.g6", "A?\n"));
    let expected = ["A_", "Bg", "Bw"].map(|graph| {
        format!("Misere[Sum[node-kayles:g6:A? | Sequence[node-kayles:g6:{graph} | nim:1]]]")
    });
    assert_eq!(outlines(&format!("misere({one} + {many} * nim:1)")).unwrap(), expected);

    let error = outlines(&format!("{many} + {many}")).unwrap_err();
    assert_eq!(error.cause(), "this is a second file of many graphs");
    let column = many.chars().count() + " + node-kayles:@".len();
    assert_eq!(error.place().unwrap().column(), column as u64);
}

#[test]
fn a_files_errors_name_the_file() {
    let directory = TempDir::new().unwrap();
    let damaged = write(&directory, "damaged.col", "p edge 2 1\ne 1 3\n");
    let error = outlines(&format!("nim:1 + node-kayles:@{damaged}")).unwrap_err();
    assert_eq!((error.file(), error.place().unwrap().line()), (Some(&*damaged), 2));

    let error = outlines(&format!("node-kayles:@{damaged}.missing")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
    assert!(error.to_string().contains("damaged.col.missing"), "{error}");
}

#[test]
fn a_refused_file_is_refused_alike_whether_or_not_it_exists() {
    let directory = TempDir::new().unwrap();
    let path = write(&directory, "a.g6", "Bg");
    let refusal = || parse(&format!("node-kayles:@{path}"), Files::Refuse).unwrap_err();
    let present = refusal();
    fs::remove_file(&path).unwrap();
    assert_eq!(present.cause(), "a file cannot be named here");
    assert_eq!(present, refusal());
}
