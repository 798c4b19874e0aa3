//! Partizan games: Left and Right have moves of their own at every position, whoever is to move.

mod alternating;
mod any;
mod compounds;
mod walker;

use std::fmt::{self, Display};
use std::hash::Hash;
use std::ops::Not;

pub use alternating::{Alternating, Turn};
pub use any::{AnyPartizan, Component};
pub use walker::{Listing, Part, Poll, Walker, Walkers};

use crate::Key;
use crate::game::{AnyPosition, Erased};

/// One of the two players of a partizan game. `!side` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The player who likes positive values.
    Left,
    /// The player who likes negative values.
    Right,
}

impl Side {
    /// Left, and then Right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The other side if asked, and otherwise this one.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn swapped_if(self, is_swapped: bool) -> Self {
        if is_swapped { !self } else { self }
    }
}

impl Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

impl Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Left { "Left" } else { "Right" })
    }
}

/// How a position stands to the game that its [key](PartizanGame::canonical) describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sign {
    /// It is that game.
    Plus,
    /// It is that game with the sides swapped, so it has the negative of its value.
    Minus,
}

/// The rules of a partizan game in normal play: a player with no move loses.
///
/// A position does not say whose turn it is. In a sum one side may move many times running, so every
/// sequence of moves must end, even if the sides do not alternate. [`start`](Self::start),
/// [`moves`](Self::moves) and [`play`](Self::play) are all that is needed. The other methods are hooks.
pub trait PartizanGame: Send + Sync + 'static {
    /// All that decides how the game can go on.
    type Position: Clone + Eq + Hash + Send + Sync + 'static;
    /// A move. Its `Display` text names it in proofs.
    type Move: Clone + Eq + Display + Send + Sync + 'static;

    /// The position before any move.
    fn start(&self) -> Self::Position;

    /// `side`'s legal moves, the same each time and in the same order.
    fn moves(&self, at: &Self::Position, side: Side) -> impl Iterator<Item = Self::Move>;

    /// The position after one of `side`'s legal moves.
    fn play(&self, at: &Self::Position, side: Side, mv: &Self::Move) -> Self::Position;

    /// The game's name in the header of a proof. It should tell apart games whose rules differ.
    fn name(&self) -> String {
        "unnamed".to_owned()
    }

    /// A position as one line of text.
    fn show(&self, _at: &Self::Position) -> Option<String> {
        None
    }

    /// Appends the independent parts of a position.
    ///
    /// **Law:** the parts' values add up to the position's, and no part has a longer play than the
    /// position. So a part of value 0 may be left out.
    fn parts(&self, at: &Self::Position, parts: &mut Vec<Self::Position>) {
        parts.push(at.clone());
    }

    /// Appends an exact key for the position and returns its sign, or returns `None` for no key.
    ///
    /// **Law:** positions with equal keys have isomorphic game trees: as they are if their signs are
    /// equal, and with the sides swapped if not.
    fn canonical(&self, _at: &Self::Position, _key: &mut Key) -> Option<Sign> {
        None
    }

    /// A hint of which of `side`'s moves a search must try. The checker never asks.
    ///
    /// **Law:** they are legal, and each other move leads to a value that is no better for `side` than
    /// one of theirs.
    fn candidates(&self, at: &Self::Position, side: Side) -> impl Iterator<Item = Self::Move> {
        self.moves(at, side)
    }

    /// A hint that a part's value is quick to find and has a small form. A search for who wins then uses
    /// the value in place of the part. It changes no answer.
    fn is_small(&self, _at: &Self::Position) -> bool {
        false
    }

    /// A hint at a part's size, such as its number of free cells. A search for who wins prefers the moves
    /// that leave light parts. It changes no answer.
    fn weight(&self, _at: &Self::Position) -> u32 {
        0
    }

    /// A hint at how much play `side` has left. By default that is its number of moves, up to 1,024.
    #[doc(hidden)]
    fn mobility(&self, at: &Self::Position, side: Side) -> u32 {
        self.moves(at, side).take(1024).count() as u32
    }

    /// A hint of how many free moves `side` could give its opponent and still win: as the second player,
    /// and as the first. It is negative if `side` must be given some.
    #[doc(hidden)]
    fn lead(&self, _at: &Self::Position, _side: Side) -> Option<[i32; 2]> {
        None
    }

    /// Why the rules have failed, if they have, as in [`Game::fault`](crate::Game::fault).
    fn fault(&self) -> Option<String> {
        None
    }

    /// Whether each position is a `Value`, and is its own value.
    #[doc(hidden)]
    fn is_literal(&self) -> bool {
        false
    }

    /// The parsed impartial game whose rules and positions this game has. Its values are nimbers.
    #[doc(hidden)]
    fn impartial(&self) -> Option<&Erased> {
        None
    }

    /// Appends the games that a position is the sum of. `own` is this game with its type hidden.
    #[doc(hidden)]
    fn components(
        &self,
        own: &AnyPartizan,
        at: &Self::Position,
        is_negated: bool,
        all: &mut Vec<Component>,
    ) {
        all.push(Component { game: own.clone(), at: AnyPosition::new(at.clone()), is_negated });
    }

    /// The [`Game`](crate::Game) in which the sides take turns, and `side` starts. A solver of it can
    /// also give the value.
    fn starting(self, side: Side) -> Alternating<Self>
    where
        Self: Sized,
    {
        Alternating::new(self, side)
    }

    /// The disjunctive sum `self + other`: a move is a move in either.
    fn plus(self, other: impl PartizanGame) -> AnyPartizan
    where
        Self: Sized,
    {
        AnyPartizan::sum([AnyPartizan::new(self), AnyPartizan::new(other)])
    }

    /// The same game with the sides swapped.
    fn negated(self) -> AnyPartizan
    where
        Self: Sized,
    {
        let game = AnyPartizan::new(self);
        game.variant(game.start(), true, format!("neg({})", game.name()))
    }
}
