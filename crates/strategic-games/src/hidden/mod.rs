//! The puzzles that are written as a [`HiddenGame`](strategic_core::hidden::HiddenGame). Stored proofs rely on the
//! order of each one's states, and on its `distinct` actions.

pub(crate) mod codes;
pub(crate) mod coins;
pub(crate) mod hunt;
mod relabellings;
pub(crate) mod wordle;

use strategic_core::{Error, ErrorKind, Reason};

/// The error for a puzzle that is past one of its limits.
fn too_large(cause: String) -> Error {
    Error::new(ErrorKind::Input, format!("{cause}, which is the limit"))
        .because(Reason::GameSize)
        .with_help("use a smaller puzzle")
}
