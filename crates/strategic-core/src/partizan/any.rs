//! A partizan game whose type is hidden.

use std::fmt;
use std::sync::Arc;

use super::walker::{Typed, Walkers};
use super::{PartizanGame, Side, Sign};
use crate::Key;
use crate::game::{AnyMove, AnyPosition, Erased};

type Moves<'a> = Box<dyn Iterator<Item = AnyMove> + 'a>;

/// Any [`PartizanGame`], so that games of different types can be added.
#[derive(Clone)]
pub struct AnyPartizan(Arc<dyn Hidden>);

/// One of the games that a position is the sum of. It is no sum and no negative itself.
#[derive(Clone, Debug)]
pub struct Component {
    /// Its rules.
    pub game: AnyPartizan,
    /// Its position.
    pub at: AnyPosition,
    /// Whether the sides are swapped in it.
    pub is_negated: bool,
}

/// [`PartizanGame`] as a trait object. Searches use a [`Walker`](super::Walker), which is faster.
trait Hidden: Send + Sync {
    fn start(&self) -> AnyPosition;
    fn moves<'a>(&'a self, at: &'a AnyPosition, side: Side, only_candidates: bool) -> Moves<'a>;
    fn play(&self, at: &AnyPosition, side: Side, mv: &AnyMove) -> AnyPosition;
    fn name(&self) -> String;
    fn show(&self, at: &AnyPosition) -> Option<String>;
    fn parts(&self, at: &AnyPosition, parts: &mut Vec<AnyPosition>);
    fn canonical(&self, at: &AnyPosition, key: &mut Key) -> Option<Sign>;
    fn is_small(&self, at: &AnyPosition) -> bool;
    fn weight(&self, at: &AnyPosition) -> u32;
    fn mobility(&self, at: &AnyPosition, side: Side) -> u32;
    fn lead(&self, at: &AnyPosition, side: Side) -> Option<[i32; 2]>;
    fn fault(&self) -> Option<String>;
    fn is_literal(&self) -> bool;
    fn impartial(&self) -> Option<&Erased>;
    fn components(
        &self,
        own: &AnyPartizan,
        at: &AnyPosition,
        is_negated: bool,
        all: &mut Vec<Component>,
    );
    fn walkers(&self) -> Box<dyn Walkers>;
}

struct Shared<G>(Arc<G>);

impl<G: PartizanGame> Hidden for Shared<G> {
    fn start(&self) -> AnyPosition {
        AnyPosition::new(self.0.start())
    }

    fn moves<'a>(&'a self, at: &'a AnyPosition, side: Side, only_candidates: bool) -> Moves<'a> {
        match only_candidates {
            true => Box::new(self.0.candidates(at.get(), side).map(AnyMove::new)),
            false => Box::new(self.0.moves(at.get(), side).map(AnyMove::new)),
        }
    }

    fn play(&self, at: &AnyPosition, side: Side, mv: &AnyMove) -> AnyPosition {
        AnyPosition::new(self.0.play(at.get(), side, mv.get()))
    }

    fn name(&self) -> String {
        self.0.name()
    }

    fn show(&self, at: &AnyPosition) -> Option<String> {
        self.0.show(at.get())
    }

    fn parts(&self, at: &AnyPosition, parts: &mut Vec<AnyPosition>) {
        let mut own = Vec::new();
        self.0.parts(at.get(), &mut own);
        parts.extend(own.into_iter().map(AnyPosition::new));
    }

    fn canonical(&self, at: &AnyPosition, key: &mut Key) -> Option<Sign> {
        self.0.canonical(at.get(), key)
    }

    fn is_small(&self, at: &AnyPosition) -> bool {
        self.0.is_small(at.get())
    }

    fn weight(&self, at: &AnyPosition) -> u32 {
        self.0.weight(at.get())
    }

    fn mobility(&self, at: &AnyPosition, side: Side) -> u32 {
        self.0.mobility(at.get(), side)
    }

    fn lead(&self, at: &AnyPosition, side: Side) -> Option<[i32; 2]> {
        self.0.lead(at.get(), side)
    }

