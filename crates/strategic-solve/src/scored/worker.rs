//! One thread's alpha-beta search, always with a null window.
//!
//! **The window contract.** Asked whether the mover gets at least `least`, a search returns a
//! lower bound on the value that is `least` or more, or an upper bound that is less.
//!
//! A node first asks the game's hints about each child, then the table, and only then searches
//! those that are left, the lightest first.

use strategic_core::Key;
use strategic_core::game::{Children, Position, Question};

use super::ScoreSearch;
use super::bounds::Bounds;
use super::hashed::Hashed;
use super::store::{Memory, Slot};
use crate::meter::Pace;
use crate::team::{self, Halt, Searched};
use crate::trail::Trail;
use strategic_core::limits::check_moves;

/// Up to so many children, the next is found by looking at each, since the first is often enough.
const FEW: usize = 12;

pub(super) type Member<'t, P> = team::Member<'t, P, Slot, i64>;

/// A position that waits to be searched.
#[derive(Clone, Copy)]
struct Child {
    /// Where its position is among the worker's.
    place: usize,
    slot: Option<Slot>,
    /// Its weight, and then its move's place among the candidates.
    rank: u64,
}

fn heaviest_first(children: &mut [Child]) {
    children.sort_unstable_by_key(|child| !child.rank);
}

pub(super) struct Worker<'s, P: Position> {
    search: &'s ScoreSearch<'s, P>,
    memory: Memory<'s>,
    keyless: &'s Hashed<P>,
    member: Member<'s, P>,
    /// Those of every node on the line of play, the deepest node's last.
    children: Vec<Child>,
    /// Their positions. One is taken out when it is searched.
    positions: Vec<Option<P>>,
    key: Key,
    nodes: u64,
    until_poll: u64,
    pace: Pace,
    /// Why a poll has stopped the listing of children.
    halt: Option<Halt>,
}

impl<'s, P: Position> Worker<'s, P> {
    pub(super) fn new(
        search: &'s ScoreSearch<'s, P>,
        memory: Memory<'s>,
        keyless: &'s Hashed<P>,
        member: Member<'s, P>,
    ) -> Self {
        let ((children, key), pace) = (Default::default(), Pace::new(&search.limits));
        Self {
            search,
            memory,
            keyless,
            positions: Vec::new(),
            member,
            children,
            key,
            nodes: 0,
            until_poll: pace.stride(),
            pace,
            halt: None,
        }
    }

    /// What the hints and the table say of a position.
    pub(super) fn known(&mut self, at: &P) -> Bounds {
        let slot = self.slot(at);
        self.search.glance(at).and(self.read(at, slot))
    }

    /// Whether the mover gets at least `least`, by the window contract.
    pub(super) fn bound(&mut self, at: &P, least: i64) -> Searched<i64> {
        let bound = Trail::search(at, least, |at, least, trail| {
            let slot = self.slot(at);
            let known = self.search.glance(at).and(self.read(at, slot));
            known.answer(least).map_or_else(|| self.expand(at, slot, least, trail), Ok)
        });
        self.search.limits.count_stored(self.memory.report().0);
        bound
    }

    #[inline(always)]
    fn read(&self, at: &P, slot: Option<Slot>) -> Bounds {
        slot.map_or_else(|| self.keyless.read(at), |slot| self.memory.read(slot))
    }

    #[inline(always)]
    fn position(&self, child: &Child) -> &P {
        self.positions[child.place].as_ref().expect("it has not been searched")
    }

    fn slot(&mut self, at: &P) -> Option<Slot> {
        self.key.clear();
        self.search.game.canonical(at, &mut self.key).then(|| Slot::of(&self.key))
    }

    #[cold]
    fn check_limits(&mut self, moves: u64) -> Searched<()> {
        check_moves(moves as usize)?;
        self.search.game.check_fault()?;
        let (stored, must_grow) = self.memory.report();
        self.search.limits.report(stored)?;
        if let Some(section) = &self.search.section {
            section
                .keep_up(&|lists| self.memory.save(lists).and(self.search.game.check_fault()))?;
        }
        if must_grow {
            return Err(Halt::MustGrow);
        }
        let Self { member, memory, keyless, .. } = self;
        member.poll(|at, slot, least| {
            slot.map_or_else(|| keyless.read(at), |slot| memory.read(slot)).answer(least).is_some()
        })
    }

