//! The nimber search for any impartial game, on any number of threads.

mod cache;
mod classes;
mod dense;
mod exhaustive;
mod extract;
mod keyless;
mod known;
mod lessons;
mod options;
mod store;
#[cfg(test)]
mod tests;
mod worker;

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use cache::Cache;
use dense::Dense;
use extract::Extractor;
use itertools::Itertools;
use known::Known;
pub use lessons::Lessons;
use options::Options;
use store::{Memory, Recent, Slot, Store};
use strategic_core::game::check_fault;
use strategic_core::{Game, Result};
use worker::{Member, Worker};

use crate::checkpoint::Section;
use crate::heaps::HeapValues;
use crate::limits::{Pace, all_moves};
use crate::prove::Facts;
use crate::table::prefetch;
use crate::team::{Halt, Searched, Team};
use crate::{Limits, NimberOracle, Room};

/// How deep threads share out the work.
const SHARED_DEPTH: usize = 12;
/// A proof does not say what its facts cost, so they count as middling.
const LESSON_WORK: u8 = 10;

pub(crate) struct NimberSearch<G: Game> {
    game: G,
    limits: Limits,
    heaps: HeapValues,
    dense: Option<Dense>,
    store: Store<G::Position>,
    section: Option<Section>,
    /// The memory of threads that are not searching.
    idle: Mutex<Vec<Scratch<G::Position>>>,
}

/// A thread's memory, which outlives one question.
type Scratch<P> = (Recent<P>, Options<P>);

/// Sorts parts by falling weight, and returns the first one's.
#[inline]
fn heaviest_first<G: Game>(game: &G, parts: &mut [G::Position]) -> u32 {
    if parts.len() > 1 {
        parts.sort_by_key(|part| Reverse(game.weight(part)));
    }
    parts.first().map_or(0, |part| game.weight(part))
}

impl<G: Game> NimberSearch<G> {
    pub(crate) fn new(game: G, limits: &Limits) -> Self {
        let heaps = HeapValues::new(limits);
        let dense = game.dense_size().map(|size| Dense::new(size, limits));
        let (store, section) = (Store::new(limits.room.clone()), limits.next_section());
        if let Some(section) = &section {
            let mut recent = Recent::new(limits);
            let mut memory = store.open(&mut recent);
            section.load(|_, records| memory.load(records));
        }
        Self { game, limits: limits.clone(), heaps, dense, store, section, idle: Mutex::default() }
    }

    /// Starts from these facts, which are believed.
    pub(crate) fn knowing(self, lessons: Option<&Lessons>) -> Self {
        if let Some(Lessons(lessons)) = lessons {
            let mut recent = Recent::new(&self.limits);
            let mut memory = self.store.open(&mut recent);
            lessons
                .iter()
                .for_each(|&(class, known)| memory.learn_class(class, known, LESSON_WORK));
        }
        self
    }

    /// The part's nimber, if something other than the search gives it.
    #[inline]
    fn outside(&self, part: &G::Position) -> Result<Option<u64>> {
        if let Some(heaps) = self.game.heaps(part) {
            return self.heaps.nimber(&heaps).map(Some);
        }
        self.dense.as_ref().map(|dense| dense.nimber(&self.game, &self.limits, part)).transpose()
    }

    /// A position's parts, the heaviest first, and that one's weight.
    fn parts(&self, at: &G::Position) -> (u32, Vec<G::Position>) {
        let mut parts = Vec::new();
        self.game.parts(at, &mut parts);
        (heaviest_first(&self.game, &mut parts), parts)
    }

