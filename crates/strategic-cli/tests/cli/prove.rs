//! `prove`, with `verify` as the judge of what it writes.

use std::fs;

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, HOPELESS, THREE_GRAPHS, assert_says, run};

#[test]
fn what_is_proved_is_verified() {
    for (game, outcome, form) in [
        ("nim:3,5,7", "win", "tree"),
        ("nim:1,2,3", "loss", "tree"),
        ("nim:0", "loss", "tree"),
        ("kayles-prime:13", "win", "tree"),
        ("kayles-prime:13 --form graph", "win", "graph"),
        ("nim:1,1 --misere --form tree --threads 1", "win", "tree"),
        ("nim:2,3,5 --after h3=1", "loss", "tree"),
        ("'nim:3 + kayles-prime:5'", "loss", "tree"),
    ] {
        let folder = Folder::new();
        let proved = folder.run(&format!("prove {game} -o p.ron --json")).line();
        let records =
            folder.read("p.ron").lines().filter(|line| line.trim().starts_with('(')).count();
        // The checker takes no hint, so it cannot know that a misère game has no other scores.
        let value = (!game.contains("misere")).then_some(if outcome == "win" { 1 } else { -1 });
        assert_eq!(
            proved,
            json!({"game": proved["game"], "outcome": outcome, "value": value, "form": form,
                   "records": records.to_string(), "file": "p.ron"})
        );
        let verified = folder.run("verify p.ron --json").line();
        for field in ["game", "outcome", "value", "form", "records", "file"] {
            assert_eq!(verified[field], proved[field], "{game}");
        }
    }
}

#[test]
fn the_nimbers_form_proves_the_nimber() {
    // The published nimbers: 2 for this board of Cram, and 4 for this row (OEIS A002187).
    for (game, nimber) in [("cram:4x5", 2), ("kayles-prime:13", 4), ("'nim:3 + cram:4x5'", 3 ^ 2)] {
        let folder = Folder::new();
        let proved = folder.run(&format!("prove {game} --form nimbers -o p.ron --json")).line();
        let verified = folder.run("verify p.ron --json").line();
        assert_eq!((&proved["form"], &verified["nimber"]), (&json!("nimbers"), &json!(nimber)));
        assert_eq!(proved["records"], verified["records"]);
    }
    assert_says(&run("prove nim:1,2 --form nimbers --misere").refusal(2), "impartial");
    assert_says(&run("prove nim:1,2 --form nimbers --smallest").refusal(2), "only a tree");
}

#[test]
fn a_large_strategy_gets_a_compact_form() {
    let folder = Folder::new();
    assert_ne!(folder.run("prove kayles-prime:30 --output p.ron --json").line()["form"], "tree");
    assert_eq!(folder.run("verify p.ron --json").line()["outcome"], "win");
}

#[test]
fn a_proof_outlives_its_graphs_file() {
    let folder = Folder::new();
    folder.write("map.csv", "source,target\nOslo,New York\nNew York,Lima\nLima,Kyiv\nKyiv,Baku\n");
    folder.run("prove node-kayles:@map.csv -o p.ron").text();
    folder.run("verify p.ron --game node-kayles:@map.csv").text();
    fs::remove_file(folder.path("map.csv")).unwrap();
    assert_eq!(folder.run("verify p.ron --json").line()["outcome"], "win");
}

#[test]
fn without_a_file_the_proof_alone_is_on_standard_output() {
    let folder = Folder::new();
    let summary = folder.run("prove nim:1,2 -o p.ron").text();
    for target in ["", "-o -"] {
        let printed = folder.run(&format!("prove nim:1,2 {target}")).exits(0);
        assert_eq!(printed.stdout, folder.read("p.ron"));
        assert_eq!(printed.stderr, summary.replace("p.ron", "standard output"));
        assert_says(&run(&format!("prove nim:1,2 --json {target}")).refusal(2), "add `-o FILE`");
    }
    assert_snapshot!(summary);
}

#[test]
fn nth_and_smallest_choose_the_tree() {
    let tree = |flags| run(&format!("prove kayles-prime:6 {flags}")).exits(0).stdout;
    assert_eq!(tree(""), tree("--nth 0"));
    assert_says(&tree("--nth 0"), r#"(1, S, "1", "3-6")"#);
    assert_says(&tree("--nth 11"), r#"(1, S, "6", "1-4")"#);
    assert_says(&tree("--smallest"), r#"(1, S, "3", "1,5-6")"#);
    assert_says(&run("prove nim:1 --nth 0 --smallest").refusal(2), "cannot be used with");
    assert_says(&run("prove nim:1 --smallest --form graph").refusal(2), "only a tree");
}

#[test]
fn a_failure_leaves_an_existing_file_whole() {
    let folder = Folder::new();
    folder.write("p.ron", "precious").write("paths.g6", THREE_GRAPHS);
    for (arguments, code, phrase) in [
        ("nim:x", 2, "expected a heap's size"),
        ("nim:1,2 --nth 1", 2, "there is no winning strategy number 1"),
        ("node-kayles:@paths.g6", 2, "put one graph in a file of its own"),
        (&format!("{HOPELESS} --timeout 20ms"), 3, "time limit"),
        ("kayles-prime:60 --form tree --timeout 200ms", 3, "time limit"),
    ] {
        assert_says(&folder.run(&format!("prove {arguments} -o p.ron")).refusal(code), phrase);
        assert_eq!(folder.read("p.ron"), "precious");
        assert_eq!(folder.names(), ["p.ron", "paths.g6"]);
    }
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_the_search() {
    let refusal = run(&format!("prove {HOPELESS} -o gone/p.ron")).refusal(2);
    assert_says(&refusal, "its folder does not exist\n   --> gone/p.ron");
}
