//! `show`: the drawings, the links of a graph, and proofs whose rules are not at hand.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, Run, assert_says, proof, run};

fn show(game: &str, flags: &str) -> Run {
    show_text(&run(&format!("prove {game}")).exits(0).stdout, flags)
}

fn show_text(proof: &str, flags: &str) -> Run {
    Folder::new().pipe(proof, &format!("show - {flags}"))
}

/// A draw in a game of Rust's, where the first player's strategy may go round for ever.
fn endless_draw() -> String {
    let first = r#"(1, S, "on", Node(1), "b"), (2, P, "back", See(0)), (2, P, "stop", Node(2))"#;
    let second = r#"(1, P, "on", Node(1), "b"), (2, S, "stop", Node(2), "c")"#;
    proof("loop", "Draw", &format!("graph: [{first}], second: [{second}]"))
}

#[test]
fn heaps_are_drawn() {
    assert_snapshot!(show("nim:2,0,3", "").text());
}

#[test]
fn skittles_are_drawn_play_by_play() {
    assert_snapshot!(show("kayles-prime:6 --smallest", "--format plays").text());
}

#[test]
fn sums_and_sequences_are_drawn_operand_by_operand() {
    assert_snapshot!(show("'nim:1 * kayles-prime:3 + simple:1,1'", "--format tree").text());
}

#[test]
fn what_is_too_large_to_draw_is_given_in_numbers() {
    let huge = "nim:9223372036854775807,0";
    let games = [huge, &format!("'{huge} + nim:1,1'"), "node-kayles:path:5"];
    assert_snapshot!(games.map(|game| show(game, "").text()).join("\n----\n"));
}

#[test]
fn a_graphs_links_are_references_in_a_tree_and_edges_in_dot() {
    let shown =
        ["tree", "dot"].map(|format| show("nim:1,2 --form graph", &format!("--format {format}")));
    assert_snapshot!(shown.map(Run::text).join("\n----\n"));
}

#[test]
fn json_gives_the_plays_of_strategies_from_either_form() {
    for (game, player) in [("nim:2,3,5", "first"), ("nim:2,2", "second"), ("nim:0", "second")] {
        let listed = run(&format!("strategies {game} --player {player} --json")).line();
        let (outcome, value) = if player == "first" { ("win", 1) } else { ("loss", -1) };
        let scores = vec![1; listed["moves"].as_array().unwrap().len()];
        assert_eq!(
            show(game, "--json").line(),
            json!({"game": game, "outcome": outcome, "value": value, "player": player,
                   "at_least": 1, "checked": true, "scores": scores,
                   "moves": listed["moves"], "plays": listed["plays"]})
        );
    }
    // It has one winning strategy, so the graph must unfold to the tree.
    assert_eq!(show("nim:2,3,5 --form graph", "--json").line(), show("nim:2,3,5", "--json").line());
    assert_eq!(
        show("nim:2,3,5 --form graph", "--format plays").text(),
        show("nim:2,3,5", "--format plays").text()
    );
}

#[test]
fn a_proof_without_rules_is_shown_unchecked() {
    let shown = ["tree", "plays"].map(|format| {
        let shown = show_text(&endless_draw(), &format!("--format {format}")).exits(0);
        assert_says(&shown.stderr, "`loop` are not built in, so the proof is shown unchecked");
        shown.stdout
    });
    assert_snapshot!(shown.join("\n----\n"));

    let json = show_text(&endless_draw(), "--json").exits(0);
    assert_eq!(json.column("player"), json!(["first", "second"]));
    assert_eq!(json.column("checked"), json!([false, false]));
    assert_eq!(json.column("moves"), json!([[["on", "back"], ["on", "stop"]], [["on", "stop"]]]));
    assert_eq!(json.column("scores"), json!([[0, null], [null]]));
    assert_eq!(json.lines()[0]["plays"], json!([["b", null], ["b", null]]));
}

