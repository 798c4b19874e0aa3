//! The tree that the notation parses to.

use strategic_core::{Place, Result};
use strategic_games::{Atom, Convention};
use strategic_graph::Reading;
use strategic_scripts::FileGame;

/// A built-in game, or a user's own. It is valid, and no longer depends on any file.
#[derive(Clone, Debug)]
pub struct Leaf {
    /// The game.
    pub atom: Atom,
    /// The same game under its own type, if it is a user's.
    pub file: Option<Box<FileGame>>,
    /// What was read, if its graph is from a file.
    pub graph: Option<Box<Reading>>,
}

impl From<Atom> for Leaf {
    fn from(atom: Atom) -> Self {
        Self { atom, file: None, graph: None }
    }
}

/// Things that a file of many graphs has one of for each, read when they are asked for.
pub type Stream<T> = Box<dyn Iterator<Item = Result<T>> + Send>;

/// A game, and the games on a file's other graphs if it has more.
pub(crate) type Leaves = (Leaf, Option<Stream<Leaf>>);

/// A game as it was written.
///
/// In one from [`parse`](crate::parse), sums and sequences have two operands or more, and those are
/// impartial. Two flips of the end cancel, so a `Misere` holds a game that is not flipped.
#[derive(Clone, Debug)]
pub enum Expr {
    /// A game that is no compound.
    Atom(Box<Leaf>),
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
    /// How the game is won, and who starts it.
    pub fn convention(&self) -> Convention {
        match self {
            Self::Atom(leaf) => leaf.atom.convention,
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
    pub(crate) fn for_each_atom(&mut self, visit: &mut impl FnMut(&mut Leaf)) {
        match self {
            Self::Atom(atom) => visit(atom),
            Self::Sum(games) | Self::Sequence(games) => {
                games.iter_mut().for_each(|game| game.for_each_atom(visit));
            }
            Self::Misere(game) | Self::After(game, _) => game.for_each_atom(visit),
        }
    }
}
