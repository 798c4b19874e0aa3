//! The entry point of the checker.

mod guard;

use std::any::Any;
use std::thread;

use guard::{Company, Guard};
use strategic_core::game::Erased;
use strategic_proof::check::{DEFAULT_BUDGET, Observer, Terms, check, check_erased};
use strategic_proof::header_of;
use strategic_proof::lemmas::check_all;
use strategic_scripts::HookUse;

use crate::{
    AnyGame, AnyPosition, AnyProof, Error, ErrorKind, Game, Outcome, Proof, Result, Trust,
    Verified, Watchdog,
};

/// Checks that `proof` proves its claim about `game`, with the default [`Verifier`].
///
/// The rules come from the caller and the file is treated as hostile. The checker does no search
/// and calls none of the solver's code. Both use the same rules, so it cannot find a mistake in those.
///
/// # Errors
/// [`InvalidProof`](crate::ErrorKind::InvalidProof), with the line and the play that leads there,
/// if the proof is wrong, damaged, or about a game of another name.
/// [`Limit`](crate::ErrorKind::Limit) if checking it takes more than the budget.
pub fn verify<G: Game>(game: &G, proof: &Proof) -> Result<Verified> {
    Verifier::new().verify(game, proof)
}

/// The checker, with a bound on its work.
#[derive(Clone, Debug)]
#[must_use]
pub struct Verifier {
    budget: u64,
    trusts_hooks: bool,
    is_alone: bool,
    company: Company,
    watchdog: Watchdog,
}

impl Verifier {
    /// The checker with a budget of 2,000,000.
    pub fn new() -> Self {
        Self {
            budget: DEFAULT_BUDGET,
            trusts_hooks: false,
            is_alone: false,
            company: Company { files: 1, largest: 0 },
            watchdog: Watchdog::default(),
        }
    }

    /// Sets the budget: how many moves the checker may generate beyond those in proportion to the
    /// proof's size. It bounds the time and the memory that a small file can cost. A check of an
    /// [`AnyGame`] also has a time limit, which grows with the budget and with the file.
    pub fn budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    /// Lets a proof rest on a script's `parts`, `canonical`, `distinct` and `capacity`. Without this such a proof is rejected,
    /// since whoever wrote it may have written those too.
    pub fn trust_hooks(self) -> Self {
        Self { trusts_hooks: true, ..self }
    }

    /// Checks `proof` as [`verify`] does.
    pub fn verify<G: Game>(&self, game: &G, proof: &Proof) -> Result<Verified> {
        self.verify_any(game, proof)
    }

    /// The same as [`verify`](Self::verify), and it takes an [`AnyProof`] too.
    pub fn verify_any<G: Game, O: Copy>(&self, game: &G, proof: &Proof<O>) -> Result<Verified<O>> {
        let verified = self.judge(game, proof, &mut |terms| check_file(game, proof, terms))?;
        self.with_lemmas(game, proof, verified)
    }

    /// The verdict on a proof whose own file is `verified`. Each lemma is checked as a proof of its size would be.
    fn with_lemmas<G: Game, O: Copy>(
        &self,
        game: &G,
        proof: &Proof<O>,
        verified: Verified<O>,
    ) -> Result<Verified<O>> {
        if header_of(proof).lemmas.is_empty() {
            return Ok(verified);
        }
        // A script answers one thread at a time.
        let cores = thread::available_parallelism()
            .ok()
            .filter(|_| !game.erased().is_some_and(Erased::has_script));
        let threads = cores.map_or(1, usize::from);
        check_all((proof, verified), threads, &self.watchdog, &|lemma, largest| {
            Self { company: Company { files: threads as u64, largest }, ..self.clone() }
                .verify_file(game, lemma)
        })
    }

    /// Checks one file, and takes the lemmas that it cites as true.
    pub(crate) fn verify_file<G: Game>(
        &self,
        game: &G,
        file: &AnyProof,
    ) -> Result<Verified<Option<Outcome>>> {
        self.judge(game, file, &mut |terms| check_file(game, file, terms))
    }

