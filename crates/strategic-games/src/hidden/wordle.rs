//! Wordle, on any list of words.

use std::fmt;
use std::sync::Arc;

use hashbrown::HashMap;
use itertools::Itertools;
use strategic_core::hidden::{HiddenGame, Known, Next};

use crate::atom::Atom;
use crate::entry::{Entry, MAX_LETTERS, Syntax};

pub(crate) const ENTRY: Entry = Entry {
    name: "wordle",
    aliases: &[],
    notation: "wordle:@ANSWERS[,@GUESSES]",
    rules: "Guess a secret word. The answer has g for each right letter in its place. It then has y, from the left, for \
            each other letter that the secret has to spare, and a dot for the rest. The last, right guess counts.",
    notes: "A file has a word on each line. The words may also be written out, with further guesses after a colon.",
    example_move: "bat",
    example: "wordle:bat,cat,hat,mat:hem",
    syntax: Syntax::Words(|answers, guesses| {
        let words = answers.iter().chain(guesses).unique();
        let words = (0..)
            .zip(words)
            .map(|(number, word)| Word { number, letters: word.chars().collect() })
            .collect_vec();
        let numbers = words.iter().map(|word| (word.to_string(), word.number)).collect();
        Atom::hidden(Wordle { answers: answers.iter().unique().count(), words, numbers }.puzzle())
    }),
};

struct Wordle {
    /// The possible secrets, and then the other guesses. All are of one length.
    words: Vec<Word>,
    answers: usize,
    numbers: HashMap<String, u32>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Word {
    number: u32,
    letters: Arc<[char]>,
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letters.iter().try_for_each(|letter| letter.fmt(f))
    }
}

/// A bit for each green place, one for each yellow place, and the word's length.
#[derive(PartialEq, Eq, Hash)]
struct Marks(u32, u32, u8);

const _: () = assert!(MAX_LETTERS <= 32);

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark =
            |place| [".", "y", "g"][(2 * (self.0 >> place & 1) + (self.1 >> place & 1)) as usize];
        (0..self.2).try_for_each(|place| f.write_str(mark(place)))
    }
}

impl HiddenGame for Wordle {
    type State = u32;
    type Action = Word;
    type Observation = Marks;

    fn states(&self) -> impl Iterator<Item = u32> {
        0..self.answers as u32
    }

    fn actions(&self, _: &Known<u32>) -> impl Iterator<Item = Word> {
        self.words.iter().cloned()
    }

    #[inline]
    fn step(&self, &state: &u32, guess: &Word) -> impl IntoIterator<Item = Next<Marks, u32>> {
        let (secret, letters) =
            (&self.words[state as usize].letters, || (0..).zip(guess.letters.iter()));
        let green = letters()
            .zip(secret.iter())
            .fold(0, |bits, ((place, a), b)| bits | u32::from(a == b) << place);
        let (mut used, mut yellow) = (green, 0);
        for (place, letter) in letters().filter(|(place, _)| green >> place & 1 == 0) {
            let spare = (0..)
                .zip(secret.iter())
                .fold(0, |bits, (at, own)| bits | u32::from(own == letter) << at)
                & !used;
            (used, yellow) =
                (used | spare & spare.wrapping_neg(), yellow | u32::from(spare != 0) << place);
        }
        if state == guess.number {
            Next::Won
        } else {
            Next::Seen(Marks(green, yellow, secret.len() as u8), state)
        }
    }

    fn name(&self) -> String {
        let (answers, guesses) = self.words.split_at(self.answers);
        let colon = if guesses.is_empty() { "" } else { ":" };
        format!("wordle:{}{colon}{}", answers.iter().format(","), guesses.iter().format(","))
    }

    fn show(&self, &state: &u32) -> Option<String> {
        Some(self.words[state as usize].to_string())
    }

    fn read(&self, _: &Known<u32>, text: &str) -> Option<Word> {
        let number = self.numbers.get(text).or_else(|| self.numbers.get(&text.to_lowercase()))?;
        Some(self.words[*number as usize].clone())
    }
}
