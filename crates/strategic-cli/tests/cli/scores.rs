//! Proofs with a strategy for each player, through `prove`, `verify`, `show` and `table`.
//!
//! The values of the Connect Four positions are those of plain minimax.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Folder, assert_says, proof, run};

/// Worth −2 to the first player, who holds out longest by playing column 1.
const LOST: &str = "connect4:4x4:3144433431";

/// Its terms 1 to 4 are worth −2, 0, 3 and 0.
const TABLE: &str = "table 'connect4:4x4:211444221{n}' 1..4 --json";

#[track_caller]
fn needs_both_strategies(game: &str, outcome: &str, value: i64) {
    let folder = Folder::new();
    for command in [&format!("prove {game} -o p.ron --json"), "verify p.ron --json"] {
        let line = folder.run(command).line();
        assert_eq!(json!([line["outcome"], line["value"]]), json!([outcome, value]), "{line}");
    }
    let text = folder.read("p.ron");
    let (head, lists) = text.split_once(": [\n").unwrap();
    let (head, form) = head.rsplit_once(' ').unwrap();
    let (first, second) = lists.split_once("    ],\n    second: [\n").unwrap();
    for (damaged, cause) in [
        (format!("{head}{form}: [], second: [{second}"), "S is given no move"),
        (format!("{head}second: [{second}"), "the first player's strategy"),
        (format!("{head}{form}: [{first}], second: [])"), "is not answered"),
        (format!("{head}{form}: [{first}])"), "the second player's is missing"),
    ] {
        assert_says(&folder.write("bad.ron", damaged).run("verify bad.ron").exits(1).stderr, cause);
    }
}

#[test]
fn a_draw_needs_both_strategies() {
    for game in ["magic-sum", "tic-tac-toe", "tic-tac-toe --form graph"] {
        needs_both_strategies(game, "draw", 0);
    }
}

#[test]
fn a_draw_of_connect_four_needs_both_strategies() {
    needs_both_strategies("connect4:4x4", "draw", 0);
}

#[test]
fn a_score_needs_both_strategies() {
    needs_both_strategies(LOST, "loss", -2);
    needs_both_strategies("connect4:4x4:11423424 --form graph", "win", 1);
}

#[test]
fn outcome_only_proves_no_value() {
    let folder = Folder::new();
    assert_says(&folder.run(&format!("prove {LOST} -o p.ron")).text(), "wins; value -2\n");
    assert_says(&folder.run("verify p.ron").text(), "wins; value -2\n");
    for command in [&format!("prove {LOST} --outcome-only -o p.ron"), "verify p.ron"] {
        assert_says(&folder.run(command).text(), "the second player wins\n");
        assert_eq!(
            folder.run(&format!("{command} --json")).line().get("value"),
            Some(&Value::Null)
        );
    }
    assert!(!folder.read("p.ron").contains("second:"));
}

#[test]
fn show_says_what_each_strategy_guarantees_and_how_each_play_ends() {
    let shown = |game: &str, format: &str| {
        let proof = run(&format!("prove {game}")).exits(0).stdout;
        Folder::new().pipe(&proof, &format!("show - --format {format}")).text()
    };
    let draw = "'after(tic-tac-toe; b2; a1; c1; a3; a2; c2)'";
    let score = "connect4:4x4:42214212134";
    let shown =
        [shown(draw, "tree"), shown(LOST, "tree"), shown(score, "plays"), shown(score, "dot")];
    assert_snapshot!(shown.join("\n----\n"));
}

#[test]
fn each_strategys_worst_play_is_its_guarantee() {
    for form in ["tree", "graph"] {
        let proof = run(&format!("prove {LOST} --form {form}")).exits(0).stdout;
        let shown = Folder::new().pipe(&proof, "show - --json").exits(0);
        assert_eq!(shown.column("value"), json!([-2, -2]));
        assert_eq!(shown.column("at_least"), json!([-2, 2]));
        for line in shown.lines() {
            let scores: Vec<i64> = serde_json::from_value(line["scores"].clone()).unwrap();
            assert_eq!(scores.len(), line["moves"].as_array().unwrap().len());
            assert_eq!(scores.into_iter().min(), line["at_least"].as_i64());
        }
    }
    let unchecked = proof("go", "Score(7)", "tree: [], second: []");
    let shown = Folder::new().pipe(&unchecked, "show -").exits(0).stdout;
    assert_says(&shown, "claims that the first player wins; value 7");
    assert_says(&shown, "the second player, scores at least -7");
}

#[test]
fn a_table_of_scores_resumes_with_each_value_and_a_move_that_gets_it() {
    let folder = Folder::new();
    // Worth −1, and only −2 after the first of its moves.
    let lost = "table 'connect4:4x4:1333114214{n}' 3 --json";
    for (table, values) in [(TABLE, json!([-2, 0, 3, 0])), (lost, json!([-1]))] {
        assert_eq!(folder.run(&format!("{table} --proofs .")).exits(0).column("value"), values);
        let again = folder.run(&format!("{table} --proofs . --timeout 0")).exits(0);
        assert_eq!((again.column("value"), &*again.stderr), (values, ""));
        for row in again.lines() {
            let after = run(&format!("solve {} --after {} --json", row["game"], row["best_move"]));
            assert_eq!(after.line()["value"], -row["value"].as_i64().unwrap(), "{row}");
        }
    }
}

#[test]
fn a_table_of_outcomes_takes_proofs_of_scores_but_not_the_reverse() {
    let folder = Folder::new();
    let table = |flags| folder.run(&format!("{TABLE} --proofs . {flags}")).exits(0);
    let outcomes = table("--outcome-only");
    assert_eq!(outcomes.column("value"), json!([null, 0, null, 0]));
    assert_eq!(table("").stderr.matches("again: it proves only who wins").count(), 2);
    let again = table("--outcome-only --timeout 0");
    for field in ["outcome", "value"] {
        assert_eq!(again.column(field), outcomes.column(field));
    }
}
