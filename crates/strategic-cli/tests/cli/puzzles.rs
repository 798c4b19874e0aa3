//! Puzzles of hidden information, through every command.

use serde_json::{Value, json};

use crate::support::{Folder, assert_says, run};

const PENNIES: &str = r#"EFG 2 R "" { "A" "B" }
p "" 2 1 "" { "heads" "tails" } 0
p "" 1 1 "" { "heads" "tails" } 0 t "" 1 "" { 1 -1 } t "" 2 "" { -1 1 }
p "" 1 1 0 t "" 2 t "" 1"#;

fn standing(line: &Value) -> Value {
    assert!(line.get("outcome").is_none(), "{line}");
    json!([line["sure_win"], line["rounds"]])
}

#[test]
fn solve_prove_and_verify_give_the_rounds_and_no_outcome() {
    let folder = Folder::with_examples();
    for (game, expected) in [
        ("coins:120", json!([true, 5])),
        ("coins:2", json!([false, null])),
        ("'within(coins:13; 3)'", json!([false, null])),
        ("'within(coins:12; 9)'", json!([true, 3])),
        ("coins:12 --outcome-only", json!([true, null])),
        ("@fox.lua:6", json!([true, 8])),
        ("@balance.lua:4", json!([true, 3])),
    ] {
        for command in
            [format!("solve {game}"), format!("prove {game} -o p.ron"), "verify p.ron".to_owned()]
        {
            assert_eq!(
                standing(&folder.run(&format!("{command} --json")).line()),
                expected,
                "{command}"
            );
        }
    }
    let moves = &run("solve hunt:1:path:3 --moves --json").line()["moves"];
    assert_eq!(moves[1], json!({"move": "2", "sure_win": true, "rounds": 2}));
    assert_eq!(moves[0], json!({"move": "1", "sure_win": true, "rounds": 3}));
}

#[test]
fn a_limit_leaves_the_answer_unknown() {
    let unknown = Folder::new()
        .pipe("mastermind:5x8\nnim:1\n", "solve --batch - --timeout 100ms --json")
        .exits(3);
    assert_eq!(standing(&unknown.lines()[0]), json!([null, null]));
    assert_says(&run("solve mastermind:5x8 --memory 20M --timeout 60s").refusal(3), "memory");
}

#[test]
fn what_a_puzzle_cannot_be_or_do_is_refused() {
    for (command, phrase) in [
        ("count coins:3", "within(coins:4; 3)"),
        ("strategies coins:3", "within("),
        ("prove coins:3 --form tree", "within("),
        ("prove coins:3 --after '1 v 2'", "no observation"),
        ("count 'within(coins:3; 2)' --player second", "only one player"),
        ("solve nim:1 --player second", "unseen("),
        ("solve coins:3 --misere", "no misère"),
        ("solve 'coins:3 + nim:1'", "a puzzle of hidden information cannot"),
        ("solve 'within(nim:1; 2)'", "only a puzzle"),
        ("solve 'within(coins:3; 100001)'", "limit"),
        ("solve 'unseen(nim:1)'", "Gambit tree"),
        ("solve coins:3 --checkpoint saved", "checkpoint"),
        ("value coins:3", "no value"),
        ("positions coins:3", "decision tree"),
        ("solve coins:0", "at least 1"),
        ("solve coins:1201", "limit"),
        ("solve mastermind:9x9", "limit"),
        ("solve bulls-and-cows:5x4", "no such code"),
        ("solve hunt:0:path:3", "needs a shot"),
        ("solve wordle:words.txt", "starts with `@`"),
    ] {
        assert_says(&run(command).refusal(2), phrase);
    }
}

#[test]
fn a_word_list_reads_the_same_however_it_is_saved() {
    let folder = Folder::new();
    let solved = |text: &str| folder.write("words.txt", text).run("solve wordle:@words.txt --json");
    let clean = solved("bat\ncat\nété\n").line();
    assert_eq!(clean["game"], "wordle:bat,cat,été");
    for text in [
        "BAT\nCat\nÉTÉ",
        "\n\nbat\n  \ncat \nbat\nété\nCAT\n\n",
        "\u{feff}bat\r\ncat\r\n\r\nété\r\n",
    ] {
        assert_eq!(solved(text).line(), clean, "{text:?}");
    }
    for (text, phrase) in [("bat\n\ncats\n", "line 3"), ("bat\nc t\n", "line 2"), ("\n", "no word")]
    {
        assert_says(&solved(text).refusal(2), phrase);
    }
    folder
        .write("words.txt", "bat\ncat\nhat\n")
        .write("more.txt", "BCH\nbat\n")
        .write("long.txt", "bat\nbats\n");
    let proved = folder.run("prove wordle:@words.txt,@more.txt -o p.ron --json").line();
    assert_eq!((&proved["game"], &proved["rounds"]), (&json!("wordle:bat,cat,hat:bch"), &json!(2)));
    folder.run("verify p.ron").text();
    assert_says(&folder.run("solve wordle:@words.txt,@long.txt").refusal(2), "long.txt, line 2");
}

