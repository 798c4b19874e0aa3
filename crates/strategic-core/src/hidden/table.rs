//! Every step of a puzzle whose states never move, and the counting bound that follows from them.
//!
//! Invariant: a table exists only if `actions` read nothing of its set, and each action has just one result in each
//! state of the start, which leaves that state as it is. So every set is a subset of the start, and has these actions.

use std::any::Any;
use std::ops::ControlFlow;

use super::known::Look;
use super::{Poll, Rules, Set};
use crate::Result;
use crate::game::AnyMove;
use crate::limits::MAX_MOVES;

/// The most states times actions. Stored proofs rely on a table up to this size.
const MAX_CELLS: usize = 1 << 28;
/// With fewer rounds left, it costs more to find the distinct actions than to try them all.
const LEAST_FOR_SYMMETRY: u32 = 3;

/// A loss, a win, or which of one action's observations is made.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Verdict(u16);

#[expect(missing_docs)]
impl Verdict {
    pub const LOST: Self = Self(0);
    pub const WON: Self = Self(1);

    pub(super) fn seen(number: usize) -> Option<Self> {
        u16::try_from(number + 2).ok().map(Self)
    }
}

/// The verdict of each action on each state.
pub struct Table {
    /// The legal actions. They are named by their ranks here.
    pub actions: Vec<AnyMove>,
    index: Box<dyn Any + Send + Sync>,
    /// A row for each state, so that a pass over the actions reads each row in order.
    cells: Vec<Verdict>,
    /// The most observations that one action has.
    most_seen: usize,
    /// The counting bound for each number of rounds, for as long as it grows and rules out some set.
    capacities: Vec<usize>,
    /// Every set of up to the first size is done, and none of over the second.
    done_sizes: [usize; 2],
}

