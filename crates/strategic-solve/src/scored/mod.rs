//! Values of any game: by alpha-beta on any number of threads, and from the moment that a cycle is
//! met by retrograde analysis. In a game with points the two take turns, as [`race`] says.
//!
//! What alpha-beta proves rests on finite plays alone, so it is true of a game with cycles too.

mod bounds;
mod hashed;
mod keyless;
mod order;
mod packed;
mod race;
mod region;
mod retrograde;
mod search;
mod store;
#[cfg(test)]
mod tests;
mod worker;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use strategic_core::system::Instant;

use bounds::Bounds;
use keyless::Keyless;
use retrograde::{Retrograde, Verdict};
use search::Methods;
pub(crate) use search::ScoreSearch;
use store::Store;
use strategic_core::game::{AnyMove, MisereNim, Position, Rules};
use strategic_core::limits::{MAX_POINTS, check_points};
use strategic_core::{Error, ErrorKind, Result, Score};
use worker::{Member, Worker, asked_of_child};

use crate::limits::{Limits, MAX_BRANCHES, check_every_play};
use crate::meter::watched;
use crate::oracle::ScoreOracle;
use crate::table::lightest_first;
use crate::team::{Halt, Team};

/// How deep threads share out the work.
const SHARED_DEPTH: usize = 20;
/// So many moves of a game with no hints are looked through for points that a search might pass by.
const SURVEYED_MOVES: u64 = 512;

/// Fails if there is a cycle with points among the first moves from a position, at most so many.
pub(crate) fn survey<P: Position>(
    game: &dyn Rules<P>,
    limits: &Limits,
    at: &P,
    moves: u64,
) -> Result<()> {
    let uncounted = Limits { stored: Arc::default(), ..limits.clone() };
    Retrograde::new(false).solve(game, &uncounted, at, moves).map(drop)
}

impl<'g, P: Position> ScoreSearch<'g, P> {
    pub(crate) fn new(game: Arc<dyn Rules<P> + 'g>, is_flipped: bool, limits: &Limits) -> Self {
        let most = game.max_score().map_or(Bounds::INFINITY - 1, Score::get);
        let retrograde = Retrograde::new(is_flipped);
        let (race, orders, merits, choice) = Default::default();
        Self {
            game,
            is_flipped,
            limits: limits.clone(),
            widest: Bounds { low: -most, high: most },
            methods: Mutex::new(Methods { tables: None, retrograde, has_cycle: false }),
            section: limits.next_section(),
            race,
            orders,
            merits,
            choice,
        }
    }

    fn methods(&self) -> MutexGuard<'_, Methods<P>> {
        self.methods.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A lower bound on the value that is at least `least`, or an upper bound that is below it.
    fn ask(&self, at: &P, least: i64) -> Result<i64> {
        self.limits.watchdog.check()?;
        let bound = self.glance(at).0.answer(least).map_or_else(|| self.search(at, least), Ok);
        self.game.check_fault().and(bound)
    }

    /// The position's verdict, if retrograde analysis has it, or is the only method left.
    fn verdict(&self, methods: &mut Methods<P>, at: &P) -> Result<Option<Verdict>> {
        let known = methods.retrograde.look_up(&*self.game, at);
        if known.is_some() || !methods.has_cycle {
            return Ok(known);
        }
        let verdict = methods.retrograde.solve(&*self.game, &self.limits, at, MAX_BRANCHES)?;
        let cause = || {
            format!("the game has a cycle and over {MAX_BRANCHES} moves in all, which is the limit")
        };
        let too_large = || Error::new(ErrorKind::Limit, cause()).with_help("use a smaller game");
        verdict.ok_or_else(too_large).map(Some)
    }

    /// Alpha-beta's tables, for a search that starts here.
    fn tables(&self, at: &P) -> Result<Box<(Store, Keyless<P>)>> {
        let Self { game, limits, .. } = self;
        if !(game.has_points() || limits.has_slow_rules || game.has_order(at)) {
            survey(&**game, limits, at, SURVEYED_MOVES)?;
        }
        let mut store = Store::new(&limits.memory)?;
        if let Some(section) = &self.section {
            section.load(&mut |list, records| store.load(list, records));
        }
        Ok(Box::new((store, Keyless::new(limits))))
    }

