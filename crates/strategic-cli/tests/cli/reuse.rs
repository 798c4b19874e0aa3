//! `--reuse`. The nimbers of Node Kayles on grids are OEIS A316632.

use serde_json::json;

use crate::support::{Folder, assert_says};

fn folder() -> Folder {
    let folder = Folder::new();
    folder.run("prove node-kayles:grid:3x7 --form nimbers -o grid.ron").text();
    folder.run("prove nim:1,2 --form nimbers -o nim.ron.zst").text();
    folder
}

#[test]
fn each_game_of_a_batch_draws_on_the_proofs_of_its_rules() {
    let arguments = "solve --batch - --reuse grid.ron --reuse nim.ron.zst --json";
    let run = folder().pipe("node-kayles:grid:3x8\nnim:2,4\ncram:2x2\n", arguments).exits(2);
    assert_eq!(run.column("nimber"), json!([2, 6, null]));
    assert_says(&run.stderr, "other rules");
}

#[test]
fn a_new_proof_stands_alone() {
    let folder = folder();
    folder.run("prove node-kayles:grid:3x10 --form nimbers --reuse grid.ron -o new.ron").text();
    assert_eq!(folder.write("grid.ron", "").run("verify new.ron --json").line()["nimber"], 3);
}

#[test]
fn a_proof_that_is_wrong_or_of_no_use_is_refused() {
    let folder = folder();
    folder.write("forged.ron", folder.read("grid.ron").replace("Nimber(2)", "Nimber(1)"));
    folder.run("prove node-kayles:grid:3x2 --form tree -o tree.ron").text();
    for (flags, code, phrase) in [
        ("--reuse grid.ron --reuse forged.ron", 1, "--> forged.ron, line"),
        ("--reuse tree.ron", 2, "no facts to reuse\n   --> tree.ron"),
        ("--reuse gone.ron", 2, "--> gone.ron"),
        ("--reuse nim.ron.zst", 2, "other rules"),
        ("--reuse grid.ron --misere", 2, "another convention"),
    ] {
        for command in ["solve", "prove"] {
            let run = folder.run(&format!("{command} node-kayles:grid:3x3 {flags}"));
            assert_says(&run.refusal(code), phrase);
        }
    }
}
