//! A proof in a file, and the rules that it names.

use std::path::Path;

use crate::words::short;
use crate::{AnyGame, AnyProof, Error, ErrorKind, Proof, Reason, Result, SolverBuilder, Watchdog};

/// The proof in a file. The path `-` is standard input.
pub fn open_proof(path: &Path) -> Result<AnyProof> {
    strategic_core::system::note_input(path);
    if path == Path::new("-") {
        Proof::read_any(std::io::stdin().lock())
    } else {
        Proof::open_any(path)
    }
}

/// The game that a proof's header names. The header is untrusted, so no file is read for it.
pub fn rules_of(proof: &AnyProof, watchdog: &Watchdog) -> Result<AnyGame> {
    AnyGame::untrusted(proof.game(), watchdog).map_err(|error| {
        if error.file().is_some() || matches!(error.reason(), Some(Reason::Time | Reason::Memory)) {
            // The error is in a file of rules that the header embeds, or is the user's own limit.
            return error;
        }
        let (game, reason) = (short(proof.game()), error.cause());
        if error.kind() == ErrorKind::Limit || error.reason() == Some(Reason::GameSize) {
            let error =
                Error::new(error.kind(), format!("the proof is about `{game}`, and {reason}"));
            return error.with_help("prove a smaller game");
        }
        Error::new(ErrorKind::Input, format!("the rules of `{game}` are not built in: {reason}"))
            .with_help(
                "a game written in Rust or Python is verified through the library, by \
             `strategic::verify(&game, &proof)` or `strategic.verify(proof, game=game)`",
            )
    })
}

/// The builder with the facts of the proof at `path`, once that is verified.
pub fn reuse_proof(builder: SolverBuilder, path: &Path) -> Result<SolverBuilder> {
    let proof = open_proof(path)?;
    builder.reuse(&rules_of(&proof, &Watchdog::default())?, &proof)
}
