//! Games written in Python, as the engine's own.
//!
//! Positions are numbered as they are met, so a search never hashes or compares a user's object. Each question
//! has a numbering of its own, and asks from one thread at a time.

mod by_turns;
mod hidden;
mod host;
mod moves;
mod numbering;
mod objects;
mod partizan;

pub use hidden::Action;
pub use moves::Move;
pub use objects::Object;
use pyo3::prelude::*;
use strategic_games::Atom;

use host::Host;

/// The game that `strategic._rules.describe` has described.
pub fn atom(description: &Bound<'_, PyAny>) -> PyResult<Atom> {
    let atom = match description.contains("step")? {
        true => hidden::atom(description)?,
        false => match Host::new(description)? {
            host if host.is_partizan() => partizan::atom(host, description)?,
            host => by_turns::atom(host, description)?,
        },
    };
    let rules: String = description.get_item("rules")?.extract()?;
    Ok(Atom { game: atom.game.scripted(), rules: rules.into(), ..atom })
}
