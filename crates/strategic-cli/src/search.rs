//! What goes with each search: the progress line, and time to stop cleanly on Ctrl-C.

use std::fmt;
use std::ops::Deref;

use strategic_engine::words::caption;
use strategic_engine::{AnyGame, Monitor, Reason, Session, SolverBuilder, Watching};

use crate::interrupt::{self, Grace};
use crate::progress::{self, Watch};
use crate::report::flag;

/// A session that the progress line follows.
pub struct Search {
    _watch: Watch,
    _grace: Grace,
    session: Session,
}

impl Search {
    /// The search of `game`, whose time starts now.
    pub fn new(builder: &SolverBuilder, game: &AnyGame) -> Self {
        let (_grace, session) = (interrupt::grace(), Session::new(builder, game.clone()));
        Self { _watch: watch(&session), _grace, session }
    }
}

impl Deref for Search {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

/// Makes the progress line follow a session.
pub fn watch(session: &Session) -> Watch {
    progress::watch(Caption(session.game()), Some(session.position_counter()))
}

/// A caption is made only if it is shown, since a table may have millions of quick terms.
struct Caption<'g>(&'g AnyGame);

impl fmt::Display for Caption<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&caption(self.0))
    }
}

/// Does the same for the searches that the engine starts by itself.
pub struct Terminal;

impl Monitor for Terminal {
    fn searching(&self, session: &Session) -> Watching {
        Box::new((watch(session), interrupt::grace()))
    }

    fn working(&self, description: &str) -> Watching {
        Box::new(progress::watch(description, None))
    }

    fn note(&self, text: &str, reason: Option<Reason>) {
        let advice = reason.and_then(flag).map(|flag| format!("; raise it with `{flag}`"));
        progress::note(format_args!("note: {text}{}", advice.unwrap_or_default()));
    }

    fn jobs(&self, done: usize, running: usize, waiting: usize) {
        progress::jobs(done, running, waiting);
    }

    fn is_interrupted(&self) -> bool {
        interrupt::is_requested()
    }
}
