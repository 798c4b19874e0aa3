//! The entry point of the checker.

use strategic_proof::check::{DEFAULT_BUDGET, check};

use crate::any::check_natively;
use crate::{Game, Proof, Result, Verified};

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
}

impl Verifier {
    /// The checker with a budget of 2,000,000.
    pub fn new() -> Self {
        Self { budget: DEFAULT_BUDGET }
    }

    /// Sets the budget: how many moves the checker may generate beyond those in proportion to the
    /// proof's size. It bounds the time and the memory that a small file can cost.
    pub fn budget(self, budget: u64) -> Self {
        Self { budget }
    }

    /// Checks `proof` as [`verify`] does.
    pub fn verify<G: Game>(&self, game: &G, proof: &Proof) -> Result<Verified> {
        check_natively(game, proof, self.budget, None)
            .unwrap_or_else(|| check(game, proof, self.budget, &mut ()))
    }
}

impl Default for Verifier {
    fn default() -> Self {
        Self::new()
    }
}
