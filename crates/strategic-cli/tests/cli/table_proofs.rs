//! `table --proofs`. With `--timeout 0` every search fails, so a row then comes from a proof.

use std::fs;

use serde_json::json;

use crate::support::{Folder, assert_says, run};
use crate::table::{DAWSON, with_a_gap};

const DAWSONS: &str = "table 'kayles-prime:{n}' 1..5 --proofs . --json";

#[test]
fn each_term_is_proved_and_a_rerun_searches_none() {
    for (template, flags, form) in [
        ("cram:3x{n}", "", Some("nimbers")),
        ("node-kayles:grid:3x{n}", "", Some("nimbers")),
        ("kayles:{n}0", "", Some("nimbers")),
        ("nim:{n} + cram:2x3 + kayles:4", "", Some("nimbers")),
        ("misere(nim:{n},3)", "", Some("tree")),
        ("nim:{n},3", "--outcome-only", None),
    ] {
        let folder = Folder::new();
        let table = format!("table '{template}' 2..5 --proofs a/b --json {flags}");
        let first = folder.run(&table).exits(0);
        assert_eq!(first.stdout, run(&table.replace("--proofs a/b", "")).text());

        let files = fs::read_dir(folder.path("a/b")).unwrap().map(|entry| entry.unwrap().path());
        let verified = folder.command("verify --json").args(files).output().unwrap();
        let verified = String::from_utf8(verified.stdout).unwrap();
        assert_eq!(verified.matches(r#""valid":true"#).count(), 4, "{verified}");
        assert!(form.is_none_or(|form| verified.matches(form).count() == 4), "{verified}");

        let again = folder.run(&format!("{table} --timeout 0")).exits(0);
        assert_eq!(again.stderr, "");
        for field in ["n", "game", "outcome", "value", "nimber"] {
            assert_eq!(again.column(field), first.column(field), "{template}");
        }
        for row in again.lines() {
            let after = format!("solve {} --after {} --json", row["game"], row["best_move"]);
            assert_ne!(run(&after).line()["outcome"], row["outcome"], "{row}");
        }
    }
}

#[test]
fn a_file_that_does_not_prove_its_term_is_replaced_with_a_note() {
    let folder = Folder::new();
    folder.run(DAWSONS).text();
    let name = |n| format!("kayles-prime_{n}.ron");
    let read_all = || [1, 2, 3, 4, 5].map(|n| folder.read(&name(n)));
    let good = read_all();
    folder.write(&name(1), &good[0][..good[0].len() - 4]).write(&name(2), &good[2]);
    folder.write(&name(3), good[2].replace("Nimber(2)", "Nimber(7)"));
    folder.run("prove kayles-prime:5 --form tree -o kayles-prime_5.ron").text();

    let again = folder.run(DAWSONS).exits(0);
    assert_eq!(again.column("nimber"), json!(DAWSON[1..=5]));
    assert_eq!(again.stderr.lines().count(), 4, "{}", again.stderr);
    for n in [1, 2, 3, 5] {
        assert_says(&again.stderr, &format!("{} again: ", name(n)));
    }
    assert_eq!(read_all(), good);
    assert_says(&folder.run(&format!("{DAWSONS} --budget 0")).exits(0).stderr, "`--budget`");
}

#[test]
fn a_proof_of_a_later_version_is_left_alone() {
    let folder = Folder::new();
    folder.write("kayles-prime_1.ron", "Proof(version: 99,");
    assert_says(&folder.run(DAWSONS).refusal(2), "kayles-prime_1.ron");
    assert_eq!(folder.read("kayles-prime_1.ron"), "Proof(version: 99,");
}

#[test]
fn an_unknown_term_leaves_no_file() {
    let folder = Folder::new();
    let table = with_a_gap(&folder);
    let run = folder.run(&format!("{table} --proofs p --timeout 250ms --json")).exits(3);
    assert_eq!(run.column("nimber"), json!([1, null, 2]));
    assert_eq!(fs::read_dir(folder.path("p")).unwrap().count(), 2);
    assert_says(
        &folder.run(&format!("{table} --proofs 1.csv")).refusal(2),
        "cannot make this folder",
    );
}
