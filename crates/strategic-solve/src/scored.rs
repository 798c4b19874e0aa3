//! Values of any finite game, by null-window alpha-beta with a table of bounds.
//!
//! `bound(at, least)` returns a lower bound on the value that is at least `least`, or an upper
//! bound that is below it.

use std::sync::{Mutex, PoisonError};

use strategic_core::game::check_fault;
use strategic_core::stack::deep;
use strategic_core::{Deadline, Game, Result, Score};

use crate::heaps::misere_nim;
use crate::limits::{Trail, all_moves};
use crate::table::{Class, Table};
use crate::{Limits, ScoreOracle};

pub(crate) struct ScoreSearch<G: Game> {
    game: G,
    deadline: Deadline,
    /// No score is further from 0.
    max_score: i64,
    memory: Mutex<Memory<G::Position>>,
}

/// The least and the most that each position can be worth.
type Memory<P> = Table<P, (i64, i64)>;

impl<G: Game> ScoreSearch<G> {
    pub(crate) fn new(game: G, limits: &Limits) -> Self {
        let max_score = game.max_score().map_or(i64::MAX - 1, Score::get);
        let memory = Mutex::new(Table::default());
        Self { game, deadline: limits.deadline, max_score, memory }
    }

    fn ask(&self, at: &G::Position, least: i64) -> Result<i64> {
        let mut memory = self.memory.lock().unwrap_or_else(PoisonError::into_inner);
        let bound = self.bound(&mut memory, at, least, &Trail::START)?;
        check_fault(&self.game).map(|()| bound)
    }

    fn bound(
        &self,
        memory: &mut Memory<G::Position>,
        at: &G::Position,
        least: i64,
        trail: &Trail<'_, G::Position>,
    ) -> Result<i64> {
        // At each step, because the key of a large position can take a millisecond.
        self.deadline.check()?;
        if let Some(nim) = misere_nim(&self.game, at) {
            return Ok(nim.value().get());
        }
        let class = Class::of(&self.game, at);
        let (low, high) = memory.get(&class).copied().unwrap_or((-self.max_score, self.max_score));
        if low >= least {
            return Ok(low);
        }
        if high < least {
            return Ok(high);
        }
        let trail = trail.to(at)?;
        let mut best = None;
        for (_, child) in self.children(at)? {
            let got = -deep(|| self.bound(memory, &child, 1 - least, &trail))?;
            best = best.max(Some(got));
            if got >= least {
                break;
            }
        }
        let (low, high) = match best {
            None => (self.game.score(at).get(), self.game.score(at).get()),
            Some(got) if got >= least => (got, high),
            Some(got) => (low, got),
        };
        check_fault(&self.game)?;
        memory.insert(class, (low, high));
        Ok(if low >= least { low } else { high })
    }

    /// Each move and where it leads, in the order in which they are tried.
    fn children(&self, at: &G::Position) -> Result<Vec<(G::Move, G::Position)>> {
        let with_child = |mv| {
            let child = self.game.play(at, &mv);
            (mv, child)
        };
        let mut children: Vec<_> = all_moves(&self.game, at)?.into_iter().map(with_child).collect();
        children.sort_by_cached_key(|(_, child)| self.game.weight(child));
        Ok(children)
    }
}

impl<G: Game> ScoreOracle<G::Position, G::Move> for ScoreSearch<G> {
    fn value(&self, at: &G::Position) -> Result<Score> {
        // Every bound is the score of some end, so a probe next to the last one often settles it.
        // Halving in between keeps the probes few whatever the scores are.
        let (mut low, mut high) = (-self.max_score, self.max_score);
        let mut least = 1_i64.min(high);
        for probe in 0_u32.. {
            if low >= high {
                break;
            }
            let bound = self.ask(at, least)?;
            let failed_high = bound >= least;
            *(if failed_high { &mut low } else { &mut high }) = bound;
            least = match (probe % 4, failed_high) {
                (3, _) => low.midpoint(high).max(low + 1),
                (_, true) => low + 1,
                (_, false) => high,
            };
        }
        Ok(Score::new(low))
    }

    fn expect_cycles(&self) {}

    fn reaches(&self, at: &G::Position, least: Score) -> Result<bool> {
        Ok(self.ask(at, least.get())? >= least.get())
    }

    fn move_reaching(&self, at: &G::Position, least: Score) -> Result<Option<G::Move>> {
        if least.get() <= -self.max_score {
            return Ok(self.game.moves(at).next());
        }
        let by_theorem = misere_nim(&self.game, at).and_then(|nim| nim.winning_move());
        if let Some(mv) =
            by_theorem.and_then(|(heap, size)| self.game.heap_move(at, heap, [0, size]))
        {
            return Ok(Some(mv));
        }
        for (mv, child) in self.children(at)? {
            if -self.ask(&child, 1 - least.get())? >= least.get() {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }
}
