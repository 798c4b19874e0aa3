//! Checks the list of the `nimbers` form.
//!
//! Invariant: `path` holds the facts that are stated and not yet admitted, each about a part of an
//! option of the one before. A fact is admitted as it leaves the path, and only if it follows from
//! the definition of the mex and from what was admitted before it. So by induction on the order
//! of admission every admitted fact is true, and none rests on itself. The lemmas are admitted first, unproved.

use strategic_core::game::{Position, Rules};
use strategic_core::text::clipped;
use strategic_core::{Error, ErrorKind, Place, Result};

use super::labels::{Labels, label};
use super::sums::{Shown, Value};
use super::{Budget, Observer, Premises, Rejection, Trust, Trusted};
use crate::format::{Entry, Fact, Reader};

/// A fact on the path.
struct Frame<P: Position> {
    part: P,
    nimber: u64,
    /// The rank of a `Not`'s witness, and the position that it reaches. `None` for a `Has`.
    witness: Option<(usize, P)>,
    /// The rank of the move that reached it, and its record's line and column.
    rank: usize,
    place: (u64, u64),
}

struct Check<'c, P: Position> {
    game: &'c dyn Rules<P>,
    start: &'c P,
    budget: &'c mut Budget,
    observer: &'c mut dyn Observer<P>,
    labels: Labels<'c, P>,
    shown: Shown<'c, P>,
    path: Vec<Frame<P>>,
    parts: Vec<P>,
    /// The nimbers from 64 up among one part's options.
    high: Vec<u64>,
}

/// Checks that the reader's list shows `start` to have the nimber `claim`, or not to have it. The
/// game is impartial.
pub(super) fn check<P: Position>(
    game: &dyn Rules<P>,
    Premises { start, lemmas }: &Premises<P>,
    (claim, has): (u64, bool),
    reader: &mut Reader<'_>,
    budget: &mut Budget,
    observer: &mut dyn Observer<P>,
) -> Result<Trusted> {
    let (shown, (path, parts, high)) =
        (Shown::new(game, reader.parts_revision(), budget.cancel.clone()), Default::default());
    let labels = Labels::new(game, start);
    let mut check = Check { game, start, budget, observer, labels, shown, path, parts, high };
    for (part, claim) in lemmas {
        let (nimber, has) = claim.nimber().expect("the header's fields go together");
        check.shown.facts.admit(game, part, (nimber, has), false, check.budget)?;
        check.observer.admitted(part, nimber, has);
    }
    while let Some((entry, place)) = reader.entry()? {
        check.budget.read_record()?;
        let heaps = &mut check.shown.heaps;
        let checked = match &entry {
            Entry::Fact(fact) => {
                check.state(fact, place)?;
                continue;
            }
            Entry::Values(rules, first, values) => heaps.list(rules, *first, values, check.budget),
            Entry::Period(rules, from, period) => heaps.repeat(rules, *from, *period, check.budget),
        };
        checked.map_err(|error| error.at(place))?;
        check.observer.heaps(&entry);
    }
    check.admit_until(0)?;
    let proved = check.with_least_trust(|check| match check.shown.value(start) {
        value if !has && check.shown.differs(value, claim) => Ok(()),
        _ if !has => Err(Rejection::StartNotRuledOut(claim).into()),
        Value::Is(nimber) if nimber == claim => Ok(()),
        Value::Is(nimber) => Err(Rejection::OtherNimber { claim, nimber }.into()),
        _ => Err(Rejection::StartUnknown.into()),
    });
    proved.map_err(|error| check.locate(error, reader.place()))?;
    Ok(check.shown.trusted)
}

