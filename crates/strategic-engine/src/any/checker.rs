//! The checker of the `nimbers` form, compiled for each built-in game.

use std::any::Any;
use std::hash::Hash;

use strategic_proof::check::{Observer, Terms, check_nimbers};
use strategic_proof::format::{Entry, Fact};

use super::native::Atomic;
use super::{AnyGame, AnyPosition};
use crate::{Form, Game, Proof, Result, Verified};

type AnyObserver<'o> = &'o mut dyn Observer<AnyPosition>;

/// [`check_nimbers`] on hidden positions.
pub(super) trait NimberChecker {
    fn check(
        &self,
        start: &AnyPosition,
        proof: &Proof,
        terms: &Terms,
        observer: Option<AnyObserver<'_>>,
    ) -> Result<Verified>;
}

impl<G: Game> NimberChecker for Atomic<G> {
    fn check(
        &self,
        start: &AnyPosition,
        proof: &Proof,
        terms: &Terms,
        observer: Option<AnyObserver<'_>>,
    ) -> Result<Verified> {
        check_nimbers(&self.0, start.get(), proof, terms, &mut Hiding(observer))
    }
}

/// The verdict on a `nimbers` proof about a parsed built-in game, from its start or from later.
/// `None` for any other proof or game.
pub(crate) fn check_natively<G: Game>(
    game: &G,
    proof: &Proof,
    terms: &Terms,
    observer: Option<AnyObserver<'_>>,
) -> Option<Result<Verified>> {
    let parsed = AnyGame::within(game)?;
    let checker = parsed.rules.nimber_checker().filter(|_| proof.form() == Form::Nimbers)?;
    // `game` may be `after` some moves of `parsed`, with a start of its own.
    let start = game.start();
    Some(checker.check((&start as &dyn Any).downcast_ref()?, proof, terms, observer))
}

/// One type with or without an observer, so that the checker is compiled once for each game.
struct Hiding<'o>(Option<AnyObserver<'o>>);

impl<P: Any + Clone + Eq + Hash + Send + Sync> Observer<P> for Hiding<'_> {
    fn stated(&mut self, fact: &Fact, part: &P) {
        if let Some(observer) = &mut self.0 {
            observer.stated(fact, &AnyPosition::new(part.clone()));
        }
    }

    fn admitted(&mut self, part: &P, nimber: u64, has: bool) {
        if let Some(observer) = &mut self.0 {
            observer.admitted(&AnyPosition::new(part.clone()), nimber, has);
        }
    }

    fn heaps(&mut self, entry: &Entry<'_>) {
        if let Some(observer) = &mut self.0 {
            observer.heaps(entry);
        }
    }
}
