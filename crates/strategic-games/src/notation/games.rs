//! Each built-in game's arguments.
//!
//! A new game needs an entry in the catalog, a reader here and a line in `atoms!`.

use strategic_core::text::clipped;
use strategic_core::{Error, Result};

use super::Atom;
use super::cursor::is_in_word;
use super::names::{names_of, nearest};
use super::parser::Parser;
use crate::catalog::{AFTER, CHOMP, CRAM, Entry, GAMES, GRUNDY, KAYLES, KAYLES_PRIME, MISERE, NIM};
use crate::catalog::{CONNECT4, COUNTING, DOMINEERING, MAGIC_SUM, MNK, TIC_TAC_TOE};
use crate::catalog::{EFG, LUA, NODE_KAYLES, OCTAL, RON, SIMPLE, SUBTRACTION, WYTHOFF};
use crate::file_game::Format;
use crate::{Counting, KaylesPrime, MagicSum, Mnk, SimpleGame, Wythoff};

/// Reads what follows a game's name and its colon. It is given the game's example.
type Reader = fn(&mut Parser<'_>, &str) -> Result<Atom>;

const READERS: [(Entry, Reader); GAMES.len()] = [
    (NIM, super::heaps::nim),
    (KAYLES_PRIME, kayles_prime),
    (NODE_KAYLES, super::graphs::node_kayles),
    (OCTAL, super::heaps::octal),
    (KAYLES, super::heaps::kayles),
    (SUBTRACTION, super::heaps::subtraction),
    (GRUNDY, super::heaps::grundy),
    (WYTHOFF, wythoff),
    (CRAM, super::boards::cram),
    (CHOMP, super::boards::chomp),
    (SIMPLE, simple),
    (COUNTING, counting),
    (MAGIC_SUM, |_, _| Ok(MagicSum.into())),
    (TIC_TAC_TOE, |_, _| Ok(Mnk::<u64>::tic_tac_toe().into())),
    (MNK, super::boards::mnk),
    (CONNECT4, super::boards::connect4),
    (DOMINEERING, super::boards::domineering),
    (LUA, |parser, example| super::files::embedded(parser, Format::Lua, example)),
    (RON, |parser, example| super::files::embedded(parser, Format::Ron, example)),
    (EFG, |parser, example| super::files::embedded(parser, Format::Efg, example)),
];

const SEE_GAMES: &str = "`strategic games` lists the games";

fn kayles_prime(parser: &mut Parser<'_>, example: &str) -> Result<Atom> {
    let [row] = parser.cursor.tuple(["the number of skittles"], example)?;
    KaylesPrime::new(row).map(Atom::from)
}

fn wythoff(parser: &mut Parser<'_>, example: &str) -> Result<Atom> {
    let what = ["the first heap's size", "the second heap's size"];
    let [first, second] = parser.cursor.tuple(what, example)?;
    Wythoff::new(first, second).map(Atom::from)
}

fn simple(parser: &mut Parser<'_>, example: &str) -> Result<Atom> {
    let what = ["the mover's number of choices", "the opponent's number of choices"];
    let [strategies, plays] = parser.cursor.tuple(what, example)?;
    SimpleGame::new(strategies, plays).map(Atom::from)
}

fn counting(parser: &mut Parser<'_>, example: &str) -> Result<Atom> {
    let steps = parser.cursor.amounts("add", example)?;
    let start = parser.cursor.offset();
    let [target] = parser.cursor.tuple(["the target"], example)?;
    Counting::new(steps, target).map(Atom::from).map_err(|error| parser.cursor.locate(start, error))
}

impl Parser<'_> {
    /// `"@" PATH | NAME [":"] ARGUMENTS`
    pub(super) fn atom(&mut self) -> Result<Atom> {
        let start = self.cursor.offset();
        if self.cursor.eat("@") {
            return super::files::named(self, start);
        }
        let names = READERS
            .iter()
            .flat_map(|(entry, read)| names_of(entry).map(|name| (name, (entry.example, *read))));
        let (example, read) = self.cursor.choose(names).ok_or_else(|| self.no_game())?;
        self.cursor.eat(":");
        let start = self.cursor.offset();
        // What a game's constructor refuses has no place yet.
        read(self, example).map_err(|error| match error.place() {
            Some(_) => error,
            None => self.cursor.locate(start, error),
        })
    }

    /// Why no game starts here.
    fn no_game(&mut self) -> Error {
        let start = self.cursor.offset();
        let Some(word) = self.cursor.peek_word() else {
            let help = format!("write one like `{}`; {SEE_GAMES}", NIM.example);
            return self.cursor.expected("a game").with_help(help);
        };
        let written = self.cursor.peek_while(is_in_word);
        if Format::ALL
            .iter()
            .any(|format| written.to_lowercase().ends_with(&format!(".{}", format.name())))
        {
            let help = format!("a file's path starts with `@`: `@{}`", clipped(written));
            return self.cursor.expected("a game").with_help(help);
        }
        let entries = GAMES.iter().chain([&MISERE, &AFTER]);
        let names = entries.flat_map(|entry| names_of(entry).map(move |name| (name, entry)));
        let help = match (nearest(word, names), super::graphs::example_of(word)) {
            (_, Some(example)) => format!("that is a graph: write it like `{example}`"),
            (Some(entry), _) => {
                format!("did you mean `{}`, as in `{}`?", entry.name, entry.example)
            }
            (None, None) => SEE_GAMES.to_owned(),
        };
        self.cursor.error(start, format!("there is no game `{}`", clipped(word))).with_help(help)
    }
}