    fn search(&self, at: &P, least: i64) -> Result<i64> {
        let Self { game, limits, race, .. } = self;
        if self.is_flipped || game.bounds(at).is_none() {
            check_every_play(game.heaps(at))?;
        }
        let (methods, threads) = (&mut *self.methods(), limits.threads.get());
        let (mut is_large, asked) = (false, self.section.as_ref().map(|_| Instant::now()));
        // A search that halts to grow its table, to start threads or to change its method begins again, and finds its way
        // back by the table.
        loop {
            if let Some(verdict) = self.verdict(methods, at)? {
                return Ok(verdict.value);
            }
            let (store, keyless) = &mut **match &mut methods.tables {
                Some(tables) => tables,
                none => none.insert(self.tables(at)?),
            };
            if game.has_points() && race.is_due() {
                let is_listed = game.declares_points() && !limits.has_slow_rules;
                let moves = race.start(is_listed, size_of::<P>(), limits);
                methods.retrograde.solve(&**game, limits, at, moves)?;
                continue;
            }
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
                Err(Halt::MustGrow | Halt::NewMethod) => {}
                Ok(_) if game.has_points() && !race.has_begun() => {}
                Err(Halt::WantsHelp) => is_large = true,
                Err(Halt::Astray) => self.choice.keep(),
                Err(Halt::Cycle) => (methods.tables, methods.has_cycle) = (None, true),
                answer => {
                    if let Some((section, asked)) = self.section.as_ref().zip(asked) {
                        // What rules say once they have failed must not outlive the run.
                        game.check_fault()?;
                        section.conclude(asked, limits.stored(), &|lists| memory.save(lists))?;
                    }
                    return Ok(answer?);
                }
            }
        }
    }

    /// What is known of a position already.
    fn known(&self, at: &P) -> Bounds {
        let methods = &mut *self.methods();
        match (methods.retrograde.look_up(&*self.game, at), &mut methods.tables) {
            (Some(Verdict { value, .. }), _) => Bounds { low: value, high: value },
            (_, Some(tables)) => {
                Worker::new(self, tables.0.open(1), &tables.1, Member::Alone).known(at)
            }
            (_, None) => self.glance(at).0,
        }
    }

    /// The best move that retrograde analysis settled first. `None` if that is not in use here.
    fn progressing_move(&self, at: &P) -> Result<Option<AnyMove>> {
        let (methods, mut best) = (&mut *self.methods(), None);
        for mv in watched(self.game.moves(at), &self.limits.watchdog) {
            let mv = mv?;
            let Some(reply) = self.verdict(methods, &self.game.play(at, &mv))? else {
                return Ok(None);
            };
            let cost = reply.value.saturating_sub(self.counted(self.game.points(at, &mv)));
            // A loser holds out as long as it can.
            let rank = (cost, if cost > 0 { !reply.turn } else { reply.turn });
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
            let refutes = asked_of_child(least, self.counted(self.game.points(at, &mv)));
            match self.known(&child).answer(refutes) {
                Some(reply) if reply < refutes => return Ok(Some(mv)),
                Some(_) => {}
                None => {
                    weights.push(self.game.weight(&child));
                    open.push((mv, refutes));
                }
            }
        }
        for place in lightest_first(weights) {
            let (mv, refutes) = &open[place];
            if self.ask(&self.game.play(at, mv), *refutes)? < *refutes {
                return Ok(Some(open.swap_remove(place).0));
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
            let most = if self.game.has_points() { MAX_POINTS as i64 + 1 } else { i64::MAX };
            if known.low >= known.high || known.low >= most || known.high <= -most {
                break;
            }
            let least = next_probe(known, probe, last).clamp(1 - most, most);
            let bound = self.ask(at, least)?;
            known = known.and(Bounds::from_answer(bound, least));

            last = Some(bound >= least);
        }
        check_points(if self.game.has_points() { known.low.unsigned_abs() } else { 0 })?;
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
        let methods = &mut *self.methods();
        (methods.tables, methods.has_cycle) = (None, true);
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