    /// Checks a proof, and shows `observer` each record of its own file with the position that it reaches.
    #[doc(hidden)]
    #[inline] // So that only a program that uses parsed games compiles it.
    pub fn replay<O: Copy>(
        &self,
        game: &AnyGame,
        proof: &Proof<O>,
        observer: &mut dyn Observer<AnyPosition>,
    ) -> Result<Verified<O>> {
        let verified = self.judge(game, proof, &mut |terms| {
            let rules = game.erased().expect("a parsed game is erased");
            check_erased(rules, &game.start(), proof, terms, Some(observer))
        })?;
        self.with_lemmas(game, proof, verified)
    }

    /// The same checker, for a process that does nothing else meanwhile. All growth of its memory
    /// is then due to the proof, and can be limited in proportion to the file.
    #[doc(hidden)]
    pub fn alone(self) -> Self {
        Self { is_alone: true, ..self }
    }

    /// The same checker, which also stops a check of a parsed game at this watchdog's limits.
    #[doc(hidden)]
    pub fn within(self, watchdog: Watchdog) -> Self {
        Self { watchdog, ..self }
    }

    #[cfg(feature = "front-end")]
    pub(crate) fn watchdog(&self) -> &Watchdog {
        &self.watchdog
    }

    /// What `check` finds. Rules in the notation may be a stranger's, and so get a guard.
    fn judge<G: Game, O: Copy>(
        &self,
        game: &G,
        proof: &Proof<O>,
        check: &mut dyn FnMut(&Terms) -> Result<Verified<O>>,
    ) -> Result<Verified<O>> {
        let terms = Terms { budget: self.budget, assumes_lemmas: true, ..Terms::of(game) };
        let (verified, used) = HookUse::during(|| {
            if G::HAS_ERASED { self.guarded(proof, terms, check) } else { check(&terms) }
        });
        self.within_trust(used, verified?)
    }

    #[inline] // So that only a program that uses parsed games compiles it.
    fn guarded<O>(
        &self,
        proof: &Proof<O>,
        mut terms: Terms,
        check: &mut dyn FnMut(&Terms) -> Result<Verified<O>>,
    ) -> Result<Verified<O>> {
        let is_respelled =
            || proof.game().parse().is_ok_and(|named: AnyGame| named.name() == terms.name);
        if proof.game() != terms.name && is_respelled() {
            proof.game().clone_into(&mut terms.name);
        }
        self.watchdog.check()?;
        let guard = Guard::new(proof, self.budget, self.is_alone.then_some(self.company));
        guard.watch(&terms.cancel, &self.watchdog, &mut || check(&terms))
    }

    /// The verdict, unless it rests on a script's hook that is not trusted.
    fn within_trust<O: Copy>(&self, used: HookUse, verified: Verified<O>) -> Result<Verified<O>> {
        let rests_on = |trust| !self.trusts_hooks && verified.trusted().contains(&trust);
        let hook = if used.parts && rests_on(Trust::Parts) {
            "parts"
        } else if used.canonical && rests_on(Trust::Symmetry) {
            "canonical"
        } else if used.distinct && rests_on(Trust::Symmetry) {
            "distinct"
        } else if used.capacity && rests_on(Trust::Capacity) {
            "capacity"
        } else {
            return Ok(verified);
        };
        let cause = format!(
            "this proof assumes that the script's `{hook}` is correct, and the checker cannot confirm that"
        );
        let error = Error::new(ErrorKind::InvalidProof, cause)
            .because(strategic_core::Reason::UntrustedHook);
        Err(error.with_help("read and test that hook, and then trust it"))
    }
}

fn check_file<G: Game, O: Copy>(game: &G, proof: &Proof<O>, terms: &Terms) -> Result<Verified<O>> {
    if G::HAS_ERASED
        && let Some(rules) = game.erased()
        && let Some(start) = (&game.start() as &dyn Any).downcast_ref()
    {
        return check_erased(rules, start, proof, terms, None);
    }
    check(game, proof, terms, &mut ())
}

impl Default for Verifier {
    fn default() -> Self {
        Self::new()
    }
}
