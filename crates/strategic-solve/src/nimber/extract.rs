//! Turns what a search has learnt into facts for the checker.
//!
//! It retraces only the questions that the answer rests on. A second store holds what has been
//! written, which is just what the checker will know at that point. Whatever the search's own
//! store lacks is searched again, so that is a matter of time and never of correctness.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};
use strategic_core::game::{LATEST_PARTS, Position, single_heaps};
use strategic_core::stack::deep;

use super::options::Listing;
use super::worker::Worker;
use super::{Known, Memory, Slot};
use crate::facts::{Facts, contradiction};
use crate::meter::Meter;
use crate::table::lightest_first;
use crate::team::Searched;
use crate::trail::Trail;

/// One part of a sum that is being proved.
#[derive(Clone)]
struct Part<P> {
    position: P,
    /// Its nimber, if the search knows it.
    nimber: Option<u64>,
    /// Whether the checker knows it too.
    is_proved: bool,
    slot: Slot,
}

/// How a sum is reached from the fact being proved.
#[derive(Clone, Copy)]
struct Route<'t, P> {
    /// The fact's part and the number of a move there. `None` for the start of the game.
    from: Option<(&'t P, usize)>,
    trail: &'t Trail<'t, P>,
}

pub(super) struct Extractor<'e, 's, 'w, P: Position> {
    worker: &'e mut Worker<'s, P>,
    meter: &'e Meter<'e>,
    written: Memory<'e, P>,
    facts: &'e mut Facts<'w>,
    /// The parts of the sums being proved, as a stack.
    parts: Vec<Part<P>>,
    listing: Listing<P>,
    buffer: Vec<P>,
    labels: [String; 2],
}

impl<'e, 's, 'w, P: Position> Extractor<'e, 's, 'w, P> {
    pub(super) fn new(
        worker: &'e mut Worker<'s, P>,
        meter: &'e Meter<'e>,
        written: Memory<'e, P>,
        facts: &'e mut Facts<'w>,
    ) -> Self {
        let (parts, buffer, labels) = Default::default();
        Self { worker, meter, written, facts, parts, listing: Listing::new(), buffer, labels }
    }

    /// Proves the nimber of each of a position's parts, or only that their XOR is not `refuted`.
    /// Returns how many there are.
    pub(super) fn prove(&mut self, at: &P, refuted: Option<u64>) -> Searched<usize> {
        let (sum, route) = (self.push_sum(at, None)?, Route { from: None, trail: &Trail::START });
        match refuted {
            Some(value) => self.refute_sum(sum.clone(), value, &route)?,
            None => drop(self.prove_sum(sum.clone(), None, &route)?),
        }
        Ok(sum.len())
    }

    /// Stacks a position's parts. If it is to be shown not to have the value `refuted`, and that is
    /// plain at once, there are none.
    fn push_sum(&mut self, at: &P, refuted: Option<u64>) -> Searched<Range<usize>> {
        let (search, start) = (self.worker.search, self.parts.len());
        let mut parts = std::mem::take(&mut self.buffer);
        search.game.revised_parts(LATEST_PARTS, at, &mut parts);
        if let ([only], Some(value)) = (&parts[..], refuted)
            && self.written.recall(only).is(value).is_some()
        {
            parts.clear();
        }
        for position in parts.drain(..) {
            let mut part = Part {
                nimber: self.written.recall(&position).nimber(),
                is_proved: true,
                slot: None,
                position,
            };
            if part.nimber.is_none() {
                self.identify(&mut part)?;
            }
            self.parts.push(part);
        }
        self.buffer = parts;
        Ok(start..self.parts.len())
    }

    fn identify(&mut self, part: &mut Part<P>) -> Searched<()> {
        let (search, position) = (self.worker.search, &part.position);
        part.nimber = search.outside(position)?;
        if let Some(heaps) = single_heaps(search.game.heaps(position)) {
            heaps.as_slice().iter().try_for_each(|&heap| self.facts.cover(heap, &search.heaps))?;
            part.nimber
                .and_then(Known::exactly)
                .into_iter()
                .for_each(|known| self.written.note(position, known));
            return Ok(());
        }
        part.slot = self.worker.memory.slot(&*search.game, position);
        self.written.prefetch(part.slot);
        let written = self.written.fetch(part.slot, position).nimber();
        part.is_proved = written.is_some();
        part.nimber = part
            .nimber
            .or(written)
            .or_else(|| self.worker.memory.read(part.slot, position).nimber());
        Ok(())
    }

