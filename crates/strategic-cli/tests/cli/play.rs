//! `play`, with its input from a pipe.

use serde_json::{Value, json};

use crate::support::{Folder, HOPELESS, Run, assert_says, run};

fn play(input: &str, arguments: &str) -> Run {
    Folder::new().pipe(input, &format!("play {arguments}"))
}

fn events(run: &Run, event: &str) -> Vec<Value> {
    run.lines().into_iter().filter(|line| line["event"] == event).collect()
}

#[test]
fn a_person_is_asked_again_and_can_get_a_hint_and_undo() {
    let input = "undo\nh9=0\nHint\nh1=1\nundo\n H2 = 2 \nh2 1\nh2=0\nignored\n";
    insta::assert_snapshot!(play(input, "nim:2,3").text());
}

#[test]
fn every_kind_of_position_is_drawn() {
    let games = [
        "after(magic-sum; 5; 1; 9)",
        "after(counting:1,2,3:10; 3)",
        "after(tic-tac-toe; b2; a3; c1)",
        "connect4:5x4:3342",
        "after(domineering:2x3; a1-a2)",
        "after(kayles-prime:11; 4)",
        "node-kayles:path:3",
        "nim:2,40 + (cram:1x2 * nim:1)",
    ];
    let drawn = games.map(|game| {
        let text = play("quit\n", &format!("'{game}'")).text();
        format!("{game}\n{}", text.split_once("quit.\n").unwrap().1)
    });
    insta::assert_snapshot!(drawn.join("\n"));
}

#[test]
fn every_game_can_be_played_to_its_end() {
    for line in run("games --json").exits(0).lines() {
        let (game, mv) = (&line["example"], line["example_move"].as_str().unwrap());
        let opened = play(mv, &format!("{game} --first human --second human --json")).exits(0);
        assert_eq!(events(&opened, "move")[0]["move"], mv);
        let text = play("", &format!("{game} --first engine --second engine --timeout 0")).text();
        let last = text.lines().last().unwrap();
        assert!(
            ["player wins", "a draw.", "not won."].iter().any(|end| last.contains(end)),
            "{text}"
        );
    }
}

#[test]
fn json_gives_each_event_and_nothing_else() {
    let run = play("x\n\nhint\nh1=0\nundo\nh2=1\nh2=0\n", "nim:1,2,2 --json").exits(0);
    let kinds = "start turn refused turn turn hint turn move move turn undo turn move move turn";
    let column = run.column("event");
    assert_eq!(column.as_array().unwrap()[..15], kinds.split(' ').collect::<Vec<_>>());
    assert_eq!(events(&run, "hint"), [json!({"event": "hint", "move": "h1=0", "outcome": "win"})]);
    assert_eq!(events(&run, "undo")[0]["position"], json!([1, 2, 2]));
    assert_eq!((&events(&run, "end")[0]["winner"], run.stderr.as_str()), (&json!("second"), ""));
}

#[test]
fn the_end_gives_the_result_and_the_score() {
    let humans = "--first human --second human";
    // Pons's score for a win with the seventh stone on 16 cells is (16 + 1 - 6) / 2.
    let stones = "1\n2\n1\n3\nundo\n2\n1\n2\n1\n";
    let text = play(stones, &format!("connect4:4x4 {humans}")).text();
    assert_says(&text, "Played:  1  2  1  2  1  2  1\nThe first player wins, with a score of 5.\n");
    let text = play("", "magic-sum --first engine --second engine").text();
    assert!(text.ends_with("The game is a draw.\n"), "{text}");
    assert!(play("", "nim:0 --misere").text().ends_with("You win.\n"));
    let end = events(&play("", "magic-sum --second human --json").exits(0), "end").remove(0);
    assert_eq!([&end["outcome"], &end["value"], &end["winner"]], [&Value::Null; 3]);
    assert_eq!(end["moves"].as_array().unwrap().len(), 1);
}

#[test]
fn a_move_made_out_of_time_claims_nothing() {
    let run = play("hint\n", &format!("{HOPELESS} --first engine --timeout 50ms --json")).exits(0);
    assert_eq!(events(&run, "move")[0]["perfect"], false);
    assert_eq!(events(&run, "hint")[0]["outcome"], "unknown");
    for (stones, mv) in [("11223", "4"), ("717172", "7")] {
        let text = play("", &format!("connect4:7x6:{stones} --first engine --timeout 0")).text();
        assert_says(&text, &format!("The engine plays {mv} (the search reached a limit"));
    }
}
