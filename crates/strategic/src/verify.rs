//! The entry point of the checker.

use strategic_proof::check::{DEFAULT_BUDGET, check};

use crate::any::check_natively;
use crate::{AnyGame, Error, ErrorKind, Game, Proof, Result, Trust, Verified};

/// Checks that `proof` proves its claim about `game`, with the default [`Verifier`].
///
/// The rules come from the caller and the file is treated as hostile. The checker shares no code
/// with the solver and does no search.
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
    pub(crate) budget: u64,
    trusts_hooks: bool,
}

impl Verifier {
    /// The checker with a budget of 2,000,000.
    pub fn new() -> Self {
        Self { budget: DEFAULT_BUDGET, trusts_hooks: false }
    }

    /// Sets the budget: how many moves the checker may generate beyond those in proportion to the
    /// proof's size. It bounds the time and the memory that a small file can cost.
    pub fn budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    /// Lets a proof rest on a script's `parts` and `canonical`. Without this such a proof is rejected,
    /// since whoever wrote it may have written those too.
    pub fn trust_hooks(self) -> Self {
        Self { trusts_hooks: true, ..self }
    }

    /// Checks `proof` as [`verify`] does.
    pub fn verify<G: Game>(&self, game: &G, proof: &Proof) -> Result<Verified> {
        let verdict = check_natively(game, proof, self.budget, None);
        self.within_trust(
            game,
            verdict.unwrap_or_else(|| check(game, proof, self.budget, &mut ()))?,
        )
    }

    /// The verdict, unless it rests on a hook that is not trusted.
    pub(crate) fn within_trust<G: Game>(&self, game: &G, verified: Verified) -> Result<Verified> {
        let parsed = game.as_any().and_then(|game| game.downcast_ref::<AnyGame>());
        let is_doubted = |&&trust: &&Trust| {
            !self.trusts_hooks && parsed.is_some_and(|game| game.is_scripted(trust))
        };
        let hook = match verified.trusted().iter().find(is_doubted) {
            None => return Ok(verified),
            Some(Trust::Parts) => "parts",
            Some(_) => "canonical",
        };
        let cause = format!(
            "the proof holds only if the script's `{hook}` keeps its law, which it does not show"
        );
        let help = "read and test that hook, and then trust it";
        Err(Error::new(ErrorKind::InvalidProof, cause).with_help(help))
    }
}

impl Default for Verifier {
    fn default() -> Self {
        Self::new()
    }
}