    /// The sum's nimber, if the search knows those of all its parts.
    fn value(&self, sum: Range<usize>) -> Option<u64> {
        self.parts[sum].iter().try_fold(0, |value, part| Some(value ^ part.nimber?))
    }

    /// Proves the nimber of each of a sum's parts but `spared`, and returns their XOR.
    fn prove_sum(
        &mut self,
        sum: Range<usize>,
        spared: Option<usize>,
        route: &Route<'_, P>,
    ) -> Searched<u64> {
        sum.clone()
            .filter(|&i| Some(i) != spared)
            .try_fold(0, |value, i| Ok(value ^ self.prove_has(i, i - sum.start, route)?))
    }

    /// Proves that a sum has not this value.
    fn refute_sum(&mut self, sum: Range<usize>, value: u64, route: &Route<'_, P>) -> Searched<()> {
        let game = &self.worker.search.game;
        let mut unproved = sum.clone().filter(|&i| !self.parts[i].is_proved);
        let hardest = match sum.len() {
            1 => unproved.next(),
            _ => unproved.max_by_key(|&i| {
                (self.parts[i].nimber.is_none(), game.weight(&self.parts[i].position))
            }),
        };
        let Some(spared) = hardest else { return Ok(()) };
        let value = value ^ self.prove_sum(sum.clone(), Some(spared), route)?;
        let Part { position, slot, nimber, .. } = self.parts[spared].clone();
        if self.written.read(slot, &position).is(value).is_some() {
            return Ok(());
        }
        let witness = if value < Known::MASKED {
            self.witness(&position, value, nimber.is_none())?
        } else {
            None
        };
        let Some(witness) = witness else {
            return self.prove_has(spared, spared - sum.start, route).map(drop);
        };
        self.write(route, spared - sum.start, value, Some((&position, witness)))?;
        let trail = route.trail.to(&position)?;
        let reached = game.option(&position, witness).ok_or_else(contradiction)?;
        let reached = self.push_sum(&reached, None)?;
        let route = Route { from: Some((&position, witness)), trail: &trail };
        if self.prove_sum(reached.clone(), None, &route)? != value {
            return Err(contradiction().into());
        }
        self.parts.truncate(reached.start);
        self.written.learn(
            slot,
            &position,
            self.written.read(slot, &position).and(Known::not(value)),
            0,
        );
        Ok(())
    }

    /// Proves the nimber of a stacked part, which is number `index` of its sum, and returns it.
    fn prove_has(&mut self, place: usize, index: usize, route: &Route<'_, P>) -> Searched<u64> {
        if let Part { is_proved: true, nimber: Some(nimber), .. } = self.parts[place] {
            return Ok(nimber);
        }
        let Part { position, slot, nimber, .. } = self.parts[place].clone();
        let nimber = nimber.map_or_else(|| self.worker.sum(std::slice::from_ref(&position)), Ok)?;
        if self.written.read(slot, &position).nimber().is_none() {
            self.write(route, index, nimber, None)?;
            deep(|| self.prove_options(&position, nimber, &route.trail.to(&position)?))?;
            self.written.learn(
                slot,
                &position,
                Known::exactly(nimber).ok_or_else(contradiction)?,
                0,
            );
        }
        (self.parts[place].nimber, self.parts[place].is_proved) = (Some(nimber), true);
        Ok(nimber)
    }

