//! A file for each way in which the reader refuses one.

use std::io::{self, Read};

use strategic_core::ErrorKind;
use strategic_proof::Proof;

use crate::games::{Take, edges};
use crate::support::{TAKE_4, assert_refused, edited, proof, verdict};

#[track_caller]
fn refuses(text: impl AsRef<[u8]>, cause: &str, line: u64) {
    let error = verdict(&Take(4), text).unwrap_err();
    assert_refused(&error, ErrorKind::InvalidProof, cause, line);
    assert_eq!(error.play(), None);
    assert!(error.help().is_some(), "{error}");
}

#[track_caller]
fn refuses_edit(old: &str, new: &str, cause: &str, line: u64) {
    refuses(edited(TAKE_4, old, new), cause, line);
}

#[test]
fn something_other_than_a_proof() {
    for text in ["", "Proof", "Game(version: 1)", "{\"version\": 1}", "\0\0\0"] {
        refuses(text, "this is not a proof", 1);
    }
}

#[test]
fn a_header_without_a_field() {
    refuses_edit("version: 1,", "", "`version` must come before `tree`", 5);
    refuses_edit("game: \"take:4\",", "", "`game` must come before `tree`", 5);
    refuses_edit("claim: Win,", "", "`claim` must come before `tree`", 5);
    refuses("Proof(version: 1, game: \"take:4\", claim: Win)", "expected `,`", 1);
}

#[test]
fn a_header_with_an_unknown_or_repeated_field() {
    refuses_edit("tree:", "forest:", "a proof has no field `forest`", 5);
    refuses_edit("tree:", "version: 1, tree:", "`version` is given twice", 5);
    refuses_edit("tree:", "game: \"take:5\", tree:", "`game` is given twice", 5);
    refuses_edit("tree:", "claim: Loss, tree:", "`claim` is given twice", 5);
}

#[test]
fn a_header_with_a_bad_value() {
    refuses_edit("version: 1", "version: 0", "there is no version 0", 2);
    refuses_edit("version: 1", "version: \"1\"", "Expected integer", 2);
    refuses_edit("\"take:4\"", "4", "Expected string", 3);
    refuses_edit("Win", "Victory", "`Victory`", 4);
}

#[test]
fn a_revision_of_parts_that_does_not_fit_the_header() {
    refuses_edit("tree:", "parts: 0, tree:", "there is no revision 0", 5);
    refuses_edit("tree:", "parts: 2, tree:", "version 1 has only revision 1", 5);
    refuses_edit("version: 1,", "version: 2, parts: 2,", "`parts` goes with a list `nimbers`", 5);
    refuses_edit("tree:", "parts: 1, parts: 1, tree:", "`parts` is given twice", 5);
}

#[test]
fn a_later_version_is_bad_input_whatever_follows_it() {
    for rest in ["3,", "3, lemmas: {},"] {
        let error = verdict(&Take(4), edited(TAKE_4, "version: 1,", &format!("version: {rest}")));
        assert_refused(&error.unwrap_err(), ErrorKind::Input, "format version 3", 2);
    }
}

#[test]
fn missing_punctuation() {
    refuses_edit("claim:", "claim", "expected `:`", 4);
    refuses_edit("tree: [", "tree: (", "expected `[`", 5);
    refuses_edit("\"3\"),", "\"3\"))", "expected `,`", 6);
    refuses_edit("\"3\"),", "\"3\")", "expected `,`", 6);
    refuses_edit("],\n)", "],\n]", "expected `)`", 12);
    refuses_edit("claim:", "/ claim:", "a `/` starts no comment", 4);
}

#[test]
fn a_malformed_record() {
    for (record, cause) in [
        ("()", "the record has no depth"),
        ("(2)", "the record has no mover"),
        ("(2, P)", "the record has no move"),
        ("", "Expected"),
        ("(-2, P, \"2\")", "out of bounds"),
        ("(18446744073709551618, P, \"2\")", "out of bounds"),
        ("(2, Q, \"2\")", "`Q`"),
        ("(2, P, 2)", "Expected string"),
        ("(2, P, \"\\q\")", "escape"),
        ("(2, P, \"2\", See(1))", "Expected string"),
        ("(2, P, \"2\", \"1\", \"more\")", "Expected"),
    ] {
        refuses_edit("(2, P, \"2\", \"1\")", record, cause, 9);
    }
    refuses(proof(&Take(4), "Win", "graph", &["(1, S, \"1\")"]), "the record has no link", 2);
    refuses(proof(&Take(4), "Win", "graph", &["(1, S, \"1\", Goto(1))"]), "`Goto`", 2);
}

#[test]
fn an_error_inside_a_record_has_its_own_line_and_column() {
    let place = |record| {
        let error = verdict(&Take(4), edited(TAKE_4, "(2, P, \"2\", \"1\")", record)).unwrap_err();
        error.place().map(|place| (place.line(), place.column()))
    };
    assert_eq!(place("(2, Q, \"2\")"), Some((9, 15)));
    assert_eq!(place("(2,\n\n Q, \"2\")"), Some((11, 2)));
}

#[test]
fn bytes_that_are_not_text() {
    let mut bytes = TAKE_4.as_bytes().to_vec();
    bytes[TAKE_4.find("3\")").unwrap()] = 0xFF;
    refuses(bytes, "utf-8", 6);
}

#[test]
fn a_list_that_the_claim_does_not_call_for() {
    refuses_edit("],\n)", "], second: [],\n)", "expected `)`", 11);
    let draw = edges(&[], &[0]);
    let error = verdict(&draw, proof(&draw, "Draw", "tree", &[]).replace("])", "], other: [])"));
    assert_refused(&error.unwrap_err(), ErrorKind::InvalidProof, "expected `second` or `)`", 2);
}

#[test]
fn text_after_the_end() {
    refuses(TAKE_4.repeat(2), "there is text after the proof", 13);
    refuses(format!("{TAKE_4}/* open"), "the file ends before the proof does", 13);
}

#[test]
fn a_file_cut_short_anywhere() {
    for length in "Proof(".len()..TAKE_4.trim_end().len() {
        let start = &TAKE_4[..length];
        refuses(start, "the file ends before", 1 + start.matches('\n').count() as u64);
    }
}

#[test]
fn nesting_that_would_overflow_a_stack() {
    let nest = |open: &str, close: &str| open.repeat(100_000) + &close.repeat(100_000);
    refuses_edit("(2, P, \"2\", \"1\")", &nest("(", ")"), "Expected", 9);
    let commented = edited(TAKE_4, "(1, S,", &format!("(1, {} S,", nest("/*", "*/")));
    assert_eq!(verdict(&Take(4), commented).unwrap().records(), 5);
}

#[test]
fn an_endless_value_or_comment_meets_a_limit() {
    for start in ["Proof(game: \"", "/*"] {
        let error = Proof::read(start.as_bytes().chain(io::repeat(b'x'))).unwrap_err();
        assert_refused(&error, ErrorKind::Limit, "past the limit of 16777216 bytes", 1);
    }
}

#[test]
fn an_endless_stream_of_something_else_is_refused_at_once() {
    let error = Proof::read(io::repeat(0)).unwrap_err();
    assert_refused(&error, ErrorKind::InvalidProof, "this is not a proof", 1);
}

#[test]
fn a_stream_that_fails_is_not_a_wrong_proof() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    for length in [0, 20, 100] {
        let error = Proof::read(TAKE_4.as_bytes()[..length].chain(Broken)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Io, "{error}");
    }
}
