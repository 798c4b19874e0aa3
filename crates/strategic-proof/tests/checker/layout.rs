//! The writer's text, and the same proof as other people and tools would save it.

use serde::Deserialize;
use strategic_core::{ErrorKind, Game, Result};
use strategic_proof::check::read_unchecked;
use strategic_proof::format::{Claim, Form, Header, Mover, Record, Writer};

use crate::games::{Take, edges};
use crate::support::{TAKE_4, assert_refused, edited, verdict};

const AWKWARD: [&str; 16] = [
    "",
    " ",
    "\"",
    "\\",
    "\\\"",
    "ends in \\",
    "two\nlines",
    "\r\n\t\0",
    "\\n\\u{41}",
    "\u{1b}[2J\u{7f}",
    "r#\"raw\"#",
    "// /* ),]",
    "'",
    "ü日本🎲",
    "\u{feff}\u{2028}\u{85}",
    "e\u{301}",
];

fn record(depth: usize, mover: Mover, label: &str, position: Option<&str>) -> Record {
    let (label, position) = (label.to_owned(), position.map(str::to_owned));
    Record { depth, mover, label, link: None, position }
}

fn written(game: &str, records: &[Record], max_records: u64) -> Result<String> {
    let mut bytes = Vec::new();
    let header = Header::new(game.to_owned(), Claim::Win, Form::Tree, false);
    let mut writer = Writer::new(&mut bytes, &header, max_records);
    records.iter().try_for_each(|record| writer.record(record))?;
    assert_eq!(writer.finish().map(|needs| needs.records())?, records.len() as u64);
    Ok(String::from_utf8(bytes).unwrap())
}

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes_of).collect()
}

fn savings(text: &str) -> [Vec<u8>; 6] {
    let crlf = text.replace('\n', "\r\n");
    [
        format!("\u{feff}{text}").into(),
        utf16(&crlf, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        text.replace('\n', " \t\n").into(),
        text.trim_end().into(),
        crlf.into(),
    ]
}

#[test]
fn the_writer_puts_one_record_on_a_line_up_to_its_limit() {
    let (s, p) = (Mover::S, Mover::P);
    let records =
        [(1, s, "1", "3"), (2, p, "1", "2"), (3, s, "2", "0"), (2, p, "2", "1"), (3, s, "1", "0")]
            .map(|(depth, mover, label, position)| record(depth, mover, label, Some(position)));
    assert_eq!(written("take:4", &records, 5).unwrap(), TAKE_4);
    assert_eq!(written("take:4", &records, 4).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn indentation_stops_growing_at_32_levels() {
    let text = written("", &[31, 32, 33, 999].map(|depth| record(depth, Mover::S, "", None)), 4);
    let text = text.unwrap();
    let indents: Vec<_> = text.lines().skip(5).filter_map(|line| line.find('(')).collect();
    assert_eq!(indents, [68, 70, 70, 70]);
}

#[test]
fn any_text_comes_back_from_the_reader_and_from_ron() {
    #[derive(Deserialize)]
    struct Proof {
        game: String,
        tree: Vec<(usize, Mover, String, String)>,
    }
    for label in AWKWARD {
        let original = record(1, Mover::S, label, Some(label));
        let text = written(label, std::slice::from_ref(&original), 1).unwrap();
        assert_eq!(text.lines().count(), 8, "{text}");
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");

        let whole: Proof = ron::from_str(&text).unwrap();
        assert_eq!(whole.game, label);
        assert_eq!(whole.tree, [(1, Mover::S, label.to_owned(), label.to_owned())]);

        for bytes in savings(&text) {
            let (proof, mut read) = (strategic_proof::Proof::read(&bytes[..]).unwrap(), Vec::new());
            read_unchecked(&proof, |_, record| read.push(record.clone())).unwrap();
            assert_eq!((proof.game(), read), (label, vec![original.clone()]));
        }

        let game = edges(&[(0, label, 1)], &[]);
        let text = written(&game.name(), &[record(1, Mover::S, label, None)], 1).unwrap();
        assert_eq!(verdict(&game, text).unwrap().records(), 1);
    }
}

#[test]
fn encodings_and_line_ends_change_neither_the_verdict_nor_the_line() {
    for bytes in savings(TAKE_4) {
        assert_eq!(verdict(&Take(4), bytes), Ok(verdict(&Take(4), TAKE_4).unwrap()));
    }
    for bytes in savings(&edited(TAKE_4, r#"(2, P, "2""#, r#"(2, P, "3""#)) {
        let error = verdict(&Take(4), bytes).unwrap_err();
        assert_refused(&error, ErrorKind::InvalidProof, "`3` is not a legal move", 9);
    }
}

#[test]
fn a_proof_may_be_laid_out_in_any_way() {
    let reformatted = r###"// A comment with "a quote, and ]).
        /* Comments /* nest */ (1, S, "2"), */ (
        claim : Win /* , */ , game: r##"take:4"##, version: 0x1 // "
        , tree: [(1,S,"\u{31}",),
            (
                2, // ) is no end here
                P, /* " */ r"1", r#"2"#
            ) /* ] */ ,
            // (3, S, "1"),
            (3, S, "\x32"), (2, P, "2"), (3, S, "1") // the last
        ] ) // and no line break"###;
    let one_line: String = TAKE_4.split_whitespace().collect();
    for text in [reformatted, &one_line] {
        ron::from_str::<serde::de::IgnoredAny>(text).unwrap();
        assert_eq!(verdict(&Take(4), text), Ok(verdict(&Take(4), TAKE_4).unwrap()));
    }
}

#[test]
fn a_raw_string_may_hold_quotes_and_end_in_a_backslash() {
    for (label, raw) in [("a\\", r#"r"a\""#), ("\"#),\"", r####"r##""#),""##"####)] {
        let game = edges(&[(0, label, 1)], &[]);
        let text = crate::support::proof(&game, "Win", "tree", &[&format!("(1, S, {raw})")]);
        assert_eq!(verdict(&game, text).unwrap().records(), 1);
    }
}

#[test]
fn what_editors_and_web_pages_add_is_passed_over_or_named() {
    for text in [
        format!("#![enable(implicit_some)]\n#![enable(unwrap_newtypes)]\n{TAKE_4}"),
        format!("// An old Mac.\n{TAKE_4}").replace('\n', "\r"),
        TAKE_4.replace("  ", "\u{a0} "),
        format!("{TAKE_4}\x1a"),
    ] {
        assert_eq!(verdict(&Take(4), &text), verdict(&Take(4), TAKE_4), "{text}");
    }
    for (text, cause) in [
        (TAKE_4.to_uppercase(), "the case of its letters"),
        (TAKE_4.replace("),\n", ")\n"), "expected `,`"),
        (format!("# A note\n{TAKE_4}"), "this is not a proof"),
        (format!("```ron\n{TAKE_4}```"), "Markdown"),
        (TAKE_4.replace('"', "”"), "curly"),
        (TAKE_4.chars().flat_map(|c| [c, '\0']).collect(), "UTF-16"),
        (format!("§{TAKE_4}"), "only in a string"),
    ] {
        let error = verdict(&Take(4), text).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
}