    /// Proves that some option has each value below `nimber`, and none has that.
    fn prove_options(&mut self, at: &P, nimber: u64, trail: &Trail<'_, P>) -> Searched<()> {
        let (search, base) = (self.worker.search, self.parts.len());
        let (game, meter) = (&search.game, self.meter);
        let mut sums = Vec::with_capacity(32);
        // For each lower value, the cost and the number of the cheapest option known to have it.
        let mut lower = vec![None; nimber as usize];
        meter.options(&**game, at, |number, option, _| {
            let sum = self.push_sum(&option, (nimber == 0).then_some(0))?;
            if let Some(best) = self
                .value(sum.clone())
                .and_then(|value| lower.get_mut(usize::try_from(value).ok()?))
            {
                let unproved = self.parts[sum.clone()].iter().filter(|part| !part.is_proved);
                let candidate = (unproved.map(|part| game.weight(&part.position)).max(), number);
                *best = Some(best.map_or(candidate, |best| candidate.min(best)));
            }
            sums.push(sum);
            Searched::Ok(())
        })?;
        self.worker.spend(sums.len())?;
        let route = |number| Route { from: Some((at, number)), trail };
        for (value, best) in (0..).zip(lower) {
            let number = match best {
                Some((_, number)) => number,
                None => self.witness(at, value, true)?.ok_or_else(contradiction)?,
            };
            self.prove_sum(sums[number].clone(), None, &route(number))?;
        }
        let moves = sums.len();
        for (number, sum) in sums.into_iter().enumerate() {
            meter.tick()?;
            self.refute_sum(sum, nimber, &route(number))?;
        }
        self.facts.needs().moves(moves);
        self.parts.truncate(base);
        Ok(())
    }

    /// The number of a move to a sum of this value, as light a one as is known. If none is known
    /// and `may_search`, one is searched for.
    fn witness(&mut self, at: &P, value: u64, may_search: bool) -> Searched<Option<usize>> {
        let search = self.worker.search;
        self.listing.fill(&*search.game, at, self.meter)?;
        self.worker.spend(self.listing.moves)?;
        // Whether all of each option's parts are solved, and their XOR.
        let mut options: SmallVec<[(bool, u64); 32]> = smallvec![(true, 0); self.listing.moves];
        let parts = &self.listing.parts;
        self.worker.memory.recall_each(parts, |i, known| {
            let (is_solved, sum) = &mut options[parts[i].0 as usize];
            *is_solved &= known.nimber().is_some();
            *sum ^= known.payload();
        });
        let is_recalled = options.contains(&(true, value));
        let is_wanted = |&number: &usize| {
            if is_recalled { options[number] == (true, value) } else { !options[number].0 }
        };
        // The weight of the heaviest part of each option that is wanted.
        let mut weights: SmallVec<[u32; 32]> = smallvec![0; options.len()];
        for (number, part) in parts.iter().filter(|part| is_wanted(&(part.0 as usize))) {
            weights[*number as usize] = search.game.weight(part).max(weights[*number as usize]);
        }
        if is_recalled {
            return Ok((0..options.len()).filter(is_wanted).min_by_key(|&number| weights[number]));
        }
        let order: Vec<usize> = lightest_first(weights.into_vec()).filter(is_wanted).collect();
        let parts_of = |number: usize| {
            parts.iter().filter(move |part| part.0 as usize == number).map(|(_, part)| part)
        };
        for &number in &order {
            let mut sum = Some(0);
            for part in parts_of(number) {
                let Some(before) = sum else { break };
                sum = self.worker.look_up(part)?.map(|nimber| before ^ nimber);
            }
            if sum == Some(value) {
                return Ok(Some(number));
            }
        }
        for number in order.into_iter().filter(|_| may_search) {
            let mut sum: Vec<_> = parts_of(number).cloned().collect();
            super::heaviest_first(&*search.game, &mut sum);
            if self.worker.sum_has(&sum, value)? {
                return Ok(Some(number));
            }
        }
        Ok(None)
    }

    fn write(
        &mut self,
        route: &Route<'_, P>,
        index: usize,
        value: u64,
        witness: Option<(&P, usize)>,
    ) -> Searched<()> {
        let game = &self.worker.search.game;
        for (label, mv) in self.labels.iter_mut().zip([route.from, witness]) {
            if let Some((at, number)) = mv {
                game.spell(at, number, label);
                self.facts.needs().moves(number + 1);
            }
        }
        let [via, reply] = &self.labels;
        Ok(self.facts.fact(
            route.trail.depth() + 1,
            route.from.map(|_| &via[..]),
            index,
            value,
            witness.map(|_| &reply[..]),
        )?)
    }
}
