//! The checker and the test of hooks, compiled for [`AnyGame`].

use crate::{AnyGame, Checked, Laws, Proof, Result, Verified, Verifier};

/// Checks that `proof` proves its claim about `game`.
pub fn check_proof(verifier: &Verifier, game: &AnyGame, proof: &Proof) -> Result<Verified> {
    verifier.verify(game, proof)
}

/// Tests the game's hooks against their laws.
pub fn check_laws(laws: &Laws, game: &AnyGame) -> Result<Checked> {
    laws.check(game)
}
