//! Values of any game: by alpha-beta on any number of threads, and from the moment that a cycle is
//! met by retrograde analysis.
//!
//! What alpha-beta proves rests on finite plays alone, so it is true of a game with cycles too.

mod bounds;
mod packed;
mod retrograde;
mod roomy;
mod store;
#[cfg(test)]
mod tests;
mod worker;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use bounds::Bounds;
use retrograde::Retrograde;
use store::Store;
use strategic_core::game::check_fault;
use strategic_core::{Game, Result, Score};
use worker::{Member, Worker};

use crate::checkpoint::Section;
use crate::heaps::misere_nim;
use crate::limits::{MAX_MOVES, all_moves, check_every_play, check_moves};
use crate::team::{Halt, Team};
use crate::{Limits, ScoreOracle};

/// How deep threads share out the work.
const SHARED_DEPTH: usize = 20;

pub(crate) struct ScoreSearch<G: Game> {
    game: G,
    limits: Limits,
    /// What holds of every position.
    widest: Bounds,
    method: Mutex<Method<G::Position>>,
    section: Option<Section>,
}

enum Method<P> {
    /// No table is made until one is needed.
    AlphaBeta(Option<Box<Store<P>>>),
    Retrograde(Retrograde<P>),
}

impl<G: Game> ScoreSearch<G> {
    pub(crate) fn new(game: G, limits: &Limits) -> Self {
        let most = game.max_score().map_or(Bounds::INFINITY - 1, Score::get);
        let (widest, method) = (Bounds { low: -most, high: most }, Method::AlphaBeta(None));
        Self {
            game,
            limits: limits.clone(),
            widest,
            method: Mutex::new(method),
            section: limits.next_section(),
        }
    }

    fn method(&self) -> MutexGuard<'_, Method<G::Position>> {
        self.method.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What can be told of a position without a search or a table.
    #[inline(always)]
    fn glance(&self, at: &G::Position) -> Bounds {
        if let Some(range) = self.game.bounds(at) {
            self.widest.and(range.into())
        } else if let Some(nim) = misere_nim(&self.game, at) {
            Bounds::exactly(nim.value())
        } else if self.game.moves(at).next().is_none() {
            Bounds::exactly(self.game.score(at))
        } else {
            self.widest
        }
    }

    /// A lower bound on the value that is at least `least`, or an upper bound that is below it.
    fn ask(&self, at: &G::Position, least: i64) -> Result<i64> {
        self.limits.watchdog.check()?;
        let bound = self.glance(at).answer(least).map_or_else(|| self.search(at, least), Ok);
        check_fault(&self.game).and(bound)
    }

    fn search(&self, at: &G::Position, least: i64) -> Result<i64> {
        if self.game.bounds(at).is_none() {
            check_every_play(&self.game, at)?;
        }
        let (mut method, threads) = (self.method(), self.limits.threads.get());
        let (mut is_large, asked) = (false, self.section.as_ref().map(|_| Instant::now()));
        // A search that halts to make room or to fetch help starts again, and finds its way back
        // by the table.
        loop {
            let memory = match &mut *method {
                Method::Retrograde(solved) => {
                    return Ok(solved.solve(&self.game, &self.limits, at)?.value);
                }
                Method::AlphaBeta(Some(store)) => store.open(threads),
                Method::AlphaBeta(none) => {
                    let store = none.insert(Box::new(Store::new(&self.limits.room)?));
                    self.section.iter().for_each(|section| {
                        section.load(|list, records| store.load(list, records))
                    });
                    store.open(threads)
                }
            };
            let run =
                |member: Member<'_, _>| Worker::new(self, memory.share(), member).bound(at, least);
            let answer = match is_large {
                true => {
                    Team::search(threads, SHARED_DEPTH, |team| run(Member::In(team, Vec::new())))
                }
                false => run(if threads == 1 { Member::Alone } else { Member::SCOUT }),
            };
            match answer {
                Err(Halt::WantsRoom) => {}
                Err(Halt::WantsHelp) => is_large = true,
                Err(Halt::Cycle) => *method = Method::Retrograde(Retrograde::new()),
                answer => {
                    if let Some((section, asked)) = self.section.as_ref().zip(asked) {
                        section.conclude(asked, |lists| memory.save(lists))?;
                    }
                    return Ok(answer?);
                }
            }
        }
    }

