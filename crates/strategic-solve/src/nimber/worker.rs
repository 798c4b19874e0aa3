//! One thread's search. It asks "is this part's nimber n?" (after Lemoine and Viennot).
//!
//! The answer is no as soon as one option has nimber n, and that option alone need be proved. It
//! is yes if none has, and each lower value is refuted likewise. An option is a sum of parts: all
//! but the heaviest are solved, and their XOR is folded into the question put to that one.

use strategic_core::game::check_fault;
use strategic_core::stack::deep;
use strategic_core::{Error, ErrorKind, Game, Key, Score};

use super::team::{Halt, Member};
use super::{Cache, Known, NimberSearch, Slot};
use crate::limits::{Trail, check_moves};

pub(super) type Searched<T> = Result<T, Halt>;

/// A thread's memory, which outlives one question.
pub(super) struct Scratch<P> {
    cache: Cache<P>,
    /// The unsolved parts of the options of every position on the present line of play.
    parts: Vec<P>,
    options: Vec<OpenOption>,
    key: Key,
    /// Whether some part had no key. Such parts bypass the cache.
    has_keyless: bool,
    expansions: u64,
    stored: u64,
}

/// An option that is not known to have a low nimber.
#[derive(Clone, Copy)]
struct OpenOption {
    /// The XOR of its solved parts.
    solved: u64,
    /// Its other parts are `parts[start..end]`, the heaviest first.
    start: usize,
    end: usize,
    weight: u32,
    /// What was known of the heaviest at the last look.
    known: Known,
}

/// A part whose options are on the stack.
struct Frame<'t, P> {
    first_option: usize,
    /// The values that its options are known to have, and which it therefore has not.
    refuted: Known,
    trail: Trail<'t, P>,
}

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

/// A part that has been looked up.
#[derive(Clone, Copy)]
pub(super) enum Found {
    /// A theorem or a dense table gives its nimber.
    Outside(u64),
    Stored(Slot, Known),
}

pub(super) struct Worker<'s, G: Game> {
    pub(super) search: &'s NimberSearch<G>,
    pub(super) scratch: &'s mut Scratch<G::Position>,
    pub(super) member: Member<'s, G::Position>,
}

impl<P: Clone + Eq + std::hash::Hash> Scratch<P> {
    pub(super) fn new() -> Self {
        let (parts, options, key) = Default::default();
        Self {
            cache: Cache::new(),
            parts,
            options,
            key,
            has_keyless: false,
            expansions: 0,
            stored: 0,
        }
    }

    /// The positions stored since the last call.
    pub(super) fn take_stored(&mut self) -> u64 {
        std::mem::take(&mut self.stored)
    }
}

