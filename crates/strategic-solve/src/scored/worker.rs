//! One thread's alpha-beta search, always with a null window.
//!
//! **The window contract.** Asked whether the mover gets at least `least`, a search returns a
//! lower bound on the value that is `least` or more, or an upper bound that is less.
//!
//! A node first asks the game's hints about each child, then the table, and only then searches
//! those that are left, the lightest first. In a game that gives no order it asks the table first,
//! since a glance then counts the child's moves, and [`Order`] ranks the rest.

use std::sync::PoisonError;

use strategic_core::Key;
use strategic_core::game::{Children, Position, Question};
use strategic_core::limits::{check_moves, check_points};

use super::ScoreSearch;
use super::bounds::Bounds;
use super::keyless::{Keyless, Whole};
use super::order::Order;
use super::store::{Memory, Slot};
use crate::flat::Digest;
use crate::meter::Pace;
use crate::team::{self, Halt, Searched};
use crate::trail::Trail;

/// Past this depth, the search gives up its own order of moves.
const ASTRAY: usize = 1024;
/// Up to so many children, the next is found by looking at each, since the first is often enough.
const FEW: usize = 12;

pub(super) type Member<'t, P> = team::Member<'t, P, Slot, i64>;

/// What the opponent must get after a move with these points, if the move is to get less than `least`.
#[inline]
pub(super) fn asked_of_child(least: i64, points: i64) -> i64 {
    points.saturating_sub(least - 1)
}

/// Where a position's bounds are kept.
#[derive(Clone, Copy)]
enum Home {
    Keyed(Slot),
    Whole(Digest),
}

impl Home {
    #[inline]
    fn slot(self) -> Option<Slot> {
        if let Self::Keyed(slot) = self { Some(slot) } else { None }
    }
}

/// A position that waits to be searched.
#[derive(Clone, Copy)]
struct Child {
    /// Where its position is among the worker's.
    place: u32,
    /// Its move's number, if the search has ranked it itself.
    number: Option<u16>,
    home: Home,
    /// Its weight, and then its move's place among the candidates.
    rank: u64,
    points: i64,
}

fn heaviest_first(children: &mut [Child]) {
    children.sort_unstable_by_key(|child| !child.rank);
}

pub(super) struct Worker<'s, P: Position> {
    search: &'s ScoreSearch<'s, P>,
    memory: Memory<'s>,
    keyless: Whole<'s, P>,
    member: Member<'s, P>,
    order: Order,
    /// Whether it orders the moves itself.
    is_own: bool,
    /// Those of every node on the line of play, the deepest node's last.
    children: Vec<Child>,
    /// Their positions. One is taken out when it is searched.
    positions: Vec<Option<P>>,
    key: Key,
    nodes: u64,
    /// The nodes at the last poll, and the moves since.
    reported: u64,
    moves: u64,
    until_poll: u64,
    pace: Pace,
    /// Why a poll has stopped the listing of children.
    halt: Option<Halt>,
}

impl<'s, P: Position> Worker<'s, P> {
    pub(super) fn new(
        search: &'s ScoreSearch<'s, P>,
        memory: Memory<'s>,
        keyless: &'s Keyless<P>,
        member: Member<'s, P>,
    ) -> Self {
        let ((children, key, order), pace) = (Default::default(), Pace::new(&search.limits));
        Self {
            search,
            memory,
            keyless: keyless.open(),
            positions: Vec::new(),
            member,
            order,
            is_own: search.choice.is_own(),
            children,
            key,
            nodes: 0,
            reported: 0,
            moves: 0,
            until_poll: pace.stride(),
            pace,
            halt: None,
        }
    }

    /// What the hints and the table say of a position.
    pub(super) fn known(&mut self, at: &P) -> Bounds {
        let home = self.home(at);
        self.search.glance(at).0.and(self.read(at, home))
    }

    /// Whether the mover gets at least `least`, by the window contract.
    pub(super) fn bound(&mut self, at: &P, least: i64) -> Searched<i64> {
        let search = self.search;
        let orders = || search.orders.lock().unwrap_or_else(PoisonError::into_inner);
        self.order = orders().pop().unwrap_or_default();
        let bound = Trail::search(at, least, |at, least, trail| {
            let home = self.home(at);
            let known = self.search.glance(at).0.and(self.read(at, home));
            known.answer(least).map_or_else(|| self.expand(at, home, least, trail), Ok)
        });
        self.search.limits.count_stored(self.memory.report().0);
        orders().push(std::mem::take(&mut self.order));
        bound.map_err(
            |halt| if self.is_own && matches!(halt, Halt::Cycle) { Halt::Astray } else { halt },
        )
    }

