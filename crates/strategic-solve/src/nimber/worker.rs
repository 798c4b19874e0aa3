//! One thread's search. It asks "is this part's nimber n?" (after Lemoine and Viennot).
//!
//! The answer is no as soon as one option has nimber n, and that option alone need be proved. It
//! is yes if none has, and each lower value is refuted likewise. An option is a sum of parts: all
//! but the heaviest are solved, and their XOR is folded into the question put to that one.

use std::ops::Range;

use strategic_core::game::Position;

use super::{Known, Memory, NimberSearch, Options, Slot};
use crate::classes::Fingerprint;
use crate::meter::{Meter, Pace};
use crate::table::work;
use crate::team::{self, Searched};
use crate::trail::Trail;

/// What a key counts as.
pub(super) const KEY_MOVES: usize = 8;
/// A value is tried before those at most this far below it.
const NEAR: u64 = 3;

pub(super) type Member<'t, P> = team::Member<'t, P, Fingerprint, Question>;

/// What is asked of a part.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Question {
    Is(u64),
    Nimber,
}

impl Question {
    #[inline]
    pub(super) fn is_settled_by(self, known: Known) -> bool {
        match self {
            Self::Is(value) => known.is(value).is_some(),
            Self::Nimber => known.nimber().is_some(),
        }
    }
}

enum Answer {
    Nimber(u64),
    /// Not the value asked about.
    No,
    /// Another thread is finding out.
    Taken,
}

impl Answer {
    /// The answer to [`Question::Nimber`].
    #[inline]
    fn nimber(self) -> u64 {
        match self {
            Self::Nimber(nimber) => nimber,
            _ => unreachable!("only a value can be refuted, or left to another thread"),
        }
    }
}

impl From<Known> for Answer {
    #[inline]
    fn from(known: Known) -> Self {
        known.nimber().map_or(Self::No, Self::Nimber)
    }
}

/// A part whose options are being searched.
struct Frame<'t, P> {
    ranks: Range<usize>,
    /// The values that its options are known to have, and which it therefore has not.
    refuted: Known,
    /// How many options have been searched for the present value.
    searched: usize,
    trail: &'t Trail<'t, P, Question>,
}

pub(super) struct Worker<'s, P: Position> {
    pub(super) search: &'s NimberSearch<'s, P>,
    pub(super) memory: Memory<'s, P>,
    pub(super) options: &'s mut Options<P>,
    pub(super) member: Member<'s, P>,
    /// The moves generated so far, and their number at the next poll.
    pub(super) spent: u64,
    pub(super) next_poll: u64,
    pub(super) pace: Pace,
    pub(super) meter: &'s Meter<'s>,
}

