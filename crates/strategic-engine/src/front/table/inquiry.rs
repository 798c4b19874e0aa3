//! What is asked of each game of a table or a batch.

use serde::{Deserialize, Serialize};

use super::quantity::Quantity;
use crate::values::Valuation;
use crate::{
    Answer, AnyGame, Error, ErrorKind, Form, Game, NimberAnswer, ProofOptions, Result,
    RoundsAnswer, Session, words,
};

/// A question that can be put to any game.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Inquiry {
    /// What is sought.
    pub quantity: Quantity,
    /// Whether the answer says what every move is worth.
    pub has_moves: bool,
    /// Whether it has a best move. That can take a search of its own.
    pub has_best_move: bool,
}

/// What is found of one game.
pub enum Term {
    /// Who wins.
    Solved(Answer),
    /// Its value as a partizan game.
    Valued(Box<Valuation>),
    /// Whether a puzzle is sure to be won.
    Puzzle(RoundsAnswer),
}

impl Inquiry {
    pub(crate) fn ask(self, session: &Session) -> Result<Term> {
        if self.quantity == Quantity::Canonical {
            let value = session.canonical_form()?;
            return Ok(Term::Valued(session.arithmetic().valuation(value)?.into()));
        }
        if session.game().is_puzzle() {
            return session
                .solve_puzzle(self.quantity.is_outcome_only(), self.has_moves)
                .map(Term::Puzzle);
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

    /// The proof that covers what was found.
    pub(crate) fn proof_of(self, game: &AnyGame, term: &Term) -> ProofOptions {
        let nimber = if let Term::Solved(answer) = term { answer.nimber } else { None };
        let form = if game.impartial() { Form::Nimbers } else { Form::Values };
        ProofOptions {
            form: (self.quantity == Quantity::Canonical).then_some(form),
            whether_nimber: nimber.filter(|_| self.quantity == Quantity::Nimber),
            outcome_only: self.quantity.is_outcome_only(),
            ..ProofOptions::default()
        }
    }
}

/// An inquiry, or a question that only a batch asks.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Wish {
    /// Its answer is a term.
    Term(Inquiry),
    /// Whether the game has this nimber.
    IsNimber(u64),
}

/// The answer to a [`Wish`].
pub enum Finding {
    /// With the position after its best move, as text.
    Term(Term, Option<String>),
    /// Yes or no.
    Whether(NimberAnswer),
}

/// A finding, and what it took.
pub struct Found {
    /// The answer.
    pub finding: Finding,
    /// How many positions its search stored.
    pub stored: u64,
}

impl Wish {
    /// Puts it to a session's game.
    pub fn ask(self, session: &Session) -> Result<Found> {
        let finding = match self {
            Self::IsNimber(nimber) => Finding::Whether(session.is_nimber(nimber)?),
            Self::Term(inquiry) => {
                let term = inquiry.ask(session)?;
                let reached = if let Term::Solved(answer) = &term {
                    answer.reached(session.game())
                } else {
                    None
                };
                Finding::Term(term, reached)
            }
        };
        Ok(Found { finding, stored: session.positions_stored() })
    }
}
