//! `solve`. The values for Nim are Bouton's, and those for Kayles' are OEIS A002187.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, HOPELESS, THREE_GRAPHS, assert_says, run};

#[test]
fn json_has_every_field_wherever_the_flags_stand() {
    let expected = json!({"game": "nim:2,3,5", "outcome": "win", "value": 1, "nimber": 4, "best_move": "h3=1"});
    for arguments in [
        "solve nim:2,3,5 --json",
        "--json solve Nim 2 3 5",
        "solve --threads 1 NIM 2 --json 3 5 --timeout 1.5h",
        "solve --json --threads 2 'nim: 2, 3, 5'",
    ] {
        assert_eq!(run(arguments).line(), expected, "{arguments}");
    }
}

#[test]
fn stats_go_to_standard_error() {
    // The 2x2 board, and the domino that each move leaves.
    let ran = run("solve cram:2x2 --stats --json").exits(0);
    assert_eq!((ran.stderr.as_str(), ran.stdout.lines().count()), ("positions stored: 2\n", 1));
}

#[test]
fn what_does_not_exist_is_null() {
    assert_eq!(
        run("solve nim:0 --json").line(),
        json!({"game": "nim:0", "outcome": "loss", "value": -1, "nimber": 0, "best_move": null})
    );
    assert_eq!(
        run("solve nim:2 --misere --json").line(),
        json!({"game": "misere(nim:2)", "outcome": "win", "value": 1, "nimber": null, "best_move": "h1=1"})
    );
    let line = run("solve nim:2,3,5 --outcome-only --json").line();
    assert_eq!(json!([line["outcome"], line["value"], line["nimber"]]), json!(["win", 1, null]));
}

#[test]
fn moves_are_valued_for_the_player_who_chooses() {
    let moves = |flags| run(&format!("solve nim:2 --moves --json {flags}")).line()["moves"].take();
    let row = |label, outcome, value, nimber: Option<u64>| json!({"move": label, "outcome": outcome, "value": value, "nimber": nimber});
    assert_eq!(
        moves(""),
        json!([row("h1=0", "win", 1, Some(0)), row("h1=1", "loss", -1, Some(1))])
    );
    assert_eq!(moves("--outcome-only")[1], row("h1=1", "loss", -1, None));
    assert_eq!(
        moves("--misere"),
        json!([row("h1=0", "loss", -1, None), row("h1=1", "win", 1, None)])
    );
    assert_eq!(moves("--after h1=0"), json!([]));
}

#[test]
fn after_repeats_and_gives_a_name_that_parses_back() {
    let line = run("solve nim:2,3,5 --after h3=1 --after h1=0 --json").line();
    assert_eq!(line["game"], "after(nim:2,3,5; h3=1; h1=0)");
    assert_eq!(line["nimber"], 3 ^ 1);
    assert_eq!(run(&format!("solve {} --json", line["game"])).line(), line);
}

#[test]
fn text_names_the_winner_and_the_convention() {
    let text = |game| run(&format!("solve {game}")).text();
    let games = ["kayles-prime:3 --moves", "nim:1,2,3", "nim:1,1 --misere", "nim:0", "simple:1,1"];
    assert_snapshot!(games.map(text).join("\n"));
}

#[test]
fn a_file_of_graphs_gives_a_line_each() {
    let folder = Folder::new();
    folder.write("paths.g6", THREE_GRAPHS);
    let all = folder.run("solve node-kayles:@paths.g6 --json").exits(0);
    assert_eq!(all.column("nimber"), json!([1, 2, 0]));
    assert_eq!(folder.run("solve node-kayles:@paths.g6").text().lines().count(), 3);

    let some = folder.run("solve node-kayles:@paths.g6 --after 2 --json").exits(2);
    assert_eq!(some.column("outcome"), json!([null, "win", "win"]));
    assert_says(&some.stderr, "graph 1 of the file");
}

#[test]
fn a_long_name_is_clipped_in_text_only() {
    let game = format!("nim:{}1", "1,".repeat(99));
    assert!(run(&format!("solve {game}")).text().lines().all(|line| line.len() < 130));
    assert_eq!(run(&format!("solve {game} --json")).line()["game"], game);
}

#[test]
fn a_batch_skips_blanks_and_comments_and_takes_the_flags() {
    let games = "\u{feff}# heaps\r\nnim:1,1  # even\r\n\r\n  # more\r\nNim 1 2";
    let batch = Folder::new().pipe(games, "solve --batch - --misere --after h1=0 --json").exits(0);
    assert_eq!(
        batch.column("game"),
        json!(["after(misere(nim:1,1); h1=0)", "after(misere(nim:1,2); h1=0)"])
    );
    assert_eq!(batch.column("outcome"), json!(["loss", "win"]));
}

#[test]
fn a_batch_goes_on_past_a_bad_line() {
    let folder = Folder::new();
    folder.write("games.txt", "nim:1,2\n\n  nim:1,x\nnode-kayles:@gone.g6\nkayles-prime:4\n");
    let text = folder.run("solve --batch games.txt").exits(2);
    assert_snapshot!(text.stdout + "\n" + &text.stderr);

    let json = folder.run("solve --batch games.txt --json").exits(2);
    assert_eq!(json.column("outcome"), json!(["win", null, null, "loss"]));
    assert_says(json.lines()[1]["error"].as_str().unwrap(), "games.txt: line 3, column 9");
}

#[test]
fn a_batch_gives_each_game_its_own_time() {
    let solve =
        |games: String| Folder::new().pipe(&games, "solve --batch - --timeout 500ms --json");
    let batch = solve(format!("{HOPELESS}\nnode-kayles:path:4\n")).exits(3);
    assert_eq!(batch.column("outcome"), json!(["unknown", "loss"]));
    assert_eq!(batch.column("nimber"), json!([null, 0]));
    assert_eq!(batch.lines()[0]["game"], HOPELESS);
    assert_says(&batch.stderr, "standard input, line 1");
    solve(format!("chess\n{HOPELESS}\n")).exits(2);
}

#[test]
fn a_batch_takes_the_place_of_the_game() {
    assert_says(&run("solve nim:1 --batch -").refusal(2), "cannot be used with");
    assert_says(&run("solve --batch gone.txt").refusal(2), "gone.txt");
    assert_says(&run("solve --batch -").refusal(2), "names no game");
    let spaced = Folder::new().pipe("cram:. # .", "solve --batch -").refusal(2);
    assert_says(&spaced, "a space in a drawing");
}

#[test]
fn moves_are_played_one_by_one_so_the_time_limit_falls_between_them() {
    // The positions after all of these moves would take 80 GB together.
    let heaps = ["100"; 10_000].join(",");
    let refusal = run(&format!("solve nim:{heaps} --moves --timeout 50ms")).refusal(3);
    assert_says(&refusal, "time limit");
    assert_says(&run("solve nim:2000001 --moves").refusal(3), "over 2000000 moves");
}
