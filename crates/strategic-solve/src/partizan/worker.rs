//! One thread's place in a search: its stack of parts, its limits and its team.

use std::ops::Range;
use std::sync::Arc;

use strategic_core::game::AnyPosition;
use strategic_core::limits::check_moves;
use strategic_core::partizan::{Listing, Side, Sign, Walker};
use strategic_core::stack::deep;
use strategic_core::{Error, ErrorKind, Reason, Result};
use strategic_values::Calculator;
use twox_hash::XxHash3_128;

use super::outcome::Child;
use super::table::Memory;
use super::{PartizanSearch, Rules};
use crate::meter::{Meter, Pace};
use crate::team::{self, Halt, Searched};

/// The most moves in a row. Each takes about a kilobyte.
const MAX_DEPTH: usize = 200_000;

pub(super) type Member<'t> = team::Member<'t, (), u128, ()>;

/// One game of a sum, at some position.
pub(super) struct Operand {
    pub(super) rules: Arc<Rules>,
    pub(super) at: AnyPosition,
    pub(super) is_negated: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Part {
    /// Stands for its key, and for its game.
    pub(super) fingerprint: u128,
    /// Which walker has it, and its place there.
    pub(super) operand: u32,
    pub(super) place: u32,
    /// The rank of the move that left it.
    pub(super) option: u32,
    /// Whether its value is the negative of its key's.
    pub(super) is_minus: bool,
    /// Whether its operand has the sides swapped.
    pub(super) is_negated: bool,
}

pub(super) struct Worker<'s> {
    search: &'s PartizanSearch,
    operands: &'s [Operand],
    walkers: Vec<Box<dyn Walker + 's>>,
    listing: Listing,
    pub(super) calculator: Calculator<'s>,
    pub(super) memory: Memory<'s>,
    pub(super) member: Member<'s>,
    pub(super) parts: Vec<Part>,
    pub(super) children: Vec<Child>,
    /// The fingerprint of each question on the line of play.
    path: Vec<u128>,
    /// The moves generated so far, their number at the next poll, and the most work allowed.
    moves: u64,
    next_poll: u64,
    most: u64,
    pace: Pace,
    pub(super) meter: Meter<'s>,
}

#[inline]
pub(super) fn fingerprint(words: &[u64]) -> u128 {
    XxHash3_128::oneshot(bytemuck::cast_slice(words))
}

impl<'s> Worker<'s> {
    pub(super) fn new(
        search: &'s PartizanSearch,
        operands: &'s [Operand],
        member: Member<'s>,
        most: u64,
    ) -> Self {
        let (limits, (listing, parts, children, path, moves, next_poll)) =
            (&search.limits, Default::default());
        Self {
            walkers: operands.iter().map(|operand| operand.rules.walkers.walker()).collect(),
            calculator: search.calculator(),
            memory: search.table.open(&limits.memory),
            pace: Pace::new(limits),
            meter: Meter::new(limits),
            search,
            operands,
            member,
            listing,
            parts,
            children,
            path,
            moves,
            next_poll,
            most,
        }
    }

    #[inline]
    pub(super) fn walker(&self, part: &Part) -> &dyn Walker {
        &*self.walkers[part.operand as usize]
    }

    /// Stacks the parts of every operand.
    pub(super) fn split_all(&mut self) -> Range<usize> {
        let first = self.parts.len();
        for (i, operand) in self.operands.iter().enumerate() {
            self.walkers[i].split(&operand.at, &mut self.listing);
            self.take_listing(i as u32);
        }
        first..self.parts.len()
    }

    #[inline]
    fn take_listing(&mut self, operand: u32) {
        let Operand { rules, is_negated, .. } = &self.operands[operand as usize];
        for part in &self.listing.parts {
            let salt = rules.salts[usize::from(part.sign.is_some())];
            let fingerprint = fingerprint(self.listing.key(part)).wrapping_mul(salt);
            self.memory.prefetch(fingerprint);
            let (place, option, is_minus) =
                (part.place, part.option, part.sign == Some(Sign::Minus));
            self.parts.push(Part {
                fingerprint,
                operand,
                place,
                option,
                is_minus,
                is_negated: *is_negated,
            });
        }
    }

    /// Stacks the parts of a part's options, and returns them with the number of moves.
    #[inline]
    pub(super) fn expand(
        &mut self,
        part: &Part,
        side: Side,
        only_candidates: bool,
    ) -> Searched<(Range<usize>, u32)> {
        let (first, meter) = (self.parts.len(), &self.meter);
        let poll = &mut |rank| check_moves(rank + 1).and_then(|()| meter.tick());
        let moves = self.walkers[part.operand as usize].expand(
            part.place,
            side,
            only_candidates,
            poll,
            &mut self.listing,
        )?;
        self.take_listing(part.operand);
        self.moves += u64::from(moves) + 1;
        self.memory.give_way();
        if self.moves >= self.next_poll {
            self.poll()?;
        }
        Ok((first..self.parts.len(), moves))
    }

    /// Does `work`, and then drops what it has stacked. That must all be of the given part's operand.
    #[inline]
    pub(super) fn within<T>(&mut self, part: &Part, work: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.mark(part);
        let result = work(self);
        self.rewind(part, mark);
        result
    }

    #[inline]
    pub(super) fn mark(&self, part: &Part) -> (usize, u32) {
        (self.parts.len(), self.walker(part).height())
    }

    #[inline]
    pub(super) fn rewind(&mut self, part: &Part, (parts, height): (usize, u32)) {
        self.parts.truncate(parts);
        self.walkers[part.operand as usize].truncate(height);
    }

    /// All the work so far. A step of arithmetic costs about as much as a move.
    #[inline]
    pub(super) fn work(&self) -> u64 {
        self.moves + self.calculator.steps()
    }

    #[cold]
    fn poll(&mut self) -> Searched<()> {
        self.next_poll = self.moves + self.pace.next();
        self.search.limits.count_stored(std::mem::take(&mut self.memory.stored));
        if self.work() > self.most {
            return Err(Halt::NewMethod);
        }
        self.member.poll(|(), question, ()| question.is_some_and(|it| self.memory.has(it)))
    }

    /// Works on a question one move further down. `None` if another thread has answered it first.
    #[inline]
    pub(super) fn descend<A>(
        &mut self,
        question: u128,
        work: impl FnOnce(&mut Self) -> Searched<A>,
    ) -> Searched<Option<A>> {
        // On a cycle, the line of play soon comes back to where it was at the last power of two.
        if self.path.len().checked_ilog2().is_some_and(|log| self.path[(1 << log) - 1] == question)
        {
            return Err(cycle().into());
        }
        check_depth(self.path.len())?;
        self.path.push(question);
        let depth = self.member.enter(&(), Some(question), ());
        let answer = deep(|| work(self));
        self.path.pop();
        self.member.leave(depth, answer)
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.search.limits.count_stored(self.memory.stored);
    }
}

pub(super) fn check_depth(depth: usize) -> Result<()> {
    if depth < MAX_DEPTH {
        return Ok(());
    }
    let cause =
        format!("the partizan game has over {MAX_DEPTH} moves in a row, which is the limit");
    Err(Error::new(ErrorKind::Limit, cause).with_help("use a smaller game"))
}

fn cycle() -> Error {
    Error::new(ErrorKind::Input, "a position of the partizan game leads back to itself")
        .because(Reason::Cycle)
        .with_help(
            "make every sequence of moves end, even one in which the same side moves each time",
        )
}