#[test]
fn unchecked_links_may_lead_nowhere() {
    let records = r#"graph: [(1, S, "a", See(7)), (1, S, "b", See(0)), (2, P, "c", Node(0))]"#;
    for flags in ["", "--format plays", "--format dot", "--json"] {
        show_text(&proof("chess", "Win", records), flags).exits(0);
        show_text(&proof("chess", "Win", r#"tree: [(2, S, "a")]"#), flags).refusal(1);
    }
}

#[test]
fn a_long_play_overflows_nothing_and_its_indentation_stops_growing() {
    const LENGTH: usize = 100_000;
    let record = |depth: usize| format!("({depth}, {}, \"m\"),\n", ["P", "S"][depth % 2]);
    let records: String = (1..=LENGTH).map(record).collect();
    let long = proof("long", "Win", &format!("tree: [{records}]"));
    for format in ["tree", "plays", "dot"] {
        let text = show_text(&long, &format!("--format {format}")).exits(0).stdout;
        assert!(text.lines().count() > LENGTH && text.lines().all(|line| line.len() < 120));
    }
    assert_eq!(show_text(&long, "--json").line()["moves"][0].as_array().unwrap().len(), LENGTH);
}

#[test]
fn labels_stay_text() {
    let label = "a\"];\\N&lt;\u{1b}[2J\n";
    let records = format!("tree: [(1, S, {label:?}, {label:?})]");
    let hostile = proof(label, "Win", &records);
    for format in ["tree", "plays", "dot"] {
        let shown = show_text(&hostile, &format!("--format {format}")).exits(0);
        assert!(!shown.stdout.contains('\u{1b}'));
        let spelled = match format {
            "dot" => r#"[label="S a\"];\\N&amp;lt;\\u{1b}[2J\\n", style=bold];"#,
            _ => r#"S a"];\N&lt;\u{1b}[2J\n"#,
        };
        assert_says(&shown.stdout, spelled);
    }
    assert_eq!(show_text(&hostile, "--json").line()["moves"], json!([[label]]));
}

#[test]
fn a_file_gets_the_format_or_else_the_json() {
    let folder = Folder::new();
    folder.run("prove nim:1,2 -o p.ron").text();
    let shown = |flags| folder.run(&format!("show p.ron {flags}")).text();
    assert_eq!(shown("--format dot -o a.dot"), "");
    assert_eq!(folder.read("a.dot"), shown("--format dot"));
    assert_eq!(shown("--json -o b.json"), "");
    assert_eq!(folder.read("b.json"), shown("--json"));
    assert_eq!(shown("--format dot -o c.dot --json"), shown("--json"));
    assert_eq!(folder.read("c.dot"), folder.read("a.dot"));
    assert_says(&folder.run("show p.ron --format dot --json").refusal(2), "add `-o FILE`");
}

#[test]
fn a_failure_shows_nothing_and_damages_nothing() {
    let folder = Folder::new();
    folder.run("prove nim:2,3,5 -o p.ron").text();
    let good = folder.read("p.ron");
    folder.write("bad.ron", good.replace("Win", "Loss")).write("out.txt", "precious");
    assert_says(&folder.run("show bad.ron").refusal(1), "bad.ron, line 6");
    folder.run("show bad.ron -o out.txt").refusal(1);
    folder.run("show p.ron --budget 1 -o out.txt").refusal(3);
    folder.run("show gone.ron -o out.txt").refusal(2);
    assert_says(&folder.run("show p.ron -o ./p.ron").refusal(2), "would replace a file");
    assert_eq!((folder.read("p.ron"), folder.read("out.txt")), (good, "precious".to_owned()));
}

#[test]
fn a_page_that_could_go_on_almost_for_ever_stays_small() {
    let folder = Folder::new();
    folder.run("prove kayles:100 -o p.ron").exits(0);
    assert!(folder.run("show p.ron --format html").text().len() < 9 << 20);
}
