//! Mastermind, and Bulls and Cows, which is Mastermind with no colour twice in a code.

use std::fmt;
use std::hash::{Hash, Hasher};

use hashbrown::HashMap;
use itertools::Itertools;
use strategic_core::cursor::Cursor;
use strategic_core::hidden::{HiddenGame, Known, Next};
use strategic_core::{Error, ErrorKind, Result};

use super::relabellings::{MAX_COLOURS, MAX_PEGS, Pegs, symmetries};
use super::too_large;
use crate::atom::Atom;
use crate::entry::{Entry, Syntax};

const MAX_CODES: u64 = 1 << 16;
const SYMBOLS: &str = "0123456789abcdefghijklmnopqrstuvw";

pub(crate) const MASTERMIND: Entry = Entry {
    name: "mastermind",
    aliases: &[],
    notation: "mastermind:PEGSxCOLOURS",
    rules: "Guess a secret code. The answer 1,2 means that 1 peg has the right colour in the right place, and 2 more \
            have a right colour in a wrong place. The last, right guess counts.",
    notes: "The colours are 1 to 9, and then letters.",
    example_move: "112",
    example: "mastermind:3x3",
    syntax: Syntax::Text(|cursor, example| read(cursor, example, true)),
};

pub(crate) const BULLS_AND_COWS: Entry = Entry {
    name: "bulls-and-cows",
    aliases: &[],
    notation: "bulls-and-cows:PLACESxDIGITS",
    rules: "Guess a secret code of different digits, by guesses that have different digits too. The answer 1,2 means 1 \
            bull, a right digit in its place, and 2 cows, right digits in other places. The last, right guess counts.",
    notes: "The digits are 0 to 9, and then letters.",
    example_move: "01",
    example: "bulls-and-cows:2x4",
    syntax: Syntax::Text(|cursor, example| read(cursor, example, false)),
};

#[inline]
fn read(cursor: &mut Cursor<'_>, example: &str, has_repeats: bool) -> Result<Atom> {
    let (places, colours) = if has_repeats { ("pegs", "colours") } else { ("places", "digits") };
    let sizes = cursor.tuple(
        [&format!("the number of {places}"), &format!("the number of {colours}")],
        example,
    )?;
    if sizes[0] > MAX_PEGS as u64 || sizes[1] > MAX_COLOURS as u64 {
        return Err(too_large(format!(
            "there are over {MAX_PEGS} {places} or {MAX_COLOURS} {colours}"
        )));
    }
    let choices =
        (0..sizes[0]).map(|used| sizes[1].saturating_sub(if has_repeats { 0 } else { used }));
    match choices.fold(u64::from(sizes[0] > 0), u64::saturating_mul) {
        0 => Err(Error::new(ErrorKind::Input, "there is no such code")
            .with_help(format!("use at least 1 of the {places}, and enough {colours}"))),
        1..=MAX_CODES => {
            Ok(Atom::hidden(Codes::new(sizes.map(|it| it as usize), has_repeats).puzzle()))
        }
        _ => Err(too_large(format!("there are over {MAX_CODES} codes"))),
    }
}

struct Codes {
    sizes: [usize; 2],
    has_repeats: bool,
    /// In ascending order.
    all: Vec<Code>,
    numbers: HashMap<Pegs, u32>,
}

#[derive(Clone, Copy)]
struct Code {
    number: u32,
    pegs: Pegs,
    /// How often it has each colour.
    counts: [u8; MAX_COLOURS],
    length: u8,
    /// The place of colour 0 in `SYMBOLS`.
    first_symbol: u8,
}

impl PartialEq for Code {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Eq for Code {}

impl Hash for Code {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number.hash(state);
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |peg: &u8| &SYMBOLS[usize::from(peg + self.first_symbol)..][..1];
        self.pegs[..self.length.into()].iter().try_for_each(|peg| f.write_str(symbol(peg)))
    }
}

