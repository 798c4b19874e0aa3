//! The commands on heaps that only a theorem can answer.

use serde_json::json;

use crate::support::{Folder, assert_says, run};

const PAIR: &str = "wythoff:9223372036854775807,5";
const HEAP: &str = "subtraction:1,2,3:9223372036854775807 --misere";

#[test]
fn solve_gives_the_outcome_and_the_move_without_a_nimber() {
    for (game, best_move) in [(PAIR, "3,5"), (HEAP, "h1=9223372036854775805")] {
        let line = run(&format!("solve {game} --json")).line();
        let fields = ["outcome", "nimber", "best_move"].map(|field| &line[field]);
        assert_eq!(json!(fields), json!(["win", null, best_move]));
    }
    assert_says(&run(&format!("solve {PAIR}")).text(), "nimber     unknown");
}

#[test]
fn the_theorem_is_named_wherever_the_proof_is_read() {
    let folder = Folder::new();
    for (game, trust, words) in
        [(PAIR, "wythoff", "By Wythoff's theorem"), (HEAP, "misere-period", "have period 4")]
    {
        assert_eq!(folder.run(&format!("prove {game} -o p.ron --json")).line()["form"], "theorem");
        let verified = folder.run("verify p.ron --json").line();
        assert_eq!(verified["trusted"], json!(["moves", "heaps", trust]));
        for format in ["tree", "dot", "html"] {
            assert_says(&folder.run(&format!("show p.ron --format {format}")).text(), words);
        }
        assert_says(&folder.run("show p.ron --json").refusal(2), "has no plays");
        assert_says(&folder.run("solve nim:1 --reuse p.ron").refusal(2), "no facts to reuse");
        folder.write("forged.ron", folder.read("p.ron").replace("Win", "Loss"));
        folder.run("verify forged.ron").exits(1);
        folder.run("show forged.ron").refusal(1);
    }
    assert_says(&run("prove cram:2x2 --form theorem").refusal(2), "theorem form");
}

#[test]
fn a_person_can_type_any_move_and_the_engine_answers_it() {
    let game = "wythoff:9223372036854775807,9223372036854775807";
    let played = Folder::new().pipe("9223372036854775807,4\nquit\n", &format!("play {game}"));
    assert_says(&played.stdout, "The engine plays 7,4.");
}

#[test]
fn a_table_has_the_outcomes_and_calls_the_nimbers_unknown() {
    let (folder, table) = (Folder::new(), "table wythoff:9223372036854775807,{n} 1..3 --json");
    assert_eq!(
        folder.run(table).exits(3).column("outcome"),
        json!(["unknown", "unknown", "unknown"])
    );
    for _ in ["proved", "checked"] {
        let rows = folder.run(&format!("{table} --outcome-only --proofs p")).exits(0);
        assert_eq!(rows.column("best_move"), json!(["2,1", "1,2", "5,3"]));
    }
}
