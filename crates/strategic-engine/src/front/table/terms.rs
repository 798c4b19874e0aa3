//! The answer for each term of a table.

use std::path::Path;

use super::family::{Family, Point};
use super::inquiry::{Inquiry, Term, Wish};
use super::proofs::Proofs;
use super::quantity::Quantity;
use super::sharing::Sharing;
use crate::cluster::{Cluster, Queue};
use crate::json::Line;
use crate::values::{Arithmetic, Valuation};
use crate::{
    Answer, AnyGame, ErrorKind, Game, Monitor, Result, RoundsAnswer, Session, SolverBuilder, Value,
};

/// A family of games, and the means to solve them.
pub struct Terms {
    pub(super) family: Family,
    pub(super) first: AnyGame,
    pub(super) inquiry: Inquiry,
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

impl Terms {
    /// `first` comes from [`Family::read_ahead`]. The builder's limits apply to each term anew.
    pub fn new(
        family: Family,
        first: AnyGame,
        quantity: Quantity,
        builder: SolverBuilder,
        proofs: Option<Proofs>,
    ) -> Self {
        Self {
            family,
            inquiry: Inquiry { quantity, has_moves: false, has_best_move: true },
            first,
            builder,
            proofs,
        }
    }

    /// The same terms, with what every move is worth if asked. No proof covers that.
    #[must_use]
    pub fn with_moves(self, has_moves: bool) -> Self {
        Self { inquiry: Inquiry { has_moves, ..self.inquiry }, ..self }
    }

    /// The same terms, for a table that may have no place for best moves.
    #[must_use]
    pub fn with_best_move(self, has_best_move: bool) -> Self {
        Self { inquiry: Inquiry { has_best_move, ..self.inquiry }, ..self }
    }

    /// The rows, each solved when it is asked for, or ahead of that on a cluster. Reaching a limit spoils only that
    /// term's answer.
    pub fn rows<'t>(
        &'t self,
        monitor: &'t (dyn Monitor + Sync),
        cluster: Option<Cluster<'t>>,
    ) -> impl Iterator<Item = Result<Row<'t>>> + Send {
        let (quantity, mut sharing) =
            (self.inquiry.quantity, Sharing::new(&self.family, &self.builder));
        let order = move |game: &AnyGame, point: &Point<'_>| {
            (game.name(), self.proofs.as_ref().map(|it| it.path(game, point, quantity)))
        };
        let ahead = self
            .family
            .points()
            .filter_map(move |point| Some(order(&self.family.term(&point).ok()?, &point)));
        let ahead = ahead.filter(|(_, proof)| !proof.as_deref().is_some_and(Path::exists));
        let mut queue = cluster.map(|cluster| Queue::new(cluster, Wish::Term(self.inquiry), ahead));
        self.family.points().map(move |point| {
            let game = self.family.term(&point)?;
            let term = match (&self.proofs, &mut queue) {
                (Some(proofs), Some(queue)) => queue
                    .wait_for_proof(order(&game, &point), || {
                        self.stored(proofs, &game, &point, monitor)
                    })?,
                (None, Some(queue)) => queue.wait_for_term(order(&game, &point))?,
                (Some(proofs), None) => self.proved(proofs, &game, &point, monitor),
                (None, None) => sharing.ask((&game, &point), |session| {
                    let _watching = monitor.searching(session);
                    self.inquiry.ask(session)
                }),
            };
            match term {
                Err(error) if error.kind() != ErrorKind::Limit || monitor.is_interrupted() => {
                    Err(error)
                }
                answer => Ok(Row { point, game, answer, quantity }),
            }
        })
    }

    /// The term as its stored proof gives it, if there is a valid one.
    fn stored(
        &self,
        proofs: &Proofs,
        game: &AnyGame,
        point: &Point<'_>,
        monitor: &dyn Monitor,
    ) -> Result<Option<Term>> {
        if self.inquiry.quantity.is_of_puzzles() {
            return Ok(proofs
                .rounds(game, point, self.inquiry.quantity, monitor)?
                .map(Term::Puzzle));
        } else if self.inquiry.quantity != Quantity::Canonical {
            return Ok(proofs
                .answer(game, point, self.inquiry.quantity, monitor)?
                .map(Term::Solved));
        }
        let valued =
            |value| Ok(Term::Valued(Arithmetic(self.builder.watchdog()).valuation(value)?.into()));
        proofs.value(game, point, monitor)?.map(valued).transpose()
    }

    /// The same, or else the term from a search of its own, whose proof is then stored.
    fn proved(
        &self,
        proofs: &Proofs,
        game: &AnyGame,
        point: &Point<'_>,
        monitor: &dyn Monitor,
    ) -> Result<Term> {
        if let Some(term) = self.stored(proofs, game, point, monitor)? {
            return Ok(term);
        }
        let session = Session::new(&self.builder, game.clone());
        let _watching = monitor.searching(&session);
        let term = self.inquiry.ask(&session)?;
        let path = proofs.path(game, point, self.inquiry.quantity);
        proofs.prove(&session, &self.inquiry.proof_of(game, &term), &path, monitor).map(|()| term)
    }
}

impl Row<'_> {
    pub(super) fn solved(&self) -> Option<&Answer> {
        if let Ok(Term::Solved(answer)) = &self.answer { Some(answer) } else { None }
    }

    pub(super) fn valued(&self) -> Option<&Valuation> {
        if let Ok(Term::Valued(valuation)) = &self.answer { Some(valuation) } else { None }
    }

    pub(super) fn puzzle(&self) -> Option<&RoundsAnswer> {
        if let Ok(Term::Puzzle(answer)) = &self.answer { Some(answer) } else { None }
    }

    /// Its term as a number, if it has one.
    pub(super) fn number(&self) -> Option<Value> {
        let of_puzzle = || self.puzzle().map(|answer| self.quantity.within_puzzle(answer));
        self.solved().and_then(|answer| self.quantity.within(answer)).or_else(of_puzzle)
    }

    /// The row as JSON.
    pub fn json(&self) -> Line {
        let line =
            self.point.named().fold(Line::new(), |line, (name, value)| line.field(name, value));
        let line = line.game(&self.game);
        match &self.answer {
            Ok(Term::Solved(answer)) => answer.add_to(line),
            Ok(Term::Valued(valuation)) => Valuation::add_to(Some(valuation), line),
            Ok(Term::Puzzle(answer)) => answer.add_to(line),
            Err(error) if self.quantity.is_of_puzzles() => {
                RoundsAnswer::add_none(line).text("error", error)
            }
            Err(error) if self.quantity == Quantity::Canonical => {
                Valuation::add_to(None, line).text("error", error)
            }
            Err(error) => Answer::add_none(line, error).text("error", error),
        }
    }
}
