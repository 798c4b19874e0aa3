//! What front ends share, and a user of the library does not need.
//!
//! Nothing here prints. Results are data, or are written to an [`Output`]; progress and notes go
//! to a [`Monitor`]. No public function is generic over the game, so the solver, the prover and the
//! checker are compiled for `AnyGame` here, and not again in each front end.

mod check;
pub mod cluster;
mod export;
pub mod figure;
mod input;
mod monitor;
mod picture;
mod player;
mod plot;
pub mod positions;
mod session;
pub mod show;
pub mod table;
mod text;
pub mod values;

pub use check::{check_laws, check_proof};
pub use export::as_graph;
pub use input::{Variant, catalog, open_proof, reuse_proof, rules_of};
pub use monitor::{Monitor, Watching};
pub use picture::drawing;
pub use player::{EnginePlayer, Hint};
pub use session::{
    ActionRounds, Answer, Counts, Listing, MoveValue, NimberAnswer, Numbered, OwnedPlays,
    ProofOptions, RoundsAnswer, Selection, Session,
};
pub use text::output::{Output, unwritable};
pub use text::sheet::Sheet;
pub use text::value::Value;
pub use text::{json, words};
