//! The questions that a search answers, apart from how it does.
//!
//! Enumeration and proofs see only an [`Oracle`], so they are compiled once for all the games
//! that the notation can name, while each search is compiled for its own game.

use strategic_core::{Game, Outcome, Result, Score};

use crate::Limits;
use crate::nimber::{Lessons, NimberSearch};
use crate::prove::Facts;
use crate::scored::ScoreSearch;

/// Knows the nimbers of an impartial game with positions `P` and moves `M`.
pub trait NimberOracle<P, M>: Send + Sync {
    /// The position's nimber.
    fn nimber(&self, at: &P) -> Result<u64>;
    /// Whether it is `nimber`, which is cheaper to learn.
    fn has(&self, at: &P, nimber: u64) -> Result<bool>;
    /// A move to a position of `nimber`, which must be below the position's own.
    fn move_to(&self, at: &P, nimber: u64) -> Result<Option<M>>;
    /// Writes the facts that prove the position's nimber.
    fn prove(&self, at: &P, facts: &mut Facts<'_>) -> Result<()>;
    /// What the table tells of the position without more search, in words.
    fn so_far(&self, _at: &P) -> Option<String> {
        None
    }
}

/// Knows the values of a game with positions `P` and moves `M`.
pub trait ScoreOracle<P, M>: Send + Sync {
    /// The position's value.
    fn value(&self, at: &P) -> Result<Score>;
    /// Whether the mover can get at least `least`, which is cheaper to learn.
    fn reaches(&self, at: &P, least: Score) -> Result<bool>;
    /// A move that gets at least `least`, which the mover must be able to get.
    fn move_reaching(&self, at: &P, least: Score) -> Result<Option<M>>;
    /// Tells the search that the game has a cycle, which it may never have met. From then on, moves
    /// that reach a positive score also bring its end nearer.
    fn expect_cycles(&self);
    /// What the table tells of the position without more search, in words.
    fn so_far(&self, _at: &P) -> Option<String> {
        None
    }
}

/// A search and all that it has learnt so far.
pub enum Oracle<'g, P, M> {
    /// For an impartial game.
    Nimbers(Box<dyn NimberOracle<P, M> + 'g>),
    /// For any other.
    Scores(Box<dyn ScoreOracle<P, M> + 'g>),
}

impl<'g, P, M> Oracle<'g, P, M> {
    /// The search that suits the game.
    pub fn new<G: Game<Position = P, Move = M> + 'g>(game: G, limits: &Limits) -> Self {
        if game.impartial() { Self::nimbers(game, limits) } else { Self::scores(game, limits) }
    }

    /// The search for an impartial game.
    pub fn nimbers<G: Game<Position = P, Move = M> + 'g>(game: G, limits: &Limits) -> Self {
        Self::knowing(game, limits, None)
    }

    /// The search for an impartial game, starting from facts about its keys.
    pub fn knowing<G: Game<Position = P, Move = M> + 'g>(
        game: G,
        limits: &Limits,
        lessons: Option<&Lessons>,
    ) -> Self {
        Self::Nimbers(Box::new(NimberSearch::new(game, limits).knowing(lessons)))
    }

    /// The search that needs no nimbers.
    pub fn scores<G: Game<Position = P, Move = M> + 'g>(game: G, limits: &Limits) -> Self {
        Self::Scores(Box::new(ScoreSearch::new(game, limits)))
    }

    /// Whether the mover can get at least `least`.
    pub fn reaches(&self, at: &P, least: Score) -> Result<bool> {
        match self {
            Self::Scores(scores) => scores.reaches(at, least),
            Self::Nimbers(_) if least <= Score::LOSS => Ok(true),
            Self::Nimbers(nimbers) => Ok(least <= Score::WIN && !nimbers.has(at, 0)?),
        }
    }

    /// Whether a move to this position gets its maker at least `least`.
    pub fn concedes(&self, at: &P, least: Score) -> Result<bool> {
        Ok(!self.reaches(at, Score::new(1 - least.get()))?)
    }

    /// What is known of a position without more search, in words.
    pub fn so_far(&self, at: &P) -> Option<String> {
        match self {
            Self::Nimbers(nimbers) => nimbers.so_far(at),
            Self::Scores(scores) => scores.so_far(at),
        }
    }

    /// The outcome for the mover.
    pub fn outcome(&self, at: &P) -> Result<Outcome> {
        Ok(if self.reaches(at, Score::WIN)? {
            Outcome::Win
        } else if self.reaches(at, Score::DRAW)? {
            Outcome::Draw
        } else {
            Outcome::Loss
        })
    }

    /// The value for the mover.
    pub fn value(&self, at: &P) -> Result<Score> {
        match self {
            Self::Scores(scores) => scores.value(at),
            Self::Nimbers(nimbers) => {
                Ok(if nimbers.has(at, 0)? { Score::LOSS } else { Score::WIN })
            }
        }
    }
}
