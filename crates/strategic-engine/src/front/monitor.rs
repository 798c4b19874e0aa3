//! How a front end follows long work.

use std::any::Any;

use super::session::Session;
use crate::Reason;

/// Held while some work goes on, and dropped when it ends.
pub type Watching = Box<dyn Any>;

/// Hears what a table or the engine's player is doing.
pub trait Monitor {
    /// A search begins.
    fn searching(&self, session: &Session) -> Watching;

    /// Other work begins, such as `checking nim:3`.
    fn working(&self, _description: &str) -> Watching {
        Box::new(())
    }

    /// Something has happened that the user should know, and that is not an error. If a limit
    /// caused it, `reason` says which.
    fn note(&self, _text: &str, _reason: Option<Reason>) {}

    /// How many jobs of a cluster are done, running and waiting.
    fn jobs(&self, _done: usize, _running: usize, _waiting: usize) {}

    /// Whether the user has asked to stop. If not, work goes on after a search reaches a limit.
    fn is_interrupted(&self) -> bool;
}
