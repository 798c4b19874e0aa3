//! `value`, `compare`, `table --values`, and partizan games in the other commands.

use serde_json::json;

use crate::support::{Folder, assert_says, run};

#[test]
fn a_value_may_start_with_a_minus_and_a_star_is_no_product() {
    for (typed, canonical) in [
        ("-5/8", "-5/8"),
        ("'-{1|0}'", "{0|-1}"),
        ("-v", "^"),
        ("1 - 2", "-1"),
        ("'(* + v)'", "v*"),
        ("+-1", "{1|-1}"),
    ] {
        assert_eq!(run(&format!("value {typed} --json")).line()["canonical"], canonical, "{typed}");
    }
    assert_says(&run("value domineerin:2x2").refusal(2), "did you mean `domineering`");
    assert_says(&run("value '1 + domineering:2x2'").refusal(2), "like `short:");
    assert_says(&run("value 1 --mover right").refusal(2), "a value has no mover");
    assert_says(&run("value 1 --cool -1").refusal(2), "write 0 or more");
    assert_says(&run("value 'short:\"{1|1/3}\"'").refusal(2), "column 11");
}

#[test]
fn only_a_game_in_normal_play_has_a_value() {
    for game in ["tic-tac-toe", "'misere(clobber:2x2)'", "nim:2 --misere"] {
        assert_says(&run(&format!("value {game}")).refusal(2), "has no value");
    }
    for (game, cause) in [
        ("clobber:2x2 + tic-tac-toe", "a game that can be drawn cannot be an operand of a sum"),
        ("right(clobber:2x2) + nim:1", "say who starts the whole game"),
        ("clobber:2x2 * nim:1", "cannot be an operand of a sequence"),
        ("neg(misere(nim:2))", "a misère game cannot be negated"),
        ("clobber:2x2 + 1", "like `short:"),
        ("clobber:2x2 - clobber:2x2", "`G + neg(H)`"),
        ("nogo:XO.", "the group at a1 has no liberty"),
        ("hackenbush:0-1L,2-3R", "does not reach the ground"),
        ("toads-and-frogs:T./.F", "only one row"),
        ("clobber:XQ", "`Q` is not a cell"),
    ] {
        assert_says(&run(&format!("solve '{game}'")).refusal(2), cause);
    }
    assert_says(&run("prove nim:2 --form values").refusal(2), "use the nimbers form");
}

#[test]
fn compare_gives_each_order() {
    for (games, order) in [
        ("-1 -1/2", "<"),
        ("'^' 0", ">"),
        ("domineering:2x2 +-1", "="),
        ("clobber:XXO nim:1", "||"),
    ] {
        assert_eq!(run(&format!("compare {games} --json")).line()["order"], order, "{games}");
    }
}

#[test]
fn a_thermograph_has_the_walls_and_the_numbers() {
    let folder = Folder::new();
    folder.run("value '{2|1||-1}' -o t.svg").exits(0);
    let text = folder.read("t.svg");
    let svg = roxmltree::Document::parse(&text).unwrap();
    let named = |name| svg.descendants().filter(move |node| node.has_tag_name(name));
    assert_eq!(
        Vec::from_iter(named("text").filter_map(|node| node.text())),
        ["t", "5/4", "0", "1/2", "1", "−1", "1/4"]
    );
    // The left wall is upright until a tax of 1/2, and the right one is straight. Both end in the mast.
    assert_eq!(
        Vec::from_iter(
            named("polyline").map(|wall| wall.attribute("points").unwrap().split(' ').count())
        ),
        [4, 3]
    );
    for value in ["1/2", "'^'", &format!("+-{}", "9".repeat(900))] {
        let text = folder.run(&format!("value {value} -o -")).text();
        assert!(
            roxmltree::Document::parse(&text).is_ok()
                && !text.contains("NaN")
                && !text.contains("inf"),
            "{text}"
        );
    }
    assert_says(&folder.run("value 1 -o t.png").refusal(2), "cannot write a `.png` file");
}

