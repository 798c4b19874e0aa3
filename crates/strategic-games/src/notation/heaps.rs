//! The arguments of heap games: the rules, and then the heaps.

use strategic_core::Result;
use strategic_core::text::clipped;

use super::Atom;
use super::cursor::{Cursor, is_in_word};
use super::names::{names_of, nearest};
use super::parser::Parser;
use super::tokens::like;
use crate::catalog::{Entry, GRUNDY, KAYLES, KAYLES_PRIME, OCTAL, SUBTRACTION};
use crate::{HeapGame, OwnedRules};

/// Reads the rules that follow a game's name and its colon. It is given the game's example.
type Reader = fn(&mut Cursor<'_>, &str) -> Result<OwnedRules>;

const READERS: [(Entry, Reader); 5] = [
    (OCTAL, octal_code),
    (KAYLES, |_, _| Ok(OwnedRules::KAYLES)),
    (KAYLES_PRIME, |_, _| Ok(OwnedRules::KAYLES_PRIME)),
    (SUBTRACTION, subtraction_set),
    (GRUNDY, |_, _| Ok(OwnedRules::GRUNDY)),
];

const HEAP: &str = "a heap's size";

/// The rules of the heap game that `text` names. Any heaps after them are read and dropped.
///
/// ```
/// use strategic_games::notation::parse_heap_rules;
///
/// assert_eq!(parse_heap_rules("Octal .160")?.to_string(), "octal:0.16");
/// assert_eq!(parse_heap_rules("subtraction:4,1,3:20")?.to_string(), "subtraction:1,3,4");
/// # Ok::<(), strategic_core::Error>(())
/// ```
pub fn parse_heap_rules(text: &str) -> Result<OwnedRules> {
    let cursor = &mut Cursor::new(text);
    let names = || READERS.iter().flat_map(|it| names_of(&it.0).map(move |name| (name, it)));
    let Some((entry, read)) = cursor.choose(names()) else {
        let help = match cursor.peek_word().and_then(|word| nearest(word, names())) {
            Some((entry, _)) => format!("did you mean `{}`?", entry.name),
            None => "write `octal:0.16`, `kayles`, `kayles-prime`, `subtraction:1,3,4` or `grundy`"
                .to_owned(),
        };
        return Err(cursor
            .expected("an octal game, a subtraction game or Grundy's")
            .with_help(help));
    };
    cursor.eat(":");
    let rules = read(cursor, entry.example)?;
    if cursor.at_number() {
        cursor.numbers(HEAP, entry.example)?;
    }
    if !cursor.rest().is_empty() {
        let help = format!("name one game alone, as in `{rules}`");
        return Err(cursor.expected("the end of the rules").with_help(help));
    }
    Ok(rules)
}

pub(super) fn nim(parser: &mut Parser<'_>, example: &str) -> Result<Atom> {
    on_heaps(OwnedRules::NIM, parser, example)
}

pub(super) fn octal(parser: &mut Parser<'_>, example: &str) -> Result<Atom> {
    on_heaps(octal_code(&mut parser.cursor, example)?, parser, example)
}

pub(super) fn kayles(parser: &mut Parser<'_>, example: &str) -> Result<Atom> {
    on_heaps(OwnedRules::KAYLES, parser, example)
}

pub(super) fn subtraction(parser: &mut Parser<'_>, example: &str) -> Result<Atom> {
    on_heaps(subtraction_set(&mut parser.cursor, example)?, parser, example)
}

pub(super) fn grundy(parser: &mut Parser<'_>, example: &str) -> Result<Atom> {
    on_heaps(OwnedRules::GRUNDY, parser, example)
}

fn on_heaps(rules: OwnedRules, parser: &mut Parser<'_>, example: &str) -> Result<Atom> {
    HeapGame::new(rules, parser.cursor.numbers(HEAP, example)?).map(Atom::from)
}

/// `["0" | "4"] "." DIGITS [":"]`
fn octal_code(cursor: &mut Cursor<'_>, example: &str) -> Result<OwnedRules> {
    let (start, written) = (cursor.offset(), cursor.peek_while(is_in_word));
    if !written.starts_with(|c: char| c == '.' || c.is_ascii_digit()) {
        return Err(cursor.expected("an octal code").with_help(like(example)));
    }
    let Some((whole @ ("" | "0" | "4"), digits)) = written.split_once('.') else {
        let cause =
            format!("an octal code starts with `0.` or `4.`, unlike `{}`", clipped(written));
        return Err(cursor.error(start, cause).with_help(like(example)));
    };
    if let Some((i, symbol)) = digits.char_indices().find(|(_, c)| !c.is_digit(8)) {
        let error =
            cursor.error(start + whole.len() + 1 + i, format!("`{symbol}` is not an octal digit"));
        return Err(error.with_help(format!("use digits from 0 to 7, as in `{example}`")));
    }
    if written == "." {
        return Err(cursor.expected("an octal code").with_help(like(example)));
    }
    cursor.take(written.len());
    cursor.eat(":");
    let first = if whole == "4" { 4 } else { 0 };
    let code: Vec<u8> = [first].into_iter().chain(digits.bytes().map(|b| b - b'0')).collect();
    OwnedRules::octal(&code)
}

fn subtraction_set(cursor: &mut Cursor<'_>, example: &str) -> Result<OwnedRules> {
    OwnedRules::subtraction(cursor.amounts("take", example)?)
}
