//! Misère play.

use super::{Game, Heaps, Planner, Score};

/// A game with its end flipped; see [`Game::misere`].
///
/// It has no nimbers, so `parts` is not forwarded. Keys are: flipping every score keeps
/// isomorphic positions isomorphic.
#[derive(Clone, Debug)]
pub struct Misere<G>(G);

impl<G> Misere<G> {
    pub(super) fn new(game: G) -> Self {
        Self(game)
    }

    /// The game before the flip.
    pub fn inner(&self) -> &G {
        &self.0
    }
}

impl<G: Game> Game for Misere<G> {
    type Position = G::Position;
    type Move = G::Move;
    const HAS_ERASED: bool = G::HAS_ERASED;

    crate::forward!(self => self.0; start moving);

    #[inline]
    fn moves(&self, at: &G::Position) -> impl Iterator<Item = G::Move> {
        self.0.moves(at)
    }

    fn name(&self) -> String {
        format!("misere({})", self.0.name())
    }

    fn score(&self, at: &G::Position) -> Score {
        -self.0.score(at)
    }

    fn points(&self, at: &G::Position, mv: &G::Move) -> Score {
        -self.0.points(at, mv)
    }

    fn heaps(&self, at: &G::Position) -> Option<Heaps<'_>> {
        self.0.heaps(at).map(Heaps::misere)
    }

    fn plan<'g, S: Planner<'g>>(&'g self, planner: &S) -> S::Search<G::Position, G::Move> {
        self.0.plan(&planner.misere())
    }
}
