//! SMCDEL's format: its answers, its precedence, its errors and its limits.

use std::time::Duration;

use itertools::Itertools;
use strategic_core::{Error, ErrorKind};
use strategic_knowledge::smcdel::{Answer, MAX_ATOMS, MAX_DEPTH, MAX_SECRETS, Puzzle};

const MODEL: &str = "VARS 1,2,3 LAW Top OBS alice: 1 bob: 2 K: 3\n";

fn answers(text: &str) -> Vec<Result<Answer, Error>> {
    text.parse::<Puzzle>().unwrap().memory(8 << 20).answers().collect()
}

fn answer(text: &str) -> Answer {
    answers(text).into_iter().exactly_one().unwrap().unwrap()
}

fn numbers(last: usize) -> String {
    (1..=last).join(",")
}

#[test]
fn the_answers_are_smcdels() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/expected/smcdel.jsonl");
    let lines = std::fs::read_to_string(path).unwrap();
    for line in lines.lines() {
        let line: serde_json::Value = serde_json::from_str(line).unwrap();
        let worlds = serde_json::from_value(line["answer"].clone()).unwrap();
        assert_eq!(answer(line["input"].as_str().unwrap()), Answer::Worlds(worlds), "{line}");
    }
    assert_eq!(lines.lines().count(), 40);
}

#[test]
fn each_spelling_means_its_bracketed_form_and_not_the_other() {
    for [text, meant, other] in [
        ["alice knows that 1 & 2", "(alice knows that 1) & 2", "alice knows that (1 & 2)"],
        ["1 | 2 & 3", "(1 ∨ 2) ∧ 3", "1 | (2 & 3)"],
        ["1 & 2 | 3", "(1 & 2) | 3", "1 & (2 | 3)"],
        ["1 -> 2 -> 3", "(1 → 2) → 3", "1 -> (2 -> 3)"],
        ["1 -> 2 iff 3", "(1 -> 2) iff 3", "1 -> (2 iff 3)"],
        ["1 -> 2 & 3", "1 -> (2 & 3)", "(1 -> 2) & 3"],
        ["~ K alice 1 & 2", "¬ (K alice (1 & 2))", "(not K alice 1) & 2"],
        ["[! 1] 2 & 3", "([! 1] 2) & 3", "[! 1] (2 & 3)"],
        ["Exists 1 1 & 2 | ~1", "Top", "(Exists 1 1) & 2 | ~1"],
        ["ForAll 1,2 1 | 3", "3", "1 | 3"],
        ["K knows that 3", "K K 3", "Kw K 3"],
        ["alice knows whether (1, 1 | 2)", "1", "Top"],
        ["alice knows whether (bob,K) comknow that 2", "Top", "Bot"],
        ["and(TOP, alice,bob DISTKNOW THAT 2)", "2", "Bot"],
        ["Exists 1 alice knows that 1", "Top", "1"],
    ] {
        let [own, meant, other] =
            [text, meant, other].map(|form| answer(&format!("{MODEL}WHERE? {form}")));
        assert!(own == meant && own != other, "{text}");
    }
}

#[test]
fn a_query_is_given_on_one_line_without_comments() {
    let text = format!("\u{feff}{MODEL}valid? -- why\r\n  [!1]\t1 -- not\rTRUE?{{}} Top--");
    let puzzle: Puzzle = text.parse().unwrap();
    assert_eq!(puzzle.queries().collect_vec(), ["valid? [!1] 1", "TRUE?{} Top"]);
}

