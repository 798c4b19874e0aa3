//! The answer for each term of a table.

use super::family::{Family, Point};
use super::proofs::Proofs;
use super::quantity::Quantity;
use super::sharing::Sharing;
use crate::json::Line;
use crate::values::{Arithmetic, Valuation};
use crate::{
    Answer, AnyGame, Error, ErrorKind, Game, Monitor, Result, Session, SolverBuilder, words,
};

/// A family of games, and the means to solve them.
pub struct Terms {
    pub(super) family: Family,
    pub(super) first: AnyGame,
    pub(super) quantity: Quantity,
    /// Whether each answer says what every move is worth.
    pub(super) has_moves: bool,
    has_best_move: bool,
    builder: SolverBuilder,
    proofs: Option<Proofs>,
}

/// One term of a table.
pub struct Row<'t> {
    /// Which term it is.
    pub point: Point<'t>,
    /// Its game.
    pub game: AnyGame,
    /// The answer, or the limit that left it unknown.
    pub answer: Result<Term>,
    quantity: Quantity,
}

/// What is found of one game.
pub enum Term {
    /// Who wins.
    Solved(Answer),
    /// Its value as a partizan game.
    Valued(Box<Valuation>),
}

impl Terms {
    /// `first` comes from [`Family::read_ahead`]. The builder's limits apply to each term anew.
    pub fn new(
        family: Family,
        first: AnyGame,
        quantity: Quantity,
        builder: SolverBuilder,
        proofs: Option<Proofs>,
    ) -> Self {
        Self { family, quantity, has_moves: false, has_best_move: true, first, builder, proofs }
    }

    /// The same terms, with what every move is worth if asked. No proof covers that.
    #[must_use]
    pub fn with_moves(self, has_moves: bool) -> Self {
        Self { has_moves, ..self }
    }

    /// The same terms, for a table that may have no place for best moves. Those can take a search of their own.
    #[must_use]
    pub fn with_best_move(self, has_best_move: bool) -> Self {
        Self { has_best_move, ..self }
    }

    /// The rows, each solved when it is asked for. Reaching a limit spoils only that term's answer.
    pub fn rows<'t>(
        &'t self,
        monitor: &'t (dyn Monitor + Sync),
    ) -> impl Iterator<Item = Result<Row<'t>>> + Send {
        let mut sharing = Sharing::new(&self.family, &self.builder);
        self.family.points().map(move |point| {
            let game = self.family.term(&point)?;
            let term = match &self.proofs {
                Some(proofs) => self.proved(proofs, &game, &point, monitor),
                None => sharing.ask((&game, &point), |session| {
                    let _watching = monitor.searching(session);
                    self.searched(session)
                }),
            };
            match term {
                Err(error) if error.kind() != ErrorKind::Limit || monitor.is_interrupted() => {
                    Err(error)
                }
                answer => Ok(Row { point, game, answer, quantity: self.quantity }),
            }
        })
    }

    /// The term as its stored proof gives it, or else from a search of its own, whose proof is then stored.
    fn proved(
        &self,
        proofs: &Proofs,
        game: &AnyGame,
        point: &Point<'_>,
        monitor: &dyn Monitor,
    ) -> Result<Term> {
        if self.quantity != Quantity::Canonical {
            if let Some(answer) = proofs.answer(game, point, self.quantity, monitor)? {
                return Ok(Term::Solved(answer));
            }
        } else if let Some(value) = proofs.value(game, point, monitor)? {
            return Ok(Term::Valued(Arithmetic(self.builder.watchdog()).valuation(value)?.into()));
        }
        let session = Session::new(&self.builder, game.clone());
        let _watching = monitor.searching(&session);
        let term = self.searched(&session)?;
        let nimber = if let Term::Solved(answer) = &term { answer.nimber } else { None };
        proofs.prove(&session, point, self.quantity, nimber, monitor).map(|()| term)
    }

    fn searched(&self, session: &Session) -> Result<Term> {
        if self.quantity == Quantity::Canonical {
            let value = session.canonical_form()?;
            return Ok(Term::Valued(session.arithmetic().valuation(value)?.into()));
        }
        let answer = match self.quantity == Quantity::Outcome {
            false if !self.has_best_move && !self.has_moves => {
                session.evaluate(&session.game().start())
            }
            outcome_only => session.solve_with(outcome_only, self.has_moves),
        }?;
        if self.quantity == Quantity::Nimber
            && session.game().impartial()
            && answer.nimber.is_none()
        {
            let cause = "the heaps are too large to search for the nimber";
            let error = Error::new(ErrorKind::Limit, cause).with_help("ask only who wins");
            return Err(error.knowing(words::verdict(answer.outcome).to_owned()));
        }
        Ok(Term::Solved(answer))
    }
}

impl Row<'_> {
    pub(super) fn solved(&self) -> Option<&Answer> {
        if let Ok(Term::Solved(answer)) = &self.answer { Some(answer) } else { None }
    }

    pub(super) fn valued(&self) -> Option<&Valuation> {
        if let Ok(Term::Valued(valuation)) = &self.answer { Some(valuation) } else { None }
    }

    /// The row as JSON.
    pub fn json(&self) -> Line {
        let line =
            self.point.named().fold(Line::new(), |line, (name, value)| line.field(name, value));
        let line = line.game(&self.game);
        match &self.answer {
            Ok(Term::Solved(answer)) => answer.add_to(line),
            Ok(Term::Valued(valuation)) => Valuation::add_to(Some(valuation), line),
            Err(error) if self.quantity == Quantity::Canonical => {
                Valuation::add_to(None, line).text("error", error)
            }
            Err(error) => Answer::add_none(line, error).text("error", error),
        }
    }
}
