//! The answer for each term of a table.

use super::family::Family;
use super::proofs::Proofs;
use super::quantity::Quantity;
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
    builder: SolverBuilder,
    proofs: Option<Proofs>,
}

/// One term of a table.
pub struct Row {
    /// Its number.
    pub n: u64,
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
        Self { family, quantity, first, builder, proofs }
    }

    /// The rows, each solved when it is asked for. Reaching a limit spoils only that term's answer.
    pub fn rows(&self, monitor: &dyn Monitor) -> impl Iterator<Item = Result<Row>> {
        self.family.range().map(move |n| {
            let game = self.family.term(n)?;
            let term = match self.quantity {
                Quantity::Canonical => {
                    self.valuation(&game, n, monitor).map(|it| Term::Valued(it.into()))
                }
                _ => self.answer(&game, n, monitor).map(Term::Solved),
            };
            match term {
                Err(error) if error.kind() != ErrorKind::Limit || monitor.is_interrupted() => {
                    Err(error)
                }
                answer => Ok(Row { n, game, answer, quantity: self.quantity }),
            }
        })
    }

    fn valuation(&self, game: &AnyGame, n: u64, monitor: &dyn Monitor) -> Result<Valuation> {
        if let Some(proofs) = &self.proofs
            && let Some(value) = proofs.value(game, n, monitor)?
        {
            return Arithmetic(self.builder.watchdog()).valuation(value);
        }
        let session = Session::new(&self.builder, game.clone());
        let _watching = monitor.searching(&session);
        let value = session.canonical_form()?;
        if let Some(proofs) = &self.proofs {
            proofs.prove(&session, n, self.quantity, None, monitor)?;
        }
        session.arithmetic().valuation(value)
    }

    fn answer(&self, game: &AnyGame, n: u64, monitor: &dyn Monitor) -> Result<Answer> {
        if let Some(proofs) = &self.proofs
            && let Some(answer) = proofs.answer(game, n, self.quantity, monitor)?
        {
            return Ok(answer);
        }
        let session = Session::new(&self.builder, game.clone());
        let _watching = monitor.searching(&session);
        let answer = session.solve(self.quantity == Quantity::Outcome)?;
        if self.quantity == Quantity::Nimber && game.impartial() && answer.nimber.is_none() {
            let cause = "the heaps are too large to search for the nimber";
            let error = Error::new(ErrorKind::Limit, cause).with_help("ask only who wins");
            return Err(error.knowing(words::verdict(answer.outcome).to_owned()));
        }
        if let Some(proofs) = &self.proofs {
            proofs.prove(&session, n, self.quantity, answer.nimber, monitor)?;
        }
        Ok(answer)
    }
}

impl Row {
    pub(super) fn solved(&self) -> Option<&Answer> {
        if let Ok(Term::Solved(answer)) = &self.answer { Some(answer) } else { None }
    }

    pub(super) fn valued(&self) -> Option<&Valuation> {
        if let Ok(Term::Valued(valuation)) = &self.answer { Some(valuation) } else { None }
    }

    /// The row as JSON.
    pub fn json(&self) -> Line {
        let line = Line::new().field("n", self.n).game(&self.game);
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