    /// Does `work` on this thread.
    fn run<R>(
        &self,
        member: Member<'_, G::Position>,
        work: impl FnOnce(&mut Worker<'_, G>) -> Searched<R>,
    ) -> Searched<R> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut recent, mut options) =
            idle().pop().unwrap_or_else(|| (Recent::new(&self.limits), Options::new()));
        let memory = self.store.open(&mut recent);
        let mut worker = Worker {
            search: self,
            memory,
            options: &mut options,
            member,
            spent: 0,
            next_poll: Pace::FIRST,
            pace: Pace::START,
        };
        let answer = work(&mut worker);
        self.limits.count_stored(worker.memory.stored);
        drop(worker);
        idle().push((recent, options));
        answer
    }

    /// Answers a question alone if that is quick, and otherwise with all the threads allowed.
    fn ask<R: Send>(
        &self,
        question: impl Fn(&mut Worker<'_, G>) -> Searched<R> + Sync,
    ) -> Result<R> {
        let (threads, asked) =
            (self.limits.threads.get(), self.section.as_ref().map(|_| Instant::now()));
        self.store.begin_question();
        let mut answer =
            self.run(if threads == 1 { Member::Alone } else { Member::SCOUT }, &question);
        if matches!(answer, Err(Halt::WantsHelp)) {
            let search = |team: &Team| self.run(Member::In(team, Vec::new()), &question);
            answer = Team::search(threads, SHARED_DEPTH, search);
        }
        let answer = self.conclude(answer);
        if let Some((section, asked)) = self.section.as_ref().zip(asked) {
            self.run(Member::Alone, |worker| {
                Ok(section.conclude(asked, |lists| worker.memory.save(lists))?)
            })?;
        }
        answer
    }

    /// A position's nimber, if the table has those of all its parts.
    fn recorded(&self, memory: &mut Memory<'_, G::Position>, at: &G::Position) -> Option<u64> {
        self.parts(at).1.iter().try_fold(0, |sum, part| {
            let slot = memory.slot(&self.game, part);
            Some(sum ^ memory.read(slot, part).nimber()?)
        })
    }

    fn conclude<R>(&self, answer: Searched<R>) -> Result<R> {
        check_fault(&self.game)?;
        Ok(answer?)
    }
}

impl<G: Game> NimberOracle<G::Position, G::Move> for NimberSearch<G> {
    fn nimber(&self, at: &G::Position) -> Result<u64> {
        let (_, parts) = self.parts(at);
        self.ask(|worker| worker.sum(&parts))
    }

    fn has(&self, at: &G::Position, nimber: u64) -> Result<bool> {
        let (_, parts) = self.parts(at);
        self.ask(|worker| worker.sum_has(&parts, nimber))
    }

    fn so_far(&self, at: &G::Position) -> Option<String> {
        let (mut recent, start) = (Recent::new(&self.limits), Instant::now());
        let mut memory = self.store.open(&mut recent);
        if let Some(nimber) = self.recorded(&mut memory, at) {
            return Some(format!("the nimber is {nimber}"));
        }
        let moves = self.game.moves(at).take_while(|_| start.elapsed() < Duration::from_millis(50));
        let reached = moves.filter_map(|mv| self.recorded(&mut memory, &self.game.play(at, &mv)));
        let reached = reached.sorted().dedup().take(16).collect_vec();
        let verdict = if *reached.first()? == 0 { "the first player wins, and " } else { "" };
        let (last, rest) = reached.split_last()?;
        let or = if rest.is_empty() { "" } else { " or " };
        Some(format!("{verdict}the nimber is not {}{or}{last}", rest.iter().join(", ")))
    }

    fn prove(&self, at: &G::Position, facts: &mut Facts<'_>) -> Result<()> {
        // What has been written must not be forgotten, or it would be written again without end.
        let (written, mut recent) = (Store::new(Room::new(usize::MAX)), Recent::new(&self.limits));
        let parts = self.run(Member::Alone, |worker| {
            Extractor::new(worker, written.open(&mut recent), facts).prove(at)
        });
        self.conclude(parts).map(|parts| facts.pass_parts(parts))
    }

    /// The first such move in the search's own order, so it is the same on any number of threads
    /// and seldom needs more search.
    fn move_to(&self, at: &G::Position, nimber: u64) -> Result<Option<G::Move>> {
        if let Some(heaps) = self.game.heaps(at)
            && let Some((heap, leaves)) = self.heaps.move_to(&heaps, nimber)?
            && let Some(mv) = self.game.heap_move(at, heap, leaves)
        {
            return Ok(Some(mv));
        }
        let parts_after = |mv: &G::Move| self.parts(&self.game.play(at, mv));
        let mut moves = all_moves(&self.game, at)?;
        moves.sort_by_cached_key(|mv| parts_after(mv).0);
        for mv in moves {
            let (_, parts) = parts_after(&mv);
            if self.ask(|worker| worker.sum_has(&parts, nimber))? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }
}
