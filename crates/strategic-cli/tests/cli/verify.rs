//! `verify`: its verdicts, and the exit code of several together.

use insta::assert_snapshot;
use serde_json::json;
use strategic_proof::Proof;

use crate::support::{Folder, assert_says, proof, run};

/// A folder with a proof for each verdict.
fn proofs() -> Folder {
    let folder = Folder::new();
    folder.run("prove nim:1,1 -o good.ron").text();
    folder.write("bad.ron", folder.read("good.ron").replace(r#"S, "h2=0""#, r#"S, "h2=1""#));
    folder.write("rust.ron", proof("chess", "Win", "tree: []"));
    folder.write("vast.ron", proof("nim:99999999999", "Loss", "tree: []"));
    folder
}

#[test]
fn a_valid_proof_has_every_field() {
    let folder = proofs();
    let expected = |file| {
        json!({"file": file, "valid": true, "game": "nim:1,1", "outcome": "loss", "value": -1,
               "nimber": 0, "not_nimber": null, "form": "tree", "records": "4", "trusted": ["moves"]})
    };
    assert_eq!(folder.run("verify good.ron --json").line(), expected("good.ron"));
    assert_eq!(folder.pipe(&folder.read("good.ron"), "verify - --json").line(), expected("-"));
}

#[test]
fn an_invalid_proof_gives_the_line_and_the_play() {
    let [line] = proofs().run("verify bad.ron --json").exits(1).lines().try_into().unwrap();
    assert_eq!(json!([line["valid"], line["line"], line["play"]]), json!([false, 7, ["h1=0"]]));
    for phrase in ["bad.ron: line 7", "`h2=1` is not a legal move", "after the play h1=0"] {
        assert_says(line["error"].as_str().unwrap(), phrase);
    }
}

#[test]
fn text_gives_each_files_verdict_and_what_was_trusted() {
    let all = proofs().run("verify good.ron bad.ron rust.ron").exits(1);
    assert_snapshot!(all.stdout + "\n" + &all.stderr);
}

#[test]
fn every_file_is_checked_and_the_worst_code_wins() {
    let folder = proofs();
    for (files, code, valid) in [
        ("good.ron good.ron", 0, json!([true, true])),
        ("vast.ron good.ron", 3, json!([null, true])),
        ("gone.ron vast.ron good.ron", 2, json!([null, null, true])),
        ("vast.ron rust.ron", 2, json!([null, null])),
        ("vast.ron bad.ron gone.ron good.ron", 1, json!([null, false, null, true])),
    ] {
        assert_eq!(
            folder.run(&format!("verify {files} --json")).exits(code).column("valid"),
            valid
        );
    }
}

#[test]
fn no_record_of_a_tree_can_be_removed() {
    let whole = run("prove nim:1,2,3").exits(0).stdout;
    let lines: Vec<_> = whole.lines().collect();
    let records: Vec<_> = (0..lines.len()).filter(|&i| lines[i].trim().starts_with('(')).collect();
    assert!(records.len() > 20);
    for removed in records {
        let damaged = [&lines[..removed], &lines[removed + 1..]].concat().join("\n");
        let verdict = Folder::new().pipe(&damaged, "verify - --json").exits(1);
        let line = &verdict.lines()[0];
        assert_eq!(line["valid"], false);
        assert_says(&verdict.stderr, &format!("standard input, line {},", line["line"]));
        let play: Vec<String> = serde_json::from_value(line["play"].clone()).unwrap();
        assert_says(&verdict.stderr, &format!("play: {}", play.join(", ")));
    }
}

#[test]
fn game_must_be_the_game_proved() {
    let folder = proofs();
    folder.run("verify good.ron --game 'Nim 1 1'").text();
    for other in ["nim:2,2", "nim:1,1 --misere", "nim:1,1 --after h1=0"] {
        let verdict = folder.run(&format!("verify good.ron --game {other} --json")).exits(1);
        assert_says(&verdict.stderr, "the proof is about `nim:1,1`");
    }
    folder.run("verify rust.ron --game nim:1,1").exits(1);
    folder.run("verify good.ron --game nim:x").refusal(2);
    assert_says(&folder.run("verify good.ron --misere").refusal(2), "--game");

    folder.run("prove nim:2,2 --misere --after h1=0 -o later.ron").text();
    folder.run("verify later.ron --game nim:2,2 --after h1=0 --misere").text();
}

#[test]
fn the_budget_bounds_the_work() {
    let folder = proofs();
    assert_says(&folder.run("verify good.ron --budget 1").exits(3).stderr, "`--budget`");
    folder.run("verify good.ron --budget 100").text();
}

#[test]
fn a_header_reads_no_file_and_may_spell_its_game_in_any_way() {
    let folder = Folder::new();
    folder.write("one.txt", "a\n");
    let verify = |game, label| {
        folder.pipe(&proof(game, "Win", &format!("tree: [(1, S, {label:?})]")), "verify -")
    };
    assert_says(&verify("node-kayles:@one.txt", "a").exits(2).stderr, "a file cannot be named");
    verify("nim:1", "h1=0").exits(0);
    assert_says(&verify("Nim 1", "h1=0").text(), "  nim:1 (normal play)");
    verify("misere(misere(nim:1))", "h1=0").exits(0);
    verify("Nim 1 1", "h1=0").exits(1);
}

#[test]
fn damage_is_code_1_and_a_later_version_is_code_2() {
    let folder = proofs();
    let good = folder.read("good.ron");
    for damaged in ["", "hello", &good[..good.len() - 20]] {
        folder.pipe(damaged, "verify -").exits(1);
    }
    let later = folder.pipe(&good.replace("version: 1", "version: 999"), "verify -").exits(2);
    assert_says(&later.stderr, "version 999");
}

#[test]
fn a_small_file_that_names_dear_moves_or_wide_positions_stops_at_a_limit() {
    let play = |label: &dyn Fn(usize) -> String| {
        let record =
            |depth: usize| format!("({depth},{},{:?}),", ["P", "S"][depth % 2], label(depth));
        format!("tree: [{}]", String::from_iter((1..400).map(record)))
    };
    let slow = "for i = 1, 2e7 do end";
    let endless = format!(
        "return {{start = 0, moves = function(p) {slow} return {{{{move = 1, to = p + 1}}}} end}}"
    );
    let wide = format!(
        "return {{start = 0, parts = function(p) if p == 0 then return {{0}} end {slow} return {{}} end,
         moves = function(p) local m = {{}} for i = 1, 1000 do m[i] = {{move = i, to = i}} end return m end}}"
    );
    let folder = Folder::new();
    for text in [
        proof(&format!("lua:\"{endless}\""), "Win", &play(&|_| "1".to_owned())),
        proof(&format!("lua:\"{wide}\""), "Nimber(1)", r#"nimbers: [Has(1, "", 0, 1)]"#),
    ] {
        let verdict = folder.pipe(&text, "verify - --budget 1000 --json").exits(3);
        assert_says(&verdict.stderr, "more than the 1s that a file of its size gets");
        assert_eq!(verdict.column("valid"), json!([null]));
    }

    let huge = folder.pipe(&proof("cram:99x99", "Win", "tree: []"), "verify -").exits(2);
    assert_says(&huge.stderr, "is about `cram:99x99`, and the board has 9801 cells");

    let heaps = format!("subtraction:1:1000{}", ",0".repeat(200_000));
    let text = proof(&heaps, "Win", &play(&|depth| format!("h1={}", 1000 - depth)));
    text.parse::<Proof>().unwrap().save(folder.path("wide.ron.zst")).unwrap();
    assert_says(&folder.run("show wide.ron.zst").refusal(3), "that a file of its size gets");
}