impl<G: Game> Worker<'_, G> {
    /// The nimber of a sum of parts.
    pub(super) fn sum(&mut self, parts: &[G::Position]) -> Searched<u64> {
        parts.iter().try_fold(0, |sum, part| Ok(sum ^ self.nimber(part, &Trail::START)?))
    }

    /// Whether a sum of parts, the heaviest first, has this nimber.
    pub(super) fn sum_has(&mut self, parts: &[G::Position], nimber: u64) -> Searched<bool> {
        let Some((heaviest, rest)) = parts.split_first() else { return Ok(nimber == 0) };
        let nimber = nimber ^ self.sum(rest)?;
        Ok(match self.find(heaviest)? {
            Found::Outside(own) => own == nimber,
            Found::Stored(slot, known) => {
                self.settle(heaviest, slot, known, Question::Is(nimber), &Trail::START)?.is(nimber)
                    == Some(true)
            }
        })
    }

    #[inline]
    fn nimber(&mut self, part: &G::Position, trail: &Trail<'_, G::Position>) -> Searched<u64> {
        Ok(match self.find(part)? {
            Found::Outside(nimber) => nimber,
            Found::Stored(slot, known) => self
                .settle(part, slot, known, Question::Nimber, trail)?
                .nimber()
                .expect("it is settled"),
        })
    }

    /// What is known of a part, if that is cheap to learn.
    #[inline(always)]
    pub(super) fn peek(
        search: &NimberSearch<G>,
        cache: &mut Cache<G::Position>,
        has_keyless: bool,
        part: &G::Position,
    ) -> Option<(Slot, Known)> {
        let Some(line) = cache.get(part) else {
            return has_keyless
                .then(|| search.store.read(Slot::ALONE, part))
                .filter(|&known| known != Known::NOTHING)
                .map(|known| (Slot::ALONE, known));
        };
        if line.known.nimber().is_none() {
            line.known = search.store.read(line.slot, part);
        }
        Some((line.slot, line.known))
    }

    /// All that is known of a part, without a search.
    #[inline]
    pub(super) fn find(&mut self, part: &G::Position) -> Searched<Found> {
        let Scratch { cache, key, has_keyless, .. } = &mut *self.scratch;
        if let Some((slot, known)) = Self::peek(self.search, cache, *has_keyless, part) {
            return Ok(Found::Stored(slot, known));
        }
        if let Some(nimber) = self.search.outside(part)? {
            if let Some(known) = Known::exactly(nimber) {
                cache.insert(part, Slot::ALONE, known);
            }
            return Ok(Found::Outside(nimber));
        }
        key.clear();
        if !self.search.game.canonical(part, key) {
            *has_keyless = true;
            return Ok(Found::Stored(Slot::ALONE, self.search.store.read(Slot::ALONE, part)));
        }
        let slot = self.search.store.slot(key)?;
        let known = self.search.store.read(slot, part);
        cache.insert(part, slot, known);
        Ok(Found::Stored(slot, known))
    }

    /// Searches a part until the question is answered, and returns what is then known.
    #[inline]
    fn settle(
        &mut self,
        part: &G::Position,
        slot: Slot,
        known: Known,
        question: Question,
        trail: &Trail<'_, G::Position>,
    ) -> Searched<Known> {
        if question.is_settled_by(known) {
            return Ok(known);
        }
        deep(|| self.search_part(part, slot, known, question, trail))
    }

    fn search_part(
        &mut self,
        part: &G::Position,
        slot: Slot,
        known: Known,
        question: Question,
        trail: &Trail<'_, G::Position>,
    ) -> Searched<Known> {
        self.scratch.expansions += 1;
        if self.scratch.expansions.is_multiple_of(32) {
            self.search.limits.report(self.scratch.take_stored())?;
            self.member.poll(&self.search.store)?;
        }
        let (first_option, first_part) = (self.scratch.options.len(), self.scratch.parts.len());
        let mut frame = Frame { first_option, refuted: known, trail: trail.to(part)? };
        let task = self.member.enter(part, slot, question);
        let answer = self.answer(part, &mut frame, question);
        self.scratch.options.truncate(first_option);
        self.scratch.parts.truncate(first_part);
        match self.member.leave(task, answer)? {
            Some(news) => {
                check_fault(&self.search.game)?;
                self.scratch.stored +=
                    u64::from(self.search.store.learn(slot, part, news) == Known::NOTHING);
                Ok(news)
            }
            None => Ok(self.search.store.read(slot, part)),
        }
    }

    #[inline]
    fn answer(
        &mut self,
        part: &G::Position,
        frame: &mut Frame<'_, G::Position>,
        question: Question,
    ) -> Searched<Known> {
        let asked = match question {
            Question::Is(value) if value < Known::MASKED => Some(value),
            _ => None,
        };
        self.expand(part, frame, asked)?;
        if let Some(value) = asked
            && self.is_reached(frame, value)?
        {
            return Ok(frame.refuted);
        }
        for value in 0..Known::MASKED {
            if Some(value) == asked || !self.is_reached(frame, value)? {
                return Ok(Known::exactly(value).expect("it is small"));
            }
        }
        self.mex(frame)
    }

    /// Stacks a part's options, the lightest first, and looks each one up. It stops early at one
    /// that is known to have the nimber `asked`.
    #[inline]
    fn expand(
        &mut self,
        part: &G::Position,
        frame: &mut Frame<'_, G::Position>,
        asked: Option<u64>,
    ) -> Searched<()> {
        let game = &self.search.game;
        let Scratch { cache, parts, options, has_keyless, .. } = &mut *self.scratch;
        let mut moves = 0;
        for mv in game.moves(part) {
            moves += 1;
            check_moves(moves)?;
            let start = parts.len();
            game.parts(&game.play(part, &mv), parts);
            let (mut solved, mut end, mut last) = (0, start, Known::NOTHING);
            for i in start..parts.len() {
                let known = Self::peek(self.search, cache, *has_keyless, &parts[i])
                    .map_or(Known::NOTHING, |(_, known)| known);
                match known.nimber() {
                    Some(nimber) => solved ^= nimber,
                    None => {
                        parts.swap(end, i);
                        (end, last) = (end + 1, known);
                    }
                }
            }
            parts.truncate(end);
            if end > start || solved >= Known::MASKED {
                let known = if end == start + 1 { last } else { Known::NOTHING };
                options.push(OpenOption { solved, start, end, weight: 0, known });
                continue;
            }
            frame.refuted = frame.refuted.and(Known::not(solved));
            if Some(solved) == asked {
                return Ok(());
            }
        }
        if moves == 0 && game.score(part) != Score::LOSS {
            check_fault(game)?;
            let cause = "the game is declared impartial, but has an end that is not a loss";
            return Err(Error::new(ErrorKind::Input, cause)
                .with_help("declare it not impartial")
                .into());
        }
        let options = &mut options[frame.first_option..];
        for option in options.iter_mut() {
            option.weight = super::heaviest_first(game, &mut parts[option.start..option.end]);
        }
        options.sort_unstable_by_key(|option| (option.weight, option.start));
        Ok(())
    }

    /// Whether some option has this low nimber.
    fn is_reached(&mut self, frame: &mut Frame<'_, G::Position>, value: u64) -> Searched<bool> {
        let options = frame.first_option..self.scratch.options.len();
        // The first time through, options that another thread is searching are left to it.
        for may_skip in [true, false] {
            let (mut searched, mut skipped) = (0, false);
            for i in options.clone() {
                if frame.refuted.is(value).is_some() {
                    return Ok(true);
                }
                let OpenOption { solved, start, end, known, .. } = self.scratch.options[i];
                if start == end || known.is(solved ^ value) == Some(false) {
                    continue;
                }
                let solved = self.solve_parts(i, 1, &frame.trail)?;
                let (heaviest, question) =
                    (self.scratch.parts[start].clone(), Question::Is(solved ^ value));
                let nimber = match self.find(&heaviest)? {
                    Found::Outside(nimber) => Some(nimber),
                    Found::Stored(slot, known) => {
                        if !question.is_settled_by(known) {
                            searched += 1;
                            if may_skip && self.member.is_taken(&heaviest, slot, question, searched)
                            {
                                skipped = true;
                                continue;
                            }
                        }
                        let known = self.settle(&heaviest, slot, known, question, &frame.trail)?;
                        self.scratch.options[i].known = known;
                        known.nimber()
                    }
                };
                if let Some(nimber) = nimber {
                    let option = &mut self.scratch.options[i];
                    (option.solved, option.end) = (solved ^ nimber, start);
                    frame.refuted = frame.refuted.and(Known::not(option.solved));
                }
            }
            if !skipped {
                break;
            }
        }
        Ok(frame.refuted.is(value).is_some())
    }

    /// Solves all but the first `spared` parts of an option, and returns the XOR of its solved ones.
    #[inline]
    fn solve_parts(
        &mut self,
        option: usize,
        spared: usize,
        trail: &Trail<'_, G::Position>,
    ) -> Searched<u64> {
        let OpenOption { mut solved, start, mut end, .. } = self.scratch.options[option];
        while end > start + spared {
            end -= 1;
            solved ^= self.nimber(&self.scratch.parts[end].clone(), trail)?;
            let option = &mut self.scratch.options[option];
            (option.solved, option.end) = (solved, end);
        }
        Ok(solved)
    }

    /// The nimber of a part for which every low value is refuted, from those of all its options.
    #[cold]
    fn mex(&mut self, frame: &Frame<'_, G::Position>) -> Searched<Known> {
        let options = frame.first_option..self.scratch.options.len();
        let mut reached = vec![false; options.len() + 1];
        for i in options {
            let above = self.solve_parts(i, 0, &frame.trail)?.checked_sub(Known::MASKED);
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
