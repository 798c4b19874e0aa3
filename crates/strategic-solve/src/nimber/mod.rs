//! The nimber search for any impartial game, on any number of threads.

mod cache;
mod dense;
mod exhaustive;
mod extract;
mod forecast;
mod inheritance;
mod known;
mod known_facts;
mod look_ahead;
mod options;
mod search;
mod store;
#[cfg(test)]
mod tests;
mod whole;
mod worker;

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use strategic_core::system::Instant;

use cache::Cache;
use dense::Dense;
use extract::Extractor;
pub(crate) use inheritance::Inheritance;
use itertools::Itertools;
use known::Known;
pub(crate) use known_facts::KnownFacts;
use options::Options;
pub(crate) use search::NimberSearch;
use search::heaviest_first;
use store::{Memory, Recent, Slot, Store};
use strategic_core::Result;
use strategic_core::game::{AnyMove, LATEST_PARTS, Position, Rules, single_heaps};
use worker::{Member, Worker};

use crate::facts::Facts;
use crate::heaps::{HeapValues, Sequences};
use crate::limits::Limits;
use crate::meter::{Meter, Pace, watched};
use crate::oracle::NimberOracle;
use crate::table::{lightest_first, prefetch};
use crate::team::{Halt, Searched, Team};
use strategic_core::system::MemoryLimit;

/// How deep threads share out the work.
const SHARED_DEPTH: usize = 12;
/// A proof does not say what its facts cost, so they count as middling.
const FACT_WORK: u8 = 10;

impl<'g, P: Position> NimberSearch<'g, P> {
    pub(crate) fn new(game: Arc<dyn Rules<P> + 'g>, sequences: Sequences, limits: &Limits) -> Self {
        let heaps = HeapValues::new(sequences, limits);
        let dense = game.dense_size().map(|size| Dense::new(size, limits));
        let (store, section) = (Store::new(limits.clone()), limits.next_section());
        if let Some(section) = &section {
            let mut recent = Recent::new(limits);
            let mut memory = store.open(&mut recent);
            section.load(&mut |list, records| memory.load(list, records));
        }
        Self { game, limits: limits.clone(), heaps, dense, store, section, idle: Mutex::default() }
    }

    /// Starts from these facts, which are believed.
    pub(crate) fn knowing(self, facts: Option<&KnownFacts>) -> Self {
        if let Some(KnownFacts(facts)) = facts {
            let mut recent = Recent::new(&self.limits);
            let mut memory = self.store.open(&mut recent);
            for &(class, known) in facts {
                memory.learn_class(class, known, FACT_WORK);
            }
        }
        self
    }

    /// Starts from the classes that an earlier search with these keys has left, and will leave its own.
    pub(crate) fn inheriting(mut self, from: Option<(&Inheritance, &Arc<str>)>) -> Self {
        from.into_iter().for_each(|(inheritance, keys)| self.store.inherit(inheritance, keys));
        self
    }

    /// A position's parts, the heaviest first, and that one's weight.
    fn parts(&self, at: &P) -> (u32, Vec<P>) {
        let mut parts = Vec::new();
        self.game.revised_parts(LATEST_PARTS, at, &mut parts);
        (heaviest_first(&*self.game, &mut parts), parts)
    }