impl<P: Position> Worker<'_, P> {
    /// The nimber of a sum of parts.
    pub(super) fn sum(&mut self, parts: &[P]) -> Searched<u64> {
        parts
            .iter()
            .try_fold(0, |sum, part| Ok(sum ^ self.ask_root(part, Question::Nimber)?.nimber()))
    }

    fn ask_root(&mut self, part: &P, question: Question) -> Searched<Answer> {
        self.meter.tick()?;
        Trail::search(part, question, |part, question, trail| {
            self.ask(part, question, trail, &mut None)
        })
    }

    /// Whether a sum of parts, the heaviest first, has this nimber.
    pub(super) fn sum_has(&mut self, parts: &[P], nimber: u64) -> Searched<bool> {
        let Some((heaviest, rest)) = parts.split_first() else { return Ok(nimber == 0) };
        let nimber = nimber ^ self.sum(rest)?;
        let answer = self.ask_root(heaviest, Question::Is(nimber))?;
        Ok(matches!(answer, Answer::Nimber(own) if own == nimber))
    }

    /// The part's nimber, if that is known without a search.
    pub(super) fn look_up(&mut self, part: &P) -> Searched<Option<u64>> {
        self.meter.tick()?;
        if let Some(nimber) = self.memory.recall(part).nimber() {
            return Ok(Some(nimber));
        }
        Ok(self.search.outside(part)?.or_else(|| {
            let slot = self.memory.slot(&*self.search.game, part);
            self.memory.fetch(slot, part).nimber()
        }))
    }

    /// Counts work done, and now and then asks whether to go on.
    #[inline]
    pub(super) fn spend(&mut self, moves: usize) -> Searched<()> {
        self.memory.give_way();
        self.spent += moves as u64 + 1;
        if self.spent < self.next_poll { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&mut self) -> Searched<()> {
        self.next_poll = self.spent + self.pace.next();
        if self.pace.may_skip() {
            return Ok(());
        }
        self.search.limits.report(std::mem::take(&mut self.memory.stored))?;
        self.search.store.check_turnover()?;
        if let Some(section) = &self.search.section {
            section.keep_up(&|lists| self.memory.save(lists))?;
        }
        self.member
            .poll(|part, slot, question| question.is_settled_by(self.memory.read(slot, part)))
    }

    #[inline]
    fn nimber(&mut self, part: &P, trail: &Trail<'_, P, Question>) -> Searched<u64> {
        self.ask(part, Question::Nimber, trail, &mut None).map(Answer::nimber)
    }

    /// Answers from memory, or else by a search. With a count of the `searched` options of the
    /// part's parent, it may leave the question to another thread.
    #[inline]
    fn ask(
        &mut self,
        part: &P,
        question: Question,
        trail: &Trail<'_, P, Question>,
        searched: &mut Option<&mut usize>,
    ) -> Searched<Answer> {
        let recalled = self.memory.recall(part);
        if question.is_settled_by(recalled) {
            return Ok(recalled.into());
        }
        self.ask_store(part, question, trail, searched)
    }

    fn ask_store(
        &mut self,
        part: &P,
        question: Question,
        trail: &Trail<'_, P, Question>,
        searched: &mut Option<&mut usize>,
    ) -> Searched<Answer> {
        if let Some(nimber) = self.search.outside(part)? {
            Known::exactly(nimber).into_iter().for_each(|known| self.memory.note(part, known));
            return Ok(Answer::Nimber(nimber));
        }
        let slot = self.memory.slot(&*self.search.game, part);
        let known = self.memory.fetch(slot, part);
        if question.is_settled_by(known) {
            self.spend(KEY_MOVES)?;
            return Ok(known.into());
        }
        // Nothing is repeated until the first play has ended, but one so long and wide foretells it.
        let is_vast = trail.depth() > 512 && self.options.height() > 1 << 15;
        if self.memory.suits_a_pass(slot, is_vast) && !self.options.have_split() {
            return super::exhaustive::nimber(self, part).map(Answer::Nimber);
        }
        if let Some(searched) = searched {
            **searched += 1;
            if self.member.is_taken(part, slot, question, **searched) {
                return Ok(Answer::Taken);
            }
        }
        loop {
            let (before, moves) =
                (self.spent, self.options.list(&*self.search.game, part, self.meter)?);
            self.spend(moves)?;
            if self.options.forecast.is_costly(moves) && !self.memory.is_plain(slot) {
                self.look_ahead()?;
            }
            let searched_from = self.spent;
            let search = |trail: &Trail<'_, P, Question>| {
                self.search_part(part, slot, known, question, trail)
            };
            if let Some(news) = trail.enter(part, question, search)? {
                self.search.game.check_fault()?;
                self.options.forecast.record(moves, self.spent - searched_from);
                self.memory.learn(slot, part, news, work(self.spent - before));
                return Ok(news.into());
            }
            // Another thread has the answer, unless the table has forgotten it already.
            let known = self.memory.fetch(slot, part);
            if question.is_settled_by(known) {
                return Ok(known.into());
            }
        }
    }

    /// Searches the part whose options have just been listed. `None` if another thread was quicker.
    fn search_part(
        &mut self,
        part: &P,
        slot: Slot,
        known: Known,
        question: Question,
        trail: &Trail<'_, P, Question>,
    ) -> Searched<Option<Known>> {
        let mark = self.options.mark();
        let refuted = known.and(self.options.look_up(&self.memory));
        let news = if question.is_settled_by(refuted) {
            Ok(Some(refuted))
        } else {
            let mut frame =
                Frame { ranks: self.options.sort(&*self.search.game), refuted, searched: 0, trail };
            let depth = self.member.enter(part, slot, question);
            let news = self.settle(&mut frame, question);
            self.member.leave(depth, news)
        };
        self.options.rewind(mark);
        news
    }

    #[inline]
    fn settle(&mut self, frame: &mut Frame<'_, P>, question: Question) -> Searched<Known> {
        if let Question::Is(value @ ..Known::MASKED) = question {
            // A high value is rare among the options, and costly to prove of one. So the values
            // far below it go first: the part may well have one of those.
            for lower in 0..value.saturating_sub(NEAR) {
                if !self.is_reached(frame, lower)? {
                    return Ok(Known::exactly(lower).expect("it is small"));
                }
                if frame.refuted.is(value).is_some() {
                    break;
                }
            }
            if self.is_reached(frame, value)? {
                return Ok(frame.refuted);
            }
        }
        for value in 0..Known::MASKED {
            if question == Question::Is(value) || !self.is_reached(frame, value)? {
                return Ok(Known::exactly(value).expect("it is small"));
            }
        }
        self.mex(frame)
    }

    /// Whether some option has this low nimber.
    fn is_reached(&mut self, frame: &mut Frame<'_, P>, value: u64) -> Searched<bool> {
        frame.searched = 0;
        // The first time through, options that another thread is searching are left to it.
        for may_skip in [true, false] {
            let mut skipped = false;
            for rank in frame.ranks.clone() {
                if frame.refuted.is(value).is_some() {
                    return Ok(true);
                }
                while let Some((part, is_last)) = self.options.next_part(rank) {
                    let rest = self.options.solved(rank);
                    let question =
                        if is_last { Question::Is(rest ^ value) } else { Question::Nimber };
                    let mut searched = (may_skip && is_last).then_some(&mut frame.searched);
                    match self.ask(&part, question, frame.trail, &mut searched)? {
                        Answer::Nimber(nimber) => {
                            self.options.solve_part(rank, nimber);
                            if is_last {
                                frame.refuted = frame.refuted.and(Known::not(rest ^ nimber));
                            }
                        }
                        answer => {
                            skipped |= matches!(answer, Answer::Taken);
                            break;
                        }
                    }
                }
            }
            if !skipped {
                break;
            }
        }
        Ok(frame.refuted.is(value).is_some())
    }

    /// The nimber of a part for which every low value is refuted, from those of all its options.
    #[cold]
    fn mex(&mut self, frame: &Frame<'_, P>) -> Searched<Known> {
        let mut reached = vec![false; frame.ranks.len()];
        for rank in frame.ranks.clone() {
            while let Some((part, _)) = self.options.next_part(rank) {
                let nimber = self.nimber(&part, frame.trail)?;
                self.options.solve_part(rank, nimber);
            }
            let above = self.options.solved(rank).checked_sub(Known::MASKED);
            if let Some(flag) =
                above.and_then(|above| reached.get_mut(usize::try_from(above).ok()?))
            {
                *flag = true;
            }
        }
        let mex = Known::MASKED + reached.iter().take_while(|&&flag| flag).count() as u64;
        Ok(Known::exactly(mex).expect("a nimber is at most the number of moves"))
    }
}
