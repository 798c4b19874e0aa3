//! What a script is given, what it prints, and what is said of one that never ends.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::json;

use crate::support::{Folder, assert_says};

/// Its one move is labelled with its arguments.
const ECHO: &str = "local t = {} for i, v in ipairs({ ... }) do t[i] = type(v):sub(1, 1) .. v end
return { start = 1, moves = function(p) return p == 1 and { { move = table.concat(t, '|'), to = 0 } } or {} end, impartial = true }";

#[test]
fn an_argument_is_an_integer_a_word_or_quoted_text() {
    let folder = Folder::new();
    folder.write("g.lua", ECHO);
    for (arguments, echo, spelled) in [
        (r#"-7,abba,"two words""#, "n-7|sabba|stwo words", r#"-7,abba,"two words""#),
        ("12e,1.", "s12e|s1.", r#""12e","1.""#),
        (r#""3", +4, 3x4, XO./.."#, "s3|n4|s3x4|sXO./..", r#""3",4,"3x4","XO./..""#),
        (r#""a + b; c) on \"d\"","""#, r#"sa + b; c) on "d"|s"#, r#""a + b; c) on \"d\"","""#),
    ] {
        let line = folder.run(&format!("solve '@g.lua:{arguments}' --json")).line();
        assert_eq!(line["best_move"], echo);
        assert!(line["game"].as_str().unwrap().ends_with(&format!("\":{spelled}")), "{line}");
        folder.run(&format!("prove '(@g.lua:{arguments}) + nim:2' -o p.ron")).exits(0);
        assert_eq!(folder.run("verify p.ron --json").line()["outcome"], "win");
    }
    assert_says(&folder.run("solve @g.lua:1.5").refusal(2), "must be a whole number");
    assert_says(&folder.run("solve @g.lua:1,").refusal(2), "an argument for the script");
    assert_says(&folder.run("solve @h.lua:abba").refusal(2), "--> h.lua\n");
}

#[cfg(unix)]
#[test]
fn a_file_that_exists_keeps_its_whole_name() {
    let folder = Folder::new();
    folder
        .write("g.lua", "error('the wrong file')")
        .write("g.lua:a", ECHO)
        .write("g.lua on ice", ECHO);
    for (game, echo) in [("g.lua:a", "#1"), ("g.lua:a:5", "n5"), ("g.lua on ice:b", "sb")] {
        assert_eq!(folder.run(&format!("solve '@{game}' --json")).line()["best_move"], echo);
    }
}

/// One labelling of each connected graph on six vertices, in graph6.
fn connected_graphs() -> Vec<String> {
    let pairs = (1..6_usize).flat_map(|v| (0..v).map(move |u| (u, v))).collect_vec();
    let bit = |u: usize, v: usize| 1_u32 << (17 - (u.max(v) * (u.max(v) - 1) / 2 + u.min(v)));
    let (mut seen, mut graphs) = (BTreeSet::new(), Vec::new());
    for graph in (0..1_u32 << 15).map(|edges| edges << 3) {
        if seen.contains(&graph) {
            continue;
        }
        let edges = pairs.iter().filter(|&&(u, v)| graph & bit(u, v) != 0).collect_vec();
        seen.extend(
            (0..6)
                .permutations(6)
                .map(|to| edges.iter().map(|&&(u, v)| bit(to[u], to[v])).sum::<u32>()),
        );
        let spread =
            |set: u8, &&(u, v): &&(usize, usize)| set | (set >> u & 1) << v | (set >> v & 1) << u;
        if edges.iter().cycle().take(6 * edges.len()).fold(1, spread) == 63 {
            let text = [12, 6, 0].map(|shift| char::from(63 + (graph >> shift & 63) as u8));
            graphs.push(format!("E{}", String::from_iter(text)));
        }
    }
    graphs
}

#[test]
fn node_kayles_in_lua_agrees_with_the_built_in_game() {
    let (folder, graphs) = (Folder::with_examples(), connected_graphs());
    // OEIS A001349.
    assert_eq!(graphs.len(), 112);
    folder.write("all.g6", graphs.join("\n"));
    let [own, built_in] = ["'@node-kayles.lua on @all.g6'", "node-kayles:@all.g6"]
        .map(|game| folder.run(&format!("solve {game} --moves --json")).exits(0));
    for field in ["nimber", "moves", "vertices", "edges"] {
        assert_eq!(own.column(field), built_in.column(field));
    }
    assert_eq!(own.lines().len(), 112);
}

#[test]
fn a_proof_holds_its_graph_and_the_labels() {
    let folder = Folder::with_examples();
    folder.write("g.csv", "source,target\nNew York,Rome\nRome,Oslo\n");
    folder.run("prove '@node-kayles.lua on @g.csv' -o p.ron").exits(0);
    assert_says(&folder.read("p.ron"), r#"(1, S, "Rome", "0")"#);
    std::fs::remove_file(folder.path("g.csv")).unwrap();
    assert_eq!(folder.run("verify p.ron --json").line()["outcome"], "win");
    folder.run("verify p.ron --game '@node-kayles.lua on path:3'").exits(1);
    assert_says(&folder.run("solve '@standoff.ron on path:3'").refusal(2), "only a script");
}

#[test]
fn a_script_prints_as_text_up_to_a_limit_and_never_from_a_proof() {
    let folder = Folder::new();
    let script = |body: &str| {
        format!(
            "print('top') return {{ start = 2, moves = function(p) {body} return p > 0 and {{ {{ move = 1, to = p - 1 }} }} or {{}} end }}"
        )
    };
    folder.write(
        "g.lua",
        script("if p == 1 then print(p, 0.5, nil, { 1, x = 'y' }, print, '\\27[2J') end"),
    );
    let solved = folder.run("solve @g.lua --json");
    assert_eq!(solved.stderr, "top\n1\t0.5\tnil\t{1, x = \"y\"}\tfunction\t\\u{1b}[2J\n");
    assert_eq!(solved.line()["outcome"], json!("loss"));
    folder.run("prove @g.lua -o p.ron").exits(0);
    folder.run("verify p.ron").text();

    folder.write("g.lua", script("for _ = 1, 1e5 do print('0123456789') end"));
    let flooded = folder.run("solve @g.lua").exits(0).stderr;
    assert!(
        flooded.len() < 70_000 && flooded.ends_with("the rest is left out\n"),
        "{}",
        flooded.len()
    );
}

#[test]
fn a_game_that_never_ends_shows_how_its_positions_grow() {
    let folder = Folder::new();
    folder.write("g.lua", "return { start = { n = 0 }, moves = function(p) return { { move = 1, to = { n = p.n + 1 } } } end }");
    let error = folder.run("solve @g.lua --timeout 300ms").refusal(3);
    assert_says(
        &error,
        "may never end: `{n = 0}` grows to `{n = 10}` after 10 moves, `{n = 100}` after 100",
    );

    folder.write("g.lua", "return { start = 0, moves = function(p) return p < 120 and { { move = 1, to = p + 1 } } or {} end }");
    assert!(!folder.run("solve @g.lua --timeout 0s").refusal(3).contains("never end"));
}
