//! `table`: its formats, its unknown terms and its files.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, THREE_GRAPHS, assert_says, run};

/// The nimbers of Dawson's chess from 0: OEIS A002187.
pub const DAWSON: [u64; 14] = [0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2, 4];

/// The arguments of a table whose terms 1 and 3 are paths of 2 and 3, and whose term 2 is
/// a graph that no search finishes.
pub fn with_a_gap(folder: &Folder) -> &'static str {
    let rim = (0..300).map(|i| format!("{i},{}\n{i},{}\n", (i + 1) % 300, (i + 17) % 300));
    folder.write("2.csv", format!("source,target\n{}", String::from_iter(rim)));
    folder.write("1.csv", "source,target\na,b\n").write("3.csv", "source,target\na,b\nb,c\n");
    "table 'node-kayles:@{n}.csv' 1..3"
}

fn terms(bfile: &str) -> Vec<&str> {
    bfile.lines().filter(|line| !line.starts_with('#')).collect()
}

#[test]
fn a_bfile_has_comments_and_then_a_term_a_line() {
    let bfile = run("table 'kayles-prime:{n}' 0..13 --format bfile --threads 1").text();
    let expected: String = DAWSON.iter().enumerate().map(|(n, a)| format!("{n} {a}\n")).collect();
    let comments = bfile.strip_suffix(&expected).expect(&bfile);
    assert!(terms(comments).is_empty() && comments.contains("kayles-prime:{n}"), "{bfile}");
    assert_says(&run("table 'kayles:{n}' 1 --format bfile").text(), "classic Kayles 0.77");
}

#[test]
fn without_a_nimber_a_term_is_the_score() {
    // Bouton: misère Nim on one heap is lost only at 1, and normal Nim only at 0.
    let misere = run("table 'nim:{n}' 0..2 --misere --format bfile").text();
    assert_eq!(terms(&misere), ["0 1", "1 -1", "2 1"]);
    assert!(misere.is_ascii(), "{misere}");
    let outcomes = run("table 'nim:{n}' 0..2 --outcome-only --format bfile").text();
    assert_eq!(terms(&outcomes), ["0 -1", "1 1", "2 1"]);
}

#[test]
fn a_line_of_json_is_n_and_the_line_of_solve() {
    for flags in ["", "--misere", "--outcome-only", "--after h2=0"] {
        let lines = run(&format!("table 'nim:{{n}},3,{{n}}{{n}}' 1..2 --json {flags}")).lines();
        let solve = |n| {
            let mut line = run(&format!("solve nim:{n},3,{n}{n} --json {flags}")).line();
            line["n"] = json!(n);
            line
        };
        assert_eq!(lines, [1, 2].map(solve));
    }
}

#[test]
fn a_range_includes_both_ends_however_it_is_written() {
    let numbers = |range| run(&format!("table 'nim:{{n}}' '{range}' --json")).column("nimber");
    for range in ["4..6", "4..=6", " 4 .. 6 "] {
        assert_eq!(numbers(range), json!([4, 5, 6]));
    }
    assert_eq!((numbers("7"), numbers("7..7")), (json!([7]), json!([7])));
    assert_eq!(numbers("9223372036854775807"), json!([i64::MAX]));
}

