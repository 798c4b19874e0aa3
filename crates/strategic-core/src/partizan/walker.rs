//! How searches and the checker go through a partizan game. This is all that is compiled for each game.
//!
//! A walker keeps a stack of positions, and its caller names them by their places there. So the caller is
//! compiled once, for all types of position, and can walk in games of several types at once.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::{DefaultHashBuilder, HashMap};

use super::{PartizanGame, Side, Sign};
use crate::game::{AnyPosition, spelling};
use crate::{Key, Result};

const SHARDS: usize = 8;

/// Is called before each move is made, with its rank. An error ends the listing.
pub type Poll<'p> = &'p mut dyn FnMut(usize) -> Result<()>;

/// The parts that a walker has just put on its stack.
#[derive(Default)]
pub struct Listing {
    /// In the order of their moves.
    pub parts: Vec<Part>,
    /// Whether the game's `parts` has ever given anything but the position itself.
    pub has_split: bool,
    words: Vec<u64>,
}

/// A part of one option.
pub struct Part {
    /// The rank of the move that leaves it.
    pub option: u32,
    /// Its place in the walker's stack.
    pub place: u32,
    /// `None` if the game gives it no key. It then has one that no other position has.
    pub sign: Option<Sign>,
    words: Range<u32>,
}

impl Listing {
    /// A part's key. Those with a sign and those without must not be compared.
    #[inline]
    pub fn key(&self, part: &Part) -> &[u64] {
        &self.words[part.words.start as usize..part.words.end as usize]
    }

    #[inline]
    fn clear(&mut self) {
        self.parts.clear();
        self.words.clear();
    }
}

/// What the threads of one search share of a game.
pub trait Walkers: Send + Sync {
    /// A walker with an empty stack. All give a position the same key.
    fn walker(&self) -> Box<dyn Walker + '_>;
}

/// A stack of positions of one game. The methods without a comment are those of [`PartizanGame`].
#[expect(missing_docs)]
pub trait Walker {
    /// Lists the parts of a position.
    fn split(&mut self, at: &AnyPosition, listing: &mut Listing);

    /// Lists the parts of each of `side`'s options, or just of the candidates, and returns their number.
    fn expand(
        &mut self,
        place: u32,
        side: Side,
        only_candidates: bool,
        poll: Poll<'_>,
        listing: &mut Listing,
    ) -> Result<u32>;

    /// How many positions are on the stack.
    fn height(&self) -> u32;

    /// Drops all but so many.
    fn truncate(&mut self, height: u32);

    /// The label of `side`'s move of that rank.
    fn label(&self, place: u32, side: Side, rank: u32) -> String;

    /// The rank of `side`'s move with that label.
    fn rank(&self, place: u32, side: Side, label: &str) -> Option<u32>;

    fn mobility(&self, place: u32, side: Side) -> u32;
    fn is_small(&self, place: u32) -> bool;
    fn weight(&self, place: u32) -> u32;
    fn lead(&self, place: u32, side: Side) -> Option<[i32; 2]>;
}

pub(super) struct Typed<G: PartizanGame> {
    game: Arc<G>,
    /// A number for each position without a key, within its shard.
    numbers: [Mutex<HashMap<G::Position, u64>>; SHARDS],
    hasher: DefaultHashBuilder,
}

impl<G: PartizanGame> Typed<G> {
    pub(super) fn new(game: Arc<G>) -> Self {
        Self { game, numbers: Default::default(), hasher: DefaultHashBuilder::default() }
    }

    fn number(&self, at: &G::Position) -> u64 {
        let shard = self.hasher.hash_one(at) % SHARDS as u64;
        let mut numbers =
            self.numbers[shard as usize].lock().unwrap_or_else(PoisonError::into_inner);
        let fresh = numbers.len() as u64 * SHARDS as u64 + shard;
        numbers.get(at).copied().unwrap_or_else(|| *numbers.entry(at.clone()).or_insert(fresh))
    }
}

impl<G: PartizanGame> Walkers for Typed<G> {
    fn walker(&self) -> Box<dyn Walker + '_> {
        Box::new(Stack {
            shared: self,
            game: &self.game,
            stack: Vec::new(),
            parts: Vec::new(),
            key: Key::new(),
        })
    }
}

struct Stack<'t, G: PartizanGame> {
    shared: &'t Typed<G>,
    game: &'t G,
    stack: Vec<G::Position>,
    /// The parts of one position, and the key of one part.
    parts: Vec<G::Position>,
    key: Key,
}

impl<G: PartizanGame> Stack<'_, G> {
    #[inline(never)]
    fn push_parts(&mut self, at: &G::Position, option: u32, listing: &mut Listing) {
        self.game.parts(at, &mut self.parts);
        listing.has_split = listing.has_split || self.parts[..] != *std::slice::from_ref(at);
        for part in self.parts.drain(..) {
            self.key.clear();
            let (sign, start) =
                (self.game.canonical(&part, &mut self.key), listing.words.len() as u32);
            match sign {
                Some(_) => self.key.words().iter().for_each(|&word| listing.words.push(word)),
                None => listing.words.push(self.shared.number(&part)),
            }
            let (place, words) = (self.stack.len() as u32, start..listing.words.len() as u32);
            listing.parts.push(Part { option, place, sign, words });
            self.stack.push(part);
        }
    }
}

impl<G: PartizanGame> Walker for Stack<'_, G> {
    fn split(&mut self, at: &AnyPosition, listing: &mut Listing) {
        listing.clear();
        self.push_parts(at.get(), 0, listing);
    }

    fn expand(
        &mut self,
        place: u32,
        side: Side,
        only_candidates: bool,
        poll: Poll<'_>,
        listing: &mut Listing,
    ) -> Result<u32> {
        listing.clear();
        let (game, at) = (self.game, self.stack[place as usize].clone());
        let make = |rank: u32, mv| {
            poll(rank as usize)?;
            self.push_parts(&game.play(&at, side, &mv), rank, listing);
            Ok(rank + 1)
        };
        match only_candidates {
            true => game.candidates(&at, side).try_fold(0, make),
            false => game.moves(&at, side).try_fold(0, make),
        }
    }

    fn height(&self) -> u32 {
        self.stack.len() as u32
    }

    fn truncate(&mut self, height: u32) {
        self.stack.truncate(height as usize);
    }

    fn label(&self, place: u32, side: Side, rank: u32) -> String {
        let moves = || self.game.moves(&self.stack[place as usize], side);
        let spell = |mv| spelling::spell(moves().take(rank as usize), &mv);
        moves().nth(rank as usize).map(spell).unwrap_or_default()
    }

    fn rank(&self, place: u32, side: Side, label: &str) -> Option<u32> {
        let (moves, mut tried) = (self.game.moves(&self.stack[place as usize], side), 0);
        spelling::find(moves.inspect(|_| tried += 1), label).map(|_| tried - 1)
    }

    fn mobility(&self, place: u32, side: Side) -> u32 {
        self.game.mobility(&self.stack[place as usize], side)
    }

    fn is_small(&self, place: u32) -> bool {
        self.game.is_small(&self.stack[place as usize])
    }

    fn weight(&self, place: u32) -> u32 {
        self.game.weight(&self.stack[place as usize])
    }

    fn lead(&self, place: u32, side: Side) -> Option<[i32; 2]> {
        self.game.lead(&self.stack[place as usize], side)
    }
}
