//! `count`. The counts are a naive program's, or follow from the product's formula.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, THREE_GRAPHS, assert_says, run};

#[test]
fn counts_are_decimal_strings() {
    assert_eq!(
        run("count kayles-prime:13 --threads 1 --json").line(),
        json!({
            "game": "kayles-prime:13",
            "player": "first",
            "strategies": "5541765068614183749852307229831298481879252992",
            "winning": "7213895789838336",
            "non_losing": "7213895789838336",
            "plays": "21960",
        })
    );
}

#[test]
fn the_player_and_the_variant_are_chosen() {
    let counts = |flags| {
        let line = run(&format!("count simple:2,3 --json {flags}")).line();
        json!([line["player"], line["strategies"], line["winning"], line["plays"]])
    };
    assert_eq!(counts("--player first"), json!(["first", "2", "0", "6"]));
    assert_eq!(counts("--player second"), json!(["second", "9", "9", "6"]));
    assert_eq!(counts("--misere"), json!(["first", "2", "2", "6"]));
    assert_eq!(counts("--after 1"), json!(["first", "3", "3", "3"]));
}

#[test]
fn text_groups_digits_and_gives_a_simple_games_shape() {
    let text = |game| run(&format!("count {game}")).text();
    let games = ["kayles-prime:13", "'simple:1,2 * simple:2,1'", "simple:1,3 --player second"];
    assert_snapshot!(games.map(text).join("\n"));
}

#[test]
fn only_text_abbreviates_a_long_count() {
    let game = "count 'simple:1,200 * simple:10,1'";
    assert_eq!(run(&format!("{game} --json")).line()["strategies"], format!("1{:0200}", 0));
    assert_says(
        &run(game).text(),
        "10000000000000000000…0000000000 (201 digits; the JSON output has them",
    );
}

#[test]
fn a_count_past_a_million_digits_is_approximate() {
    let game = "count 'simple:2,2000 * simple:1,1000 * simple:10,1'";
    assert_eq!(run(&format!("{game} --json")).line()["strategies"], "2.00000e2000000");
    assert_says(&run(game).text(), "about 2.00000e2000000");
}

#[test]
fn a_file_of_graphs_gives_a_line_each() {
    let folder = Folder::new();
    folder.write("paths.g6", THREE_GRAPHS);
    let all = folder.run("count node-kayles:@paths.g6 --json").exits(0);
    assert_eq!(all.column("plays"), json!(["2", "3", "6"]));
    assert_eq!(folder.run("count node-kayles:@paths.g6").text().lines().count(), 3);
}

#[test]
fn draws_count_as_not_losing_under_either_convention() {
    // Two cells make no line of three, so both of the first player's strategies draw.
    for flags in ["", "--misere"] {
        let line = run(&format!("count mnk:1x2:3 --json {flags}")).line();
        assert_eq!(json!([line["winning"], line["non_losing"]]), json!(["0", "2"]));
    }
}
