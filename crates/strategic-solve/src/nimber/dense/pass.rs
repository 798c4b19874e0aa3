//! One thread's depth-first pass over the positions that are not yet in the array.
//!
//! All threads start from the same position, and each claims the positions that it begins. An option
//! that is claimed is put off until the others are marked. By then it is usually solved, and if not,
//! the thread joins in on it. So no thread waits for another, and they spread over the game like a
//! pipeline: in Wythoff's game, each takes a row and follows the thread that has the row before.

use std::time::Duration;

use strategic_core::game::{DenseMarks, Position, Rules};
use strategic_core::{Cancel, Error, ErrorKind, Result};

use super::array::{Array, Entry};
use super::direction::Direction;
use crate::Limits;
use crate::checkpoint::Section;
use crate::trail::Trail;

/// How many positions may be begun between two looks at the clock.
const POSITIONS_PER_POLL: u64 = 32;
/// A pass is run alone for this many moves, so that small ones start no thread.
const MOVES_ALONE: u64 = 1 << 18;
/// A helper pauses if more than so many of the positions between two polls were another thread's. In
/// a game that is one long chain, it would only slow that thread down.
const MOST_JOINED: u64 = 28;
const PAUSE: Duration = Duration::from_millis(1);
/// A backward pass holds no more options than this, and takes any others as they come.
const MOST_PUT_OFF: usize = 1 << 16;

pub(super) enum Role<'r> {
    /// The thread that was asked. Its result alone counts.
    Lead { section: Option<&'r Section>, call_helpers: Option<&'r dyn Fn()> },
    /// It fills in entries until it is dismissed.
    Helper(&'r Cancel),
}

pub(super) struct Pass<'p, P> {
    game: &'p dyn Rules<P>,
    limits: &'p Limits,
    array: &'p Array,
    direction: Direction,
    role: Role<'p>,
    /// The options that were put off, with their indices, for every position on the line of play.
    put_off: Vec<(P, usize)>,
    marks: Vec<bool>,
    begun: u64,
    moves: u64,
    /// The positions stored and not yet reported.
    stored: u64,
    /// How many of those begun since the last poll were claimed already.
    joined: u64,
}

impl<'p, P: Position> Pass<'p, P> {
    pub(super) fn new(
        game: &'p dyn Rules<P>,
        limits: &'p Limits,
        array: &'p Array,
        direction: Direction,
        role: Role<'p>,
    ) -> Self {
        let (put_off, marks) = Default::default();
        Self {
            game,
            limits,
            array,
            direction,
            role,
            put_off,
            marks,
            begun: 0,
            moves: 0,
            stored: 0,
            joined: 0,
        }
    }

    pub(super) fn run(mut self, at: &P, index: usize) -> Result<u32> {
        let nimber = Trail::search(at, index, |at, index, trail| {
            self.put_off.clear();
            self.join(at, index, trail, &mut Vec::new())
        });
        self.limits.count_stored(self.stored);
        nimber
    }

    /// The nimber of a position, even if another thread is working on it.
    fn join(
        &mut self,
        at: &P,
        index: usize,
        trail: &Trail<'_, P, usize>,
        large: &mut Vec<u32>,
    ) -> Result<u32> {
        match self.try_solve(at, index, trail, large)? {
            Some(nimber) => Ok(nimber),
            None => {
                self.joined += 1;
                trail.enter(at, index, |trail| self.compute(at, index, trail, large))
            }
        }
    }

    /// The nimber of a position, unless another thread is working on it.
    #[inline]
    fn try_solve(
        &mut self,
        at: &P,
        index: usize,
        trail: &Trail<'_, P, usize>,
        large: &mut Vec<u32>,
    ) -> Result<Option<u32>> {
        match self.array.read(index)? {
            Entry::Nimber(nimber) => Ok(Some(nimber)),
            Entry::Unknown if self.limits.threads.get() == 1 || self.array.claim(index) => {
                let nimber = trail.enter(at, index, |trail| self.compute(at, index, trail, large));
                nimber.map(Some).inspect_err(|_| self.array.release(index))
            }
            Entry::Unknown | Entry::Claimed => Ok(None),
        }
    }

    /// `large` is a stack of the options' large nimbers, for each position that is being worked on.
    fn compute(
        &mut self,
        at: &P,
        index: usize,
        trail: &Trail<'_, P, usize>,
        large: &mut Vec<u32>,
    ) -> Result<u32> {
        if self.begun.is_multiple_of(POSITIONS_PER_POLL) {
            self.poll()?;
        }
        self.begun += 1;
        let Self { game, limits, array, direction, .. } = *self;
        let (base, first) = (large.len(), self.put_off.len());
        let mut marks = DenseMarks { small: [0; 256], large };
        let mut solve = |option, index, large: &mut Vec<u32>| {
            let nimber = match direction {
                Direction::Backward if self.put_off.len() < MOST_PUT_OFF => None,
                _ => self.try_solve(&option, index, trail, large)?,
            };
            if nimber.is_none() {
                self.put_off.push((option, index));
            }
            Ok(nimber)
        };
        let moves =
            game.mark_options(at, array.entries(), &mut marks, &limits.watchdog, &mut solve)?;
        if direction == Direction::Backward {
            for place in (first..self.put_off.len()).rev() {
                let (option, index) = self.put_off.swap_remove(place);
                match self.try_solve(&option, index, trail, marks.large)? {
                    Some(nimber) => marks.mark(nimber),
                    None => self.put_off.push((option, index)),
                }
            }
        }
        while self.put_off.len() > first {
            let (option, index) = self.put_off.pop().expect("one was put off");
            let nimber = self.join(&option, index, trail, marks.large)?;
            marks.mark(nimber);
        }
        if moves == 0 {
            game.end_score(at)?;
        }
        game.check_fault()?;
        let nimber = self.mex(&marks.small, &marks.large[base..]);
        large.truncate(base);
        self.moves += moves as u64;
        self.stored += u64::from(array.write(index, nimber)?);
        Ok(nimber)
    }

    /// The least number that is neither marked in `small` nor listed in `large`.
    #[inline]
    fn mex(&mut self, small: &[u8], large: &[u32]) -> u32 {
        let words = small.as_chunks().0.iter().map(|&marks| u128::from_le_bytes(marks));
        if let Some((i, word)) = words.enumerate().find(|&(_, word)| word != u128::MAX) {
            return 16 * i as u32 + word.trailing_ones() / 8;
        }
        self.marks.clear();
        self.marks.resize(large.len(), false);
        for &nimber in large {
            if let Some(mark) = self.marks.get_mut(nimber as usize - small.len()) {
                *mark = true;
            }
        }
        (small.len() + self.marks.iter().take_while(|&&mark| mark).count()) as u32
    }

    #[cold]
    fn poll(&mut self) -> Result<()> {
        self.game.check_fault()?;
        self.limits.report(std::mem::take(&mut self.stored))?;
        match &mut self.role {
            Role::Lead { section, call_helpers } => {
                call_helpers.take_if(|_| self.moves >= MOVES_ALONE).inspect(|call| call());
                section.map_or(Ok(()), |section| section.keep_up(&|lists| self.array.save(lists)))
            }
            Role::Helper(dismissal) if dismissal.is_cancelled() => {
                Err(Error::new(ErrorKind::Limit, "the pass is over"))
            }
            Role::Helper(_) => {
                if std::mem::take(&mut self.joined) > MOST_JOINED {
                    std::thread::sleep(PAUSE);
                }
                Ok(())
            }
        }
    }
}
