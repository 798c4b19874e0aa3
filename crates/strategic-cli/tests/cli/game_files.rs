//! Trees, scripts and puzzles that the tools which they were written for accept.

use std::fmt::Write;

use serde_json::json;

use crate::support::{Folder, assert_says, run};

fn folder() -> Folder {
    Folder::with_copies("fixtures/inputs/games")
}

/// The whole tree of "take 1 to 3 from so many coins", from the turn of player `who`.
fn coins(tree: &mut String, count: &mut u32, coins: u32, who: u32) {
    *count += 1;
    if coins == 0 {
        return writeln!(
            tree,
            "t \"\" {count} \"\" {{ {} }}",
            if who == 1 { "-1 1" } else { "1 -1" }
        )
        .unwrap();
    }
    let takes = String::from_iter((1..=coins.min(3)).map(|taken| format!("\"take {taken}\" ")));
    writeln!(tree, "p \"\" {who} {count} \"\" {{ {takes}}} 0").unwrap();
    (1..=coins.min(3)).for_each(|taken| self::coins(tree, count, coins - taken, 3 - who));
}

#[test]
fn a_large_tree_and_a_large_graph_are_solved_and_proved() {
    let mut tree = "EFG 2 R \"coins\" { \"Red\" \"Blue\" }\n".to_owned();
    coins(&mut tree, &mut 0, 18, 1);
    let position = |n: u32| format!("\"{n:0100}\": (moves: [(\"take\", \"{:0100}\")]),", n - 1);
    let positions = String::from_iter((1..=90_001).map(position));
    let graph =
        format!("(start: \"{:0100}\", positions: {{{positions} \"{:0100}\": ()}})", 90_001, 0);
    assert!(tree.len() > 2 << 20 && graph.len() > 16 << 20);
    let folder = Folder::new();
    // Take what leaves a multiple of 4; and the first player makes the last of an odd number of moves.
    assert_says(&folder.write("big.efg", tree).run("solve @big.efg").text(), "best move  take 2");
    folder.write("big.ron", graph).run("prove @big.ron --form graph -o p.ron.zst").text();
    assert_says(&folder.run("verify p.ron.zst").text(), "the first player wins");
}

#[test]
fn payoffs_as_python_prints_them_are_exact() {
    let folder = folder();
    let line = folder.run("solve @floats.efg --moves --json").line();
    assert_eq!((&line["value"], &line["best_move"]), (&json!("25/2"), &json!("l")));
    // 14285714285714285 / 10^18, in lowest terms.
    assert_eq!(line["moves"][1]["value"], "2857142857142857/200000000000000000");
    folder.run("prove @floats.efg -o p.ron").text();
    assert_eq!(folder.run("verify p.ron --json").line()["value"], "25/2");
    let ends = ["-1e+300", "5e-324", "-5e-324", "0.0"].iter().zip(1..).map(|(payoff, i)| {
        format!(
            "t \"\" {i} \"\" {{ {payoff} {} }}",
            payoff.strip_prefix('-').map_or(format!("-{payoff}"), Into::into)
        )
    });
    let tree = format!(
        "EFG 2 R \"\" {{ \"\" \"\" }} p \"\" 1 1 \"\" {{ \"a\" \"b\" \"c\" \"d\" }} 0 {}",
        String::from_iter(ends)
    );
    let line = folder.pipe(&tree, "solve @- --moves --json").line();
    assert_eq!(line["value"], format!("1/2{}", "0".repeat(323)));
    assert_eq!([0, 1, 2, 3].map(|i| &line["moves"][i]["outcome"]), ["loss", "win", "loss", "draw"]);
}

#[test]
fn a_blank_move_has_a_name_that_can_be_typed() {
    let folder = folder();
    assert_eq!(folder.run("solve @blank.efg --json").line()["best_move"], "#1");
    assert_eq!(folder.run("solve @blank.efg --after '#1' --json").line()["outcome"], "loss");
    assert_says(&folder.pipe("#1\n", "play @blank.efg").text(), "You win");
}

#[test]
fn notes_may_follow_a_tree() {
    assert_eq!(folder().run("solve @notes-after.efg --json").line()["outcome"], "win");
}

#[test]
fn a_general_sum_tree_has_strategies_and_no_winner() {
    let folder = folder();
    let line = folder.run("count @entry.efg --json").line();
    assert_eq!(
        json!([line["strategies"], line["plays"], line["winning"]]),
        json!(["2", "3", null])
    );
    assert_eq!(
        folder.run("strategies @entry.efg --all --limit 9 --json").exits(0).lines().len(),
        2
    );
    for command in ["solve", "strategies", "prove", "play"] {
        assert_says(&folder.run(&format!("{command} @entry.efg")).refusal(2), "not constant-sum");
    }
}

#[test]
fn a_formula_may_follow_that_with_no_space() {
    assert_eq!(folder().run("know lamp.txt --json").line()["answer"], json!([[1, 2], [2]]));
}

#[test]
fn scripts_run_as_in_plain_lua() {
    for game in ["@pattern.lua:100", "@garbage.lua:2", "@appends.lua:140000"] {
        assert_eq!(
            folder().run(&format!("solve {game} --json")).line()["outcome"],
            "loss",
            "{game}"
        );
    }
    // Each prints the same under Lua 5.4.
    for (code, text) in [
        (
            "local n = 0 for name in pairs(math) do n = n + (name == 'floor' and 1 or 0) end return n",
            "1",
        ),
        ("return tostring(next(table) ~= nil and rawget(string, 'rep') == string.rep)", "true"),
        ("return ('%q %q %q %s'):format(true, nil, 'a', false)", "true nil \"a\" false"),
        ("local _LENGTH, _LENGTH0 = 5, 6 return #{1, 2} + _LENGTH + _LENGTH0", "13"),
        ("return #(('a-]'):rep(100):match('^[%]a-z-]+[^]*+-]*'))", "300"),
    ] {
        let script = format!(
            "return {{start = 1, moves = function(p) return {{p == 1 and {{move = (function() {code} end)(), to = 0}} or nil}} end}}"
        );
        assert_eq!(Folder::new().pipe(&script, "solve @- --json").line()["best_move"], text);
    }
}

#[test]
fn the_lowest_score_can_be_played_and_is_said_to_lose() {
    let folder = folder();
    assert_says(
        &folder.run("play @max-score.lua --first engine --second engine").text(),
        "The second player wins",
    );
    assert_says(
        &folder.run("solve @max-score.lua").text(),
        "none (every move loses, and a [1] loses least)",
    );
}

#[test]
fn errors_about_arguments_echo_no_control_character() {
    for arguments in
        ["'\u{202e}x'", "solve nim:1 '--\u{1b}[2J'", "solve nim:1 --timeout '\r\u{7}\u{2066}'"]
    {
        let error = run(arguments).refusal(2);
        assert!(
            error.contains("\\u{")
                && !error.contains(['\u{202e}', '\u{1b}', '\r', '\u{7}', '\u{2066}']),
            "{error}"
        );
    }
}

#[test]
fn csv_has_no_formula_after_a_semicolon() {
    let script = "return {start = 1, moves = function(p) return {p == 1 and {move = 'a;=1+1; @b;-3', to = 0} or nil} end}";
    let table =
        Folder::new().write("s.lua", script).run("table '@s.lua:{n}' 1 --format csv").text();
    assert!(table.ends_with(",a;'=1+1;' @b;-3\n") && !table.contains(";="), "{table}");
}