    /// Does `work` on this thread.
    fn run(
        &self,
        member: Member<'_, P>,
        work: &mut dyn FnMut(&mut Worker<'_, P>) -> Searched<u64>,
    ) -> Searched<u64> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut recent, mut options) =
            idle().pop().unwrap_or_else(|| (Recent::new(&self.limits), Options::new()));
        let (memory, pace) = (self.store.open(&mut recent), Pace::new(&self.limits));
        let mut worker = Worker {
            search: self,
            memory,
            options: &mut options,
            member,
            spent: 0,
            next_poll: pace.stride(),
            pace,
            meter: &Meter::new(&self.limits),
        };
        let answer = work(&mut worker);
        self.limits.count_stored(worker.memory.stored);
        drop(worker);
        idle().push((recent, options));
        answer
    }

    /// Answers a question alone if that is quick, and otherwise with all the threads allowed.
    fn ask(&self, question: &(dyn Fn(&mut Worker<'_, P>) -> Searched<u64> + Sync)) -> Result<u64> {
        self.limits.watchdog.check()?;
        let (threads, asked) =
            (self.limits.threads.get(), self.section.as_ref().map(|_| Instant::now()));
        self.store.begin_question();
        let mut answer =
            self.run(if threads == 1 { Member::Alone } else { Member::SCOUT }, &mut &*question);
        if matches!(answer, Err(Halt::WantsHelp)) {
            let search = |team: &Team| self.run(Member::In(team, Vec::new()), &mut &*question);
            answer = Team::search(threads, SHARED_DEPTH, &search);
        }
        let answer = self.conclude(answer);
        if let Some((section, asked)) = self.section.as_ref().zip(asked) {
            section.conclude(asked, self.limits.stored(), &|lists| self.store.save(lists))?;
        }
        answer
    }

    /// Whether a sum of parts, the heaviest first, has this nimber.
    fn sum_has(&self, parts: &[P], nimber: u64) -> Result<bool> {
        Ok(self.ask(&|worker| worker.sum_has(parts, nimber).map(u64::from))? == 1)
    }

    /// A position's nimber, if the table has those of all its parts.
    fn recorded(&self, memory: &mut Memory<'_, P>, at: &P) -> Option<u64> {
        self.parts(at).1.iter().try_fold(0, |sum, part| {
            let slot = memory.slot(&*self.game, part);
            Some(sum ^ memory.read(slot, part).nimber()?)
        })
    }

    fn conclude(&self, answer: Searched<u64>) -> Result<u64> {
        self.game.check_fault()?;
        Ok(answer?)
    }
}

impl<P: Position> NimberOracle<P, AnyMove> for NimberSearch<'_, P> {
    fn nimber(&self, at: &P) -> Result<u64> {
        let (_, parts) = self.parts(at);
        self.ask(&|worker| worker.sum(&parts))
    }

    fn has(&self, at: &P, nimber: u64) -> Result<bool> {
        let (_, parts) = self.parts(at);
        self.sum_has(&parts, nimber)
    }

    fn refutation(&self, at: &P, nimber: u64) -> Result<Option<AnyMove>> {
        let mut recent = Recent::new(&self.limits);
        let is_open = self.dense.is_none()
            && single_heaps(self.game.heaps(at)).is_none()
            && self.recorded(&mut self.store.open(&mut recent), at).is_none();
        if is_open { self.move_to(at, nimber) } else { Ok(None) }
    }

    fn so_far(&self, at: &P) -> Option<String> {
        let (mut recent, start) = (Recent::new(&self.limits), Instant::now());
        let mut memory = self.store.open(&mut recent);
        if let Some(nimber) = self.recorded(&mut memory, at) {
            return Some(format!("the nimber is {nimber}"));
        }
        let moves = self.game.moves(at).take_while(|_| start.elapsed() < Duration::from_millis(50));
        let reached = moves.filter_map(|mv| self.recorded(&mut memory, &self.game.play(at, &mv)));
        describe_options(reached.collect())
    }

    fn prove(&self, at: &P, refuted: Option<u64>, facts: &mut Facts<'_>) -> Result<()> {
        // What has been written must not be forgotten, or it would be written again without end.
        let written =
            Store::new(Limits { memory: MemoryLimit::new(usize::MAX), ..self.limits.clone() });
        let mut recent = Recent::new(&self.limits);
        let parts = self.run(Member::Alone, &mut |worker| {
            Extractor::new(worker, &Meter::new(&self.limits), written.open(&mut recent), facts)
                .prove(at, refuted)
                .map(|parts| parts as u64)
        });
        self.conclude(parts).map(|parts| facts.pass_parts(parts as usize))
    }

    /// The first such move in the search's own order, so it is the same on any number of threads
    /// and seldom needs more search.
    fn move_to(&self, at: &P, nimber: u64) -> Result<Option<AnyMove>> {
        if let Some(heaps) = single_heaps(self.game.heaps(at))
            && let Some((heap, leaves)) = self.heaps.move_to(&heaps, nimber)?
            && let Some(mv) = self.game.heap_move(at, heap, leaves)
        {
            return Ok(Some(mv));
        }
        let parts_after = |mv: &AnyMove| self.parts(&self.game.play(at, mv));
        let weighed = watched(self.game.moves(at), &self.limits.watchdog)
            .map_ok(|mv| (parts_after(&mv).0, mv));
        let (weights, moves): (_, Vec<_>) = weighed.collect::<Result<_>>()?;
        for place in lightest_first(weights) {
            let (_, parts) = parts_after(&moves[place]);
            if self.sum_has(&parts, nimber)? {
                return Ok(Some(moves[place].clone()));
            }
        }
        Ok(None)
    }
}

/// What it says of a position that its options have these nimbers.
fn describe_options(reached: Vec<u64>) -> Option<String> {
    let reached = reached.into_iter().sorted_unstable().dedup().take(16).collect_vec();
    let verdict = if *reached.first()? == 0 { "the first player wins, and " } else { "" };
    let (last, rest) = reached.split_last()?;
    let or = if rest.is_empty() { "" } else { " or " };
    Some(format!("{verdict}the nimber is not {}{or}{last}", rest.iter().join(", ")))
}
