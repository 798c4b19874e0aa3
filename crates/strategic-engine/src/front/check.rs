//! The checker and the test of hooks, compiled for [`AnyGame`].

use crate::{AnyGame, AnyProof, Checked, Laws, Outcome, Result, Verified, Verifier};

/// Checks that `proof` proves its claim about `game`.
pub fn check_proof(
    verifier: &Verifier,
    game: &AnyGame,
    proof: &AnyProof,
) -> Result<Verified<Option<Outcome>>> {
    verifier.verify_any(game, proof)
}

/// Tests the game's hooks against their laws.
pub fn check_laws(laws: &Laws, game: &AnyGame) -> Result<Checked> {
    laws.check(game)
}
