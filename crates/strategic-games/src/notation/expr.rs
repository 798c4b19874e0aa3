//! The tree that the notation parses to.

use strategic_core::Place;

use super::Atom;
use crate::convention::Convention;
use crate::file_game::FileGame;

/// A game as it was written.
///
/// In one from [`parse`](super::parse), sums and sequences have two operands or more, and those are
/// impartial. Two flips of the end cancel, so a `Misere` holds a game that is not flipped.
#[derive(Clone, Debug)]
pub enum Expr {
    /// A built-in game.
    Atom(Atom),
    /// `G + H + …`. Brackets keep their nesting, because the labels of moves depend on it.
    Sum(Vec<Expr>),
    /// `G * H * …`, likewise.
    Sequence(Vec<Expr>),
    /// `misere(G)`.
    Misere(Box<Expr>),
    /// `after(G; M1; M2; …)`: each move's label and its place. They are not yet known to be legal.
    After(Box<Expr>, Vec<(String, Place)>),
}

impl Expr {
    /// Each factor's `(A, B)`, if this is a simple game or a sequence of them. The product is
    /// associative, so brackets are dropped.
    pub fn simple_shapes(&self) -> Option<Vec<(u64, u64)>> {
        match self {
            Self::Atom(atom) => atom.simple_shape().map(|shape| vec![shape]),
            Self::Sequence(factors) => {
                let shapes: Option<Vec<_>> = factors.iter().map(Self::simple_shapes).collect();
                Some(shapes?.concat())
            }
            _ => None,
        }
    }

    /// Whether `kayles` is one of its atoms.
    pub(crate) fn has_classic_kayles(&self) -> bool {
        match self {
            Self::Atom(atom) => atom.is_classic_kayles(),
            Self::Sum(games) | Self::Sequence(games) => games.iter().any(Self::has_classic_kayles),
            Self::Misere(game) | Self::After(game, _) => game.has_classic_kayles(),
        }
    }

    /// Those of its atoms that are users' own games.
    pub fn file_games(&self) -> Vec<FileGame> {
        match self {
            Self::Atom(atom) => atom.file_game().into_iter().cloned().collect(),
            Self::Sum(games) | Self::Sequence(games) => {
                games.iter().flat_map(Self::file_games).collect()
            }
            Self::Misere(game) | Self::After(game, _) => game.file_games(),
        }
    }

    /// How the game is won, and who starts it.
    pub fn convention(&self) -> Convention {
        match self {
            Self::Atom(atom) => atom.convention(),
            Self::Sum(_) | Self::Sequence(_) => Convention::NORMAL,
            Self::Misere(game) => game.convention().misere(),
            Self::After(game, moves) => game.convention().after(moves.len()),
        }
    }

    /// Whether the end of the game is flipped.
    pub fn is_misere(&self) -> bool {
        match self {
            Self::Misere(_) => true,
            Self::After(game, _) => game.is_misere(),
            _ => false,
        }
    }

    /// The game with its end flipped. A flip that is there already is taken away, so that the
    /// game has its nimbers again.
    #[must_use]
    pub fn misere(self) -> Self {
        match self {
            Self::Misere(game) => *game,
            Self::After(game, moves) if game.is_misere() => {
                Self::After(Box::new(game.misere()), moves)
            }
            game => Self::Misere(Box::new(game)),
        }
    }

    /// Calls `visit` on each atom, in the order of the text.
    pub(super) fn for_each_atom(&mut self, visit: &mut impl FnMut(&mut Atom)) {
        match self {
            Self::Atom(atom) => visit(atom),
            Self::Sum(games) | Self::Sequence(games) => {
                games.iter_mut().for_each(|game| game.for_each_atom(visit));
            }
            Self::Misere(game) | Self::After(game, _) => game.for_each_atom(visit),
        }
    }
}
