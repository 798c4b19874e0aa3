//! One search for many terms.

use strategic_core::game::is_bounded;

use super::family::{Family, Point};
use crate::{AnyGame, Game, Reason, Result, Session, SolverBuilder};

/// Gives each term a session. It is the last term's session, if that can answer for this term too.
pub(super) struct Sharing<'t> {
    family: &'t Family,
    builder: SolverBuilder,
    session: Option<Session>,
}

impl<'t> Sharing<'t> {
    pub(super) fn new(family: &'t Family, builder: &SolverBuilder) -> Self {
        Self { family, builder: builder.clone().handing_on(), session: None }
    }

    /// What `question` finds in a session on the term. The limit of time starts anew.
    pub(super) fn ask<T>(
        &mut self,
        (game, point): (&AnyGame, &Point<'_>),
        question: impl Fn(&Session) -> Result<T>,
    ) -> Result<T> {
        let kept = self.session.take().and_then(|session| session.turned_to(game));
        let shared = kept.or_else(|| self.on_a_later_term(game, point));
        if let Some(session) = shared {
            let answer = question(&session);
            // The other terms' positions may be what has filled the memory.
            if !answer.as_ref().is_err_and(|error| error.reason() == Some(Reason::Memory)) {
                self.session = Some(session);
                return answer;
            }
        }
        question(self.session.insert(Session::new(&self.builder, game.clone())))
    }

    /// A session on a larger game that includes this one, and so the terms between them too.
    fn on_a_later_term(&self, game: &AnyGame, point: &Point<'_>) -> Option<Session> {
        game.erased().filter(|game| is_bounded(game))?;
        let mut later = self.family.ends(point).filter_map(|end| self.family.term(&end).ok());
        Session::new(&self.builder, later.find(|later| later.includes(game))?).turned_to(game)
    }
}