    #[inline(always)]
    fn read(&self, at: &P, home: Home) -> Bounds {
        match home {
            Home::Keyed(slot) => self.memory.read(slot),
            Home::Whole(digest) => self.keyless.read(digest, at),
        }
    }

    #[inline(always)]
    fn position(&self, child: &Child) -> &P {
        self.positions[child.place as usize].as_ref().expect("it has not been searched")
    }

    fn home(&mut self, at: &P) -> Home {
        self.key.clear();
        match self.search.game.canonical(at, &mut self.key) {
            true => Home::Keyed(Slot::of(&self.key)),
            false => Home::Whole(Digest::of(at)),
        }
    }

    #[cold]
    fn check_limits(&mut self, moves: u64) -> Searched<()> {
        let ScoreSearch { game, limits, section, race, .. } = self.search;
        check_moves(moves as usize)?;
        self.moves += self.pace.stride();
        if self.pace.may_skip() {
            return Ok(());
        }
        game.check_fault()?;
        self.keyless.small.give_way();
        let (stored, must_grow) = self.memory.report();
        limits.report(stored)?;
        if let Some(section) = section {
            section.keep_up(&|lists| self.memory.save(lists).and(game.check_fault()))?;
        }
        if must_grow {
            return Err(Halt::MustGrow);
        }
        let nodes = self.nodes - std::mem::replace(&mut self.reported, self.nodes);
        let moves = std::mem::take(&mut self.moves);
        if game.has_points() {
            race.count(moves, nodes, stored);
            if race.is_due() {
                return Err(Halt::NewMethod);
            }
        }
        if self.is_own && limits.threads.get() > 1 {
            self.order.pool(&self.search.merits);
        }
        let Self { member, memory, keyless, .. } = self;
        member.poll(|at, slot, least| {
            let known = slot.map_or_else(|| keyless.read(Digest::of(at), at), |it| memory.read(it));
            known.answer(least).is_some()
        })
    }

    /// Searches a position that nothing known settles, and stores the answer.
    fn expand(
        &mut self,
        at: &P,
        home: Home,
        least: i64,
        trail: &Trail<'_, P, i64>,
    ) -> Searched<i64> {
        let (first, places, nodes) = (self.children.len(), self.positions.len(), self.nodes);
        self.nodes += 1;
        if let Home::Whole(digest) = home {
            self.keyless.small.prefetch_cell(digest);
        }
        let bound = loop {
            let listed = self.list(at, least, trail.depth());
            let best = match listed {
                Ok(best) if best < least && self.children.len() > first => best,
                settled => break settled,
            };
            let (depth, tried) =
                (self.member.enter(at, home.slot(), least), self.order.tried.len());
            let bound = trail.enter(at, least, |trail| self.settle(first, best, least, trail));
            if matches!(bound, Ok(bound) if bound >= least) {
                self.order.credit(trail.depth() % 2, tried, self.nodes - nodes);
            }
            self.order.tried.truncate(tried);
            if let Some(bound) = self.member.leave(depth, bound).transpose() {
                break bound;
            }
            // Another thread has the answer, unless the table has lost it already.
            self.children.truncate(first);
            self.positions.truncate(places);
            if let Some(bound) = self.read(at, home).answer(least) {
                return Ok(bound);
            }
        };
        self.children.truncate(first);
        self.positions.truncate(places);
        let bound = bound?;
        let nodes = self.nodes - nodes;
        match home {
            Home::Keyed(slot) => self.memory.learn(slot, bound, least, nodes),
            Home::Whole(digest) if self.keyless.learn(digest, at, bound, least, nodes) => {
                self.memory.count_keyless()
            }
            Home::Whole(_) => {}
        }
        Ok(bound)
    }

