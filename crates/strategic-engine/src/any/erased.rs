//! [`Game`] as a trait object.

use std::ops::RangeInclusive;

use strategic_core::{Game, Heaps, Key, Score};
use strategic_games::view::{View, Viewable};
use strategic_solve::{Limits, Oracle};

use super::checker::NimberChecker;
use super::native::{Native, convert};
use super::reuse::{Kinship, Reused};
use super::{AnyMove, AnyPosition};

pub(super) type AnyOracle<'g> = Oracle<'g, AnyPosition, AnyMove>;

type BoxedMoves<'a> = Box<dyn Iterator<Item = AnyMove> + 'a>;

self_cell::self_cell! {
    /// A trait object cannot borrow for two lifetimes, so this keeps its own copy of the position.
    pub(super) struct Moves<'g> {
        owner: (&'g dyn Erased, AnyPosition),
        #[covariant]
        dependent: BoxedMoves,
    }
}

impl Iterator for Moves<'_> {
    type Item = AnyMove;

    fn next(&mut self) -> Option<AnyMove> {
        self.with_dependent_mut(|_, moves| moves.next())
    }
}

/// The methods of [`Game`], [`Viewable`] and [`Native`], on hidden positions and moves.
pub(super) trait Erased: Send + Sync {
    fn start(&self) -> AnyPosition;
    fn moves<'a>(&'a self, at: &'a AnyPosition) -> BoxedMoves<'a>;
    fn play(&self, at: &AnyPosition, mv: &AnyMove) -> AnyPosition;
    fn score(&self, at: &AnyPosition) -> Score;
    fn name(&self) -> String;
    fn show(&self, at: &AnyPosition) -> Option<String>;
    fn impartial(&self) -> bool;
    fn canonical(&self, at: &AnyPosition, key: &mut Key) -> bool;
    fn parts(&self, at: &AnyPosition, parts: &mut Vec<AnyPosition>);
    fn heaps(&self, at: &AnyPosition) -> Option<Heaps<'_>>;
    fn heap_move(&self, at: &AnyPosition, heap: usize, leaves: [u64; 2]) -> Option<AnyMove>;
    fn weight(&self, at: &AnyPosition) -> u32;
    fn max_score(&self) -> Option<Score>;
    fn bounds(&self, at: &AnyPosition) -> Option<RangeInclusive<Score>>;
    fn candidates<'a>(&'a self, at: &'a AnyPosition) -> BoxedMoves<'a>;
    fn fault(&self) -> Option<String>;
    fn view(&self, at: &AnyPosition) -> View;
    fn kinships(&self) -> Vec<Kinship>;
    fn search_key(&self, part: &AnyPosition, key: &mut Key) -> Option<&Kinship>;
    fn oracle(&self, limits: &Limits, reused: &Reused) -> AnyOracle<'_>;
    fn misere_oracle(&self, limits: &Limits) -> AnyOracle<'_>;
    fn nimber_checker(&self) -> Option<&dyn NimberChecker>;
}

impl<N: Native> Erased for N {
    fn start(&self) -> AnyPosition {
        AnyPosition::new(self.game().start())
    }

    fn moves<'a>(&'a self, at: &'a AnyPosition) -> BoxedMoves<'a> {
        Box::new(self.game().moves(at.get()).map(AnyMove::new))
    }

    fn play(&self, at: &AnyPosition, mv: &AnyMove) -> AnyPosition {
        AnyPosition::new(self.game().play(at.get(), mv.get()))
    }

    fn score(&self, at: &AnyPosition) -> Score {
        self.game().score(at.get())
    }

    fn name(&self) -> String {
        self.game().name()
    }

    fn show(&self, at: &AnyPosition) -> Option<String> {
        self.game().show(at.get())
    }

    fn impartial(&self) -> bool {
        self.game().impartial()
    }

    fn canonical(&self, at: &AnyPosition, key: &mut Key) -> bool {
        self.game().canonical(at.get(), key)
    }

    fn parts(&self, at: &AnyPosition, parts: &mut Vec<AnyPosition>) {
        let mut own = Vec::new();
        self.game().parts(at.get(), &mut own);
        parts.extend(own.into_iter().map(AnyPosition::new));
    }

    fn heaps(&self, at: &AnyPosition) -> Option<Heaps<'_>> {
        self.game().heaps(at.get())
    }

    fn heap_move(&self, at: &AnyPosition, heap: usize, leaves: [u64; 2]) -> Option<AnyMove> {
        self.game().heap_move(at.get(), heap, leaves).map(AnyMove::new)
    }

    fn weight(&self, at: &AnyPosition) -> u32 {
        self.game().weight(at.get())
    }

    fn max_score(&self) -> Option<Score> {
        self.game().max_score()
    }

    fn bounds(&self, at: &AnyPosition) -> Option<RangeInclusive<Score>> {
        self.game().bounds(at.get())
    }

    fn candidates<'a>(&'a self, at: &'a AnyPosition) -> BoxedMoves<'a> {
        Box::new(self.game().candidates(at.get()).map(AnyMove::new))
    }

    fn fault(&self) -> Option<String> {
        self.game().fault()
    }

    fn nimber_checker(&self) -> Option<&dyn NimberChecker> {
        Native::nimber_checker(self)
    }

    fn view(&self, at: &AnyPosition) -> View {
        self.game().view(at.get())
    }

    fn oracle(&self, limits: &Limits, reused: &Reused) -> AnyOracle<'_> {
        convert(Native::oracle(self, limits, reused))
    }

    fn misere_oracle(&self, limits: &Limits) -> AnyOracle<'_> {
        convert(Native::misere_oracle(self, limits))
    }

    fn kinships(&self) -> Vec<Kinship> {
        Native::kinships(self)
    }

    fn search_key(&self, part: &AnyPosition, key: &mut Key) -> Option<&Kinship> {
        Native::search_key(self, part.get(), key)
    }
}
