//! A built-in game with its type hidden.

use std::borrow::Cow;
use std::sync::Arc;

use strategic_core::Game;
use strategic_core::game::{
    AnyPosition, Boxed, ByPosition, Coding, Erased, Identity, Position, Rules,
};
use strategic_core::hidden::Puzzle;
use strategic_core::partizan::{AnyPartizan, PartizanGame, Side, Turn};

use crate::convention::Convention;
use crate::view::{View, Viewable};

/// Draws a game's positions.
pub type Picture = Arc<dyn Fn(&AnyPosition) -> View + Send + Sync>;

/// A game with all that is said of it beside its rules.
#[derive(Clone)]
pub struct Atom {
    /// The rules.
    pub game: Erased,
    /// What its positions look like.
    pub picture: Picture,
    /// What more is said of a partizan game.
    pub sides: Option<Sides>,
    /// Its rules in a sentence. If this is left empty, those of its entry serve.
    pub rules: Cow<'static, str>,
    /// How it is won, and who starts it.
    pub convention: Convention,
    /// What to say beside its name, where that could be taken for another game's.
    pub remark: Option<&'static str>,
    /// Each factor's `(A, B)`, if it is a simple game or a product of them.
    pub simple_shapes: Option<Arc<[(u64, u64)]>>,
}

/// What a sum or a negative needs of a partizan game, beside its rules.
#[derive(Clone)]
pub struct Sides {
    /// Draws a position that does not say whose turn it is.
    pub picture: Picture,
    /// What Left and Right are called.
    pub players: [&'static str; 2],
    /// The same for each game that it is the sum or the negative of.
    pub operands: Arc<[Sides]>,
}

impl Sides {
    /// Those of a game that is no compound.
    pub fn new(picture: Picture, players: [&'static str; 2]) -> Self {
        Self { picture, players, operands: Arc::default() }
    }

    /// Those of each of its [components](Turn::components).
    pub fn of_components(&self) -> Vec<Self> {
        match &*self.operands {
            [] => vec![self.clone()],
            operands => operands.iter().flat_map(Self::of_components).collect(),
        }
    }
}

/// Which other games can use the facts in a proof of a game.
#[derive(Clone, Copy)]
pub enum Sharing<'r> {
    /// Only the game of the same name, though all whose names start with these rules may try.
    Name(&'r str),
    /// Every game whose name starts with these rules. Their keys mean the same.
    Keys(&'r str),
}

impl Atom {
    /// Hides a game's type. The game is in normal play unless its convention
    /// is then changed.
    ///
    /// `coding` chooses the positions that its searches use: `Same` for `Bits` of 1, 2 or 4 words,
    /// `Packed` for a position that packs into 1, 2 or 4 words (or 5 or 9 without nimbers), and
    /// `Boxed` for any other, at the cost of an allocation for each move.
    pub fn new<G: Viewable + Clone + 'static, P: Position>(
        game: G,
        coding: impl Coding<G::Position, P>,
        sharing: Sharing<'_>,
    ) -> Self
    where
        ByPosition: From<Arc<dyn Rules<P>>>,
    {
        Self::drawn_by(game, coding, sharing, G::view)
    }

    /// The same for a game that does not draw its own positions.
    pub fn drawn_by<G: Game + Clone + 'static, P: Position>(
        game: G,
        coding: impl Coding<G::Position, P>,
        sharing: Sharing<'_>,
        view: fn(&G, &G::Position) -> View,
    ) -> Self
    where
        ByPosition: From<Arc<dyn Rules<P>>>,
    {
        let identity = match sharing {
            Sharing::Name(rules) => Identity { rules: rules.into(), keys: game.name().into() },
            Sharing::Keys(rules) => Identity::only(rules),
        };
        let drawn = game.clone();
        Self {
            game: Erased::new(game, coding, identity),
            picture: Arc::new(move |at| coding.decode(at.get(), |at| view(&drawn, at))),
            sides: None,
            rules: Cow::default(),
            convention: Convention::NORMAL,
            remark: None,
            simple_shapes: None,
        }
    }

    /// Hides the type of a partizan game, in which Left starts.
    pub fn partizan<G: PartizanGame>(
        game: G,
        players: [&'static str; 2],
        view: fn(&G, &G::Position) -> View,
    ) -> Self {
        let game = game.starting(Side::Left);
        let Turn { game: hidden, .. } = game.partizan(&game.start()).expect("it is partizan");
        let picture = Arc::new(move |at: &AnyPosition| view(game.inner(), at.get()));
        Self::by_turns(hidden, Sides::new(picture, players), Side::Left)
    }

    /// A partizan game in which `first` starts. All such games share one copy of the code for a `Game`.
    #[inline]
    pub fn by_turns(game: AnyPartizan, sides: Sides, first: Side) -> Self {
        let (game, picture) = (game.starting(first), Arc::clone(&sides.picture));
        let atom = Self {
            game: Erased::new(game.clone(), Boxed, Identity::only(&game.name())),
            picture: Arc::new(move |at| picture(&at.get::<(AnyPosition, Side)>().0)),
            sides: None,
            rules: Cow::default(),
            convention: Convention::NORMAL,
            remark: None,
            simple_shapes: None,
        };
        atom.with_sides(sides, first)
    }

    /// A puzzle of hidden information. All such games share one copy of the code for a `Game`.
    #[inline]
    pub fn hidden(puzzle: Puzzle) -> Self {
        let (name, view) = (puzzle.name(), |puzzle: &Puzzle, at: &_| {
            View::Text(puzzle.show(at).unwrap_or_default())
        });
        Self::drawn_by(puzzle, Boxed, Sharing::Name(&name), view).with(Convention::HIDDEN)
    }

    /// The same game as a partizan one, in which `first` starts.
    #[must_use]
    pub(crate) fn with_sides(self, sides: Sides, first: Side) -> Self {
        Self { convention: Convention::partizan(sides.players, first), sides: Some(sides), ..self }
    }

    /// The same game, whose search can answer for every game of the same `kind` in which neither size is
    /// larger. Such games must write their positions and their moves in the same way.
    #[must_use]
    pub fn extending(self, kind: &str, sizes: [u64; 2]) -> Self {
        Self { game: self.game.extending(kind, sizes), ..self }
    }

    /// The same game under another convention.
    #[must_use]
    pub fn with(self, convention: Convention) -> Self {
        Self { convention, ..self }
    }
}

impl std::fmt::Debug for Atom {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Atom").field(&self.game.name()).finish()
    }
}
