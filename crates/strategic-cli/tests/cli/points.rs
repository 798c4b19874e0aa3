//! Games with points and extra turns, in every command.

use itertools::Itertools;
use serde_json::json;

use crate::support::{Folder, assert_says};

/// The first player's lead in a row of coins, by the textbook's recurrence.
fn lead(coins: &[i64]) -> i64 {
    let longer = |leads: Vec<i64>, length: usize| {
        let best = |first: usize| {
            (coins[first] - leads[first + 1]).max(coins[first + length - 1] - leads[first])
        };
        (0..=coins.len() - length).map(best).collect()
    };
    (1..=coins.len()).fold(vec![0; coins.len() + 1], longer)[0]
}

#[test]
fn a_long_row_of_coins_is_solved_and_proved() {
    let folder = Folder::with_examples();
    for length in [60, 260] {
        let coins = (1..=length).map(|i: i64| i * i * i % 907).collect_vec();
        let game = format!("@coins.lua:{}", coins.iter().join(","));
        assert_eq!(folder.run(&format!("solve {game} --json")).line()["value"], lead(&coins));
        if length == 60 {
            folder.run(&format!("prove {game} -o p.ron")).exits(0);
            assert_eq!(folder.run("verify p.ron --json").line()["value"], lead(&coins));
        }
    }
}

/// David Wilson's values for Dots and Boxes, and those of Irving, Donkers and Uiterwijk for Kalah.
#[test]
fn the_examples_have_their_published_values() {
    let folder = Folder::with_examples();
    for (game, value) in [
        ("dots-and-boxes.lua:1,1", -1),
        ("dots-and-boxes.lua:2,2", 2),
        ("dots-and-boxes.lua:2,3", -2),
        ("kalah.lua:4,1", 2),
        ("kalah.lua:4,2", 6),
    ] {
        assert_eq!(folder.run(&format!("solve @{game} --json")).line()["value"], value, "{game}");
    }
    for game in
        ["dots-and-boxes.lua:2,2", "dots-and-boxes.lua:1,3", "kalah.lua:2,2", "coins.lua:3,1,4"]
    {
        assert_eq!(folder.run(&format!("check @{game} --json")).line()["valid"], true);
    }
}

#[test]
fn each_move_is_worth_its_points_too() {
    let folder = Folder::with_examples();
    let moves = |flags: &str| {
        folder.run(&format!("solve @coins.lua:5,1,1 --moves --json {flags}")).line()["moves"].take()
    };
    let expected = json!([{"move": "left", "outcome": "win", "value": 5, "nimber": null},
        {"move": "right", "outcome": "loss", "value": -3, "nimber": null}]);
    assert_eq!((moves(""), moves("--outcome-only")), (expected.clone(), expected));
}

#[test]
fn a_match_counts_the_points_in_hints_and_at_its_end() {
    let folder = Folder::with_examples();
    let events =
        folder.pipe("left\nhint\nleft\n", "play @coins.lua:9,2,1,3 --json").exits(0).lines();
    let of = |event: &str, field: &str| {
        events.iter().filter(|it| it["event"] == event).map(|it| it[field].clone()).collect_vec()
    };
    assert_eq!(of("move", "points"), [9, 3, 2, 1]);
    assert_eq!(of("move", "lead"), [9, 6, 8, 7]);
    assert_eq!((of("hint", "outcome"), of("end", "value")), (vec![json!("win")], vec![json!(7)]));

    // What is still to come is lost, and the match is won all the same.
    let text = folder.pipe("left\nhint\nquit\n", "play @coins.lua:20,2,1,9,1").text();
    assert_says(&text, "That collects 20. You lead by 20.");
    assert_says(&text, " wins.");
}

#[test]
fn a_shown_play_has_its_own_total_where_plays_share_a_node() {
    let folder = Folder::with_examples();
    let shown = ["tree", "graph"].map(|form| {
        folder.run(&format!("prove @coins.lua:4,7,2,9,5,2 --form {form} -o p.ron")).exits(0);
        let lines = folder.run("show p.ron --json").exits(0).lines();
        for line in &lines {
            let scores = line["scores"].as_array().unwrap().iter().map(|it| it.as_i64().unwrap());
            for (play, score) in line["moves"].as_array().unwrap().iter().zip_eq(scores) {
                let mut row = std::collections::VecDeque::from([4, 7, 2, 9, 5, 2]);
                let taken = play
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|mv| if mv == "left" { row.pop_front() } else { row.pop_back() });
                let lead: i64 = taken
                    .flatten()
                    .zip([1, -1].into_iter().cycle())
                    .map(|(coin, sign)| coin * sign)
                    .sum();
                assert_eq!(score, if line["player"] == "first" { lead } else { -lead });
            }
        }
        lines[0]["value"].clone()
    });
    assert_eq!(shown, [lead(&[4, 7, 2, 9, 5, 2]); 2]);
    assert_says(&folder.run("show p.ron").text(), "S right (+2)");
}

#[test]
fn only_a_file_of_format_2_has_points() {
    let script = |fields: &str, mv: &str| {
        let moves = format!(
            "function(p) return p > 0 and {{ {{ move = 1, to = p - 1, {mv} }} }} or {{}} end"
        );
        Folder::new()
            .write("g.lua", format!("return {{ {fields} start = 2, moves = {moves} }}"))
            .run("solve @g.lua --json")
    };
    let old = script("format = 'mine',", "points = {}, again = true");
    assert_eq!(old.stderr.matches("does not return `format = 2`").count(), 1);
    assert_eq!(old.line()["value"], -1);
    assert_eq!(script("format = 2,", "points = 4, again = true").line()["value"], 7);
    assert_says(&script("format = 2,", "points = 0.5").refusal(2), "`points` must be an integer");
    assert_says(&script("format = 2,", "again = 1").refusal(2), "`again` must be true or false");
    assert_says(
        &script("format = 2, impartial = true,", "again = true").refusal(2),
        "an impartial or a partizan game",
    );

    let graph = |fields: &str, mv: &str| {
        let text = format!(
            r#"({fields} start: "a", positions: {{"a": (moves: [("x", "b"), (label: "y", {mv})]), "b": ()}})"#
        );
        Folder::new().write("g.ron", text).run("solve @g.ron --json")
    };
    assert_eq!(graph("format: 2,", r#"to: "b", points: 4, again: true"#).line()["value"], 3);
    assert_says(&graph("", r#"to: "b", points: 4"#).refusal(2), "add `format: 2`");
    assert_says(&graph("format: 3,", r#"to: "b""#).refusal(2), "format 3");
    assert_says(&graph("format: 2,", r#"to: "b", point: 4"#).refusal(2), "`point`");
    assert_says(
        &graph("format: 2,", r#"to: "a", points: 1, again: true"#).refusal(2),
        "a → a (pass) → a, by the moves y, pass",
    );
}