    fn fault(&self) -> Option<String> {
        self.0.fault()
    }

    fn is_literal(&self) -> bool {
        self.0.is_literal()
    }

    fn impartial(&self) -> Option<&Erased> {
        self.0.impartial()
    }

    fn components(
        &self,
        own: &AnyPartizan,
        at: &AnyPosition,
        is_negated: bool,
        all: &mut Vec<Component>,
    ) {
        self.0.components(own, at.get(), is_negated, all);
    }

    fn walkers(&self) -> Box<dyn Walkers> {
        Box::new(Typed::new(Arc::clone(&self.0)))
    }
}

impl AnyPartizan {
    /// Hides a game's type.
    pub fn new(game: impl PartizanGame) -> Self {
        Self::sharing(Arc::new(game))
    }

    pub(super) fn sharing(game: Arc<impl PartizanGame>) -> Self {
        let hidden = (&*game as &dyn std::any::Any).downcast_ref().cloned();
        hidden.unwrap_or_else(|| Self(Arc::new(Shared(game))))
    }

    /// What one search or check sees of the game.
    #[doc(hidden)]
    pub fn walkers(&self) -> Box<dyn Walkers> {
        self.0.walkers()
    }

    /// The same for clones, and different for any other game that exists at the same time.
    #[doc(hidden)]
    pub fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

impl PartizanGame for AnyPartizan {
    type Position = AnyPosition;
    type Move = AnyMove;

    fn start(&self) -> AnyPosition {
        self.0.start()
    }

    fn moves(&self, at: &AnyPosition, side: Side) -> impl Iterator<Item = AnyMove> {
        Listed::new((self, at.clone()), |(game, at)| game.0.moves(at, side, false))
    }

    fn candidates(&self, at: &AnyPosition, side: Side) -> impl Iterator<Item = AnyMove> {
        Listed::new((self, at.clone()), |(game, at)| game.0.moves(at, side, true))
    }

    fn play(&self, at: &AnyPosition, side: Side, mv: &AnyMove) -> AnyPosition {
        self.0.play(at, side, mv)
    }

    fn name(&self) -> String {
        self.0.name()
    }

    fn show(&self, at: &AnyPosition) -> Option<String> {
        self.0.show(at)
    }

    fn parts(&self, at: &AnyPosition, parts: &mut Vec<AnyPosition>) {
        self.0.parts(at, parts);
    }

    fn canonical(&self, at: &AnyPosition, key: &mut Key) -> Option<Sign> {
        self.0.canonical(at, key)
    }

    fn is_small(&self, at: &AnyPosition) -> bool {
        self.0.is_small(at)
    }

    fn weight(&self, at: &AnyPosition) -> u32 {
        self.0.weight(at)
    }

    fn mobility(&self, at: &AnyPosition, side: Side) -> u32 {
        self.0.mobility(at, side)
    }

    fn lead(&self, at: &AnyPosition, side: Side) -> Option<[i32; 2]> {
        self.0.lead(at, side)
    }

    fn fault(&self) -> Option<String> {
        self.0.fault()
    }

    fn is_literal(&self) -> bool {
        self.0.is_literal()
    }

    fn impartial(&self) -> Option<&Erased> {
        self.0.impartial()
    }

    fn components(&self, _: &Self, at: &AnyPosition, is_negated: bool, all: &mut Vec<Component>) {
        self.0.components(self, at, is_negated, all);
    }
}

self_cell::self_cell! {
    /// A trait object cannot borrow for two lifetimes, so this keeps its own copy of the position.
    struct Listed<'g> {
        owner: (&'g AnyPartizan, AnyPosition),
        #[covariant]
        dependent: Moves,
    }
}

impl Iterator for Listed<'_> {
    type Item = AnyMove;

    fn next(&mut self) -> Option<AnyMove> {
        self.with_dependent_mut(|_, moves| moves.next())
    }
}

impl fmt::Debug for AnyPartizan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AnyPartizan").field(&PartizanGame::name(self)).finish()
    }
}
