//! The options of every part on a thread's line of play, as a stack.

use std::ops::Range;

use strategic_core::Result;
use strategic_core::game::{LATEST_PARTS, Position, Rules};

use super::forecast::Forecast;
use super::{Known, Memory};
use crate::meter::Meter;
use strategic_core::limits::check_moves;

/// Each refuted value takes one part in so many off a part's weight, up to [`MAX_DISCOUNTS`] times: its
/// options have been searched before, and much of the next search will be found in the table.
const DISCOUNT: u32 = 22;
const MAX_DISCOUNTS: u32 = 6;
/// Ends a list of parts.
const NONE: u32 = u32::MAX;

/// Every part of every option of one position.
pub(super) struct Listing<P> {
    /// Each with the number of its move.
    pub(super) parts: Vec<(u32, P)>,
    pub(super) moves: usize,
    buffer: Vec<P>,
    /// Whether any option so far was other than one part.
    has_split: bool,
}

impl<P> Listing<P> {
    pub(super) fn new() -> Self {
        Self { parts: Vec::new(), moves: 0, buffer: Vec::new(), has_split: false }
    }

    #[inline]
    pub(super) fn fill(&mut self, game: &dyn Rules<P>, at: &P, meter: &Meter) -> Result<()> {
        self.parts.clear();
        self.moves = match game.option_parts(at, &mut self.parts) {
            Some(moves) => moves,
            None => meter.options(game, at, |number, option, _| {
                game.revised_parts(LATEST_PARTS, &option, &mut self.buffer);
                self.parts.extend(self.buffer.drain(..).map(|part| (number as u32, part)));
                Result::<()>::Ok(())
            })?,
        };
        if self.moves == 0 {
            game.end_score(at)?;
        }
        self.has_split |= self.parts.len() != self.moves;
        check_moves(self.moves)
    }
}

/// A sum of parts, some of them solved.
#[derive(Clone, Copy)]
struct Sum {
    /// The XOR of its solved parts.
    solved: u64,
    /// The first of its other parts, which is the heaviest. Before they are listed, how many.
    first: u32,
    weight: u32,
}

pub(super) struct Options<P> {
    listing: Listing<P>,
    pub(super) forecast: Forecast,
    /// Which of the listing's parts are not solved, and what is known of each.
    unsolved: Vec<(u32, Known)>,
    sums: Vec<Sum>,
    /// Unsolved parts, each with the next of the same sum.
    parts: Vec<(P, u32)>,
    /// Sums that need a search: each one's weight, and in the low half its place.
    order: Vec<u64>,
}

/// The heights of the stacks of [`Options`].
#[derive(Clone, Copy)]
pub(super) struct Mark(usize, usize, usize);

impl<P: Position> Options<P> {
    pub(super) fn new() -> Self {
        let (unsolved, sums, parts, order) = Default::default();
        Self { listing: Listing::new(), forecast: Forecast::new(), unsolved, sums, parts, order }
    }

    #[inline]
    pub(super) fn mark(&self) -> Mark {
        Mark(self.sums.len(), self.parts.len(), self.order.len())
    }

    #[inline]
    pub(super) fn rewind(&mut self, Mark(sums, parts, order): Mark) {
        self.sums.truncate(sums);
        self.parts.truncate(parts);
        self.order.truncate(order);
    }

    /// How many options the line of play has.
    #[inline]
    pub(super) fn height(&self) -> usize {
        self.sums.len()
    }

    /// Whether the game's `parts` has been of any use.
    #[inline]
    pub(super) fn have_split(&self) -> bool {
        self.listing.has_split
    }

    /// Lists a position's options, and returns their number.
    #[inline]
    pub(super) fn list(&mut self, game: &dyn Rules<P>, at: &P, meter: &Meter) -> Result<usize> {
        self.listing.fill(game, at, meter).map(|()| self.listing.moves)
    }

    /// Sets the options just listed aside, so that others can be listed.
    pub(super) fn take_listing(&mut self) -> Listing<P> {
        let parts = Vec::with_capacity(self.listing.parts.len());
        std::mem::replace(&mut self.listing, Listing { parts, ..Listing::new() })
    }

