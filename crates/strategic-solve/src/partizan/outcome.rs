//! The search for who wins. A position is some large parts, and one form for the values of all the rest.
//! The mover plays in a large part, or takes one of the form's options.

use std::ops::Range;

use strategic_core::partizan::Side;
use strategic_values::Form;

use super::worker::{Part, Worker, fingerprint};
use crate::table::work;
use crate::team::Searched;

/// What each thing adds to a sum's promise for its mover: a move of its own, one of the opponent's, a unit
/// of the value of the rest, and a unit of the heaviest part's weight. They were chosen on small boards.
const OWN_MOVE: i64 = 8;
const OTHER_MOVE: i64 = -4;
const UNIT: i64 = 12;
const WEIGHT: i64 = 2;

/// A sum that is to be searched.
#[derive(Clone)]
pub(super) struct Child {
    /// Its large parts, in the worker's stack.
    parts: Range<usize>,
    rest: Form,
    /// Stands for the sum as its mover sees it.
    fingerprint: u128,
    /// The lower, the likelier that its mover loses.
    promise: i64,
}

/// What stays the same throughout one position's search.
#[derive(Clone, Copy)]
struct Turn {
    mover: Side,
    /// Whether the table may have the values of large parts too.
    is_race: bool,
}

impl Turn {
    fn next(self) -> Self {
        Self { mover: !self.mover, ..self }
    }
}