#[test]
fn an_error_has_its_place_and_names_what_is_unknown() {
    let deep = format!("+VALID? {}‸{}", "(".repeat(MAX_DEPTH), "(".repeat(40_000));
    let secret = format!("+VALID? {}‸[bob ! 1] 1", "[?!1]".repeat(MAX_SECRETS));
    let wide = format!("VARS ‸0,{} LAW", numbers(MAX_ATOMS));
    for (text, message) in [
        ("‸", "expected `VARS`, found the end of the file"),
        ("VARS 1,‸LAW", "expected an atom, found `LAW`"),
        ("VARS ‸4294967296", "from 0 to 4294967295"),
        ("VARS 1 LAW ‸2", "the atom 2 is not declared"),
        ("VARS 1 LAW K ‸a 1 OBS a: 1", "the law cannot speak of knowledge"),
        ("VARS 1 LAW ‸[!1] 1 OBS a: 1", "the law cannot speak of knowledge"),
        ("VARS 1 LAW 1 OBS ‸VALID? 1", "expected an agent, found `VALID`"),
        ("VARS 1 LAW 1\nOBS a: 1\n    ‸a: 1", "the agent `a` is listed twice"),
        ("VARS 1,2 LAW 1 OBS a: 1 ‸2", "put a comma"),
        ("+VALID? ‸carol knows that 1", "the agent `carol` is not declared; add it to OBS"),
        ("+VALID? (bob, ‸Alcie) comknow that 1", "did you mean `alice`?"),
        ("+VALID? [‸eve ! 1] 1", "the agent `eve` is not declared"),
        ("+VALID? Kw ‸eve 1", "the agent `eve` is not declared"),
        ("+VALID? bob ‸know that 1", "expected `knows`, found `know`"),
        ("+VALID? alice,bob ‸knows that 1", "expected `comknow` or `distknow`"),
        ("+VALID? bob knows ‸1", "expected `that` or `whether`"),
        ("+VALID? ¬(1 & 2‸\n\n", "expected `)`, found the end of the file"),
        ("+VALID? 1 ‸2", "expected a query, found `2`"),
        ("+VALID ‸1", "expected `?`"),
        ("+TRUE? {1,‸4} 1", "the atom 4 is not declared"),
        ("+WHERE? <! 1 ‸] 2", "expected `>`"),
        ("+WHERE? 1 & ‸$", "expected a formula, found `$`"),
        (&deep, "nested over 10000 deep"),
        (&secret, "over 4096 announcements"),
        (&wide, "over 4096 atoms"),
    ] {
        let text = text.replace('+', MODEL);
        let before = text.split_once('‸').unwrap().0;
        let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
        let place = format!("line {}, column {column}: ", before.matches('\n').count() + 1);
        let error = text.replace('‸', "").parse::<Puzzle>().unwrap_err().to_string();
        assert!(error.starts_with(&place) && error.contains(message), "{error}");
    }
}

#[test]
fn a_world_that_breaks_the_law_fails_its_query_alone() {
    let answers = answers("VARS 1,2 LAW 1 OBS a: 1\nTRUE? {2} Top\nTRUE? {1} K a 1");
    let error = answers[0].as_ref().unwrap_err();
    assert!(error.to_string().starts_with("line 2, column 7: this world breaks the law"));
    assert_eq!(answers[1], Ok(Answer::Truth(true)));
}

#[test]
fn the_limits_hold_at_their_edges() {
    let atoms = numbers(MAX_ATOMS);
    let falling = (1..=MAX_ATOMS).rev().join(",");
    let text = format!("VARS {atoms} LAW AND({falling}) OBS a: WHERE? K a XOR({falling}, 1)");
    assert_eq!(answer(&text), Answer::Worlds(vec![(1..=MAX_ATOMS as u32).collect()]));
    let chain = "1 & 1 | ".repeat(20_000);
    for form in
        ["~".repeat(MAX_DEPTH - 2) + "Top", "~".repeat(MAX_DEPTH - 1) + "Bot", chain + "Top"]
    {
        assert_eq!(answer(&format!("{MODEL}VALID? {form}")), Answer::Truth(true));
    }
    let (first, told): (String, String) =
        (numbers(200), (1..=200).map(|i| format!("[?!{i}]")).collect());
    assert_eq!(
        answer(&format!("VARS {first} LAW Top OBS a: VALID? {told} Kw a 1")),
        Answer::Truth(true)
    );
    let told = "[?!1] [alice ?! 2]".repeat(30);
    assert_eq!(answer(&format!("{MODEL}VALID? {told} Kw bob 1")), Answer::Truth(true));
}

#[test]
fn a_limit_is_an_error_and_the_next_query_is_answered() {
    // Comparing two numbers takes exponentially many nodes when one's bits all come first.
    let equal = (1..=30).map(|i| format!("{i} iff {}", i + 30)).join(",");
    let text = format!(
        "VARS {} LAW Top OBS a: 1 VALID? AND({equal}) VALID? XOR(2, 4, 6) | ~XOR(6, 4, 2)",
        numbers(60)
    );
    let found = answers(&text);
    assert!(found[0].as_ref().unwrap_err().cause().contains("memory limit"));
    assert_eq!(found[1], Ok(Answer::Truth(true)));

    let hurried = text.parse::<Puzzle>().unwrap().timeout(Duration::ZERO);
    assert!(hurried.answers().all(|answer| answer.unwrap_err().kind() == ErrorKind::Limit));

    let found = answers(&format!("VARS {} LAW Top OBS a: 1 WHERE? 1", numbers(60)));
    assert!(found[0].as_ref().unwrap_err().cause().contains("over 1000000 worlds"));
}
