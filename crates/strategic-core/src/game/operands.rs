//! What sums and sequences share: operands of two types, and moves that name their operand.

use std::any::Any;
use std::fmt;

use super::{Game, Heaps, Key, Score};

/// One of two things: the operands of [`Game::plus`] and [`Game::then`], and their positions
/// and moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Either<L, R> {
    /// The first operand's.
    Left(L),
    /// The second operand's.
    Right(R),
}

use Either::{Left, Right};

const FOREIGN: &str = "a position or move of one operand was given to the other";

/// Evaluates `body` with the operand and its position, whichever side they are.
macro_rules! on_side {
    ($game:expr, $at:expr, |$g:ident, $p:ident, $wrap:ident| $body:expr) => {
        match ($game, $at) {
            (Left($g), Left($p)) => {
                use Either::Left as $wrap;
                $body
            }
            (Right($g), Right($p)) => {
                use Either::Right as $wrap;
                $body
            }
            _ => panic!("{FOREIGN}"),
        }
    };
    ($game:expr, $at:expr, |$g:ident, $p:ident| $body:expr) => {
        match ($game, $at) {
            (Left($g), Left($p)) => $body,
            (Right($g), Right($p)) => $body,
            _ => panic!("{FOREIGN}"),
        }
    };
    ($either:expr, |$x:ident| $body:expr) => {
        match $either {
            Left($x) => $body,
            Right($x) => $body,
        }
    };
}

impl<L: fmt::Display, R: fmt::Display> fmt::Display for Either<L, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        on_side!(self, |x| x.fmt(f))
    }
}

impl<G: Game, H: Game> Game for Either<G, H> {
    type Position = Either<G::Position, H::Position>;
    type Move = Either<G::Move, H::Move>;

    fn start(&self) -> Self::Position {
        match self {
            Left(game) => Left(game.start()),
            Right(game) => Right(game.start()),
        }
    }

    fn moves(&self, at: &Self::Position) -> impl Iterator<Item = Self::Move> {
        match (self, at) {
            (Left(game), Left(at)) => itertools::Either::Left(game.moves(at).map(Left)),
            (Right(game), Right(at)) => itertools::Either::Right(game.moves(at).map(Right)),
            _ => panic!("{FOREIGN}"),
        }
    }

    fn play(&self, at: &Self::Position, mv: &Self::Move) -> Self::Position {
        on_side!(self, at, |game, at, Side| match mv {
            Side(mv) => Side(game.play(at, mv)),
            _ => panic!("{FOREIGN}"),
        })
    }

    fn score(&self, at: &Self::Position) -> Score {
        on_side!(self, at, |game, at| game.score(at))
    }

    fn name(&self) -> String {
        on_side!(self, |game| game.name())
    }

    fn show(&self, at: &Self::Position) -> Option<String> {
        on_side!(self, at, |game, at| game.show(at))
    }

    fn impartial(&self) -> bool {
        on_side!(self, |game| game.impartial())
    }

    fn canonical(&self, at: &Self::Position, key: &mut Key) -> bool {
        on_side!(self, at, |game, at| game.canonical(at, key))
    }

    fn parts(&self, at: &Self::Position, parts: &mut Vec<Self::Position>) {
        on_side!(self, at, |game, at, Side| parts.extend(parts_of(game, at).map(Side)))
    }

    fn heaps(&self, at: &Self::Position) -> Option<Heaps<'_>> {
        on_side!(self, at, |game, at| game.heaps(at))
    }

    fn heap_move(&self, at: &Self::Position, heap: usize, leaves: [u64; 2]) -> Option<Self::Move> {
        on_side!(self, at, |game, at, Side| game.heap_move(at, heap, leaves).map(Side))
    }

    fn weight(&self, at: &Self::Position) -> u32 {
        on_side!(self, at, |game, at| game.weight(at))
    }

    fn max_score(&self) -> Option<Score> {
        on_side!(self, |game| game.max_score())
    }

    fn fault(&self) -> Option<String> {
        on_side!(self, |game| game.fault())
    }

    fn find_parsed<'g>(&'g self, found: &mut Vec<&'g dyn Any>) {
        on_side!(self, |game| game.find_parsed(found))
    }
}

/// A move in one operand of a sum or a sequence. It is spelled `2:h1=0`, counting from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numbered<M> {
    operand: usize,
    mv: M,
}

impl<M> Numbered<M> {
    /// The move `mv` in operand number `operand`, counting from 0.
    pub fn new(operand: usize, mv: M) -> Self {
        Self { operand, mv }
    }

    /// Which operand it moves in, from 0.
    pub fn operand(&self) -> usize {
        self.operand
    }

    /// The move in that operand.
    pub fn inner(&self) -> &M {
        &self.mv
    }
}

impl<M: fmt::Display> fmt::Display for Numbered<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.operand + 1, self.mv)
    }
}

pub(super) fn parts_of<G: Game>(game: &G, at: &G::Position) -> std::vec::IntoIter<G::Position> {
    let mut parts = Vec::new();
    game.parts(at, &mut parts);
    parts.into_iter()
}

/// The first fault among the operands. One that is not impartial is a fault too: its scores
/// would otherwise be dropped in silence.
pub(super) fn fault_of<G: Game>(operands: &[G]) -> Option<String> {
    operands.iter().find_map(|game| {
        game.fault().or_else(|| {
            (!game.impartial()).then(|| {
                format!(
                    "sums and sequences take normal-play impartial games, and `{}` is not declared impartial",
                    crate::text::clipped(&game.name())
                )
            })
        })
    })
}