    /// Searches a position that nothing known settles, and stores the answer.
    fn expand(
        &mut self,
        at: &P,
        slot: Option<Slot>,
        least: i64,
        trail: &Trail<'_, P, i64>,
    ) -> Searched<i64> {
        let (first, places, nodes) = (self.children.len(), self.positions.len(), self.nodes);
        self.nodes += 1;
        let bound = loop {
            let listed = self.list(at, least);
            let best = match listed {
                Ok(best) if best < least && self.children.len() > first => best,
                settled => break settled,
            };
            let depth = self.member.enter(at, slot, least);
            let bound = trail.enter(at, least, |trail| self.settle(first, best, least, trail));
            if let Some(bound) = self.member.leave(depth, bound).transpose() {
                break bound;
            }
            // Another thread has the answer, unless the table has lost it already.
            self.children.truncate(first);
            self.positions.truncate(places);
            if let Some(bound) = self.read(at, slot).answer(least) {
                return Ok(bound);
            }
        };
        self.children.truncate(first);
        self.positions.truncate(places);
        let bound = bound?;
        let nodes = self.nodes - nodes;
        match slot {
            Some(slot) => self.memory.learn(slot, bound, least, nodes),
            None if self.keyless.learn(at, Bounds::from_answer(bound, least), nodes) => {
                self.memory.count_keyless()
            }
            None => {}
        }
        Ok(bound)
    }

    /// Appends the children that need a search, and returns the best bound that the others give. It
    /// stops at one that reaches `least`.
    #[inline]
    fn list(&mut self, at: &P, least: i64) -> Searched<i64> {
        let (search, first) = (self.search, self.children.len());
        let (max_score, is_flipped) = (search.widest.high, search.is_flipped);
        let mut question = Question { least, max_score, is_flipped, until_poll: self.until_poll };
        let best = search.game.children(at, &mut question, self);
        self.until_poll = question.until_poll;
        let Some(mut best) = best else { return Err(self.halt.take().expect("a poll has failed")) };
        if best >= least {
            return Ok(best);
        }
        for i in (first..self.children.len()).rev() {
            let child = &self.children[i];
            match child
                .slot
                .map_or_else(
                    || self.keyless.read(self.position(child)),
                    |slot| self.memory.read(slot),
                )
                .answer(1 - least)
            {
                Some(reply) if -reply >= least => return Ok(-reply),
                Some(reply) => {
                    best = best.max(-reply);
                    self.children.swap_remove(i);
                }
                None => {}
            }
        }
        if self.children.len() - first > FEW {
            heaviest_first(&mut self.children[first..]);
        }
        Ok(best)
    }

    /// Searches the children from number `first` on, until one reaches `least`.
    #[inline]
    fn settle(
        &mut self,
        first: usize,
        mut best: i64,
        least: i64,
        trail: &Trail<'_, P, i64>,
    ) -> Searched<i64> {
        let (mut searched, mut taken) = (0, Vec::new());
        while best < least {
            let child = match self.lightest(first) {
                Some(child) => {
                    searched += 1;
                    if self.member.is_taken(self.position(&child), child.slot, 1 - least, searched)
                    {
                        taken.push(child);
                        continue;
                    }
                    child
                }
                None if taken.is_empty() => break,
                None => taken.remove(0),
            };
            let position = self.positions[child.place].take().expect("each is searched once");
            // The search of one child may have settled another.
            let known = (searched > 1).then(|| self.read(&position, child.slot));
            let reply = match known.and_then(|known| known.answer(1 - least)) {
                Some(reply) => reply,
                None => self.expand(&position, child.slot, 1 - least, trail)?,
            };
            best = best.max(-reply);
        }
        Ok(best)
    }

    /// Takes the lightest of the children from number `first` on.
    #[inline]
    fn lightest(&mut self, first: usize) -> Option<Child> {
        let end = self.children.len();
        let last_few = first.max(end.saturating_sub(FEW))..end;
        last_few.min_by_key(|&i| self.children[i].rank).map(|i| self.children.swap_remove(i))
    }
}

impl<P: Position> Children<P> for Worker<'_, P> {
    fn push(&mut self, position: P, key: Option<&Key>, rank: u64) {
        let slot = key.map(Slot::of);
        slot.into_iter().for_each(|slot| self.memory.prefetch(slot));
        self.children.push(Child { place: self.positions.len(), slot, rank });
        self.positions.push(Some(position));
    }

    fn poll(&mut self, moves: u64) -> Option<u64> {
        let next = self.pace.next();
        self.halt = self.check_limits(moves).err();
        self.halt.is_none().then_some(next)
    }
}
