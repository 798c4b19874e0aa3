//! Nimbers, by asking "is it n?" of each independent part (Lemoine and Viennot).

use std::sync::{Mutex, PoisonError};

use strategic_core::game::check_fault;
use strategic_core::stack::deep;
use strategic_core::{Deadline, Error, ErrorKind, Game, Result, Score};

use crate::heaps::HeapValues;
use crate::limits::{Trail, all_moves};
use crate::table::{Class, Table};
use crate::{Limits, NimberOracle};

pub(crate) struct NimberSearch<G: Game> {
    game: G,
    deadline: Deadline,
    heaps: HeapValues,
    memory: Mutex<Memory<G::Position>>,
}

type Child<G> = (<G as Game>::Move, Vec<<G as Game>::Position>);

struct Memory<P> {
    known: Table<P, Known>,
    steps: u64,
}

/// Every nimber below `least` is refuted, and `least` itself is proved if `exact`.
#[derive(Clone, Copy, Default)]
struct Known {
    least: u64,
    exact: bool,
}

impl<G: Game> NimberSearch<G> {
    pub(crate) fn new(game: G, limits: &Limits) -> Self {
        let memory = Mutex::new(Memory { known: Table::default(), steps: 0 });
        Self { game, deadline: limits.deadline, heaps: HeapValues::new(limits.deadline), memory }
    }

    fn ask<R>(&self, question: impl FnOnce(&mut Memory<G::Position>) -> Result<R>) -> Result<R> {
        let answer = question(&mut self.memory.lock().unwrap_or_else(PoisonError::into_inner))?;
        check_fault(&self.game).map(|()| answer)
    }

    /// The parts, the heaviest last.
    fn parts(&self, at: &G::Position) -> Vec<G::Position> {
        let mut parts = Vec::new();
        self.game.parts(at, &mut parts);
        parts.sort_by_key(|part| self.game.weight(part));
        parts
    }

    fn sum(
        &self,
        memory: &mut Memory<G::Position>,
        parts: &[G::Position],
        trail: &Trail<'_, G::Position>,
    ) -> Result<u64> {
        parts
            .iter()
            .try_fold(0, |sum, part| Ok(sum ^ self.settle(memory, part, u64::MAX, trail)?.least))
    }

    fn sum_has(
        &self,
        memory: &mut Memory<G::Position>,
        parts: &[G::Position],
        nimber: u64,
        trail: &Trail<'_, G::Position>,
    ) -> Result<bool> {
        let Some((heaviest, rest)) = parts.split_last() else { return Ok(nimber == 0) };
        let nimber = nimber ^ self.sum(memory, rest, trail)?;
        let known = self.settle(memory, heaviest, nimber, trail)?;
        Ok(known.exact && known.least == nimber)
    }

    /// Searches until the part's nimber is known, or known to be above `most`.
    fn settle(
        &self,
        memory: &mut Memory<G::Position>,
        part: &G::Position,
        most: u64,
        trail: &Trail<'_, G::Position>,
    ) -> Result<Known> {
        memory.steps += 1;
        self.deadline.poll(memory.steps)?;
        if let Some(heaps) = self.game.heaps(part) {
            return Ok(Known { least: self.heaps.nimber(&heaps)?, exact: true });
        }
        let class = Class::of(&self.game, part);
        let mut known = memory.known.get(&class).copied().unwrap_or_default();
        if known.exact || known.least > most {
            return Ok(known);
        }
        let trail = trail.to(part)?;
        let children = self.children(part)?;
        if children.is_empty() && self.game.score(part) != Score::LOSS {
            let cause = "the game is declared impartial, but has an end that is not a loss";
            return Err(Error::new(ErrorKind::Input, cause));
        }
        'values: while !known.exact && known.least <= most {
            for (_, parts) in &children {
                if deep(|| self.sum_has(memory, parts, known.least, &trail))? {
                    known.least += 1;
                    continue 'values;
                }
            }
            known.exact = true;
        }
        memory.known.insert(class, known);
        Ok(known)
    }

    /// Each move with the parts that it leaves, in the order in which they are tried.
    fn children(&self, at: &G::Position) -> Result<Vec<Child<G>>> {
        let with_parts = |mv| {
            let parts = self.parts(&self.game.play(at, &mv));
            (mv, parts)
        };
        let mut children: Vec<_> = all_moves(&self.game, at)?.into_iter().map(with_parts).collect();
        children.sort_by_cached_key(|(_, parts)| parts.last().map(|part| self.game.weight(part)));
        Ok(children)
    }
}

impl<G: Game> NimberOracle<G::Position, G::Move> for NimberSearch<G> {
    fn nimber(&self, at: &G::Position) -> Result<u64> {
        self.ask(|memory| self.sum(memory, &self.parts(at), &Trail::START))
    }

    fn has(&self, at: &G::Position, nimber: u64) -> Result<bool> {
        self.ask(|memory| self.sum_has(memory, &self.parts(at), nimber, &Trail::START))
    }

    fn move_to(&self, at: &G::Position, nimber: u64) -> Result<Option<G::Move>> {
        if let Some(heaps) = self.game.heaps(at)
            && let Some((heap, leaves)) = self.heaps.move_to(&heaps, nimber)?
            && let Some(mv) = self.game.heap_move(at, heap, leaves)
        {
            return Ok(Some(mv));
        }
        self.ask(|memory| {
            for (mv, parts) in self.children(at)? {
                if self.sum_has(memory, &parts, nimber, &Trail::START)? {
                    return Ok(Some(mv));
                }
            }
            Ok(None)
        })
    }
}