impl Worker<'_> {
    /// Whether the values of the operands' parts might be the quicker way: there are several, or the game
    /// does not say how large one is.
    pub(super) fn suits_values(&mut self) -> bool {
        self.split_all();
        !matches!(self.parts[..], [only] if self.walker(&only).weight(only.place) > 0)
    }

    /// Whether `mover` wins the sum of the operands and `known`.
    pub(super) fn wins_start(&mut self, known: Form, mover: Side, is_race: bool) -> Searched<bool> {
        let (parts, turn) = (self.split_all(), Turn { mover, is_race });
        let start = self.child(0..0, usize::MAX, parts, known, Turn { is_race: true, ..turn })?;
        match self.glance(&start, mover)? {
            Some(wins) => Ok(wins),
            None => self.wins(&start, turn),
        }
    }

    /// Stacks the sum of `rest`, the `kept` parts but one, and the `new` parts.
    #[inline]
    fn child(
        &mut self,
        kept: Range<usize>,
        moved: usize,
        new: Range<usize>,
        mut rest: Form,
        turn: Turn,
    ) -> Searched<Child> {
        let (first, is_right) = (self.parts.len(), turn.mover == Side::Right);
        for i in kept.filter(|&i| i != moved) {
            self.parts.push(self.parts[i]);
        }
        for i in new {
            let part = self.parts[i];
            let is_opposite = |other: &Part| {
                other.fingerprint == part.fingerprint
                    && (other.is_minus != other.is_negated) != (part.is_minus != part.is_negated)
            };
            if self.walker(&part).is_small(part.place)
                || turn.is_race && self.memory.has(part.fingerprint)
            {
                let value = self.value_in_sum(part)?;
                rest = self.calculator.sum(rest, value)?;
            } else if let Some(opposite) = self.parts[first..].iter().position(is_opposite) {
                self.parts.swap_remove(first + opposite);
            } else {
                self.parts.push(part);
            }
        }
        // The parts' order must not count, so their fingerprints are added.
        let signed = |part: &Part| match part.is_minus ^ part.is_negated ^ is_right {
            true => part.fingerprint.rotate_left(61),
            false => part.fingerprint,
        };
        let sum = self.parts[first..].iter().map(signed).fold(0, u128::wrapping_add);
        let own_rest = self.calculator.negative_if(is_right, rest)?.index();
        let fingerprint = fingerprint(&[sum as u64, (sum >> 64) as u64, own_rest.into()]);
        self.memory.prefetch(fingerprint);
        Ok(Child { parts: first..self.parts.len(), rest, fingerprint, promise: 0 })
    }

    /// How many free moves `side` could give away in the large parts: as the second player and as the first.
    #[inline]
    fn lead(&self, sum: &Child, side: Side) -> Option<[i32; 2]> {
        let (mut second, mut gain) = (0, i32::MIN);
        for part in &self.parts[sum.parts.clone()] {
            let [own, first] =
                self.walker(part).lead(part.place, side.swapped_if(part.is_negated))?;
            (second, gain) = (second + own, gain.max(first - own));
        }
        Some([second, second + gain])
    }

    /// Whether the mover wins, if that is plain without the table.
    #[inline]
    fn glance(&mut self, sum: &Child, mover: Side) -> Searched<Option<bool>> {
        if sum.parts.is_empty() {
            return Ok(Some(!self.calculator.prefers(!mover, sum.rest, Form::ZERO)?));
        }
        let Some([second, _]) = self.lead(sum, !mover) else { return Ok(None) };
        if self.calculator.is_ahead_by(!mover, sum.rest, -second)? {
            return Ok(Some(false));
        }
        let Some([second, first]) = self.lead(sum, mover) else { return Ok(None) };
        let wins = self.calculator.is_ahead_by(mover, sum.rest, -first)?
            || !self.calculator.is_ahead_by(!mover, sum.rest, second)?;
        Ok(wins.then_some(true))
    }

    /// A sum promises its mover more, the more moves that side has and the fewer the other has.
    #[inline]
    fn promise(&self, sum: &Child, mover: Side) -> i64 {
        let [left, right] = self.calculator.forms.coarse_stops(sum.rest).map(i64::from);
        let mut promise =
            UNIT * if mover == Side::Left { left + right } else { -left - right } / 8192;
        let mut heaviest = 0;
        for part in &self.parts[sum.parts.clone()] {
            let (walker, side) = (self.walker(part), mover.swapped_if(part.is_negated));
            promise += OWN_MOVE * i64::from(walker.mobility(part.place, side))
                + OTHER_MOVE * i64::from(walker.mobility(part.place, !side));
            heaviest = heaviest.max(walker.weight(part.place));
        }
        promise + WEIGHT * i64::from(heaviest)
    }

    fn wins(&mut self, sum: &Child, turn: Turn) -> Searched<bool> {
        loop {
            if let Some(wins) = self.memory.wins(sum.fingerprint) {
                return Ok(wins);
            }
            let (before, children) = (self.work(), self.children.len());
            let marks: smallvec::SmallVec<[_; 4]> =
                sum.parts.clone().map(|i| self.mark(&self.parts[i])).collect();
            let found = self.descend(sum.fingerprint, |own| own.search_options(sum, turn));
            self.children.truncate(children);
            for (i, mark) in sum.parts.clone().zip(marks) {
                self.rewind(&{ self.parts[i] }, mark);
            }
            if let Some(wins) = found? {
                self.memory.learn_wins(sum.fingerprint, wins, work(self.work() - before))?;
                return Ok(wins);
            }
        }
    }

    fn search_options(&mut self, sum: &Child, turn: Turn) -> Searched<bool> {
        let first = self.children.len();
        if self.list_options(sum, turn)? {
            return Ok(true);
        }
        let mut end = first;
        for i in first..self.children.len() {
            match self.memory.wins(self.children[i].fingerprint) {
                Some(false) => return Ok(true),
                Some(true) => {}
                None => {
                    self.children.swap(end, i);
                    end += 1;
                }
            }
        }
        for i in first..end {
            self.children[i].promise += self.promise(&self.children[i], !turn.mover);
        }
        self.children[first..end].sort_unstable_by_key(|child| child.promise);
        // The first time through, options that another thread is searching are left to it.
        for may_skip in [true, false] {
            let mut skipped = false;
            for (rank, i) in (1..).zip(first..end) {
                let child = self.children[i].clone();
                if may_skip && self.member.is_taken(&(), Some(child.fingerprint), (), rank) {
                    skipped = true;
                } else if !self.wins(&child, turn.next())? {
                    return Ok(true);
                }
            }
            if !skipped {
                break;
            }
        }
        Ok(false)
    }

    /// Stacks the options that a glance does not settle. True if one of the others wins.
    fn list_options(&mut self, sum: &Child, turn: Turn) -> Searched<bool> {
        for moved in sum.parts.clone() {
            let whole = self.parts[moved];
            let (mut parts, moves) =
                self.expand(&whole, turn.mover.swapped_if(whole.is_negated), true)?;
            for option in 0..moves {
                let count = self.parts[parts.clone()]
                    .iter()
                    .take_while(|part| part.option == option)
                    .count();
                let new = parts.start..parts.start + count;
                parts.start = new.end;
                let child = self.child(sum.parts.clone(), moved, new, sum.rest, turn.next())?;
                if self.offer(child, turn)? {
                    return Ok(true);
                }
            }
        }
        // A move in a number is needed only if all the rest is a number too, so it comes last.
        let promise = if self.calculator.forms.is_number(sum.rest) { 1 << 40 } else { 0 };
        for &option in self.calculator.forms.options(sum.rest, turn.mover)? {
            let child = self.child(sum.parts.clone(), usize::MAX, 0..0, option, turn.next())?;
            if self.offer(Child { promise, ..child }, turn)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline]
    fn offer(&mut self, child: Child, turn: Turn) -> Searched<bool> {
        self.meter.tick_by(child.parts.len())?;
        let reply = self.glance(&child, !turn.mover)?;
        self.children.extend(reply.is_none().then_some(child));
        Ok(reply == Some(false))
    }
}
