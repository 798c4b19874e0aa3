//! A built-in game with its type hidden.

use std::sync::Arc;

use strategic_core::Game;
use strategic_core::game::{AnyPosition, ByPosition, Coding, Erased, Identity, Position, Rules};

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
    /// How it is won, and who starts it.
    pub convention: Convention,
    /// What to say beside its name, where that could be taken for another game's.
    pub remark: Option<&'static str>,
    /// Each factor's `(A, B)`, if it is a simple game or a product of them.
    pub simple_shapes: Option<Arc<[(u64, u64)]>>,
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
            convention: Convention::NORMAL,
            remark: None,
            simple_shapes: None,
        }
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