#[test]
fn a_tree_with_information_sets_is_solved_only_as_unseen() {
    let folder = Folder::new();
    folder
        .write("pennies.efg", PENNIES)
        .write("open.efg", PENNIES.replace("1 1 0", "1 2 \"\" { \"heads\" \"tails\" } 0"));
    assert_says(&folder.run("solve @pennies.efg").refusal(2), "unseen(@FILE.efg)");
    let solved = |game: &str| standing(&folder.run(&format!("solve {game} --json")).line());
    assert_eq!(solved("'unseen(@pennies.efg)'"), json!([false, null]));
    assert_eq!(solved("'unseen(@pennies.efg)' --player second"), json!([false, null]));
    assert_eq!(solved("'unseen(@open.efg)' --player second"), json!([true, 2]));
    assert_says(&folder.run("solve 'unseen(@open.efg; second)'").text(), "for Player 1");
    let counted = folder.run("count 'within(unseen(@open.efg); 2)' --player second --json").line();
    assert_eq!(
        json!([counted["player"], counted["strategies"], counted["winning"]]),
        json!(["second", "4", "1"])
    );
    folder.write("forgetful.efg", PENNIES.replace("p \"\" 2 1", "p \"\" 1 2"));
    assert_says(&folder.run("solve 'unseen(@forgetful.efg)'").refusal(2), "perfect recall");
    folder.write("uneven.efg", PENNIES.replace("1 1 0", "1 1 \"\" { \"heads\" \"edge\" } 0"));
    assert_says(&folder.run("solve 'unseen(@uneven.efg)'").refusal(2), "had other actions");
}

