//! One thread's alpha-beta search, always with a null window.
//!
//! **The window contract.** Asked whether the mover gets at least `least`, a search returns a
//! lower bound on the value that is `least` or more, or an upper bound that is less.
//!
//! A node first asks the game's hints about each child, then the table, and only then searches
//! those that are left, the lightest first.

use strategic_core::game::check_fault;
use strategic_core::stack::deep;
use strategic_core::{Game, Key};

use super::ScoreSearch;
use super::bounds::Bounds;
use super::store::{Memory, Slot};
use crate::limits::{Pace, check_moves};
use crate::team::{self, Halt, Searched};
use crate::trail::Trail;

/// Up to so many children, the next is found by looking at each, since the first is often enough.
const FEW: usize = 12;

pub(super) type Member<'t, P> = team::Member<'t, P, Slot, i64>;

/// A position that waits to be searched.
pub(super) struct Child<P> {
    position: P,
    slot: Option<Slot>,
    /// Its weight, and then its move's place among the candidates.
    rank: u64,
}

pub(super) struct Worker<'s, G: Game> {
    search: &'s ScoreSearch<G>,
    memory: Memory<'s, G::Position>,
    member: Member<'s, G::Position>,
    /// Those of every node on the line of play, the deepest node's last.
    children: Vec<Child<G::Position>>,
    key: Key,
    nodes: u64,
    until_poll: u64,
    pace: Pace,
}

impl<'s, G: Game> Worker<'s, G> {
    pub(super) fn new(
        search: &'s ScoreSearch<G>,
        memory: Memory<'s, G::Position>,
        member: Member<'s, G::Position>,
    ) -> Self {
        let (children, key) = Default::default();
        Self {
            search,
            memory,
            member,
            children,
            key,
            nodes: 0,
            until_poll: Pace::FIRST,
            pace: Pace::START,
        }
    }

    /// What the hints and the table say of a position.
    pub(super) fn known(&mut self, at: &G::Position) -> Bounds {
        let slot = self.slot(at);
        self.search.glance(at).and(self.memory.read(at, slot))
    }

    /// Whether the mover gets at least `least`, by the window contract.
    pub(super) fn bound(&mut self, at: &G::Position, least: i64) -> Searched<i64> {
        let slot = self.slot(at);
        let known = self.search.glance(at).and(self.memory.read(at, slot));
        let bound =
            known.answer(least).map_or_else(|| self.expand(at, slot, least, &Trail::START), Ok);
        self.search.limits.count_stored(self.memory.report().0);
        bound
    }

    #[inline(always)]
    fn slot(&mut self, at: &G::Position) -> Option<Slot> {
        self.key.clear();
        self.search.game.canonical(at, &mut self.key).then(|| Slot::of(&self.key))
    }

    #[cold]
    fn poll(&mut self) -> Searched<()> {
        self.until_poll = self.pace.next();
        check_fault(&self.search.game)?;
        let (stored, wants_room) = self.memory.report();
        self.search.limits.report(stored)?;
        if let Some(section) = &self.search.section {
            section.keep_up(|lists| self.memory.save(lists))?;
        }
        if wants_room {
            return Err(Halt::WantsRoom);
        }
        self.member.poll(|at, slot, least| self.memory.read(at, slot).answer(least).is_some())
    }

    /// Searches a position that nothing known settles, and stores the answer.
    fn expand(
        &mut self,
        at: &G::Position,
        slot: Option<Slot>,
        least: i64,
        trail: &Trail<'_, G::Position>,
    ) -> Searched<i64> {
        let (first, nodes) = (self.children.len(), self.nodes);
        self.nodes += 1;
        let bound = loop {
            let listed = self.list(at, least);
            let best = match listed {
                Ok(best) if best < least && self.children.len() > first => best,
                settled => break settled,
            };
            let depth = self.member.enter(at, slot, least);
            let bound = trail.to(at).and_then(|trail| self.settle(first, best, least, &trail));
            if let Some(bound) = self.member.leave(depth, bound).transpose() {
                break bound;
            }
            // Another thread has the answer, unless the table has lost it already.
            self.children.truncate(first);
            if let Some(bound) = self.memory.read(at, slot).answer(least) {
                return Ok(bound);
            }
        };
        self.children.truncate(first);
        let bound = bound?;
        self.memory.learn(at, slot, bound, least, self.nodes - nodes);
        Ok(bound)
    }

    /// Appends the children that need a search, and returns the best bound that the others give. It
    /// stops at one that reaches `least`.
    #[inline]
    fn list(&mut self, at: &G::Position, least: i64) -> Searched<i64> {
        let (search, first) = (self.search, self.children.len());
        let (mut best, mut count) = (-Bounds::INFINITY, 0);
        for mv in search.game.candidates(at) {
            count += 1;
            self.until_poll -= 1;
            if self.until_poll == 0 {
                check_moves(count as usize)?;
                self.poll()?;
            }
            let position = search.game.play(at, &mv);
            match search.glance(&position).answer(1 - least) {
                Some(reply) if -reply >= least => return Ok(-reply),
                Some(reply) => best = best.max(-reply),
                None => {
                    let slot = self.slot(&position);
                    self.memory.prefetch(slot);
                    let rank = u64::from(search.game.weight(&position)) << 32 | count;
                    self.children.push(Child { position, slot, rank });
                }
            }
        }
        if count == 0 {
            return Ok(search.game.score(at).get());
        }
        for i in (first..self.children.len()).rev() {
            let Child { position, slot, .. } = &self.children[i];
            match self.memory.read(position, *slot).answer(1 - least) {
                Some(reply) if -reply >= least => return Ok(-reply),
                Some(reply) => {
                    best = best.max(-reply);
                    self.children.swap_remove(i);
                }
                None => {}
            }
        }
        if self.children.len() - first > FEW {
            self.children[first..].sort_unstable_by_key(|child| !child.rank);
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
        trail: &Trail<'_, G::Position>,
    ) -> Searched<i64> {
        let (mut searched, mut taken) = (0, Vec::new());
        while best < least {
            let child = match self.lightest(first) {
                Some(child) => {
                    searched += 1;
                    if self.member.is_taken(&child.position, child.slot, 1 - least, searched) {
                        taken.push(child);
                        continue;
                    }
                    child
                }
                None if taken.is_empty() => break,
                None => taken.remove(0),
            };
            // The search of one child may have settled another.
            let known = (searched > 1).then(|| self.memory.read(&child.position, child.slot));
            let reply = match known.and_then(|known| known.answer(1 - least)) {
                Some(reply) => reply,
                None => deep(|| self.expand(&child.position, child.slot, 1 - least, trail))?,
            };
            best = best.max(-reply);
        }
        Ok(best)
    }

    /// Takes the lightest of the children from number `first` on.
    #[inline]
    fn lightest(&mut self, first: usize) -> Option<Child<G::Position>> {
        let end = self.children.len();
        let last_few = first.max(end.saturating_sub(FEW))..end;
        last_few.min_by_key(|&i| self.children[i].rank).map(|i| self.children.swap_remove(i))
    }
}