    /// Appends the children that need a search, and returns the best bound that the others give. It
    /// stops at one that reaches `least`.
    #[inline]
    fn list(&mut self, at: &P, least: i64, depth: usize) -> Searched<i64> {
        let (search, first) = (self.search, self.children.len());
        let (max_score, is_flipped) = (search.widest.high, search.is_flipped);
        let mut question = Question { least, max_score, is_flipped, until_poll: self.until_poll };
        let best = if !self.is_own {
            if search.choice.look(&*search.game, at) {
                return Err(Halt::NewMethod);
            }
            search.game.children(at, &mut question, self)
        } else if depth < ASTRAY {
            let mut numbers = std::mem::take(&mut self.order.numbers);
            let best = search.game.numbered_children(at, &mut question, &mut numbers, self);
            self.order.numbers = numbers;
            best
        } else {
            return Err(Halt::Astray);
        };
        self.until_poll = question.until_poll;
        let Some(best) = best else { return Err(self.halt.take().expect("a poll has failed")) };
        let mut best = self.sift(first, best, least, |worker, i| {
            let child = &worker.children[i];
            Ok(match child.home {
                Home::Keyed(slot) => worker.memory.read(slot),
                Home::Whole(digest) => worker.keyless.read(digest, worker.position(child)),
            })
        })?;
        if self.is_own {
            best = self.sift(first, best, least, |worker, i| worker.rank(i, depth % 2))?;
        }
        if best < least && self.children.len() - first > FEW {
            heaviest_first(&mut self.children[first..]);
        }
        Ok(best)
    }

    /// Drops those of the children from number `first` on that `known` settles, until one reaches
    /// `least`, and returns the best bound so far.
    #[inline(always)]
    fn sift(
        &mut self,
        first: usize,
        mut best: i64,
        least: i64,
        known: impl Fn(&mut Self, usize) -> Searched<Bounds>,
    ) -> Searched<i64> {
        for i in (first..self.children.len()).rev() {
            if best >= least {
                break;
            }
            let points = self.children[i].points;
            if let Some(reply) = known(self, i)?.answer(asked_of_child(least, points)) {
                best = best.max(points.saturating_sub(reply));
                self.children.swap_remove(i);
            }
        }
        Ok(best)
    }

    /// Gives a child whose move has been numbered its rank, and returns what a glance tells of it.
    #[inline]
    fn rank(&mut self, child: usize, side: usize) -> Searched<Bounds> {
        self.until_poll = match self.until_poll {
            ..=1 => self.check_limits(0).map(|()| self.pace.next())?,
            left => left - 1,
        };
        let (bounds, replies) = self.search.glance(self.position(&self.children[child]));
        let Child { number, rank, points, .. } = &mut self.children[child];
        let number = *number.insert((*rank >> 32) as u16);
        *rank = self.order.rank(side, number, *rank as u32, *points, replies);
        Ok(bounds)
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
                    let asked = asked_of_child(least, child.points);
                    if self.member.is_taken(
                        self.position(&child),
                        child.home.slot(),
                        asked,
                        searched,
                    ) {
                        taken.push(child);
                        continue;
                    }
                    child
                }
                None if taken.is_empty() => break,
                None => taken.remove(0),
            };
            let position =
                self.positions[child.place as usize].take().expect("each is searched once");
            let asked = asked_of_child(least, child.points);
            if child.points != 0 {
                // A question starts within the limit, so this is past it only if the play's points are.
                check_points(asked.unsigned_abs().saturating_sub(2) / 2)?;
            }
            self.order.tried.extend(child.number);
            // The search of one child may have settled another.
            let known = (searched > 1).then(|| self.read(&position, child.home));
            let reply = match known.and_then(|known| known.answer(asked)) {
                Some(reply) => reply,
                None => self.expand(&position, child.home, asked, trail)?,
            };
            best = best.max(child.points.saturating_sub(reply));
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
    fn push(&mut self, position: P, key: Option<&Key>, rank: u64, points: i64) {
        let home =
            key.map_or_else(|| Home::Whole(Digest::of(&position)), |it| Home::Keyed(Slot::of(it)));
        match home {
            Home::Keyed(slot) => self.memory.prefetch(slot),
            Home::Whole(digest) => self.keyless.small.prefetch(digest),
        }
        let place = self.positions.len() as u32;
        self.children.push(Child { place, number: None, home, rank, points });
        self.positions.push(Some(position));
    }

    fn poll(&mut self, moves: u64) -> Option<u64> {
        self.halt = self.check_limits(moves).err();
        self.halt.is_none().then(|| self.pace.next())
    }
}
