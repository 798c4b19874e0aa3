//! Values of any game: by alpha-beta on any number of threads, and from the moment that a cycle is
//! met by retrograde analysis.
//!
//! What alpha-beta proves rests on finite plays alone, so it is true of a game with cycles too.

mod bounds;
mod hashed;
mod packed;
mod retrograde;
mod search;
mod store;
#[cfg(test)]
mod tests;
mod worker;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use strategic_core::system::Instant;

use bounds::Bounds;
use hashed::Hashed;
use retrograde::Retrograde;
use search::Method;
pub(crate) use search::ScoreSearch;
use store::Store;
use strategic_core::game::{AnyMove, MisereNim, Position, Rules};
use strategic_core::{Result, Score};
use worker::{Member, Worker};

use crate::limits::Limits;
use crate::limits::check_every_play;
use crate::meter::watched;
use crate::oracle::ScoreOracle;
use crate::table::lightest_first;
use crate::team::{Halt, Team};

/// How deep threads share out the work.
const SHARED_DEPTH: usize = 20;

impl<'g, P: Position> ScoreSearch<'g, P> {
    pub(crate) fn new(game: Arc<dyn Rules<P> + 'g>, is_flipped: bool, limits: &Limits) -> Self {
        let most = game.max_score().map_or(Bounds::INFINITY - 1, Score::get);
        let (widest, method) = (Bounds { low: -most, high: most }, Method::AlphaBeta(None));
        Self {
            game,
            is_flipped,
            limits: limits.clone(),
            widest,
            method: Mutex::new(method),
            section: limits.next_section(),
        }
    }

    fn method(&self) -> MutexGuard<'_, Method<P>> {
        self.method.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A lower bound on the value that is at least `least`, or an upper bound that is below it.
    fn ask(&self, at: &P, least: i64) -> Result<i64> {
        self.limits.watchdog.check()?;
        let bound = self.glance(at).answer(least).map_or_else(|| self.search(at, least), Ok);
        self.game.check_fault().and(bound)
    }

    fn search(&self, at: &P, least: i64) -> Result<i64> {
        if self.is_flipped || self.game.bounds(at).is_none() {
            check_every_play(self.game.heaps(at))?;
        }
        let (mut method, threads) = (self.method(), self.limits.threads.get());
        let (mut is_large, asked) = (false, self.section.as_ref().map(|_| Instant::now()));
        // A search that halts to grow its table or to start threads begins again, and finds its way
        // back by the table.
        loop {
            let (store, keyless) = &mut **match &mut *method {
                Method::Retrograde(solved) => {
                    return Ok(solved.solve(&*self.game, &self.limits, at)?.value);
                }
                Method::AlphaBeta(Some(tables)) => tables,
                Method::AlphaBeta(none) => {
                    let mut store = Store::new(&self.limits.memory)?;
                    if let Some(section) = &self.section {
                        section.load(&mut |list, records| store.load(list, records));
                    }
                    none.insert(Box::new((store, Hashed::new(&self.limits.memory))))
                }
            };
            let memory = store.open(threads);
            let run = |member: Member<'_, _>| {
                Worker::new(self, memory.share(), keyless, member).bound(at, least)
            };
            let answer = match is_large {
                true => {
                    Team::search(threads, SHARED_DEPTH, &|team| run(Member::In(team, Vec::new())))
                }
                false => run(if threads == 1 { Member::Alone } else { Member::SCOUT }),
            };
            match answer {
                Err(Halt::MustGrow) => {}
                Err(Halt::WantsHelp) => is_large = true,
                Err(Halt::Cycle) => *method = Method::Retrograde(Retrograde::new(self.is_flipped)),
                answer => {
                    if let Some((section, asked)) = self.section.as_ref().zip(asked) {
                        // What rules say once they have failed must not outlive the run.
                        self.game.check_fault()?;
                        section
                            .conclude(asked, self.limits.stored(), &|lists| memory.save(lists))?;
                    }
                    return Ok(answer?);
                }
            }
        }
    }

    /// What is known of a position already.
    fn known(&self, at: &P) -> Bounds {
        match &mut *self.method() {
            Method::AlphaBeta(Some(tables)) => {
                Worker::new(self, tables.0.open(1), &tables.1, Member::Alone).known(at)
            }
            _ => self.glance(at),
        }
    }

    /// In a game with cycles, the best move that was settled first. `None` in any other.
    fn progressing_move(&self, at: &P) -> Result<Option<AnyMove>> {
        let Method::Retrograde(solved) = &mut *self.method() else { return Ok(None) };
        let mut best = None;
        for mv in watched(self.game.moves(at), &self.limits.watchdog) {
            let mv = mv?;
            let reply = solved.solve(&*self.game, &self.limits, &self.game.play(at, &mv))?;
            // A loser holds out as long as it can.
            let rank = (reply.value, if reply.value > 0 { !reply.turn } else { reply.turn });
            if best.as_ref().is_none_or(|(least, _)| rank < *least) {
                best = Some((rank, mv));
            }
        }
        Ok(best.map(|(_, mv)| mv))
    }

    /// The first candidate, by weight, that gets `least`; one that needs no search comes first.
    fn candidate_reaching(&self, at: &P, least: i64) -> Result<Option<AnyMove>> {
        let (mut open, mut weights) = (Vec::new(), Vec::new());
        for mv in watched(self.game.listed(at, !self.is_flipped), &self.limits.watchdog) {
            let mv = mv?;
            let child = self.game.play(at, &mv);
            match self.known(&child).answer(1 - least) {
                Some(reply) if -reply >= least => return Ok(Some(mv)),
                Some(_) => {}
                None => {
                    weights.push(self.game.weight(&child));
                    open.push(mv);
                }
            }
        }
        for place in lightest_first(weights) {
            if -self.ask(&self.game.play(at, &open[place]), 1 - least)? >= least {
                return Ok(Some(open.swap_remove(place)));
            }
        }
        Ok(None)
    }
}