#[test]
fn csv_quotes_commas_and_quotes() {
    let csv = run(r#"table 'node-kayles:g6:@:"a,b" + nim:{n}' 0 --format csv"#).text();
    let row = r#"0,"node-kayles:g6:@:""a,b"" + nim:0",win,1,1,"1:a,b""#;
    assert_eq!(csv, format!("n,game,outcome,value,nimber,best_move\n{row}\n"));
}

#[test]
fn an_unknown_term_is_no_number_and_ends_only_a_bfile() {
    let folder = Folder::new();
    let table = with_a_gap(&folder);
    let run = |flags| folder.run(&format!("{table} --timeout 250ms {flags}")).exits(3);
    let json = run("--json --format csv -o t.csv");
    assert_eq!(json.column("outcome"), json!(["win", "unknown", "win"]));
    assert_eq!(json.column("nimber"), json!([1, null, 2]));
    assert_says(&json.stderr, "term: n = 2\n");
    assert_says(&json.stderr, "help: allow more time with `--timeout`");
    assert_says(&folder.read("t.csv"), ",unknown,,,\n3,");
    assert_says(&run("").stdout, "\n2  unknown\n3        2  first\n");
    assert_eq!(terms(&run("--format bfile").stdout), ["1 1"]);
    let svg = run("--format svg").stdout;
    assert_eq!(svg.matches("<circle").count(), 2);
    assert_says(&svg, "n = 2: unknown");
}

#[test]
fn a_plot_is_well_formed_and_puts_each_term_in_its_place() {
    let template = r#"kayles-prime:{n} + node-kayles:g6:A_:"<a>","&]]>" + nim:1"#;
    let svg = run(&format!("table '{template}' 0..13 --format svg")).text();
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(document.descendants().any(|node| node.text() == Some(template)));
    let place = |node: roxmltree::Node<'_, '_>| {
        ["cx", "cy"].map(|name| node.attribute(name).unwrap().parse::<f64>().unwrap())
    };
    let dots: Vec<_> =
        document.descendants().filter(|node| node.has_tag_name("circle")).map(place).collect();
    assert_eq!(dots.len(), DAWSON.len());
    let (across, up) = (dots[1][0] - dots[0][0], dots[0][1] - dots[1][1]);
    assert!(across > 10.0 && up > 10.0);
    for (n, [x, y]) in dots.iter().enumerate() {
        let read = [(x - dots[0][0]) / across, (dots[0][1] - y) / up].map(f64::round);
        assert_eq!(read, [n as f64, DAWSON[n] as f64]);
    }
}

#[test]
fn a_file_gets_the_format_of_its_name_unless_another_is_asked_for() {
    let folder = Folder::new();
    for (file, flags, same) in [
        ("t.txt", "", ""),
        ("t.txt", "--json", "--json"),
        ("t.CSV", "", "--format csv"),
        ("t.svg", "", "--format svg"),
        ("t.svg", "--format bfile", "--format bfile"),
    ] {
        assert_eq!(folder.run(&format!("table 'nim:{{n}}' 0..2 -o {file} {flags}")).text(), "");
        assert_eq!(folder.read(file), run(&format!("table 'nim:{{n}}' 0..2 {same}")).text());
    }
    assert_eq!(folder.names(), ["t.CSV", "t.svg", "t.txt"]);
}

#[test]
fn rows_come_as_they_finish_and_a_killed_run_spares_an_old_file() {
    let folder = Folder::new();
    let table = with_a_gap(&folder);
    folder.write("old.txt", "precious");
    for file in ["old.txt", "new.txt"] {
        let arguments = format!("{table} --timeout 60s --json --format bfile -o {file}");
        let mut child = folder.command(&arguments).stdout(Stdio::piped()).spawn().unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
        assert_eq!(child.try_wait().unwrap(), None);
        child.kill().and_then(|()| child.wait()).unwrap();
        assert_says(&first.unwrap().unwrap(), r#"{"n":1,"#);
    }
    assert_eq!(folder.read("old.txt"), "precious");
    assert_eq!(terms(&folder.read("new.txt")), ["1 1"]);
}

#[test]
fn a_bad_table_is_refused_before_any_search() {
    let folder = Folder::new();
    folder.write("1.g6", THREE_GRAPHS).write("t.txt", "precious");
    let refusals = [
        "cram:3x4 1..12",
        "'cram:3x{n}' 12..1",
        "'cram:3x{n}' -1..12",
        "'cram:3x{n}' 1..",
        "'nim:{n}' 0..18446744073709551615",
        "'cram:30x{n}' 30..40",
        "'nim:{n}' 9223372036854700000..9223372036854775808",
        "'cram:{n}x{m}' 1..2",
        "'node-kayles:@{n}.g6' 1",
    ];
    let refuse = |arguments| folder.run(&format!("table {arguments} -o t.txt")).refusal(2);
    assert_snapshot!(refusals.map(refuse).join("\n"));
    assert_eq!(folder.read("t.txt"), "precious");
    assert_says(&run("table 'nim:{n}' 1 --json --format csv").refusal(2), "add `-o FILE`");
    assert_says(&run("table 'cram:30x{n}' 30 -o gone/t.txt").refusal(2), "gone/t.txt");
}