impl Table {
    /// The table, if the puzzle has one. A puzzle with a counting bound of its own needs none.
    pub fn new(rules: &(dyn Rules + 'static), poll: Poll<'_>) -> Result<Option<Self>> {
        let (start, mut column) = (rules.start(), Vec::new());
        if start.is_empty() || rules.capacity(0).is_some() {
            return Ok(None);
        }
        let (mut listed, mut actions) = (rules.actions(start), Vec::new());
        while let Some(action) = listed.next() {
            poll()?;
            // The first action usually shows whether states move.
            let is_still = !actions.is_empty() || rules.column(&action, &mut column, poll)?;
            if !is_still
                || !listed.are_fixed()
                || actions.len() == MAX_MOVES.min(MAX_CELLS / start.len())
            {
                return Ok(None);
            }
            actions.push(action);
        }
        if !listed.are_fixed() {
            return Ok(None);
        }
        let mut cells = vec![Verdict::LOST; start.len() * actions.len()];
        let (mut most_seen, mut most_won) = (0, 0);
        for (rank, action) in actions.iter().enumerate() {
            if !rules.column(action, &mut column, poll)? {
                return Ok(None);
            }
            cells[rank..]
                .iter_mut()
                .step_by(actions.len())
                .zip(&column)
                .for_each(|(cell, &own)| *cell = own);
            let last = column.iter().max().map_or(0, |verdict| usize::from(verdict.0));
            most_seen = most_seen.max(last.saturating_sub(1));
            most_won = most_won.max(column.iter().filter(|&&it| it == Verdict::WON).count());
        }
        let (index, done_sizes) = (rules.index(&actions), done_sizes(rules, poll)?);
        // A set is done, or an action wins in some of its states and parts the others among its observations.
        let next = |&each: &usize| {
            Some(each * most_seen + most_won).filter(|&it| each < it && it < start.len())
        };
        let capacities = std::iter::successors(Some(done_sizes[1]), next).collect();
        Ok(Some(Self { actions, index, cells, most_seen, capacities, done_sizes }))
    }

    /// Each action's verdict on one state.
    pub fn row(&self, state: u32) -> &[Verdict] {
        &self.cells[state as usize * self.actions.len()..][..self.actions.len()]
    }

    /// Whether every set of this size is done, or none is. `None` if that depends on its states.
    pub fn done_by_size(&self, size: usize) -> Option<bool> {
        let [all, most] = self.done_sizes;
        (size <= all || size > most).then_some(size <= all)
    }

    /// The greatest size up to which every set is done.
    pub fn always_done(&self) -> usize {
        self.done_sizes[0]
    }

    /// Whether each subset of a set that is done is done too. A strategy for a set then wins its subsets.
    pub fn is_monotone(&self) -> bool {
        self.done_sizes[0] == self.done_sizes[1]
    }

    /// No larger set can be won in so many rounds.
    pub fn capacity(&self, rounds: u32) -> usize {
        self.capacities.get(rounds as usize).copied().unwrap_or(usize::MAX)
    }

    /// The distinct actions, if the game gives those and so many rounds make it worth asking.
    pub fn distinct(&self, rules: &dyn Rules, set: &Set, rounds: u32) -> Result<Option<Vec<u32>>> {
        if rounds < LEAST_FOR_SYMMETRY { Ok(None) } else { rules.distinct_ranks(set, &*self.index) }
    }

    /// Shows `visit` each action that cannot lose, and leaves no part of over `most` states. It is given the number
    /// of pairs of states that the action leaves together, where each state that goes on pairs with itself too.
    #[inline]
    pub fn sift<B>(
        &self,
        set: &[u32],
        among: Option<&[u32]>,
        most: usize,
        mut visit: impl FnMut(u32, u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let rows = Vec::from_iter(set.iter().map(|&state| self.row(state)));
        // For each verdict, its count above `base` and the most that it may have. Raising `base` clears the counts.
        let (mut tallies, mut base) = (vec![(0_u64, most as u64); self.most_seen + 2], 0);
        (tallies[usize::from(Verdict::LOST.0)].1, tallies[usize::from(Verdict::WON.0)].1) =
            (0, u64::MAX);
        'actions: for place in 0..among.map_or(self.actions.len(), <[_]>::len) {
            let (action, mut pairs) = (among.map_or(place, |ranks| ranks[place] as usize), 0);
            base += set.len() as u64;
            for row in &rows {
                let (tally, most) = &mut tallies[usize::from(row[action].0)];
                *tally = base.max(*tally) + 1;
                if *tally - base > *most {
                    continue 'actions;
                }
                pairs += *tally - base;
            }
            let won = tallies[usize::from(Verdict::WON.0)].0.saturating_sub(base);
            visit(action as u32, pairs - won * (won + 1) / 2)?;
        }
        ControlFlow::Continue(())
    }

    /// The sets that an action's observations leave, the largest first.
    pub fn parts(&self, set: &[u32], action: u32) -> Vec<Set> {
        let cell =
            |&state: &u32| u64::from(self.row(state)[action as usize].0) << 32 | u64::from(state);
        let mut cells =
            Vec::from_iter(set.iter().map(cell).filter(|it| it >> 32 > Verdict::WON.0.into()));
        cells.sort_unstable();
        let part = |cells: &[u64]| Set::from_iter(cells.iter().map(|&cell| cell as u32));
        let mut parts = Vec::from_iter(cells.chunk_by(|a, b| a >> 32 == b >> 32).map(part));
        parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
        parts
    }
}

/// Asks `done` about one set of each size. Where it reads only the size, the answer holds for all such sets.
fn done_sizes(rules: &dyn Rules, poll: Poll<'_>) -> Result<[usize; 2]> {
    let start = rules.start();
    let mut ask = |size| {
        let known = rules.known(start, size);
        poll().map(|()| (rules.is_done(&*known), rules.look(&*known)))
    };
    let [mut all, mut most] = [0, start.len()];
    while most > 0 {
        most = match ask(most)? {
            (false, Look::Nothing) => 0,
            (false, Look::Size) => most - 1,
            _ => break,
        };
    }
    while all < most && matches!(ask(all + 1)?, (true, Look::Nothing | Look::Size)) {
        all += 1;
    }
    Ok([all, most])
}