#[test]
fn a_table_of_values_keeps_its_proofs() {
    let (folder, table) = (Folder::new(), "table 'domineering:2x{n}' 1..4 --values --proofs p");
    for _ in 0..2 {
        let run = folder.run(&format!("{table} --json")).exits(0);
        assert_eq!(run.column("canonical"), json!(["1", "{1|-1}", "{2|-1/2}", "{{2|0}|0}"]));
        assert_eq!((run.column("temperature"), &*run.stderr), (json!(["-1", "1", "5/4", "0"]), ""));
    }
    assert_eq!(
        folder.run("verify p/domineering_2x3.values.ron --json").line()["canonical"],
        "{2|-1/2}"
    );
    assert_says(
        &folder.run(&format!("{table} --format csv")).text(),
        "3,domineering:2x3,{2|-1/2},N,5/4,3/4,2,-1/2",
    );
    assert_says(&folder.run(&format!("{table} --format bfile")).refusal(2), "whole number");
    let late = folder.run("table 'clobber:{n}x9' 9 --values --timeout 20ms --json").exits(3);
    assert_eq!(late.column("canonical"), json!([null]));
}

#[test]
fn the_engine_wins_a_sum_that_it_can() {
    // Its value is 1/2 - 1/4 + ^, so Left wins whoever starts.
    let sum = "'domineering:2x5 + hackenbush:RLL + clobber:XXO + snort:cycle:4'";
    let game = format!("{sum} --mover right --json");
    for opening in run(&format!("solve {game} --moves")).line()["moves"].as_array().unwrap() {
        let after = format!("--after {} --first engine --second engine", opening["move"]);
        let lines = run(&format!("play {game} {after}")).exits(0).lines();
        assert_eq!(lines.last().unwrap()["winner"], "first");
    }
}

#[test]
fn a_search_for_a_value_keeps_to_the_memory_limit() {
    assert_says(&run("value snort:grid:7x7 --memory 1M").refusal(3), "memory limit");
}

#[test]
fn a_script_with_left_and_right_is_partizan() {
    let folder = Folder::with_examples();
    // Left moves to L_R, which is {-3|-3/2} = -2, and Right to LR_, which is {-2|-1} = -3/2.
    assert_eq!(folder.run("value @push.lua:_LR --json").line()["canonical"], "-7/4");
    folder.run("prove '@push.lua:_LR + nim:1' --form values -o p.ron").exits(0);
    assert_eq!(folder.run("verify p.ron --json").line()["canonical"], "-7/4*");
    folder.run("check @push.lua:_LR_L").exits(0);
    let none = "function() return {} end";
    for (fields, cause) in [
        (format!("left = {none}"), "`right` must be a function"),
        (format!("left = {none}, right = {none}, score = {none}"), "has no `score`"),
        (
            format!("left = function(p) return {{{{move = 1, to = p}}}} end, right = {none}"),
            "leads back to itself",
        ),
        (
            ["left", "right"]
                .map(|side| format!("{side} = function(p) return {{{{move = 1, to = -p}}}} end"))
                .join(","),
            "make every sequence of moves end",
        ),
    ] {
        assert_says(
            &folder
                .write("g.lua", format!("return {{start = 1, {fields}}}"))
                .run("value @g.lua")
                .refusal(2),
            cause,
        );
    }
    // A script that has `moves` may use the two names for itself.
    folder
        .write("g.lua", format!("return {{start = 1, left = 3, rights = 4, moves = {none}}}"))
        .run("solve @g.lua")
        .exits(0);
    folder.write(
        "g.lua",
        format!("return {{start = 1, left = {none}, right = {none}, parts = {none}}}"),
    );
    folder.run("prove @g.lua --form values -o p.ron").exits(0);
    assert_says(&folder.run("verify p.ron").exits(1).stderr, "--trust-hooks");
}
