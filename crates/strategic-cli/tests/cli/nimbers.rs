//! `verify` and `show` on the `nimbers` form, and compressed proofs.

use std::fs;

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, Run, assert_says, proof, run};

/// A row of 4 is a loss: each move leaves a row of 1 or 2, and either goes in one move.
const ROW_4: &str = r#"nimbers: [
    Has(1, "", 0, 0),
      Not(2, "1", 0, 0, "3"),
      Has(2, "2", 0, 1),
]"#;

/// Take 1 or 2: the nimber is the size modulo 3.
const TAKE: &str = "nimbers: [
    Values(Subtraction([1, 2]), 0, [0, 1, 2, 0, 1]),
    Period(Subtraction([1, 2]), 0, 3),
]";

fn on(game: &str, nimber: u64, list: &str, command: &str) -> Run {
    Folder::new().pipe(&proof(game, &format!("Nimber({nimber})"), list), command)
}

#[test]
fn verify_names_the_hooks_and_the_theorems() {
    let line = on("kayles-prime:4", 0, ROW_4, "verify - --json").line();
    assert_eq!((&line["nimber"], &line["form"]), (&json!(0), &json!("nimbers")));
    assert_eq!(line["trusted"], json!(["moves", "parts", "symmetry"]));
    assert_says(
        &on("nim:4 + subtraction:1,2:100", 5, TAKE, "verify -").text(),
        "only the game's moves, parts and heaps, with Bouton's theorem and the Guy–Smith theorem\n",
    );
}

#[test]
fn facts_are_listed_and_drawn() {
    let shown = [
        on("kayles-prime:4", 0, ROW_4, "show -").text(),
        on("kayles-prime:4", 0, ROW_4, "show - --format dot").text(),
        on("subtraction:1,2:100", 1, TAKE, "show -").text(),
        on("mine", 0, ROW_4, "show -").exits(0).stdout,
    ];
    assert_snapshot!(shown.join("\n----\n"));
}

#[test]
fn facts_are_no_plays() {
    for flags in ["--format plays", "--json"] {
        let refusal = on("kayles-prime:4", 0, ROW_4, &format!("show - {flags}")).refusal(2);
        assert_says(&refusal, "`--form tree` or `--form graph`");
    }
}

#[test]
fn a_false_proof_is_not_shown() {
    assert_says(&on("kayles-prime:4", 1, ROW_4, "show -").refusal(1), "to have nimber 0");
}

#[test]
fn a_proof_is_compressed_by_its_name_and_a_picture_is_not() {
    let folder = Folder::new();
    folder.run("prove nim:2,3 -o nim.ron.zst").exits(0);
    let bytes = fs::read(folder.path("nim.ron.zst")).unwrap();
    assert!(bytes.starts_with(&[0x28, 0xB5, 0x2F, 0xFD]));
    folder.run("show nim.ron.zst -o picture.zst").exits(0);
    assert_says(&folder.read("picture.zst"), "the first player wins");

    let file = fs::File::open(folder.path("nim.ron.zst")).unwrap();
    assert!(folder.command("verify -").stdin(file).output().unwrap().status.success());
    folder.write("cut.ron.zst", &bytes[..bytes.len() - 1]).run("verify cut.ron.zst").exits(1);
}

#[test]
fn the_outcome_of_a_sum_spares_the_nimber_of_its_hardest_operand() {
    let stored = |arguments: &str| {
        let stats = run(&format!("solve {arguments} --stats --threads 1")).exits(0).stderr;
        stats.trim().strip_prefix("positions stored: ").unwrap().parse::<u64>().unwrap()
    };
    let alone = stored("cram:4x7 --outcome-only");
    assert_eq!(stored("'cram:4x7 + nim:900,900' --outcome-only"), alone);
    assert_eq!(stored("'cram:4x7 + nim:900' --outcome-only"), stored("cram:4x7"));
    assert!(alone < stored("cram:4x7"));
}

#[cfg(unix)]
#[test]
fn every_set_of_instructions_gives_the_same_proof() {
    let folder = Folder::new();
    let prove = |simd: &str| {
        let game =
            "'node-kayles:grid:3x11 + node-kayles:petersen:13,2 + cram:4x5 + octal:0.6:3000'";
        folder.shell(&format!(
            "STRATEGIC_SIMD={simd} strategic prove {game} --form nimbers --threads 1"
        ))
    };
    let portable = prove("portable").exits(0).stdout;
    for simd in ["neon", "avx2", "avx512"] {
        assert!(prove(simd).exits(0).stdout == portable, "{simd}");
    }
    assert_says(&prove("sse9").refusal(2), "`STRATEGIC_SIMD` cannot be `sse9`");
}
