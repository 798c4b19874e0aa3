//! How errors read, and that they fit a screen.

use insta::assert_snapshot;

use crate::support::{Folder, HOPELESS, assert_says, proof, run};

#[test]
fn an_error_gives_the_cause_the_place_and_the_fix() {
    let long = format!("solve nim:{0}x,{0}1", "1,".repeat(200));
    let commands = [
        "solve nim -1",
        "count nimm:3 --json",
        "strategies 'after(nim:1,2; h1=0; h1=0)'",
        "prove nim:1,2 --after h3=0",
        "solve 'node-kayles:g6:A_:\"名前\",\t?'",
        &long,
    ];
    assert_snapshot!(commands.map(|arguments| run(arguments).refusal(2)).join("\n"));
}

#[test]
fn a_word_that_starts_like_a_negative_number_is_notation_and_no_flag() {
    for (words, game) in [("nim -1,2", "nim -1,2"), ("nim 3 --json -1,2 --misere", "nim 3 -1,2")] {
        for command in ["solve", "count", "strategies", "prove -o p.ron"] {
            let refusal = run(&format!("{command} {words}")).refusal(2);
            assert_says(&refusal, "a heap's size cannot be negative: `-1`");
            assert_says(&refusal, &format!("| {game}\n"));
        }
    }
    assert_says(&run("solve nim:1 --after -1,2").refusal(2), "--> --after -1,2");
    assert_says(&run("prove nim:1 -o -1.ron").refusal(2), "unexpected argument");
}

#[test]
fn the_flag_after_is_blamed_for_its_own_moves_only() {
    let second = run("solve nim:1,2 --after h1=0 --after h3=0").refusal(2);
    assert_says(&second, "--> --after h3=0");
    let alike = run("solve 'after(nim:1; x)' --after 'after(nim:1; x)'").refusal(2);
    assert_says(&alike, "--> column 14");
}

#[test]
fn an_error_in_a_file_names_its_line() {
    let folder = Folder::new();
    folder.write("g.col", "p edge 2 1\ne 1 3\n");
    let refusal = folder.run("solve node-kayles:@g.col").refusal(2);
    assert_says(&refusal, "--> g.col, line 2, column 5\n     | e 1 3\n     |     ^\n");
}

#[test]
fn a_timeout_is_code_3_on_every_search() {
    for command in ["solve", "solve --json", "count", "strategies", "prove"] {
        let refusal = run(&format!("{command} {HOPELESS} --timeout 0.02")).refusal(3);
        assert_says(&refusal, "the answer is unknown");
        assert_says(&refusal, "`--timeout`");
    }
}

#[test]
fn bad_arguments_are_code_2() {
    for (arguments, phrase) in [
        ("", "Usage"),
        ("slove nim:1", "'solve'"),
        ("count", "<GAME>"),
        ("solve", "<GAME>"),
        ("solve nim:1 --threads 0", "a whole number from 1"),
        ("solve nim:1 --timeout -1s", "like 500ms"),
        ("count nim:1 --player third", "first, second"),
        ("strategies nim:1 --nth -1", "a whole number from 0"),
        ("strategies nim:1 --limit 0", "a whole number from 1"),
        ("strategies nim:1 --seed 1", "--sample"),
        ("strategies nim:1 --sample --nth 0", "cannot be used with"),
        ("prove nim:1 --form list", "tree, graph"),
        ("verify", "<FILE>"),
        ("show p.ron --format png", "tree, plays, dot"),
        ("completions dos", "bash"),
    ] {
        assert_says(&run(arguments).refusal(2), phrase);
    }
}

#[test]
fn no_input_makes_an_error_fill_the_screen_or_drive_it() {
    let noise = "\u{1b}[2Jx".repeat(5000);
    let record = |depth: usize| format!("({depth}, {}, \"h{depth}=0\"),", ["P", "S"][depth % 2]);
    let records: String = (1..=300).map(record).collect();
    let ones = format!("nim:{}1", "1,".repeat(300));
    let folder = Folder::new();
    folder
        .write("deep.ron", proof(&ones, "Win", &format!("tree: [{records} (301, S, {noise:?})]")));
    folder.write("name.ron", proof(&noise, "Win", "tree: []")).write("games.txt", &noise);
    for arguments in ["verify deep.ron", "verify name.ron", "solve --batch games.txt"] {
        let mut command = folder.command(arguments);
        let output = command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output().unwrap();
        let report = String::from_utf8(output.stderr).unwrap();
        assert!(report.len() < 1500 && report.lines().count() <= 7, "{report}");
        assert!(report.contains("\u{1b}[1m") && !report.contains("\u{1b}[2J"), "{report}");
    }
    assert_says(&folder.run("verify deep.ron").stderr, "h12=0, … 276 more moves …, h289=0");
}
