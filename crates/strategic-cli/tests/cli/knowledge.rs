//! `hats` and `know`.

use serde_json::json;

use crate::support::{Folder, assert_says, run};

fn votes(arguments: &str) -> String {
    let days: Vec<Vec<bool>> =
        serde_json::from_value(run(&format!("hats {arguments} --json")).line()["days"].take())
            .unwrap();
    let letters = |day: &Vec<bool>| day.iter().map(|&vote| if vote { 'T' } else { 'F' }).collect();
    days.iter().map(letters).collect::<Vec<String>>().join(" ")
}

#[test]
fn the_sages_vote_as_in_the_classic_puzzle() {
    for (arguments, days) in [
        ("WWW", "FFF FFF TTT"),
        ("BWW", "FFF FTT TTT"),
        ("BBW", "FFT TTT"),
        ("b b w --days 3", "FFT TTT TTT"),
        ("BBB", "TTT"),
        ("WW", "FF TT"),
        ("WWW --days 1", "FFF"),
        ("WWW --no-announcement", "FFF"),
        ("BBB --no-announcement --days 2", "FFF FFF"),
    ] {
        assert_eq!(votes(arguments), days, "{arguments}");
    }
}

#[test]
fn text_joins_long_runs_of_days() {
    assert_says(
        &run("hats 1000W").text(),
        "days 1 to 999  nobody knows\nday 1,000      all know\n",
    );
    let text = run(&format!("hats WW --days {}", usize::MAX)).text();
    assert_says(&text, "days 2 to 18,446,744,073,709,551,615  TT  all know");
}

#[test]
fn the_reasoning_is_that_of_the_chosen_sages_within_the_days() {
    let reasoning = |flags| run(&format!("hats WWB --json {flags}")).line()["reasoning"].take();
    let both = reasoning("--explain");
    assert_eq!(
        [&both[0]["sage"], &both[1]["sage"], &both[2]],
        [&json!(1), &json!(3), &json!(null)]
    );
    assert_eq!(reasoning("--sage 2")[0]["steps"], both[0]["steps"]);
    assert!(!reasoning("--sage 3 --days 2").to_string().contains("I know"));
}

#[test]
fn a_bad_row_is_refused() {
    assert_says(&run("hats WXB").refusal(2), "`X` is not a cap");
    assert_says(&run("hats ''").refusal(2), "the row is empty");
    assert_says(&run("hats WW --sage 3").refusal(2), "there is no sage 3");
}

const MODEL: &str = "VARS 1,2\nLAW 1 | 2\nOBS a: 1\n";

#[test]
fn a_failed_query_has_a_line_and_the_rest_are_answered() {
    let text = format!("{MODEL}TRUE? {{}} 1\nWHERE? K a 2\nVALID? Kw a 1");
    let run = Folder::new().pipe(&text, "know - --json").exits(2);
    assert_eq!(run.column("answer"), json!([null, [[2]], true]));
    assert_eq!(run.column("query"), json!(["TRUE? {} 1", "WHERE? K a 2", "VALID? Kw a 1"]));
    assert_says(&run.stderr, "standard input, line 4, column 7");
}

#[test]
fn a_file_is_read_as_it_was_saved() {
    let text = format!("\u{feff}{MODEL}\n-- a comment\nwhere? ¬2").replace('\n', " \r\n");
    let folder = Folder::new();
    folder.write("p.txt", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(folder.run("know p.txt --json").line()["answer"], json!([[1]]));
}

#[test]
fn a_bad_file_gives_no_answer() {
    let folder = Folder::new();
    folder
        .write("p.txt", format!("{MODEL}VALID? 1\nVALID? bob knows that 1"))
        .write("q.txt", MODEL);
    let refusal = folder.run("know p.txt").refusal(2);
    assert_says(&refusal, "the agent `bob` is not declared\n   --> p.txt, line 5, column 8");
    assert_says(&folder.run("know q.txt").refusal(2), "the file has no query");
    let late = folder.pipe(&format!("{MODEL}VALID? 1"), "know - --timeout 0").exits(3);
    assert_says(&late.stderr, "time limit");
}
