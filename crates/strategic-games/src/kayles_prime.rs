//! Kayles', which is Dawson's chess on a row of numbered skittles.
//!
//! A position lists its runs of standing skittles from the left. None is empty and no two touch,
//! so a set of skittles has one representation, whose size does not depend on the row's.

use std::fmt;

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};
use strategic_core::{Game, Heap, Heaps, Key, Result};

use crate::atom::{Atom, Sharing};
use crate::entry::{Entry, Syntax};
use crate::heap::{self, DAWSON, dawson_leaves};
use crate::view::{View, Viewable};
use strategic_core::cursor::{Cursor, like};
use strategic_core::game::Boxed;

pub(crate) const ENTRY: Entry = Entry {
    name: "kayles-prime",
    aliases: &["kayles'"],
    notation: "kayles-prime:N",
    rules: "Numbered skittles stand in a row. Knock down a standing one and its standing \
            neighbours.",
    notes: "This is Dawson's chess, the octal game 0.137. List the standing skittles of a later \
            position as in kayles-prime:1-5,7,9-13.",
    example_move: "7",
    example: "kayles-prime:13",
    syntax: Syntax::Text(|cursor, example| {
        Ok(Atom::new(read(cursor, example)?, Boxed, Sharing::Name("kayles-prime")))
    }),
};

/// `ROW | RUN ("," RUN)* | "-"`, where a run is `FIRST ["-" LAST]`.
fn read(cursor: &mut Cursor<'_>, example: &str) -> Result<KaylesPrime> {
    if !cursor.at_number() && cursor.eat("-") {
        return KaylesPrime::new(0);
    }
    let digits = cursor.peek_while(|c| c.is_ascii_digit() || c.is_whitespace());
    if digits.is_empty() || !cursor.rest()[digits.len()..].starts_with(['-', ',']) {
        return KaylesPrime::new(cursor.tuple(["the number of skittles"], example)?[0]);
    }
    let (example, mut game) = ("kayles-prime:1-5,7,9-13", KaylesPrime::new(0)?);
    loop {
        let (start, first) = (cursor.offset(), cursor.number("a skittle", example)?);
        let last = if cursor.eat("-") { cursor.number("a skittle", example)? } else { first };
        if first <= game.row || last < first {
            let error = cursor.error(start, "the skittles must be in ascending order, from 1");
            return Err(error.with_help(like(example)));
        }
        match game.start.0.last_mut() {
            Some((_, length)) if first == game.row + 1 => *length += last - game.row,
            _ => game.start.0.push((first, last - first + 1)),
        }
        game.row = last;
        if !cursor.eat(",") {
            return Ok(game);
        }
    }
}

/// Kayles': a move knocks down a standing skittle and its standing neighbours. It is that
/// skittle's number, from 1, and moves ascend.
#[derive(Clone, Debug)]
pub struct KaylesPrime {
    /// The last skittle of the start.
    row: u64,
    start: Skittles,
}

/// The standing skittles of [`KaylesPrime`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Skittles(SmallVec<[(u64, u64); 2]>);

impl KaylesPrime {
    /// The game on skittles `1..=row`, at most 2^63 − 1 of them.
    pub fn new(row: u64) -> Result<Self> {
        heap::check_size(row)?;
        Ok(Self { row, start: Skittles((row > 0).then_some((1, row)).into_iter().collect()) })
    }
}

impl Skittles {
    /// Each run of standing skittles, from the left: its first skittle and its length.
    pub fn runs(&self) -> &[(u64, u64)] {
        &self.0
    }

    /// The standing skittles, ascending.
    pub fn standing(&self) -> impl Iterator<Item = u64> {
        self.0.iter().flat_map(|&(first, length)| first..first + length)
    }

    fn lengths(&self) -> impl Iterator<Item = u64> {
        self.0.iter().map(|&(_, length)| length)
    }
}

/// `1-5,7,9-13`, or `-` for none.
impl fmt::Display for Skittles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return f.write_str("-");
        }
        let runs = self.0.iter().format_with(",", |&(first, length), write| match length {
            1 => write(&first),
            _ => write(&format_args!("{first}-{}", first + length - 1)),
        });
        write!(f, "{runs}")
    }
}

impl Game for KaylesPrime {
    type Position = Skittles;
    type Move = u64;

    fn start(&self) -> Skittles {
        self.start.clone()
    }

    fn moves(&self, at: &Skittles) -> impl Iterator<Item = u64> {
        at.standing()
    }

    fn play(&self, at: &Skittles, &skittle: &u64) -> Skittles {
        let hit = at.0.partition_point(|&(first, length)| first + length <= skittle);
        let (first, length) = at.0[hit];
        let [left, right] = dawson_leaves(length, skittle - first);
        let mut runs = SmallVec::from_slice(&at.0[..hit]);
        runs.extend([(first, left), (skittle + 2, right)].into_iter().filter(|run| run.1 > 0));
        runs.extend_from_slice(&at.0[hit + 1..]);
        Skittles(runs)
    }

    fn name(&self) -> String {
        match self.start.runs() {
            [] | [(1, _)] => format!("kayles-prime:{}", self.row),
            // A bare number would be a whole row.
            [(only, 1)] => format!("kayles-prime:{only}-{only}"),
            _ => format!("kayles-prime:{}", self.start),
        }
    }

    fn show(&self, at: &Skittles) -> Option<String> {
        Some(at.to_string())
    }

    fn impartial(&self) -> bool {
        true
    }

    fn canonical(&self, at: &Skittles, key: &mut Key) -> bool {
        heap::write_key(at.lengths(), key);
        true
    }

    fn parts(&self, at: &Skittles, parts: &mut Vec<Skittles>) {
        parts.extend(at.0.iter().map(|&run| Skittles(smallvec![run])));
    }

    fn heaps(&self, at: &Skittles) -> Option<Heaps<'_>> {
        Some(at.lengths().map(|length| Heap::new(DAWSON, length)).collect())
    }

    /// The leftmost skittle that does it, which leaves the smaller heap on the left.
    fn heap_move(&self, at: &Skittles, heap: usize, leaves: [u64; 2]) -> Option<u64> {
        let &(first, length) = at.0.get(heap)?;
        // Two skittles leave nothing on their left: the first and the second.
        let mut candidates = [0, leaves[0].checked_add(1)?].into_iter();
        let index = candidates.find(|&i| i < length && dawson_leaves(length, i) == leaves)?;
        Some(first + index)
    }

    fn weight(&self, at: &Skittles) -> u32 {
        heap::weight(at.lengths())
    }
}

impl Viewable for KaylesPrime {
    fn view(&self, at: &Skittles) -> View {
        View::Skittles { row: self.row, runs: at.0.to_vec() }
    }
}
