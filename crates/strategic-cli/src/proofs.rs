//! What the commands that read a proof share: its rules, and the report of its failure.

use std::path::Path;

use strategic::internal::Reason;
use strategic::{AnyGame, Error, ErrorKind, Proof, Result, internal};

use crate::report::Report;
use crate::words::short;

/// The report of why the proof at `path` was not accepted.
pub fn report(error: Error, path: &Path) -> Report {
    let lacks_mend = error.kind() == ErrorKind::InvalidProof && error.help().is_none();
    let error = if lacks_mend {
        error.with_help("restore the file, or prove the game again")
    } else {
        error
    };
    let name = internal::file_name(path);
    match error.file().is_some_and(|file| file != name) {
        true => Report::new(error),
        false => Report::quoting(error.in_file(name), path),
    }
}

/// The game that a proof's header names. No file is read for it: the header is untrusted.
pub fn rules_of(proof: &Proof) -> Result<AnyGame> {
    proof.game().parse().map_err(|error: Error| {
        if error.file().is_some() {
            // The rules are there, and are wrong.
            return error;
        }
        let (game, reason) = (short(proof.game()), error.cause());
        if error.kind() == ErrorKind::Limit || error.reason() == Some(Reason::GameSize) {
            let error =
                Error::new(error.kind(), format!("the proof is about `{game}`, and {reason}"));
            return error.with_help("prove a smaller game");
        }
        Error::new(ErrorKind::Input, format!("this command lacks the rules of `{game}`: {reason}"))
            .with_help(
                "a game written in Rust is verified through the library, by \
             `strategic::verify(&game, &proof)`",
            )
    })
}
