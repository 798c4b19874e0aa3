//! Operands of two types.

use std::fmt;

use super::{Coding, Erased, Game, Planner};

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

fn left<L, R>(either: &Either<L, R>) -> &L {
    if let Left(left) = either { left } else { panic!("{FOREIGN}") }
}

fn right<L, R>(either: &Either<L, R>) -> &R {
    if let Right(right) = either { right } else { panic!("{FOREIGN}") }
}

#[derive(Clone, Copy)]
struct OnLeft;

impl<L, R> Coding<L, Either<L, R>> for OnLeft {
    fn encode(self, inner: L) -> Either<L, R> {
        Left(inner)
    }

    fn decode<T>(self, outer: &Either<L, R>, read: impl FnOnce(&L) -> T) -> T {
        read(left(outer))
    }
}

#[derive(Clone, Copy)]
struct OnRight;

impl<L, R> Coding<R, Either<L, R>> for OnRight {
    fn encode(self, inner: R) -> Either<L, R> {
        Right(inner)
    }

    fn decode<T>(self, outer: &Either<L, R>, read: impl FnOnce(&R) -> T) -> T {
        read(right(outer))
    }
}

impl<L: fmt::Display, R: fmt::Display> fmt::Display for Either<L, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Left(left) => left.fmt(f),
            Right(right) => right.fmt(f),
        }
    }
}

#[deny(clippy::missing_trait_methods)]
impl<G: Game, H: Game> Game for Either<G, H> {
    type Position = Either<G::Position, H::Position>;
    type Move = Either<G::Move, H::Move>;
    const HAS_ERASED: bool = G::HAS_ERASED || H::HAS_ERASED;

    crate::forward!(self, Self::Position, Self::Move => match (self) {
        Left(game) => (game, OnLeft, OnLeft),
        Right(game) => (game, OnRight, OnRight),
    }; start name moving ending combinators);

    fn moves(&self, at: &Self::Position) -> impl Iterator<Item = Self::Move> {
        match self {
            Left(game) => itertools::Either::Left(game.moves(left(at)).map(Left)),
            Right(game) => itertools::Either::Right(game.moves(right(at)).map(Right)),
        }
    }

    fn candidates(&self, at: &Self::Position) -> impl Iterator<Item = Self::Move> {
        match self {
            Left(game) => itertools::Either::Left(game.candidates(left(at)).map(Left)),
            Right(game) => itertools::Either::Right(game.candidates(right(at)).map(Right)),
        }
    }

    fn plan<'g, S: Planner<'g>>(&'g self, planner: &S) -> S::Search<Self::Position, Self::Move> {
        match self {
            Left(game) => S::wrap(game.plan(planner), left, Left),
            Right(game) => S::wrap(game.plan(planner), right, Right),
        }
    }

    fn erased(&self) -> Option<&Erased> {
        None
    }
}
