//! The questions that a search answers, apart from how it does.
//!
//! Enumeration and proofs see only an [`Oracle`], whichever searches are behind it.

use strategic_core::game::single_heaps;
use strategic_core::{Game, Outcome, Result, Score};

use crate::facts::Facts;

/// Every move gets this much, and no search can be asked whether one does.
pub(crate) const LOWEST: Score = Score::new(-(1 << 62));

/// Knows the nimbers of an impartial game with positions `P` and moves `M`.
pub(crate) trait NimberOracle<P, M>: Send + Sync {
    /// The position's nimber.
    fn nimber(&self, at: &P) -> Result<u64>;
    /// Whether it is `nimber`, which is cheaper to learn.
    fn has(&self, at: &P, nimber: u64) -> Result<bool>;
    /// A move to a position of `nimber`, which must be below its own.
    fn move_to(&self, at: &P, nimber: u64) -> Result<Option<M>>;
    /// A move to `nimber`, after [`has`](Self::has) has said no without finding the position's own.
    /// `None` if it did find that, so that [`move_to`](Self::move_to) is cheap.
    fn refutation(&self, at: &P, nimber: u64) -> Result<Option<M>>;
    /// Writes the facts that prove the position's nimber, or only that it is not `refuted`.
    fn prove(&self, at: &P, refuted: Option<u64>, facts: &mut Facts<'_>) -> Result<()>;
    /// What the table tells of the position without more search, in words.
    fn so_far(&self, _at: &P) -> Option<String> {
        None
    }
}

/// Whether it can cost less here to ask about one nimber than to find the nimber. Heaps and arrays give that anyway.
pub fn has_cheap_question<G: Game>(game: &G, at: &G::Position) -> bool {
    game.dense_size().is_none() && single_heaps(game.heaps(at)).is_none()
}

/// Knows the values of a game with positions `P` and moves `M`.
pub(crate) trait ScoreOracle<P, M>: Send + Sync {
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
pub(crate) enum Oracle<'g, P, M> {
    /// For an impartial game.
    Nimbers(Box<dyn NimberOracle<P, M> + 'g>),
    /// For any other.
    Scores(Box<dyn ScoreOracle<P, M> + 'g>),
}

impl<'g, P, M> Oracle<'g, P, M> {
    /// The same searches for a wrapper with positions `Q` and moves `N`.
    pub(crate) fn wrap<Q: 'g, N: 'g>(
        self,
        position: fn(&Q) -> &P,
        mv: fn(M) -> N,
    ) -> Oracle<'g, Q, N>
    where
        P: 'g,
        M: 'g,
    {
        match self {
            Self::Nimbers(inner) => Oracle::Nimbers(Box::new(Wrapped { inner, position, mv })),
            Self::Scores(inner) => Oracle::Scores(Box::new(Wrapped { inner, position, mv })),
        }
    }

    /// Whether the mover can get at least `least`.
    pub(crate) fn reaches(&self, at: &P, least: Score) -> Result<bool> {
        match self {
            Self::Scores(scores) => scores.reaches(at, least),
            Self::Nimbers(_) if least <= Score::LOSS => Ok(true),
            Self::Nimbers(nimbers) => Ok(least <= Score::WIN && !nimbers.has(at, 0)?),
        }
    }

    /// Whether a move to this position gets its maker at least `least`, besides its own points.
    pub(crate) fn concedes(&self, at: &P, least: Score) -> Result<bool> {
        Ok(least == LOWEST || !self.reaches(at, Score::new(1 - least.get()))?)
    }

    /// What is known of a position without more search, in words.
    pub(crate) fn so_far(&self, at: &P) -> Option<String> {
        match self {
            Self::Nimbers(nimbers) => nimbers.so_far(at),
            Self::Scores(scores) => scores.so_far(at),
        }
    }

    /// The outcome for the mover.
    pub(crate) fn outcome(&self, at: &P) -> Result<Outcome> {
        Ok(if self.reaches(at, Score::WIN)? {
            Outcome::Win
        } else if self.reaches(at, Score::DRAW)? {
            Outcome::Draw
        } else {
            Outcome::Loss
        })
    }

    /// The value for the mover.
    pub(crate) fn value(&self, at: &P) -> Result<Score> {
        match self {
            Self::Scores(scores) => scores.value(at),
            Self::Nimbers(nimbers) => {
                Ok(if nimbers.has(at, 0)? { Score::LOSS } else { Score::WIN })
            }
        }
    }
}

struct Wrapped<O, P, M, Q, N> {
    inner: O,
    position: fn(&Q) -> &P,
    mv: fn(M) -> N,
}

impl<P, M, Q, N> NimberOracle<Q, N> for Wrapped<Box<dyn NimberOracle<P, M> + '_>, P, M, Q, N> {
    fn nimber(&self, at: &Q) -> Result<u64> {
        self.inner.nimber((self.position)(at))
    }

    fn has(&self, at: &Q, nimber: u64) -> Result<bool> {
        self.inner.has((self.position)(at), nimber)
    }

    fn so_far(&self, at: &Q) -> Option<String> {
        self.inner.so_far((self.position)(at))
    }

    fn prove(&self, at: &Q, refuted: Option<u64>, facts: &mut Facts<'_>) -> Result<()> {
        self.inner.prove((self.position)(at), refuted, facts)
    }

    fn refutation(&self, at: &Q, nimber: u64) -> Result<Option<N>> {
        Ok(self.inner.refutation((self.position)(at), nimber)?.map(self.mv))
    }

    fn move_to(&self, at: &Q, nimber: u64) -> Result<Option<N>> {
        Ok(self.inner.move_to((self.position)(at), nimber)?.map(self.mv))
    }
}

impl<P, M, Q, N> ScoreOracle<Q, N> for Wrapped<Box<dyn ScoreOracle<P, M> + '_>, P, M, Q, N> {
    fn value(&self, at: &Q) -> Result<Score> {
        self.inner.value((self.position)(at))
    }

    fn reaches(&self, at: &Q, least: Score) -> Result<bool> {
        self.inner.reaches((self.position)(at), least)
    }

    fn so_far(&self, at: &Q) -> Option<String> {
        self.inner.so_far((self.position)(at))
    }

    fn expect_cycles(&self) {
        self.inner.expect_cycles();
    }

    fn move_reaching(&self, at: &Q, least: Score) -> Result<Option<N>> {
        Ok(self.inner.move_reaching((self.position)(at), least)?.map(self.mv))
    }
}
