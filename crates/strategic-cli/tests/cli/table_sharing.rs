//! The terms of a table share one search, and get the answers that each would get alone.

use crate::support::{Folder, assert_says};

/// Compares the table with `solve` on each of its games.
fn assert_as_if_alone(folder: &Folder, table: &str, flags: &str) {
    let rows = folder.run(&format!("table {table} {flags} --json")).exits(0).lines();
    assert!(rows.len() > 1);
    for row in rows {
        let game = shlex::try_quote(row["game"].as_str().unwrap()).unwrap();
        let alone = folder.run(&format!("solve {game} {flags} --json")).line();
        for field in ["game", "outcome", "value", "nimber", "moves"] {
            assert_eq!(row[field], alone[field], "{field} of {}", row["game"]);
        }
        let best = alone["moves"]
            .as_array()
            .into_iter()
            .flatten()
            .find(|mv| mv["move"] == row["best_move"]);
        assert!(
            best.map_or(row["best_move"] == alone["best_move"], |mv| mv["value"] == row["value"]),
            "{row}"
        );
    }
}

#[test]
fn shared_terms_have_their_own_answers() {
    let folder = Folder::with_examples();
    for table in [
        "'wythoff:{m},{n}' m=0..7 n=9,2,0,5",
        "'chomp:{m}x{n}' m=1..5 n=1..5",
        "'chomp:3x{n} + wythoff:{n},4' 1..6",
        "'misere(kayles:{n})' 0..14",
        "'after(chomp:3x{n}; b2)' 2..7",
        "'node-kayles:grid:{m}x{n}' m=1..3 n=1..6",
        "'cram:3x{n} + node-kayles:cycle:7' 1..7",
        "'@squares.lua:{n}' 0..40",
        "'misere(@kayles.lua:{n})' 0..9",
        "'@squares.lua:{m} + @squares.lua:{n}' m=3..6 n=3..6",
        "'@kalah.lua:2,{n}' 1..2",
        "'@node-kayles.lua on path:{n}' 1..8",
    ] {
        assert_as_if_alone(&folder, table, "--moves");
    }
    assert_as_if_alone(&folder, "'chomp:3x{n}' 1..9", "--outcome-only");
}

/// Each script takes up to `...` counters of 12, and hides that number in another place.
#[test]
fn an_argument_that_reaches_the_rules_is_never_shared() {
    let folder = Folder::new();
    for (before, most) in [
        ("local k = ...", "k"),
        ("K = ...", "K"),
        ("local t = {{k = ...}}", "t[1].k"),
        ("local t = {} for i = 1, ... do t[i] = true end", "#t"),
        ("local t = {[...] = true}", "(next(t))"),
        ("local k = ... local function f() return k end", "f()"),
        ("local t = setmetatable({}, {__index = {k = ...}})", "t.k"),
        ("string.k = ...", "('').k"),
        ("local f = string.gmatch(tostring(...), '%d')", "tonumber(f())"),
        (
            "local f = ({function() return 1 end, function() return 2 end, function() return 3 end})[...]",
            "f()",
        ),
        ("local a = {} local b = ... == 2 and a or {}", "a == b and 2 or 1"),
        ("local x = ... == 2 and 1.0 or 1", "math.type(x) == 'float' and 2 or 1"),
        ("local x = ... == 2 and -0.0 or 0.0", "1 / x < 0 and 2 or 1"),
        (
            "local function pair() local v = 1 return function() v = 2 end, function() return v end end \
             local set, get = pair() if ... ~= 2 then set = pair() end",
            "set() or get()",
        ),
    ] {
        let moves = format!(
            "function(n) local all = {{}} for i = 1, math.min(n, {most}) do all[i] = {{move = i, to = n - i}} end return all end"
        );
        folder.write(
            "g.lua",
            format!("{before}\nreturn {{start = 13, impartial = true, moves = {moves}}}"),
        );
        assert_as_if_alone(&folder, "'@g.lua:{n}' 1..3", "--moves");
    }
}

#[test]
fn a_script_is_asked_about_each_position_once() {
    let folder = Folder::new();
    let moves = "function(n) print(n) return n > 0 and {{move = 1, to = n - 1}} or {} end";
    folder.write(
        "g.lua",
        format!("local n = ... return {{start = n, impartial = true, moves = {moves}}}"),
    );
    assert_eq!(folder.run("table '@g.lua:{n}' 0..99").exits(0).stderr.lines().count(), 100);
}

#[test]
fn each_term_has_its_own_time_and_its_own_progress() {
    let folder = Folder::new();
    let moves = "function(n) return n ~= 0 and {{move = 1, to = n - 1}} or {} end";
    folder.write("g.lua", format!("return {{start = ..., impartial = true, moves = {moves}}}"));
    let rows = folder.run("table '@g.lua:{n}' n=3,-1,4 --timeout 1s --json").exits(3).lines();
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["outcome"])), ["win", "unknown", "loss"]);
    assert_says(rows[1]["error"].as_str().unwrap(), "limit");
    assert!(!rows[1]["error"].as_str().unwrap().contains("the nimber is 1"), "{}", rows[1]);
}
