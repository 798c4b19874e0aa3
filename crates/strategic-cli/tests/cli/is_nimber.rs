//! `--is-nimber`, and what the other commands make of a proof that rules out a nimber.

use serde_json::json;

use crate::support::{Folder, assert_says, run};

#[test]
fn solve_says_yes_or_no_and_who_wins_only_if_that_follows() {
    for (game, asked, outcome, nimber, is_nimber) in [
        ("cram:4x5", 2, json!("win"), json!(2), true),
        ("cram:4x5", 1, json!(null), json!(null), false),
        ("cram:4x5", 0, json!("win"), json!(null), false),
        ("cram:4x4", 0, json!("loss"), json!(0), true),
    ] {
        assert_eq!(
            run(&format!("solve {game} --is-nimber {asked} --json")).line(),
            json!({"game": game, "outcome": outcome, "nimber": nimber, "is_nimber": is_nimber})
        );
    }
    assert_says(&run("solve cram:4x5 --is-nimber 2").text(), "yes, the nimber is 2\noutcome");
    assert!(run("solve cram:4x5 --is-nimber 1").text().ends_with("no, the nimber is not 1\n"));
}

#[test]
fn an_unknown_answer_is_not_no() {
    let hard = "node-kayles:queens:17 --is-nimber 1 --timeout 50ms";
    run(&format!("solve {hard} --json")).refusal(3);
    let folder = Folder::new();
    folder.run(&format!("prove {hard} -o p.ron")).refusal(3);
    assert!(folder.names().is_empty());

    let games = "nim:1\nnim:2\nwythoff:9223372036854775807,5\ntic-tac-toe\n";
    let batch = folder.pipe(games, "solve --batch - --is-nimber 1 --json");
    assert_eq!(batch.column("is_nimber"), json!([true, false, null, null]));
    assert_eq!(batch.column("outcome"), json!(["win", null, "unknown", null]));
}

#[test]
fn a_question_that_makes_no_sense_is_refused() {
    for (arguments, cause) in [
        ("solve tic-tac-toe --is-nimber 0", "has no nimber"),
        ("prove nim:2 --misere --is-nimber 0", "has no nimber"),
        ("solve nim:2 --is-nimber -1", "a whole number from 0"),
        ("solve nim:2 --is-nimber 1 --moves", "cannot be used with"),
        ("solve nim:2 --is-nimber 1 --outcome-only", "cannot be used with"),
        ("prove nim:2 --is-nimber 1 --outcome-only", "cannot be used with"),
        ("prove nim:2 --is-nimber 1 --smallest", "cannot be used with"),
        ("prove nim:2 --is-nimber 1 --nth 0", "cannot be used with"),
        ("prove nim:2 --is-nimber 1 --form graph", "proves no claim about a nimber"),
    ] {
        assert_says(&run(arguments).refusal(2), cause);
    }
}

#[test]
fn a_yes_is_the_proof_of_the_nimber() {
    let [asked, whole] = ["--is-nimber 3", "--form nimbers"]
        .map(|flag| run(&format!("prove nim:1,2 {flag}")).exits(0).stdout);
    assert_eq!(asked, whole);
}

#[test]
fn a_no_is_verified_shown_and_reused() {
    let folder = Folder::new();
    let proved = folder.run("prove cram:4x5 --is-nimber 1 -o p.ron --json").line();
    assert_eq!((&proved["is_nimber"], &proved["outcome"]), (&json!(false), &json!(null)));
    let verified = folder.run("verify p.ron --json").line();
    let fields = ["valid", "outcome", "value", "nimber", "not_nimber"].map(|it| &verified[it]);
    assert_eq!(json!(fields), json!([true, null, null, null, 1]));
    for command in
        ["verify p.ron", "show p.ron", "show p.ron --format dot", "show p.ron --format html"]
    {
        assert_says(&folder.run(command).text(), "cram:4x5 (normal play): the nimber is not 1");
    }
    let reused = folder.run("solve cram:4x5 --is-nimber 1 --reuse p.ron --stats").exits(0);
    assert_says(&reused.stderr, "positions stored: 0");

    folder.write("own.ron", folder.read("p.ron").replace("cram:4x5", "own"));
    assert_says(&folder.run("show own.ron").exits(0).stdout, "claims that the nimber is not 1");
}

#[test]
fn a_table_takes_its_winning_move_from_a_no_and_never_a_nimber() {
    let folder = Folder::new();
    let table = "table 'cram:4x5 + nim:{n}' 0..3 --proofs p --json";
    let [_, checked] = [(); 2].map(|()| folder.run(&format!("{table} --outcome-only")).exits(0));
    assert_eq!(
        (checked.column("outcome"), &checked.stderr[..]),
        (json!(["win", "win", "loss", "win"]), "")
    );
    for line in checked.lines().iter().filter(|line| line["outcome"] == "win") {
        let after = run(&format!("solve {} --after {} --json", line["game"], line["best_move"]));
        assert_eq!(after.line()["outcome"], "loss");
    }
    assert_eq!(folder.run(table).exits(0).column("nimber"), json!([2, 3, 0, 1]));
}
