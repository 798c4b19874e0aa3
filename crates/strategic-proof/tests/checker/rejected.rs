//! A bad proof for each reason to reject a well-formed one, in the order of `check/reason.rs`.

use strategic_core::{ErrorKind, Game};

use crate::games::{Edges, Take, edges};
use crate::support::{SECOND, TAKE_4, assert_refused, proof, verdict};

/// The cause, the line, and the play that leads there.
pub type Expected<'a> = (&'a str, u64, &'a [&'a str]);

#[track_caller]
pub fn rejects(game: impl Game, claim: &str, form: &str, lines: &[&str], expected: Expected<'_>) {
    let (cause, line, play) = expected;
    let error = verdict(&game, proof(&game, claim, form, lines)).unwrap_err();
    assert_refused(&error, ErrorKind::InvalidProof, cause, line);
    assert_eq!(error.play().unwrap(), play, "{error}");
}

/// One move, to an end with that score for the second player.
fn one_move(score: i64) -> Edges {
    edges(&[(0, "a", 1)], &[-1, score])
}

#[test]
fn another_game() {
    let error = verdict(&Take(7), TAKE_4).unwrap_err();
    assert_refused(&error, ErrorKind::InvalidProof, "about `take:4`, not `take:7`", 3);
    assert_eq!(error.play(), None);
}