    /// What is known of a position already.
    fn known(&self, at: &G::Position) -> Bounds {
        match &mut *self.method() {
            Method::AlphaBeta(Some(store)) => {
                Worker::new(self, store.open(1), Member::Alone).known(at)
            }
            _ => self.glance(at),
        }
    }

    /// In a game with cycles, the best move that was settled first. `None` in any other.
    fn progressing_move(&self, at: &G::Position) -> Result<Option<G::Move>> {
        let Method::Retrograde(solved) = &mut *self.method() else { return Ok(None) };
        let mut best = None;
        for mv in all_moves(&self.game, at)? {
            let reply = solved.solve(&self.game, &self.limits, &self.game.play(at, &mv))?;
            // A loser holds out as long as it can.
            let rank = (reply.value, if reply.value > 0 { !reply.turn } else { reply.turn });
            if best.as_ref().is_none_or(|(least, _)| rank < *least) {
                best = Some((rank, mv));
            }
        }
        Ok(best.map(|(_, mv)| mv))
    }

    /// The first candidate, by weight, that gets `least`; one that needs no search comes first.
    fn candidate_reaching(&self, at: &G::Position, least: i64) -> Result<Option<G::Move>> {
        let mut open = Vec::new();
        for (i, mv) in self.game.candidates(at).take(MAX_MOVES + 1).enumerate() {
            check_moves(i + 1)?;
            self.limits.watchdog.check()?;
            let child = self.game.play(at, &mv);
            match self.known(&child).answer(1 - least) {
                Some(reply) if -reply >= least => return Ok(Some(mv)),
                Some(_) => {}
                None => open.push((self.game.weight(&child), mv)),
            }
        }
        open.sort_by_key(|&(weight, _)| weight);
        for (_, mv) in open {
            if -self.ask(&self.game.play(at, &mv), 1 - least)? >= least {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }
}

impl<G: Game> ScoreOracle<G::Position, G::Move> for ScoreSearch<G> {
    fn value(&self, at: &G::Position) -> Result<Score> {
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
        check_fault(&self.game).map(|()| Score::new(known.low))
    }

    fn reaches(&self, at: &G::Position, least: Score) -> Result<bool> {
        Ok(self.ask(at, least.get())? >= least.get())
    }

    fn move_reaching(&self, at: &G::Position, least: Score) -> Result<Option<G::Move>> {
        let by_theorem = misere_nim(&self.game, at).and_then(|nim| nim.winning_move());
        if let Some(mv) =
            by_theorem.and_then(|(heap, size)| self.game.heap_move(at, heap, [0, size]))
        {
            return Ok(Some(mv));
        }
        // The search for a candidate may be the one that meets a cycle.
        let candidate = self.candidate_reaching(at, least.get())?;
        let mv = self.progressing_move(at)?.or(candidate);
        check_fault(&self.game).map(|()| mv)
    }

    fn so_far(&self, at: &G::Position) -> Option<String> {
        let Bounds { low, high } = self.known(at);
        match (low > self.widest.low, high < self.widest.high) {
            _ if low == high => Some(format!("the score is {low}")),
            (true, true) => Some(format!("the score is from {low} to {high}")),
            (true, false) => Some(format!("the score is at least {low}")),
            (false, is_bounded) => is_bounded.then(|| format!("the score is at most {high}")),
        }
    }

    fn expect_cycles(&self) {
        let mut method = self.method();
        if matches!(*method, Method::AlphaBeta(_)) {
            *method = Method::Retrograde(Retrograde::new());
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
