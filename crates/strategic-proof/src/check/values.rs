//! Checks the `values` form. A part equals the game whose options are the values of its own options, and
//! each of those is a sum of parts. A fact is accepted only after all that it rests on, so no argument can
//! be circular.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};
use strategic_core::partizan::{Listing, Side, Sign, Turn, Walker};
use strategic_core::text::clipped;
use strategic_core::{Outcome, Place, Result, Watchdog};
use strategic_values::{Calculator, Value};

use super::forms::{Comparison, Form, Forms, Options, Order, ZERO, tidy};
use super::{Budget, Rejection, Trust, Trusted};
use crate::format::{Claim, Reader, Statement, Step};

/// A part of the start, or of an option of a part on the path.
#[derive(Clone)]
struct Part {
    /// The game that it is in, and its place in that game's walker.
    game: usize,
    place: u32,
    /// The rank of the move that leaves it.
    option: u32,
    /// Its key in `Check::words`. The first word tells the games apart.
    key: Range<usize>,
    is_minus: bool,
}

/// An `Is` that waits for those that are nested under it.
struct Open {
    part: Part,
    form: Form,
    /// For each side, the number of moves, and the parts that they leave in `Check::parts`.
    options: [(u32, Range<usize>); 2],
    /// The heights of the walker and of `Check::words` before those parts.
    heights: (u32, usize),
    step: Step,
    place: Place,
}

/// The form that each key has been shown to stand for.
#[derive(Default)]
struct Facts {
    table: HashTable<(Range<usize>, Form)>,
    words: Vec<u64>,
    hasher: DefaultHashBuilder,
}

impl Facts {
    #[inline]
    fn get(&self, key: &[u64]) -> Option<Form> {
        let found =
            self.table.find(self.hasher.hash_one(key), |(own, _)| self.words[own.clone()] == *key);
        found.map(|&(_, form)| form)
    }

    fn insert(&mut self, key: &[u64], form: Form) {
        let Self { table, words, hasher } = self;
        words.extend_from_slice(key);
        let hash = |(key, _): &(Range<usize>, Form)| hasher.hash_one(&words[key.clone()]);
        let fact = (words.len() - key.len()..words.len(), form);
        table.insert_unique(hash(&fact), fact, hash);
    }
}

struct Check<'c> {
    walkers: Vec<Box<dyn Walker + 'c>>,
    budget: &'c mut Budget,
    forms: Forms,
    order: Order,
    facts: Facts,
    path: Vec<Open>,
    /// The parts of the start come first. For each of those, whether its game has the sides swapped.
    parts: Vec<Part>,
    is_negated: Vec<bool>,
    words: Vec<u64>,
    listing: Listing,
    /// The options of the game that is being compared.
    game: Options,
    trusted: Trusted,
}

/// Checks that the reader's list proves the value of the start, and that `claim` follows.
pub(super) fn check(
    start: Option<Turn>,
    claim: Claim,
    reader: &mut Reader<'_>,
    budget: &mut Budget,
) -> Result<(Trusted, Value)> {
    let start = start.ok_or_else(|| Rejection::NotPartizan.at(reader.game_place()))?;
    let (components, mut numbers, mut games) = (start.components(), HashMap::new(), Vec::new());
    for component in &components {
        numbers.entry(component.game.identity()).or_insert_with(|| {
            games.push(component.game.walkers());
            games.len() - 1
        });
    }
    let (order, facts, path, parts, is_negated, words, listing, game) = Default::default();
    let walkers = games.iter().map(|game| game.walker()).collect();
    let (forms, trusted) = (Forms::new(), Trusted::MOVES);
    let mut check = Check {
        walkers,
        budget,
        forms,
        order,
        facts,
        path,
        parts,
        is_negated,
        words,
        listing,
        game,
        trusted,
    };
    for component in &components {
        let game = numbers[&component.game.identity()];
        check.walkers[game].split(&component.at, &mut check.listing);
        check.take_listing(game)?;
        check.is_negated.resize(check.parts.len(), component.is_negated);
    }
    while let Some((statement, place)) = reader.statement()? {
        check.budget.read_record()?;
        let at_place = |error: strategic_core::Error| error.at(place.clone());
        match statement {
            Statement::Form(number, left, right) => {
                check.forms.define(number, [&left, &right], check.budget).map_err(at_place)?;
            }
            Statement::Sum(a, b, sum) => check.sum([a, b, sum]).map_err(at_place)?,
            Statement::Is(depth, step, part, form) => {
                check.open(depth, step, part, form, &place).map_err(at_place)?;
            }
            Statement::Value(_) if reader.statement()?.is_some() => {
                return Err(Rejection::ValueOutOfPlace.at(place));
            }
            Statement::Value(form) => {
                return check.conclude(form, start.mover, claim).map_err(at_place);
            }
        }
    }
    Err(Rejection::ValueOutOfPlace.at(reader.place()))
}

