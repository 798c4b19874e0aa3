//! What a front end asks about a game.
//!
//! This crate is internal: depend on `strategic`. It knows nothing of arguments or the terminal.

mod any;
mod builder;
pub mod internal;
mod period;
mod solver;
mod verify;

pub use any::{AnyGame, AnyMove, AnyPosition};
pub use builder::{Progress, SolverBuilder};
pub use solver::Solver;
pub use strategic_core::{Cancel, Count, Error, ErrorKind, Place, Result};
pub use strategic_core::{Game, Outcome, Player, Score};
pub use strategic_proof::Proof;
pub use strategic_proof::check::{Trust, Verified};
pub use strategic_proof::format::Form;
pub use strategic_solve::prove::{Proved, Prover};
pub use strategic_solve::{Checked, Goal, Laws, Periodicity, Solution, Step, Strategies, Strategy};
pub use verify::{Verifier, verify};