#[test]
fn no_second_strategy() {
    let game = one_move(0);
    let error = verdict(&game, proof(&game, "Draw", "tree", &[r#"(1, S, "a")"#])).unwrap_err();
    assert_refused(&error, ErrorKind::InvalidProof, "the second player's is missing", 3);
    assert_eq!(error.play(), None);
}

#[test]
fn a_depth_that_jumps_or_is_zero() {
    let jump = [r#"(1, S, "1")"#, r#"(3, S, "2")"#];
    rejects(Take(4), "Win", "tree", &jump, ("depth 3 stands where", 3, &["1"]));
    rejects(Take(1), "Win", "tree", &[r#"(0, S, "1")"#], ("depth 0 stands where", 2, &[]));
}

#[test]
fn a_move_out_of_turn() {
    let twice = [r#"(1, S, "1")"#, r#"(2, S, "2")"#];
    rejects(Take(3), "Win", "tree", &twice, ("it is P's turn", 3, &["1"]));
    rejects(Take(1), "Loss", "tree", &[r#"(1, S, "1")"#], ("it is P's turn", 2, &[]));
    rejects(Take(1), "Win", "tree", &[r#"(1, P, "1")"#], ("it is S's turn", 2, &[]));
}

#[test]
fn an_illegal_move() {
    rejects(Take(3), "Win", "tree", &[r#"(1, S, "3")"#], ("`3` is not a legal move", 2, &[]));
    rejects(Take(1), "Win", "tree", &[r#"(1, S, "1#2")"#], ("`1#2` is not a legal", 2, &[]));
    let reply = [r#"(1, S, "1")"#, r#"(2, P, "3")"#];
    rejects(Take(4), "Win", "tree", &reply, ("`3` is not a legal move", 3, &["1"]));
    let past_the_end = [r#"(1, P, "1")"#, r#"(2, S, "1")"#];
    rejects(Take(1), "Loss", "tree", &past_the_end, ("`1` is not a legal move", 3, &["1"]));
}

#[test]
fn a_second_move() {
    let game = edges(&[(0, "a", 1), (0, "b", 1)], &[]);
    let both = [r#"(1, S, "a")"#, r#"(1, S, "b")"#];
    rejects(game, "Win", "tree", &both, ("`b` is a second move for S", 3, &[]));
}

#[test]
fn a_repeated_reply() {
    let lines = [r#"(1, P, "1")"#, r#"(2, S, "1")"#, r#"(1, P, "1")"#, r#"(2, S, "1")"#];
    rejects(Take(2), "Loss", "tree", &lines, ("the reply `1` is listed twice", 4, &[]));
}

#[test]
fn a_missing_move() {
    rejects(Take(3), "Win", "tree", &[], ("S is given no move", 1, &[]));
    let lines = [r#"(1, P, "1")"#, r#"(1, P, "2")"#, r#"(2, S, "1")"#];
    rejects(Take(3), "Loss", "tree", &lines, ("S is given no move", 2, &["1"]));
}

#[test]
fn a_missing_reply() {
    rejects(Take(1), "Loss", "tree", &[], ("reply `1` is not answered", 1, &[]));
    let lines = [r#"(1, S, "1")"#, r#"(2, P, "1")"#, r#"(3, S, "1")"#];
    rejects(Take(3), "Win", "tree", &lines, ("reply `2` is not answered", 2, &["1"]));
    let bare_node = [r#"(1, S, "1", Node(1))"#];
    rejects(Take(3), "Win", "graph", &bare_node, ("reply `1` is not answered", 2, &["1"]));
}

#[test]
fn a_missing_reply_that_reads_like_another() {
    let game = edges(&[(0, "a", 1), (0, "a", 2), (1, "b", 2)], &[]);
    let lines = [r#"(1, P, "a")"#, r#"(2, S, "b")"#];
    rejects(game, "Loss", "tree", &lines, ("reply `a#2` is not answered", 1, &[]));
}

#[test]
fn a_bad_end() {
    let lost = "a score of -1 for S, who needs at least 1";
    rejects(Take(0), "Win", "tree", &[], (lost, 1, &[]));
    rejects(Take(2), "Win", "tree", &[r#"(1, S, "1")"#, r#"(2, P, "1")"#], (lost, 3, &["1", "1"]));
    rejects(one_move(1), "Win", "tree", &[r#"(1, S, "a")"#], (lost, 2, &["a"]));
    rejects(one_move(0), "Win", "tree", &[r#"(1, S, "a")"#], ("score of 0 for S", 2, &["a"]));
    rejects(one_move(0), "Loss", "tree", &[r#"(1, P, "a")"#], ("score of 0 for S", 2, &["a"]));
}

#[test]
fn a_bad_end_in_either_strategy_of_a_draw() {
    let lines = [r#"(1, S, "a")"#, SECOND, r#"(1, P, "a")"#];
    rejects(one_move(5), "Draw", "tree", &lines, ("-5 for S, who needs at least 0", 2, &["a"]));
    rejects(one_move(-5), "Draw", "tree", &lines, ("-5 for S, who needs at least 0", 4, &["a"]));
}

#[test]
fn a_wrong_position() {
    let lines = [r#"(1, S, "1", "3")"#, r#"(2, P, "1", "1")"#];
    rejects(Take(4), "Win", "tree", &lines, ("as `1`, but the move reaches `2`", 3, &["1"]));
}

#[test]
fn a_position_in_a_game_without_text() {
    rejects(one_move(-1), "Win", "tree", &[r#"(1, S, "a", "1")"#], ("no text", 2, &[]));
}

#[test]
fn a_repeated_node() {
    let lines = [r#"(1, S, "1", Node(7))"#, r#"(2, P, "1", Node(7))"#];
    rejects(Take(4), "Win", "graph", &lines, ("node 7 is numbered twice", 3, &["1"]));
    let start = [r#"(1, S, "1", Node(0))"#];
    rejects(Take(1), "Win", "graph", &start, ("node 0 is numbered twice", 2, &[]));
}

#[test]
fn an_unknown_node() {
    let lines = [r#"(1, S, "1", See(1))"#];
    rejects(Take(3), "Win", "graph", &lines, ("no earlier record is node 1", 2, &[]));
}

#[test]
fn a_node_of_the_other_strategy() {
    let lines = [r#"(1, S, "a", Node(1))"#, SECOND, r#"(1, P, "a", See(1))"#];
    rejects(one_move(-1), "Draw", "graph", &lines, ("no earlier record is node 1", 4, &[]));
}

#[test]
fn a_node_of_another_position_or_turn() {
    let see = |link| [r#"(1, P, "1", Node(1))"#, r#"(2, S, "1", Node(2))"#, link];
    let position = see(r#"(1, P, "2", See(1))"#);
    rejects(Take(2), "Loss", "graph", &position, ("node 1 is another position", 4, &[]));
    // Node 2 is the empty heap too, but with P to move.
    let turn = see(r#"(1, P, "2", See(2))"#);
    rejects(Take(2), "Loss", "graph", &turn, ("node 2 is another position", 4, &[]));
}

#[test]
fn a_cycle() {
    let game = edges(&[(0, "out", 1), (1, "back", 0)], &[]);
    let win = [r#"(1, S, "out", Node(1))"#, r#"(2, P, "back", See(0))"#];
    rejects(&game, "Win", "graph", &win, ("returns to node 0", 3, &["out"]));
    let game = edges(&[(0, "in", 1), (1, "out", 2), (2, "back", 1)], &[]);
    let loss =
        [r#"(1, P, "in", Node(1))"#, r#"(2, S, "out", Node(2))"#, r#"(3, P, "back", See(1))"#];
    rejects(&game, "Loss", "graph", &loss, ("returns to node 1", 4, &["in", "out"]));
}

#[test]
fn a_move_after_see() {
    let game = edges(&[(0, "a", 1), (0, "b", 1), (1, "c", 2)], &[]);
    let lines = [
        r#"(1, P, "a", Node(1))"#,
        r#"(2, S, "c", Node(2))"#,
        r#"(1, P, "b", See(1))"#,
        r#"(2, S, "c", See(2))"#,
    ];
    rejects(game, "Loss", "graph", &lines, ("a move follows a `See`", 5, &["b"]));
}

#[test]
fn a_hostile_label_is_clipped_and_cannot_drive_a_terminal() {
    let record = format!(r#"(1, S, "\u{{1b}}[2J{}")"#, "x".repeat(10_000));
    let error = verdict(&Take(1), proof(&Take(1), "Win", "tree", &[&record])).unwrap_err();
    let message = error.to_string();
    assert!(message.len() < 200 && !message.contains(char::is_control), "{message}");
}
