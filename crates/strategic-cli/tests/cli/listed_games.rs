//! Games as RON graphs and as Gambit's trees.

use serde_json::json;

use crate::support::{Folder, Run, assert_says};

fn ron(positions: &str, command: &str) -> Run {
    Folder::new()
        .write("g.RON", format!("(start: \"a\", {positions})"))
        .run(&format!("{command} @g.RON --json"))
}

fn efg(nodes: &str, command: &str) -> Run {
    let text =
        format!("EFG 2 R \"a \\\"title\\\"\" {{ \"A\" \"B\" }}\n{}", nodes.replace('\'', "\""));
    Folder::new().write("g.efg", text).run(&format!("{command} @g.efg --json"))
}

#[test]
fn a_graph_has_scores_nimbers_and_repeated_labels() {
    let scored =
        r#"positions: {"a": (moves: [("x", "b"), ("x", "c")]), "b": (score: 2), "c": (score: -3)}"#;
    let line = ron(scored, "solve").line();
    assert_eq!((&line["value"], &line["best_move"]), (&json!(3), &json!("x#2")));
    let heap = r#"impartial: true, positions: {"a": (moves: [("1", "b"), ("2", "c")]), "b": (moves: [("1", "c")]), "c": ()}"#;
    assert_eq!(ron(heap, "solve").line()["nimber"], 2);
}

#[test]
fn a_cycle_is_named_wherever_it_can_be_reached_and_only_then() {
    let graph = |start_moves: &str| {
        format!(
            r#"positions: {{"a": (moves: [("win", "end"), {start_moves}]), "end": (), "b": (moves: [("there", "c")]), "c": (moves: [("back", "b")])}}"#
        )
    };
    for command in ["count", "strategies"] {
        let refusal = ron(&graph(r#"("in", "b")"#), command).refusal(2);
        assert_says(&refusal, "the cycle b → c → b, by the moves there, back\n play: in\n");
        ron(&graph(""), command).exits(0);
    }
    assert_eq!(ron(&graph(r#"("in", "b")"#), "solve").line()["best_move"], "win");
    assert_says(
        &ron(&format!("impartial: true, {}", graph(r#"("in", "b")"#)), "solve").refusal(2),
        "the cycle",
    );
}

#[test]
fn a_bad_graph_is_refused_with_its_place() {
    for (positions, cause) in [
        (r#"positions: {"a": (), "a": ()}"#, "`a` is listed twice"),
        (r#"positions: {"b": ()}"#, "`a` is not listed"),
        (
            r#"positions: {"a": (moves: [("x", "z")])}"#,
            "`z` is not listed\n   --> g.RON, line 1, column 46",
        ),
        (r#"positions: {"a": (scor: 1)}"#, "`scor`"),
        (r#"positions: {"a": (score: 0.5)}"#, "line 1"),
        (r#"positions: {"a": (score: 9223372036854775807)}"#, "beyond ±2^62"),
        (r#"impartial: true, positions: {"a": (score: 0)}"#, "not a loss"),
    ] {
        assert_says(&ron(positions, "solve").refusal(2), cause);
    }
}

/// Player 2 starts and moves twice running, with a bonus on the way. The payoffs sum to 1.
const TREE: &str = "p 'r' 2 1 '' { 'a' 'a' } 0
    p '' 2 2 '' { '' 'y' } 1 'bonus' { -1e-1 .1 }
    t '' 2 '' { 1/3, 2/3 }  t '' 3 '' { 10e-1 0 }
    p '' 1 1 '' { 'u' 'v' } 0  t '' 2  t '' 3 'again' { 1 0 }";

#[test]
fn a_tree_is_solved_in_exact_fractions_for_the_player_who_starts() {
    let line = efg(TREE, "solve --moves").line();
    // 2/3 + 1/10 − 1/2, and 0 − 1/2.
    assert_eq!(
        line["moves"][0],
        json!({"move": "a", "outcome": "win", "value": "4/15", "nimber": null})
    );
    assert_eq!(
        line["moves"][1],
        json!({"move": "a#2", "outcome": "loss", "value": "-1/2", "nimber": null})
    );
    assert_eq!(efg(TREE, "strategies").line()["moves"], json!([["a", "pass", "#1"]]));
    assert_eq!(efg(TREE, "count").line()["strategies"], "3");
    assert_eq!(efg(TREE, "count --player second").line()["strategies"], "2");
    assert_eq!(efg("t '' 1 '' { 1 0 }", "prove -o p.ron").line()["value"], "1/2");
    assert_eq!(efg("t '' 1 '' { 5 1 }", "solve").line()["value"], 2);
}

#[test]
fn a_tree_outside_our_class_is_refused_with_the_reason() {
    for (nodes, cause) in [
        ("c '' 1 '' { 'h' 1/2 't' 1/2 } 0 t '' 0 t '' 0", "a chance move"),
        ("p '' 1 1 '' { 'a' 'b' } 0 t '' 0 t '' 1 '' { 1 1 }", "not constant-sum"),
        ("p '' 1 1 '' { 'a' 'b' } 0 p '' 2 1 '' { 'c' } 0 t '' 0 p '' 2 1 0 t '' 0", "imperfect"),
        ("p '' 3 1 '' { 'a' } 0 t '' 0", "no player 3"),
        ("p '' 1 1 '' { 'a' 'b' } 0 t '' 0", "found the end of the file"),
        ("t '' 0 t '' 0", "the tree is complete"),
        ("t '' 1", "has no payoffs"),
        ("t '' 1 '' { 0,5 0,5 }", "found 4"),
        ("t '' 1 '' { 1/0 0 }", "found `1/0`"),
        ("t '' 1 '' { 1e401 0 }", "at most 400 digits"),
        ("t '' 1 '' { 1e99999999999 0 }", "expected a payoff"),
        ("p '' 1 1 '' { 'a' 'b' } 0 t '' 1 '' { 1 0 } t '' 1 '' { 0 1 }", "other payoffs"),
    ] {
        let refusal = efg(nodes, "solve").refusal(2);
        assert_says(&refusal, cause);
        assert_says(&refusal, "g.efg, line 2");
    }
    let three =
        Folder::new().write("g.efg", r#"EFG 2 R "" { "" "" "" } t "" 0"#).run("solve @g.efg");
    assert_says(&three.refusal(2), "3 players");
}