impl<P: Position> ScoreOracle<P, AnyMove> for ScoreSearch<'_, P> {
    fn value(&self, at: &P) -> Result<Score> {
        let mut known = self.known(at);
        let mut last = None;
        for probe in 0_u32.. {
            if known.low >= known.high {
                break;
            }
            let least = next_probe(known, probe, last);
            let bound = self.ask(at, least)?;
            known = known.and(Bounds::from_answer(bound, least));
            last = Some(bound >= least);
        }
        self.game.check_fault().map(|()| Score::new(known.low))
    }

    fn reaches(&self, at: &P, least: Score) -> Result<bool> {
        Ok(self.ask(at, least.get())? >= least.get())
    }

    fn move_reaching(&self, at: &P, least: Score) -> Result<Option<AnyMove>> {
        let by_theorem =
            MisereNim::of(self.game.heaps(at), self.is_flipped).and_then(|nim| nim.winning_move());
        if let Some(mv) =
            by_theorem.and_then(|(heap, size)| self.game.heap_move(at, heap, [0, size]))
        {
            return Ok(Some(mv));
        }
        // The search for a candidate may be the one that meets a cycle.
        let candidate = self.candidate_reaching(at, least.get())?;
        let mv = self.progressing_move(at)?.or(candidate);
        self.game.check_fault().map(|()| mv)
    }

    fn so_far(&self, at: &P) -> Option<String> {
        self.known(at).describe(self.widest)
    }

    fn expect_cycles(&self) {
        let mut method = self.method();
        if matches!(*method, Method::AlphaBeta(_)) {
            *method = Method::Retrograde(Retrograde::new(self.is_flipped));
        }
    }
}

/// What to ask next of a value that lies within `known`, after `probe` questions, the last of which
/// was answered yes or no. It is above the lower bound, and at most the upper.
fn next_probe(Bounds { low, high }: Bounds, probe: u32, last: Option<bool>) -> i64 {
    let least = if high.saturating_sub(low) < 128 {
        // Where a quicker win scores more, the questions far from 0 are the cheap ones.
        match low.midpoint(high) {
            middle if middle <= 0 => middle.min(low / 2) + 1,
            middle => middle.max(high / 2) + 1,
        }
    } else {
        // Every bound is the score of some end, so a question next to the last answer often settles
        // it. Halving in between keeps the questions few whatever the scores are.
        match (probe % 4, last) {
            (_, None) => 1,
            (3, _) => low.midpoint(high),
            (_, Some(true)) => low + 1,
            (_, Some(false)) => high,
        }
    };
    least.clamp(low + 1, high)
}