impl Check<'_> {
    fn comparison(&mut self) -> Comparison<'_> {
        Comparison { forms: &self.forms, order: &mut self.order, budget: self.budget }
    }

    fn game_equals(&mut self, form: Form) -> Result<bool> {
        tidy(&mut self.game);
        Comparison { forms: &self.forms, order: &mut self.order, budget: self.budget }
            .equals(&self.game, form)
    }

    fn sum(&mut self, names: [i64; 3]) -> Result<()> {
        let [a, b, sum] =
            [self.forms.named(names[0])?, self.forms.named(names[1])?, self.forms.named(names[2])?];
        for side in Side::BOTH {
            self.game[side as usize].clear();
            for (moved, other) in [(a, b), (b, a)] {
                for &option in self.forms.options(moved, side) {
                    self.game[side as usize].push(self.forms.sum(option, other)?);
                }
            }
        }
        if !self.game_equals(sum)? {
            return Err(Rejection::WrongSum(names[0], names[1], names[2]).into());
        }
        self.forms.admit_sum([a, b, sum]);
        self.budget.keep(6)
    }

    /// Stacks the parts that a walker has just listed.
    fn take_listing(&mut self, game: usize) -> Result<Range<usize>> {
        let first = self.parts.len();
        for part in &self.listing.parts {
            let start = self.words.len();
            self.words.push(2 * game as u64 + u64::from(part.sign.is_some()));
            self.words.extend_from_slice(self.listing.key(part));
            let (key, is_minus) = (start..self.words.len(), part.sign == Some(Sign::Minus));
            self.parts.push(Part { game, place: part.place, option: part.option, key, is_minus });
            if part.sign.is_some() {
                self.trusted = self.trusted.with(Trust::Symmetry);
            }
        }
        if self.listing.has_split {
            self.trusted = self.trusted.with(Trust::Parts);
        }
        self.budget.hold(self.parts.len()).map(|()| first..self.parts.len())
    }

    fn open(
        &mut self,
        depth: usize,
        step: Step,
        part: usize,
        form: i64,
        place: &Place,
    ) -> Result<()> {
        if !(1..=self.path.len() + 1).contains(&depth) {
            return Err(Rejection::Depth { found: depth, deepest: self.path.len() + 1 }.into());
        }
        self.close(depth - 1)?;
        let parts = self.parts_after(&step).map_err(|error| error.after_play(self.play()))?;
        let part =
            parts.get(part).ok_or(Rejection::NoSuchPart { part, parts: parts.len() })?.clone();
        let (form, heights) =
            (self.forms.named(form)?, (self.walkers[part.game].height(), self.words.len()));
        let options = [self.expand(&part, Side::Left)?, self.expand(&part, Side::Right)?];
        self.path.push(Open { part, form, options, heights, step, place: place.clone() });
        Ok(())
    }

    fn parts_after(&self, step: &Step) -> Result<&[Part]> {
        let (parent, side, label) = match (self.path.last(), step) {
            (None, Step::Start) => return Ok(&self.parts),
            (Some(parent), Step::Left(label)) => (parent, Side::Left, label),
            (Some(parent), Step::Right(label)) => (parent, Side::Right, label),
            _ => return Err(Rejection::StepOutOfPlace.into()),
        };
        let rank = self.walkers[parent.part.game].rank(parent.part.place, side, label);
        let rank = rank.ok_or_else(|| Rejection::IllegalMove(clipped(label).into_owned()))?;
        let parts = &self.parts[parent.options[side as usize].1.clone()];
        Ok(&parts[parts.partition_point(|it| it.option < rank)
            ..parts.partition_point(|it| it.option <= rank)])
    }

    fn expand(&mut self, part: &Part, side: Side) -> Result<(u32, Range<usize>)> {
        let budget = &*self.budget;
        let poll = &mut |rank| {
            if rank < budget.allowance() { budget.go_on() } else { Err(budget.spent()) }
        };
        let moves =
            self.walkers[part.game].expand(part.place, side, false, poll, &mut self.listing)?;
        self.budget.spend(moves as usize)?;
        Ok((moves, self.take_listing(part.game)?))
    }

    /// The moves of the path.
    fn play(&self) -> Vec<String> {
        let label = |open: &Open| match &open.step {
            Step::Start => None,
            Step::Left(label) | Step::Right(label) => Some(label.clone()),
        };
        self.path.iter().filter_map(label).collect()
    }

    #[inline]
    fn value(&self, part: &Part) -> Option<Form> {
        self.facts
            .get(&self.words[part.key.clone()])
            .map(|form| self.forms.negative_if(part.is_minus, form))
    }

    /// Checks and accepts each open fact that is deeper than `depth`.
    fn close(&mut self, depth: usize) -> Result<()> {
        while self.path.len() > depth {
            let verdict = self.check_last();
            let blame = |error: strategic_core::Error| {
                error.at(self.path[self.path.len() - 1].place.clone()).after_play(self.play())
            };
            verdict.map_err(blame)?;
            let Open { part, form, options, heights, .. } =
                self.path.pop().expect("it is not empty");
            if self.value(&part).is_none() {
                self.budget.keep(part.key.len() + 4)?;
                self.facts
                    .insert(&self.words[part.key], self.forms.negative_if(part.is_minus, form));
            }
            self.parts.truncate(options[0].1.start);
            self.walkers[part.game].truncate(heights.0);
            self.words.truncate(heights.1);
        }
        Ok(())
    }

    fn check_last(&mut self) -> Result<()> {
        let Open { part: whole, form, options, .. } = &self.path[self.path.len() - 1];
        for (side, (moves, parts)) in Side::BOTH.into_iter().zip(options) {
            self.game[side as usize].clear();
            self.game[side as usize].resize(*moves as usize, ZERO);
            for part in &self.parts[parts.clone()] {
                let value = self.value(part).ok_or_else(|| {
                    let label = self.walkers[whole.game].label(whole.place, side, part.option);
                    Rejection::OptionUnknown { side, label: clipped(&label).into_owned() }
                })?;
                let sum = &mut self.game[side as usize][part.option as usize];
                *sum = self.forms.sum(*sum, value)?;
            }
        }
        let form = *form;
        if self.game_equals(form)? {
            Ok(())
        } else {
            Err(Rejection::WrongForm(self.forms.name(form)).into())
        }
    }

    fn conclude(mut self, name: i64, mover: Side, claim: Claim) -> Result<(Trusted, Value)> {
        self.close(0)?;
        let (claimed, mut shown) = (self.forms.named(name)?, ZERO);
        for (part, &is_negated) in self.parts.iter().zip(&self.is_negated) {
            let value = self.value(part).ok_or(Rejection::StartWithoutValue)?;
            shown = self.forms.sum(shown, self.forms.negative_if(is_negated, value))?;
        }
        for side in Side::BOTH {
            if !self.comparison().prefers(side, shown, claimed)? {
                return Err(
                    Rejection::OtherValue { shown: self.forms.name(shown), claimed: name }.into()
                );
            }
        }
        let within = self.forms.within(claimed);
        within.iter().try_for_each(|&form| self.comparison().refuse_flaws(form))?;
        let is_lost = self.comparison().prefers(!mover, claimed, ZERO)?;
        let outcome = if is_lost { Outcome::Loss } else { Outcome::Win };
        if claim != Claim::of(outcome) {
            return Err(Rejection::OtherWinner { claim, outcome }.into());
        }
        Ok((self.trusted, self.as_value(&within)?))
    }

    /// The last of some canonical forms, as users see it. Only this uses the solver's arithmetic, to name
    /// the numbers and the nimbers.
    fn as_value(&self, within: &[Form]) -> Result<Value> {
        let (store, mut named) = (strategic_values::Forms::default(), Vec::new());
        let mut calculator =
            Calculator::new(&store, Watchdog::new(None, Some(self.budget.cancel.clone()), None));
        for &form in within {
            let own = |option: &Form| named[within.partition_point(|form| form < option)];
            let [left, right] = Side::BOTH
                .map(|side| Vec::from_iter(self.forms.options(form, side).iter().map(own)));
            named.push(calculator.form_of_undominated([&left, &right])?);
        }
        calculator.export(named[named.len() - 1])
    }
}
