//! Proofs of an exact score: good ones, and a bad one for each way in which such a claim fails.

use strategic_core::{ErrorKind, Game, Score};

use crate::games::{Edges, Take, edges};
use crate::rejected::rejects;
use crate::support::{SECOND, TAKE_4, assert_refused, edited, proof, verdict};

const EXTREME: i64 = 1 << 62;

/// The first player takes `a` for `best` points, or `b` for `other`.
fn choice(best: i64, other: i64) -> Edges {
    edges(&[(0, "a", 1), (0, "b", 2)], &[0, -best, -other])
}

const CHOICE: [&str; 4] = [r#"(1, S, "a")"#, SECOND, r#"(1, P, "a")"#, r#"(1, P, "b")"#];

/// The first player may go round for ever, or stop for `points`.
fn ring(points: i64) -> Edges {
    edges(&[(0, "on", 1), (0, "stop", 2), (1, "back", 0)], &[0, 0, -points])
}

const STOP: &str = r#"(1, S, "stop", Node(1))"#;
const GO_ROUND: [&str; 2] = [r#"(1, S, "on", Node(1))"#, r#"(2, P, "back", See(0))"#];
const ANSWER: [&str; 4] =
    [SECOND, r#"(1, P, "on", Node(1))"#, r#"(2, S, "back", See(0))"#, r#"(1, P, "stop", Node(2))"#];

#[track_caller]
fn value(game: impl Game, claim: &str, form: &str, lines: &[&str]) -> Option<i64> {
    let verified = verdict(&game, proof(&game, claim, form, lines)).unwrap();
    assert!(verified.value().is_none_or(|value| value.outcome() == verified.outcome()));
    verified.value().map(Score::get)
}

#[test]
fn a_strategy_for_each_player_proves_a_score() {
    for points in [-EXTREME, -7, -1, 1, 7, EXTREME] {
        let claim = format!("Score({points})");
        assert_eq!(value(choice(points, -EXTREME), &claim, "tree", &CHOICE), Some(points));
        assert_eq!(value(edges(&[], &[points]), &claim, "graph", &[SECOND]), Some(points));
    }
    assert_eq!(value(choice(0, -3), "Draw", "tree", &CHOICE), Some(0));
}

#[test]
fn who_wins_settles_the_value_of_an_impartial_game_only() {
    assert_eq!(value(choice(1, 1), "Win", "tree", &CHOICE[..1]), None);
    assert_eq!(value(choice(-4, -4), "Loss", "tree", &CHOICE[2..]), None);
    assert_eq!(value(Take(0), "Loss", "tree", &[]), Some(-1));
    assert_eq!(verdict(&Take(4), TAKE_4).unwrap().value(), Some(Score::WIN));
    let lost = verdict(&Take(0), proof(&Take(0), "Score(-1)", "tree", &[SECOND]));
    assert_eq!(lost.unwrap().nimber(), Some(0));
}

#[test]
fn a_score_too_high_fails_in_the_first_strategy_and_one_too_low_in_the_second() {
    let fails = |claim: i64, cause, line| {
        rejects(choice(3, 1), &format!("Score({claim})"), "tree", &CHOICE, (cause, line, &["a"]));
    };
    fails(4, "a score of 3 for S, who needs at least 4", 2);
    fails(2, "a score of -3 for S, who needs at least -2", 4);
    fails(-3, "a score of -3 for S, who needs at least 3", 4);
    fails(EXTREME, "who needs at least 4611686018427387904", 2);
    fails(-EXTREME, "who needs at least 4611686018427387904", 4);
}

#[test]
fn a_score_needs_both_strategies() {
    let game = choice(3, 1);
    rejects(&game, "Score(3)", "tree", &CHOICE[1..], ("S is given no move", 1, &[]));
    rejects(&game, "Score(3)", "tree", &CHOICE[..2], ("reply `a` is not answered", 3, &[]));
    let no_second = verdict(&game, proof(&game, "Score(3)", "tree", &CHOICE[..1])).unwrap_err();
    assert_refused(&no_second, ErrorKind::InvalidProof, "the second player's is missing", 3);
    let no_first = verdict(&game, proof(&game, "Score(3)", "second", &CHOICE[2..])).unwrap_err();
    assert_refused(&no_first, ErrorKind::InvalidProof, "the first player's strategy", 1);
}

#[test]
fn the_strategies_share_no_node() {
    let lines = [r#"(1, S, "a", Node(1))"#, SECOND, r#"(1, P, "a", See(1))"#];
    rejects(choice(3, 1), "Score(3)", "graph", &lines, ("no earlier record is node 1", 4, &[]));
}

#[test]
fn only_the_strategy_that_needs_no_more_than_zero_may_go_round() {
    let stops = [&[STOP][..], &ANSWER].concat();
    assert_eq!(value(ring(5), "Score(5)", "graph", &stops), Some(5));
    let goes_round = [&GO_ROUND[..], &ANSWER].concat();
    let endless = "go on for ever, which scores 0 for S, who needs at least 5";
    rejects(ring(5), "Score(5)", "graph", &goes_round, (endless, 3, &["on"]));
    // Going round is good enough for the first list, and so the second cannot get 5.
    rejects(ring(-5), "Score(-5)", "graph", &goes_round, (endless, 6, &["on"]));
    assert_eq!(value(ring(-5), "Draw", "graph", &goes_round), Some(0));
}

#[test]
fn a_claim_that_is_no_score() {
    for (claim, cause) in [
        ("Score(0)", "a score of 0 is spelled `Draw`"),
        ("Score(-0)", "a score of 0 is spelled `Draw`"),
        ("Score(4611686018427387905)", "within ±2^62"),
        ("Score(-4611686018427387905)", "within ±2^62"),
        ("Score(-9223372036854775808)", "within ±2^62"),
        ("Score(18446744073709551617)", "out of bounds"),
        ("Score(1.5)", "Expected"),
        ("Score", "Expected"),
    ] {
        let error = verdict(&Take(4), edited(TAKE_4, "Win", claim)).unwrap_err();
        assert_refused(&error, ErrorKind::InvalidProof, cause, 4);
    }
    let error = verdict(&Take(0), proof(&Take(0), "Score(-1)", "nimbers", &[])).unwrap_err();
    assert_refused(&error, ErrorKind::InvalidProof, "goes with a list `nimbers`", 1);
}