/// Find one of 1 to 4 by asking whether it is below a number. That takes two rounds.
fn script(fields: &str) -> String {
    format!(
        "local function all() return {{1, 2, 3, 4}} end
         return {{ states = all, actions = all, step = function(n, bound) return n < bound end,
                   done = function(known) return #known == 1 end, {fields} }}"
    )
}

#[test]
fn a_false_shortcut_of_a_script_needs_trust_and_is_found_by_check() {
    let folder = Folder::new();
    for (hook, field) in [
        (
            "distinct",
            "distinct = function(known) return {known[2]} end, actions = function(known) return known end",
        ),
        ("capacity", "capacity = function(rounds) return rounds + 1 end"),
    ] {
        folder.write("g.lua", script(field));
        assert_says(&folder.run("prove @g.lua -o p.ron").exits(0).stderr, "--trust-hooks");
        assert_says(&folder.run("verify p.ron").exits(1).stderr, hook);
        assert_eq!(folder.run("verify p.ron --trust-hooks --json").line()["rounds"], 3);
        assert_says(
            &folder.run("check @g.lua").exits(1).stderr,
            &format!("`{hook}` breaks its law"),
        );
    }
}

/// Each `actions` offers more to a real set than it would to a blind, if its way of telling them apart went unnoticed.
#[test]
fn a_script_cannot_hide_that_it_reads_the_states() {
    let folder = Folder::new();
    for is_real in [
        "known[1] ~= nil",
        "next(known) ~= nil",
        "rawget(known, 1) ~= nil",
        "rawlen(known) > 0",
        "select(2, pcall(function() return known[1] == 1 or known[1] == 3 end)) == true",
        "(function() for _ in pairs(known) do return true end end)()",
        "(function() for _ in ipairs(known) do return true end end)()",
        "table.concat(known) ~= ''",
        "table.unpack(known) ~= nil",
        "setmetatable(known, {})[1] ~= nil",
        "pcall(setmetatable, known, nil) and rawlen(known) > 0",
        "(function() local n = #known; rawset(known, n + 1, 0); return #known > n end)()",
        "#known < 9",
    ] {
        folder.write(
            "g.lua",
            script(&format!("actions = function(known) return ({is_real}) and all() or {{2}} end")),
        );
        assert_eq!(folder.run("prove @g.lua -o p.ron --json").line()["rounds"], 2, "{is_real}");
        assert_eq!(
            folder.run("verify p.ron --json").line()["trusted"],
            json!(["moves"]),
            "{is_real}"
        );
    }
    for actions in ["known", "{known}"] {
        let fields = format!(
            "actions = function(known) return {actions} end, step = function(_, it) return (tonumber(it) or it[4]) and 'won' or 'lost' end"
        );
        assert_eq!(
            folder.write("g.lua", script(&fields)).run("solve @g.lua --json").line()["rounds"],
            1,
            "{actions}"
        );
    }
    folder.write("g.lua", script("")).run("prove @g.lua -o p.ron").exits(0);
    assert_eq!(folder.run("verify p.ron --json").line()["trusted"], json!(["moves", "counting"]));
}

/// The depth at which the stack overflows differs between a call with a blind and one with the states.
#[test]
fn a_script_that_catches_an_error_is_taken_to_have_read_the_states() {
    let folder = Folder::new();
    let actions =
        "actions = function() local function dive() pcall(dive) end dive() return all() end";
    folder.write("g.lua", script(actions)).run("prove @g.lua -o p.ron").exits(0);
    assert_eq!(folder.run("verify p.ron --json").line()["trusted"], json!(["moves"]));
}

#[test]
fn an_action_that_is_not_legal_is_refused_at_once() {
    assert_says(&run("solve coins:120 --after '1 v 1'").refusal(2), "not a legal move");
    let fields = "actions = function(known) return {known[1]} end, distinct = function() return {9} end, \
                  step = function(n, it) return (it == n or it == 9) and 'won' or 'no' end";
    let folder = Folder::new();
    let refused = folder.write("g.lua", script(fields)).run("prove @g.lua -o p.ron");
    assert_says(&refused.stderr, "`distinct` breaks its law: `9` is not a legal action");
}

#[test]
fn a_set_that_stands_for_the_third_time_ends_the_game_before_another_action() {
    let played = Folder::new().pipe("1\n1\n1\n", "play hunt:1:cycle:4 --json").text();
    assert_says(played.lines().last().unwrap(), r#""moves":["1","miss","1","miss"]"#);
}

#[test]
fn a_mistake_in_a_script_is_named() {
    let folder = Folder::new();
    for (field, phrase) in [
        (
            "step = function() end",
            "`step` failed on the state and the action {1, 1}: it returned nothing",
        ),
        ("step = function(n) return {to = n} end", "{see = "),
        ("step = function(n) return n + {} end", "line 3"),
        ("states = function() return {} end", "no state"),
        ("states = {1, 2}", "`states` must be a function"),
        ("actions = function() return 3 end", "an array of actions"),
        ("done = function() return 1 end", "true or false"),
        ("capacity = function() return -1 end", "from 0 up"),
        ("done = nil, dome = all", "`dome`"),
    ] {
        assert_says(&folder.write("g.lua", script(field)).run("solve @g.lua").refusal(2), phrase);
    }
}

#[test]
fn a_table_gives_rounds_and_reads_them_back_from_proofs() {
    let folder = Folder::new();
    for flags in ["", "--proofs kept", "--proofs kept"] {
        let table = folder.run(&format!("table 'coins:{{n}}' 2..4 --format csv {flags}")).text();
        assert_eq!(
            table,
            "n,game,sure_win,rounds,best_move\n2,coins:2,false,,\n3,coins:3,true,2,1 v 2\n4,coins:4,true,3,1 v 2\n"
        );
    }
    assert!(run("table 'coins:{n}' 2..4 --format bfile").text().ends_with("2 -1\n3 2\n4 3\n"));
    assert_says(
        &run("table 'hunt:{k}:cycle:{n}' k=1..2 n=3..4 --format svg").text(),
        "no sure win",
    );
    let batch = folder.pipe("coins:3\nnim:1\n", "solve --batch - --format csv").text();
    assert_says(&batch, "coins:3,sure win,2,,1 v 2\nnim:1,win");
}

#[test]
fn a_decision_tree_is_shown_in_every_format() {
    let folder = Folder::new();
    folder.run("prove mastermind:2x3 -o p.ron").exits(0);
    let shown =
        ["tree", "dot"].map(|format| folder.run(&format!("show p.ron --format {format}")).text());
    insta::assert_snapshot!(shown.join("\n"));
    let line = folder.run("show p.ron --json").line();
    assert_eq!((standing(&line), line["moves"].as_array().unwrap().len()), (json!([true, 3]), 9));
    folder.write("own.ron", folder.read("p.ron").replace("mastermind:2x3", "mine"));
    assert_says(
        &folder.run("show own.ron").exits(0).stdout,
        "(unchecked): the proof claims that there is a sure win in 3",
    );
    folder.run("prove coins:2 -o none.ron").exits(0);
    for format in ["tree", "dot", "html"] {
        assert_says(
            &folder.run(&format!("show none.ron --format {format}")).text(),
            "The proof is an adversary",
        );
    }
    assert_says(&folder.run("show none.ron --json").refusal(2), "no plays");
}

#[test]
fn either_side_of_a_puzzle_can_be_played_and_a_contradiction_is_pointed_out() {
    let folder = Folder::new();
    let keeping = folder
        .pipe("0,1\n2,0\n0,0\nundo\n0,0\nhint\nwon\n", "play mastermind:2x3 --first engine")
        .text();
    let guessing =
        folder.pipe("1,2 v 3\n3 4 V 1 2\nhint\n1 v 2\n3 v 1\n3 v 4\n", "play coins:4").text();
    assert_says(&keeping, "contradict each other");
    insta::assert_snapshot!([keeping, guessing].join("\n"));
    // The engine's answers make the player use every round.
    let end =
        run("play coins:39 --first engine --second engine --json").exits(0).lines().pop().unwrap();
    assert_eq!(json!([end["won"], end["rounds"]]), json!([true, 4]));
}
