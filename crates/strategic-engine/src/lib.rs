//! What a front end asks about a game.
//!
//! This crate is internal: depend on `strategic`. It knows nothing of arguments or the terminal.
//! The feature `front-end` adds what only a front end needs; start at its `Session`.

mod builder;
#[cfg(feature = "front-end")]
mod front;
mod period;
mod solver;
mod verify;

pub use builder::{Progress, SolverBuilder};
#[cfg(feature = "front-end")]
pub use front::*;
pub use solver::Solver;
pub use verify::{Verifier, verify};

// What front ends need from the lower crates, so that they can depend on this one alone.
pub use strategic_core::game::{AnyMove, AnyPosition};
pub use strategic_core::partizan::Side;
pub use strategic_core::system::read::{name as file_name, read_text};
pub use strategic_core::system::{
    Simd, abandon_saves, is_standard_output, protect_inputs, save, save_growing, set_console,
};
pub use strategic_core::text::printable;
pub use strategic_core::{Cancel, Count, Error, ErrorKind, Place, Reason, Result, Watchdog};
pub use strategic_core::{Game, HeapRules, Outcome, Player, Score};
pub use strategic_games::view::{Branch, View, Viewable};
pub use strategic_games::{Convention, Entry, OwnedRules};
pub use strategic_graph::{Format as GraphFormat, Graph};
pub use strategic_notation::AnyGame;
pub use strategic_proof::check::{Trust, Verified};
pub use strategic_proof::format::Form;
pub use strategic_proof::{AnyProof, Proof};
pub use strategic_solve::players;
pub use strategic_solve::prove::{Proved, Prover};
pub use strategic_solve::{Checked, Goal, Laws, Periodicity, Solution, Step, Strategies, Strategy};
pub use strategic_values::{Dyadic, OutcomeClass, Value as Canonical};
