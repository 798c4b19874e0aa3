//! `verify` says which game was proved, and `prove` says what checking its proof will need.

use std::fs;

use crate::support::{Folder, assert_says, root};

fn folder() -> Folder {
    let folder = Folder::with_copies("fixtures/inputs/games");
    fs::copy(root().join("examples/kayles.lua"), folder.path("kayles.lua")).unwrap();
    folder
}

/// The digest in the first line that has one.
fn digest(text: &str) -> String {
    text.split_once(" #").unwrap().1[..16].to_owned()
}

#[test]
fn a_script_that_copies_the_comment_of_another_is_told_apart() {
    let folder = folder();
    let [real, fake] = ["kayles", "fake-kayles"].map(|name| {
        let proved = folder.run(&format!("prove @{name}.lua:13 --form graph -o {name}.ron")).text();
        let verified = folder.run(&format!("verify {name}.ron")).text();
        assert_says(&verified, "\":13 #");
        assert_eq!(digest(&proved), digest(&verified));
        digest(&verified)
    });
    assert_ne!(real, fake);
}

#[test]
fn long_names_that_differ_in_the_middle_are_told_apart() {
    let folder = Folder::new();
    let games = [2, 3].map(|heap| format!("nim:{0}{heap},{0}0", "1,".repeat(60)));
    let [one, other] = games
        .each_ref()
        .map(|game| folder.run(&format!("prove {game} --form nimbers -o p.ron")).text());
    assert_ne!(digest(&one), digest(&other));
    folder.run(&format!("solve {} --checkpoint ck", games[1])).text();
    for command in ["verify p.ron --game", "solve --checkpoint ck"] {
        let error = folder.run(&format!("{command} {}", games[0])).stderr;
        assert!(error.contains("1,2,1") && error.contains("1,3,1"), "{error}");
    }
}

#[test]
fn a_table_names_a_scripts_proofs_by_n_and_finds_those_without() {
    let folder = folder();
    let table = "table '@kayles.lua:{n}' 4..5 --proofs kept";
    assert_eq!(folder.run(table).exits(0).stderr.matches("--trust-hooks").count(), 1);
    let paths = fs::read_dir(folder.path("kept")).unwrap().map(|entry| entry.unwrap().path());
    for path in Vec::from_iter(paths) {
        let old = path.to_str().unwrap().replace("_n4~", "~").replace("_n5~", "~");
        assert_ne!(path.to_str().unwrap(), old);
        fs::rename(path, old).unwrap();
    }
    folder.run(&format!("{table} --timeout 0")).text();
}

#[test]
fn the_budget_that_prove_asks_for_is_needed_and_is_enough() {
    let folder = Folder::new();
    // Each of S's moves is the last of some hundred thousand.
    let script = "return {start = 47, impartial = true, moves = function(p)
           local moves, width = {}, p % 2 == 1 and 100000 or 1
           for i = 1, p > 0 and width or 0 do moves[i] = {move = i, to = i == width and p - 1 or -1} end
           return p == -1 and {{move = 1, to = 0}} or moves
         end}";
    let note = folder
        .write("wide.lua", script)
        .run("prove @wide.lua --form graph -o p.ron")
        .exits(0)
        .stderr;
    let flag = note.split('`').find(|part| part.starts_with("--budget")).expect(&note);
    assert_says(&folder.run("verify p.ron").exits(3).stderr, "the budget");
    folder.run(&format!("verify p.ron {flag}")).text();
}

#[test]
fn a_tree_is_said_to_prove_no_nimber() {
    let said = |arguments: &str| {
        Folder::new().run(&format!("prove {arguments} -o p.ron")).text().contains("nimber too")
    };
    assert_eq!(
        ["nim:1,2", "nim:1,1", "nim:1,2 --form nimbers", "magic-sum"].map(said),
        [true, false, false, false]
    );
}

#[test]
fn a_proof_that_packs_very_well_is_still_read() {
    let folder = folder();
    folder.run("prove @compresses-well.lua -o p.ron.zst").text();
    assert_eq!(folder.run("verify p.ron.zst --json").line()["records"], "1500");
}

#[test]
fn a_window_past_the_limit_is_no_fault_of_the_proof() {
    let folder = Folder::new();
    folder.run("prove nim:1,2 -o p.ron.zst").text();
    let mut bytes = fs::read(folder.path("p.ron.zst")).unwrap();
    // The window's exponent, less 10, as `zstd --long=28` writes it.
    bytes[5] = 18 << 3;
    assert_says(
        &folder.write("p.ron.zst", bytes).run("verify p.ron.zst").exits(3).stderr,
        "window",
    );
}
