//! `strategies`. The order and the plays are those of a `ListT []` program in Haskell.

use std::collections::BTreeSet;

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Folder, THREE_GRAPHS, assert_says, run};

fn indices(arguments: &str) -> Value {
    run(&format!("strategies {arguments} --json")).exits(0).column("index")
}

#[test]
fn a_line_has_the_moves_and_the_positions_of_each_play() {
    assert_eq!(
        run("strategies nim:1,2 --threads 1 --json").line(),
        json!({
            "game": "nim:1,2",
            "index": "0",
            "moves": [["h2=1", "h1=0", "h2=0"], ["h2=1", "h2=0", "h1=0"]],
            "plays": [[[1, 1], [0, 1], [0, 0]], [[1, 1], [1, 0], [0, 0]]],
        })
    );
    assert_eq!(
        run("strategies kayles-prime:6 --nth 4 --json").line()["plays"],
        json!([[[1, 5, 6], [5, 6], []], [[1, 5, 6], [1], []], [[1, 5, 6], [1], []]])
    );
}

#[test]
fn every_kind_of_position_has_its_json() {
    let first = |game| run(&format!("strategies '{game}' --all --json")).line()["plays"][0].take();
    assert_eq!(first("nim:1 + kayles-prime:3")[0], json!([[0], [1, 2, 3]]));
    assert_eq!(first("nim:1,1 * nim:2")[0], json!({"game": 1, "position": [0, 1]}));
    assert_eq!(first("simple:1,1"), json!(["1", "2"]));
    assert_eq!(first("node-kayles:g6:B?:a,7,007")[0], json!([7, "007"]));
}

#[test]
fn text_says_how_a_strategy_opens_and_counts_its_plays() {
    for (game, opening, end) in [
        ("nim:2,3,5", "opens with h3=1, moving to 2,3,1.", "\n20 plays\n"),
        ("kayles-prime:13", "opens with 7, knocking down 6, 7 and 8.", "\n72 plays\n"),
        ("kayles-prime:9 --after 1 --all --nth 0", "knocking down 3 and 4.", " plays\n"),
    ] {
        let text = run(&format!("strategies {game}")).text();
        assert_says(&text, opening);
        assert!(text.ends_with(end), "{text}");
    }
    let text = |game| run(&format!("strategies {game}")).text();
    let games = [
        "kayles-prime:6 --nth 3 --limit 2",
        "nim:1,1 --player second",
        "simple:1,2 --all",
        "nim:0 --misere",
        "nim:1,1",
    ];
    assert_snapshot!(games.map(text).join("\n----\n"));
}

#[test]
fn nth_and_limit_choose_a_range() {
    assert_eq!(indices("kayles-prime:6"), json!(["0"]));
    assert_eq!(indices("kayles-prime:6 --limit 3"), json!(["0", "1", "2"]));
    assert_eq!(indices("kayles-prime:6 --nth 10 --limit 5"), json!(["10", "11"]));
    assert_eq!(indices("kayles-prime:13 --nth 7213895789838335"), json!(["7213895789838335"]));
    let huge = "18502135873668501520746047846378638543391725631605564372586356190711389881753773";
    assert_eq!(indices(&format!("nim:2,3,5 --all --nth {huge}")), json!([huge]));
}

#[test]
fn an_index_past_the_end_is_an_error() {
    let refusal = run("strategies kayles-prime:13 --nth 7213895789838336 --json").refusal(2);
    assert_says(&refusal, "the first player has 7213895789838336");
    assert_says(&run("strategies nim:1,1 --nth 0").refusal(2), "the first player has 0");
}

#[test]
fn no_winning_strategy_is_no_line_and_no_error() {
    for flags in ["", "--sample", "--limit 2"] {
        assert_eq!(indices(&format!("nim:1,2,3 {flags}")), json!([]));
    }
    assert_eq!(indices("nim:1,2,3 --player second"), json!(["0"]));
}

#[test]
fn all_lists_the_losing_ones_too() {
    assert_eq!(indices("nim:1,2,2 --all"), json!(["0"]));
    assert_eq!(indices("nim:1,2,2 --all --limit 1000").as_array().unwrap().len(), 152);
}

#[test]
fn samples_reach_every_strategy_and_follow_the_seed() {
    let drawn = |seed| indices(&format!("kayles-prime:6 --sample --seed {seed} --limit 200"));
    assert_eq!(drawn(1), drawn(1));
    assert_ne!(drawn(1), drawn(2));
    let distinct: BTreeSet<_> = drawn(1).as_array().unwrap().iter().map(Value::to_string).collect();
    assert_eq!(distinct.len(), 12);
}

#[test]
fn a_sample_without_a_seed_can_be_had_again() {
    let line = run("strategies kayles-prime:13 --sample --json").line();
    let again = |flags| run(&format!("strategies kayles-prime:13 --json {flags}")).line();
    assert_eq!(again(format!("--sample --seed {}", line["seed"])), line);
    assert_eq!(again(format!("--nth {}", line["index"]))["moves"], line["moves"]);
    assert_says(&run("strategies nim:1 --sample --seed 5").text(), "--seed 5");
}

#[test]
fn a_file_of_graphs_lists_each_graphs_strategies() {
    let folder = Folder::new();
    folder.write("paths.g6", THREE_GRAPHS);
    let all = folder.run("strategies node-kayles:@paths.g6 --json").exits(0);
    assert_eq!(all.column("moves"), json!([[["0"]], [["1"]]]));
}

#[test]
fn a_timeout_leaves_no_half_line() {
    let refusal = run("strategies kayles-prime:60 --timeout 20ms --json").refusal(3);
    assert_says(&refusal, "time limit");
}
