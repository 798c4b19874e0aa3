//! Proofs from a few lines of text, and the verdict on them.

use strategic_core::{Error, ErrorKind, Game, Outcome, Result};
use strategic_proof::Proof;
use strategic_proof::check::{DEFAULT_BUDGET, Terms, Verified, check};

/// The winning strategy of `Take(4)`.
pub const TAKE_4: &str = r#"Proof(
    version: 1,
    game: "take:4",
    claim: Win,
    tree: [
        (1, S, "1", "3"),
          (2, P, "1", "2"),
            (3, S, "2", "0"),
          (2, P, "2", "1"),
            (3, S, "1", "0"),
    ],
)
"#;

/// Stands between the records of a draw's two strategies.
pub const SECOND: &str = "], second: [";

/// A proof with its header on line 1, and each of `lines` on its own from line 2.
pub fn proof(game: &impl Game, claim: &str, form: &str, lines: &[&str]) -> String {
    let line = |&line: &&str| format!("{line}{}\n", if line == SECOND { "" } else { "," });
    let lines: String = lines.iter().map(line).collect();
    format!("Proof(version: 1, game: {:?}, claim: {claim}, {form}: [\n{lines}])", game.name())
}

/// A proof in the `nimbers` form, laid out as by [`proof`].
pub fn nimbers(game: &impl Game, nimber: u64, lines: &[impl AsRef<str>]) -> String {
    let lines: Vec<_> = lines.iter().map(AsRef::as_ref).collect();
    proof(game, &format!("Nimber({nimber})"), "nimbers", &lines)
}

/// What a valid proof of this nimber rests on.
#[track_caller]
pub fn trusted(game: &impl Game, nimber: u64, lines: &[&str]) -> String {
    let verified = verdict(game, nimbers(game, nimber, lines)).unwrap();
    assert_eq!((verified.nimber(), verified.records()), (Some(nimber), lines.len() as u64));
    assert_eq!(verified.outcome(), if nimber == 0 { Outcome::Loss } else { Outcome::Win });
    verified.trusted().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// Why a proof of this nimber is rejected, which must be for `cause` at `line`.
#[track_caller]
pub fn rejection(game: &impl Game, nimber: u64, lines: &[&str], cause: &str, line: u64) -> Error {
    let error = verdict(game, nimbers(game, nimber, lines)).unwrap_err();
    assert_refused(&error, ErrorKind::InvalidProof, cause, line);
    error
}

pub fn verdict(game: &impl Game, bytes: impl AsRef<[u8]>) -> Result<Verified> {
    verdict_within(game, bytes, DEFAULT_BUDGET)
}

pub fn verdict_within(game: &impl Game, bytes: impl AsRef<[u8]>, budget: u64) -> Result<Verified> {
    check(game, &Proof::read(bytes.as_ref())?, &Terms { budget, ..Terms::of(game) }, &mut ())
}

#[track_caller]
pub fn assert_refused(error: &Error, kind: ErrorKind, cause: &str, line: u64) {
    assert!(error.cause().contains(cause), "{error}");
    assert_eq!((error.kind(), error.place().map(|at| at.line())), (kind, Some(line)), "{error}");
}

/// `text` with its one `old` made `new`.
#[track_caller]
pub fn edited(text: &str, old: &str, new: &str) -> String {
    assert_eq!(text.matches(old).count(), 1, "`{old}` must occur once");
    text.replace(old, new)
}