    pub(super) fn restore_listing(&mut self, listing: Listing<P>) {
        self.listing = listing;
    }

    /// Stacks the options just listed, and returns the values that they are known to have.
    #[inline]
    pub(super) fn look_up(&mut self, memory: &Memory<'_, P>) -> Known {
        let base = self.sums.len();
        self.sums.resize(base + self.listing.moves, Sum { solved: 0, first: 0, weight: 0 });
        let (sums, parts) = (&mut self.sums[base..], &self.listing.parts);
        // Whether a part is solved is a toss-up, so nothing here branches on it.
        self.unsolved.resize(parts.len(), (0, Known::NOTHING));
        let (unsolved, mut count) = (&mut self.unsolved[..], 0);
        memory.recall_each(parts, |i, known| {
            let (sum, is_open) = (&mut sums[parts[i].0 as usize], known.nimber().is_none());
            sum.solved ^= std::hint::select_unpredictable(is_open, 0, known.payload());
            sum.first += u32::from(is_open);
            unsolved[count] = (i as u32, known);
            count += usize::from(is_open);
        });
        self.unsolved.truncate(count);
        let value = |sum: &Sum| Known::not(sum.solved).0 * u32::from(sum.first == 0);
        Known(sums.iter().fold(0, |refuted, sum| refuted | value(sum)))
    }

    /// Orders the options just looked up that are not known to have a low nimber, the lightest
    /// first, and returns their ranks.
    #[inline]
    pub(super) fn sort(&mut self, game: &dyn Rules<P>) -> Range<usize> {
        let base = self.sums.len() - self.listing.moves;
        self.sums[base..].iter_mut().for_each(|sum| sum.first = NONE);
        for &(i, known) in &self.unsolved {
            let (number, part) = &self.listing.parts[i as usize];
            let (sum, weight) = (&mut self.sums[base + *number as usize], game.weight(part));
            let weight = weight - weight / DISCOUNT * known.refuted().min(MAX_DISCOUNTS);
            let place = self.parts.len() as u32;
            let next = if sum.first == NONE || weight > sum.weight {
                sum.weight = weight;
                std::mem::replace(&mut sum.first, place)
            } else {
                std::mem::replace(&mut self.parts[sum.first as usize].1, place)
            };
            self.parts.push((part.clone(), next));
        }
        let start = self.order.len();
        let sums = (base as u64..).zip(&self.sums[base..]);
        let open = sums.filter(|(_, sum)| sum.first != NONE || sum.solved >= Known::MASKED);
        self.order.extend(open.map(|(place, sum)| u64::from(sum.weight) << 32 | place));
        self.order[start..].sort_unstable();
        start..self.order.len()
    }

    #[inline]
    fn sum(&self, rank: usize) -> &Sum {
        &self.sums[self.order[rank] as u32 as usize]
    }

    /// The XOR of an option's solved parts.
    #[inline]
    pub(super) fn solved(&self, rank: usize) -> u64 {
        self.sum(rank).solved
    }

    /// The part of an option to search next, and whether it is the last: the heaviest is.
    #[inline]
    pub(super) fn next_part(&self, rank: usize) -> Option<(P, bool)> {
        let (heaviest, next) = self.parts.get(self.sum(rank).first as usize)?;
        let lighter = self.parts.get(*next as usize);
        Some((lighter.map_or(heaviest, |(part, _)| part).clone(), lighter.is_none()))
    }

    /// Records the nimber of [`next_part`](Self::next_part).
    #[inline]
    pub(super) fn solve_part(&mut self, rank: usize, nimber: u64) {
        let sum = &mut self.sums[self.order[rank] as u32 as usize];
        sum.solved ^= nimber;
        match self.parts.get(self.parts[sum.first as usize].1 as usize) {
            Some(&(_, after)) => self.parts[sum.first as usize].1 = after,
            None => sum.first = NONE,
        }
    }
}