impl<P: Position> Check<'_, P> {
    /// Adds the place, and the moves that lead from each part on the path to the next.
    fn locate(&self, error: Error, place: Place) -> Error {
        let play = self.path.windows(2).map(|pair| label(self.game, &pair[0].part, pair[1].rank));
        error.at(place).after_play(play)
    }

    /// Admits the facts whose subtrees end here, and puts this one on the path.
    fn state(&mut self, fact: &Fact, place: Place) -> Result<()> {
        let deepest = self.path.len() + 1;
        if !(1..=deepest).contains(&fact.depth) {
            return Err(self.locate(Rejection::Depth { found: fact.depth, deepest }.into(), place));
        }
        self.admit_until(fact.depth - 1)?;
        self.enter(fact, &place).map_err(|error| self.locate(error, place))
    }

    fn enter(&mut self, fact: &Fact, place: &Place) -> Result<()> {
        let Self { game, start, budget, observer, labels, shown, path, parts, .. } = self;
        let (rank, position) = match path.last() {
            None if fact.label.is_empty() => (0, start.clone()),
            None => return Err(Rejection::MoveAtStart.into()),
            Some(parent) => labels.find(&parent.part, &fact.label, budget)?,
        };
        parts.clear();
        game.revised_parts(shown.revision, &position, parts);
        if fact.part >= parts.len() {
            return Err(Rejection::NoSuchPart { part: fact.part, parts: parts.len() }.into());
        }
        let (part, place) = (parts.swap_remove(fact.part), (place.line(), place.column()));
        // The witness is a move in the new part, so the play to a bad one includes this fact's.
        let witness = fact.witness().map(|label| labels.find(&part, label, budget)).transpose();
        observer.stated(fact, &part);
        let mut frame = Frame { part, nimber: fact.nimber, witness: None, rank, place };
        let found = witness.map(|witness| frame.witness = witness);
        path.push(frame);
        found
    }

    /// Takes facts off the path, and admits each if it follows, until `length` are left.
    fn admit_until(&mut self, length: usize) -> Result<()> {
        while self.path.len() > length {
            let follows = self.with_least_trust(Self::last_follows);
            let frame = self.path.last().expect("it is longer than some length");
            let (line, column) = frame.place;
            follows.map_err(|error| self.locate(error, Place::new(line, column)))?;
            let (has, by_key) = (frame.witness.is_none(), self.shown.trusted.has(Trust::Symmetry));
            let facts = &mut self.shown.facts;
            facts.admit(self.game, &frame.part, (frame.nimber, has), by_key, self.budget)?;
            self.observer.admitted(&frame.part, frame.nimber, has);
            self.path.pop();
        }
        Ok(())
    }

    /// Tries `step` with what is trusted already, and only then with keys, heaps, or both.
    #[inline]
    fn with_least_trust(&mut self, step: impl Fn(&mut Self) -> Result<()>) -> Result<()> {
        let before = self.shown.trusted;
        let Err(mut error) = step(self) else { return Ok(()) };
        let (keys, heaps) = (before.with(Trust::Symmetry), before.with(Trust::Heaps));
        for trusted in [keys, heaps, keys.with(Trust::Heaps)] {
            if error.kind() != ErrorKind::InvalidProof {
                break;
            }
            self.shown.trusted = trusted;
            match step(self) {
                Ok(()) => return Ok(()),
                Err(next) => error = next,
            }
        }
        Err(error)
    }

    /// Checks the last fact on the path against those admitted.
    fn last_follows(&mut self) -> Result<()> {
        let Self { game, budget, shown, path, high, .. } = self;
        let &Frame { ref part, nimber, ref witness, .. } = path.last().expect("one is on the path");
        let spelled = |rank| clipped(&label(*game, part, rank)).into_owned();
        if let Some((rank, option)) = witness {
            return match shown.value(option) {
                Value::Is(reached) if reached == nimber => Ok(()),
                _ => Err(Rejection::BadWitness { label: spelled(*rank), nimber }.into()),
            };
        }
        let mut low = 0_u64;
        high.clear();
        let allowed = budget.allowance();
        let tried = game.try_options(part, |rank, option, _| {
            let value = if rank < allowed { shown.value(&option) } else { Value::Unknown };
            match value {
                Value::Is(reached @ ..64) => low |= 1 << reached,
                Value::Is(reached) if reached < nimber => high.push(reached),
                _ => {}
            }
            if shown.differs(value, nimber) { Ok(()) } else { Err(rank) }
        });
        budget.spend(tried.unwrap_or_else(|rank| rank + 1))?;
        if tried.map_err(|rank| Rejection::NotRuledOut { label: spelled(rank), nimber })? == 0 {
            game.end_score(part)?;
        }
        high.sort_unstable();
        let least_missing = u64::from(low.trailing_ones());
        let missing =
            high.iter().fold(least_missing, |next, &found| next + u64::from(found == next));
        if missing < nimber { Err(Rejection::NoMoveTo { missing, nimber }.into()) } else { Ok(()) }
    }
}
