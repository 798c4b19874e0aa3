//! The tree that the notation parses to.

use strategic_core::{Error, ErrorKind, Place, Result};
use strategic_games::{Atom, Convention, Entry};
use strategic_graph::Reading;
use strategic_scripts::FileGame;

/// A built-in game, or a user's own. It is valid, and no longer depends on any file.
#[derive(Clone, Debug)]
pub struct Leaf {
    /// The game.
    pub atom: Atom,
    /// Its entry in the catalog, unless it is from a file.
    pub entry: Option<&'static Entry>,
    /// The same game under its own type, if it is a user's.
    pub file: Option<Box<FileGame>>,
    /// What was read, if its graph is from a file.
    pub graph: Option<Box<Reading>>,
}

impl From<Atom> for Leaf {
    fn from(atom: Atom) -> Self {
        Self { atom, entry: None, file: None, graph: None }
    }
}

/// Things that a file of many graphs has one of for each, read when they are asked for.
pub type Stream<T> = Box<dyn Iterator<Item = Result<T>> + Send>;

/// A game, and the games on a file's other graphs if it has more.
pub(crate) type Leaves = (Leaf, Option<Stream<Leaf>>);

/// A game as it was written.
///
/// In one from [`parse`](crate::parse), sums and sequences have two operands or more. Those are
/// impartial, or in a sum may be partizan, as may the game in a `Neg` or a `Right`. Two flips of the end cancel, so a `Misere` holds a game that is not flipped.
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
    /// `neg(G)`.
    Neg(Box<Expr>),
    /// `right(G)`.
    Right(Box<Expr>),
    /// `within(G; ROUNDS)`.
    Within(Box<Expr>, u32),
}

impl Expr {
    /// Whether it is a partizan game, or one with its end flipped.
    pub(crate) fn is_partizan(&self) -> bool {
        match self {
            Self::Atom(leaf) => leaf.atom.sides.is_some(),
            Self::Sum(games) => games.iter().any(Self::is_partizan),
            Self::Sequence(_) | Self::Within(..) => false,
            Self::Misere(game) | Self::After(game, _) => game.is_partizan(),
            Self::Neg(_) | Self::Right(_) => true,
        }
    }

    /// What kind of game it is, if it has no nimbers whether or not its end is flipped.
    pub(crate) fn without_nimbers(&self) -> Option<&'static str> {
        match self {
            Self::Atom(leaf) => leaf.atom.convention.without_nimbers,
            Self::Misere(game) | Self::After(game, _) | Self::Within(game, _) => {
                game.without_nimbers()
            }
            _ => self.is_partizan().then_some(Convention::PARTIZAN_KIND),
        }
    }

    /// Whether it is a puzzle of hidden information.
    pub(crate) fn is_puzzle(&self) -> bool {
        self.without_nimbers() == Convention::HIDDEN.without_nimbers
    }

    /// Fails unless the game has a value, which `user` needs. Only a whole game says who starts.
    pub(crate) fn check_value(&self, user: &str) -> Result<()> {
        let (kind, help) = match self.without_nimbers().filter(|_| !self.is_partizan()) {
            Some(kind) => (
                kind,
                "only impartial and partizan games in normal play have values: leave this one out",
            ),
            None if self.is_misere() => {
                ("a misère game", "flip the end of the whole game: `misere(G + H)`")
            }
            None if matches!(self, Self::Right(_)) => {
                ("`right(G)`", "say who starts the whole game: `right(G + H)`")
            }
            None => return Ok(()),
        };
        Err(Error::new(ErrorKind::Input, format!("{kind} cannot be {user}")).with_help(help))
    }

    /// The game in which Right starts. A flip of the end stays outside.
    pub fn right(self) -> Result<Self> {
        match self {
            Self::Right(_) => Ok(self),
            Self::Misere(game) => game.right().map(Self::misere),
            _ => self.check_value("started by Right").map(|()| Self::Right(Box::new(self))),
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
            Self::Misere(game)
            | Self::After(game, _)
            | Self::Neg(game)
            | Self::Right(game)
            | Self::Within(game, _) => game.for_each_atom(visit),
        }
    }
}
