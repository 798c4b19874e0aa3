//! Nimbers as the mex of all options, for games without hooks in which a search that asks about
//! one value at a time would only come back to each position again and again.
//!
//! Options are looked up whole, since that needs no key. Only a position that has to be solved is
//! asked for its key, and its class then learns the nimber too.
//!
//! Every other thread takes options from the last, and an option that another thread has announced
//! is left until the end.

use std::sync::atomic::Ordering::Relaxed;

use strategic_core::game::Position;

use super::worker::Question;
use super::{Known, Worker};
use crate::table::work;
use crate::team::Searched;
use crate::trail::Trail;

/// The most options of a script that are listed at once. It has made them all by then.
const BATCH: usize = 1024;

struct Pass<'p, 's, P: Position> {
    worker: &'p mut Worker<'s, P>,
    /// Whether it takes options from the last. Two threads that go opposite ways seldom meet.
    is_reversed: bool,
    batch: Vec<P>,
    /// For every position on the line of play: the options that are still to be solved, and the
    /// nimbers from 64 up of the others.
    waiting: Vec<P>,
    high: Vec<u64>,
}

pub(super) fn nimber<P: Position>(worker: &mut Worker<'_, P>, at: &P) -> Searched<u64> {
    let passes = &worker.search.store.passes;
    worker.memory.begin_pass(at);
    let is_reversed = passes.fetch_add(1, Relaxed) % 2 == 1;
    let (batch, waiting, high) = Default::default();
    let mut pass = Pass { worker, is_reversed, batch, waiting, high };
    let nimber = Trail::search(at, (), |at, (), trail| {
        pass.waiting.clear();
        pass.high.clear();
        pass.nimber(at, trail)
    });
    passes.fetch_sub(1, Relaxed);
    nimber
}

#[inline]
fn mark(nimber: u64, low: &mut u64, high: &mut Vec<u64>) {
    if nimber < 64 { *low |= 1 << nimber } else { high.push(nimber) }
}

impl<P: Position> Pass<'_, '_, P> {
    #[inline]
    fn nimber(&mut self, at: &P, trail: &Trail<'_, P>) -> Searched<u64> {
        loop {
            let known = self.worker.memory.whole().read(at).nimber();
            if let Some(nimber) = if known.is_some() { known } else { self.solve(at, trail)? } {
                return Ok(nimber);
            }
        }
    }

    /// `None` if another thread was quicker.
    fn solve(&mut self, at: &P, trail: &Trail<'_, P>) -> Searched<Option<u64>> {
        let (game, before) = (&*self.worker.search.game, self.worker.spent);
        let slot = self.worker.memory.slot(game, at);
        let of_class = slot.and_then(|_| self.worker.memory.read(slot, at).nimber());
        let found = match of_class {
            None => trail.enter(at, (), |trail| self.expand(at, trail))?,
            known => known,
        };
        let Some(nimber) = found else { return Ok(None) };
        game.check_fault()?;
        let known = Known::exactly(nimber).expect("a nimber is at most the number of moves");
        let (work, memory) = (work(self.worker.spent - before), &mut self.worker.memory);
        let is_new = memory.learn_whole(at, known, work);
        memory.stored += u64::from(is_new && slot.is_none());
        slot.map(|class| memory.learn_class(class, known, work));
        Ok(Some(nimber))
    }

    /// Finds the mex of a position's options. `None` if another thread was quicker.
    #[inline]
    fn expand(&mut self, at: &P, trail: &Trail<'_, P>) -> Searched<Option<u64>> {
        let (first, base) = (self.waiting.len(), self.high.len());
        let low = self.look_up_all(at);
        // Most positions have no option left to solve, and are done too soon to be worth announcing.
        let is_long = low.is_none() || self.waiting.len() > first;
        let depth =
            if is_long { self.worker.member.enter(at, None, Question::Nimber) } else { None };
        let mex = self.mex(at, low, first, base, trail);
        self.waiting.truncate(first);
        self.high.truncate(base);
        self.worker.member.leave(depth, mex)
    }

    /// Goes on from what [`look_up_all`](Self::look_up_all) has `found`. The position's own entries
    /// start at `first` in `waiting`, and at `base` in `high`.
    #[inline]
    fn mex(
        &mut self,
        at: &P,
        found: Option<u64>,
        first: usize,
        base: usize,
        trail: &Trail<'_, P>,
    ) -> Searched<u64> {
        let (game, meter) = (&*self.worker.search.game, self.worker.meter);
        let (mut low, mut taken) = (found.unwrap_or(0), Vec::new());
        let mut visit = |pass: &mut Self, option: P| -> Searched<()> {
            if pass.worker.member.is_announced(&option, None, Question::Nimber) {
                taken.push(option);
            } else {
                mark(pass.nimber(&option, trail)?, &mut low, &mut pass.high);
            }
            Ok(())
        };
        let moves = match found {
            Some(_) => meter.tick_by(self.batch.len() + 1).map(|()| self.batch.len())?,
            None => meter.options(game, at, |_, option, _| visit(self, option))?,
        };
        self.worker.spend(moves)?;
        while self.waiting.len() > first {
            let option = self.waiting.pop().expect("one is waiting");
            visit(self, option)?;
        }
        for option in taken {
            mark(self.nimber(&option, trail)?, &mut low, &mut self.high);
        }
        if moves == 0 {
            game.end_score(at)?;
        }
        // Of the high nimbers only those up to the number of moves can matter, and seldom any does.
        let mut mex = u64::from(low.trailing_ones());
        if mex == 64 {
            let mut is_reached = vec![false; moves + 1];
            for &nimber in self.high[base..].iter().filter(|&&nimber| nimber < moves as u64) {
                is_reached[nimber as usize] = true;
            }
            mex += is_reached[64..].iter().take_while(|&&is_reached| is_reached).count() as u64;
        }
        Ok(mex)
    }

    /// Looks up all of a position's options together, leaves those that are not solved waiting, and
    /// returns the set of the others' nimbers below 64. `None` if they are too many, too large or too slow for that.
    #[inline]
    fn look_up_all(&mut self, at: &P) -> Option<u64> {
        let Worker { search, memory, meter, .. } = &*self.worker;
        let most = if search.limits.has_slow_rules { BATCH } else { meter.stride() };
        let is_small = size_of::<P>() <= 64 && !std::mem::needs_drop::<P>();
        self.batch.clear();
        if !is_small || search.game.append_options(at, most, &mut self.batch) {
            return None;
        }
        let (whole, first, mut low) = (memory.whole(), self.waiting.len(), 0);
        if !whole.is_indexed() {
            self.batch.iter().for_each(|option| whole.prefetch(option));
        }
        for option in &self.batch {
            match whole.read(option).nimber() {
                Some(nimber) => mark(nimber, &mut low, &mut self.high),
                None => self.waiting.push(option.clone()),
            }
        }
        if !self.is_reversed {
            self.waiting[first..].reverse();
        }
        Some(low)
    }
}
