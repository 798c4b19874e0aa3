//! Heap games in the notation: the rules, and then the heaps.

use strategic_core::Result;
use strategic_core::cursor::{Cursor, is_in_word, like, nearest};
use strategic_core::game::Boxed;
use strategic_core::text::clipped;

use super::{HeapGame, OwnedRules};
use crate::atom::{Atom, Sharing};
use crate::entry::{Entry, Syntax};
use crate::kayles_prime;

pub(crate) const NIM: Entry = Entry {
    name: "nim",
    aliases: &[],
    notation: "nim:HEAP,HEAP,...",
    rules: "Take any number of counters from one heap.",
    notes: "A move gives the heap's new size. Empty heaps keep their place.",
    example_move: "h3=1",
    example: "nim:2,3,5",
    syntax: Syntax::Text(|cursor, example| on_heaps(OwnedRules::NIM, cursor, example)),
};

pub(crate) const OCTAL: Entry = Entry {
    name: "octal",
    aliases: &[],
    notation: "octal:CODE:HEAP,HEAP,...",
    rules: "Take from one heap. Digit k after the point says what taking k may leave of it, as a \
            sum of 1 (nothing), 2 (one heap) and 4 (two heaps). A code that starts with 4. also \
            lets a heap be split without taking any.",
    notes: "",
    example_move: "h1=4,6",
    example: "octal:0.137:13,5",
    syntax: Syntax::Text(|cursor, example| on_heaps(octal_code(cursor, example)?, cursor, example)),
};

pub(crate) const KAYLES: Entry = Entry {
    name: "kayles",
    aliases: &[],
    notation: "kayles:HEAP,HEAP,...",
    rules: "Knock down one skittle of a row, or two that are adjacent.",
    notes: "This is the classic Kayles, the octal game 0.77, and not Kayles', which is \
            kayles-prime.",
    example_move: "h1=6,6",
    example: "kayles:13",
    syntax: Syntax::Text(|cursor, example| on_heaps(OwnedRules::KAYLES, cursor, example)),
};

pub(crate) const SUBTRACTION: Entry = Entry {
    name: "subtraction",
    aliases: &[],
    notation: "subtraction:N,N,...:HEAP,HEAP,...",
    rules: "Take one of the listed numbers from one heap.",
    notes: "",
    example_move: "h1=17",
    example: "subtraction:1,3,4:20",
    syntax: Syntax::Text(|cursor, example| {
        on_heaps(subtraction_set(cursor, example)?, cursor, example)
    }),
};

pub(crate) const GRUNDY: Entry = Entry {
    name: "grundy",
    aliases: &["grundy's"],
    notation: "grundy:HEAP,HEAP,...",
    rules: "Split one heap into two of different sizes.",
    notes: "",
    example_move: "h1=3,17",
    example: "grundy:20",
    syntax: Syntax::Text(|cursor, example| on_heaps(OwnedRules::GRUNDY, cursor, example)),
};

/// Reads the rules that follow a game's name and its colon. It is given the game's example.
type Reader = fn(&mut Cursor<'_>, &str) -> Result<OwnedRules>;

const READERS: [(Entry, Reader); 5] = [
    (OCTAL, octal_code),
    (KAYLES, |_, _| Ok(OwnedRules::KAYLES)),
    (kayles_prime::ENTRY, |_, _| Ok(OwnedRules::KAYLES_PRIME)),
    (SUBTRACTION, subtraction_set),
    (GRUNDY, |_, _| Ok(OwnedRules::GRUNDY)),
];

const HEAP: &str = "a heap's size";

/// The rules of the heap game that `text` names. Any heaps after them are read and dropped.
///
/// ```
/// use strategic_games::parse_heap_rules;
///
/// assert_eq!(parse_heap_rules("Octal .160")?.to_string(), "octal:0.16");
/// assert_eq!(parse_heap_rules("subtraction:4,1,3:20")?.to_string(), "subtraction:1,3,4");
/// # Ok::<(), strategic_core::Error>(())
/// ```
#[inline]
pub fn parse_heap_rules(text: &str) -> Result<OwnedRules> {
    let cursor = &mut Cursor::new(text);
    let names = || READERS.iter().flat_map(|it| it.0.names().map(move |name| (name, it)));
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

#[inline]
fn on_heaps(rules: OwnedRules, cursor: &mut Cursor<'_>, example: &str) -> Result<Atom> {
    let (name, remark) =
        (rules.to_string(), (rules == OwnedRules::KAYLES).then_some("classic Kayles 0.77"));
    let in_words = rules.in_words().unwrap_or_default();
    let game = HeapGame::new(rules, cursor.numbers(HEAP, example)?)?;
    Ok(Atom {
        remark,
        rules: in_words.into(),
        ..Atom::new(game, Boxed, Sharing::Name(&name)).extending(&name, [0; 2])
    })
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