/// The pegs that are in the right place, and those that are in another.
#[derive(PartialEq, Eq, Hash)]
struct Answer(u8, u8);

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}

impl Codes {
    fn new(sizes @ [length, colours]: [usize; 2], has_repeats: bool) -> Self {
        let colours = 0..colours as u8;
        let lists = match has_repeats {
            true => itertools::repeat_n(colours, length).multi_cartesian_product().collect_vec(),
            false => colours.permutations(length).collect(),
        };
        let code = |(number, list): (u32, Vec<u8>)| {
            let (mut pegs, mut counts) = ([0; MAX_PEGS], [0; MAX_COLOURS]);
            pegs[..length].copy_from_slice(&list);
            list.iter().for_each(|&colour| counts[usize::from(colour)] += 1);
            Code { number, pegs, counts, length: length as u8, first_symbol: has_repeats.into() }
        };
        let all = (0..).zip(lists).map(code).collect_vec();
        Self {
            sizes,
            has_repeats,
            numbers: all.iter().map(|code| (code.pegs, code.number)).collect(),
            all,
        }
    }
}

impl HiddenGame for Codes {
    type State = u32;
    type Action = Code;
    type Observation = Answer;

    fn states(&self) -> impl Iterator<Item = u32> {
        0..self.all.len() as u32
    }

    fn actions(&self, _: &Known<u32>) -> impl Iterator<Item = Code> {
        self.all.iter().copied()
    }

    #[inline]
    fn step(&self, &state: &u32, guess: &Code) -> impl IntoIterator<Item = Next<Answer, u32>> {
        let secret = &self.all[state as usize];
        let misplaced: u8 =
            secret.pegs.iter().zip(guess.pegs).map(|(&own, other)| u8::from(own != other)).sum();
        let shared: u8 =
            secret.counts.iter().zip(guess.counts).map(|(&own, other)| own.min(other)).sum();
        let placed = guess.length - misplaced;
        if misplaced == 0 { Next::Won } else { Next::Seen(Answer(placed, shared - placed), state) }
    }

    fn name(&self) -> String {
        let entry = if self.has_repeats { MASTERMIND.name } else { BULLS_AND_COWS.name };
        format!("{entry}:{}x{}", self.sizes[0], self.sizes[1])
    }

    fn show(&self, &state: &u32) -> Option<String> {
        Some(self.all[state as usize].to_string())
    }

    /// The first guess of each orbit, under relabellings that leave the set as it is.
    fn distinct(&self, known: &Known<u32>) -> Option<impl Iterator<Item = Code>> {
        let codes = known.states().iter().map(|&state| self.all[state as usize].pegs).collect_vec();
        let symmetries = Some(symmetries(&codes, self.sizes)).filter(|found| !found.is_empty())?;
        let mut is_met = vec![false; self.all.len()];
        Some(self.all.iter().copied().filter(move |code| {
            let mut orbit = Vec::from_iter((!is_met[code.number as usize]).then_some(code.pegs));
            let is_first = !std::mem::replace(&mut is_met[code.number as usize], true);
            while let Some(pegs) = orbit.pop() {
                let images = symmetries.iter().map(|symmetry| symmetry.image(&pegs));
                orbit.extend(
                    images.filter(|it| {
                        !std::mem::replace(&mut is_met[self.numbers[it] as usize], true)
                    }),
                );
            }
            is_first
        }))
    }

    fn read(&self, _: &Known<u32>, text: &str) -> Option<Code> {
        let (symbols, mut pegs) = (&SYMBOLS[self.has_repeats.into()..], [0; MAX_PEGS]);
        for (peg, symbol) in pegs.iter_mut().zip(text.chars()) {
            *peg = symbols.find(symbol.to_ascii_lowercase())? as u8;
        }
        let number = self.numbers.get(&pegs).filter(|_| text.len() == self.sizes[0])?;
        Some(self.all[*number as usize])
    }
}
