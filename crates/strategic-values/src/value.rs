//! A canonical form that stands alone.

use std::cmp::Ordering;
use std::ops::{Add, Neg, Sub};
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use itertools::Itertools;
use strategic_core::partizan::Side;
use strategic_core::{Result, Watchdog};

use crate::nus::Nus;
use crate::{Calculator, Dyadic, Form, Forms, OutcomeClass, Thermograph};

/// The value of a short partizan game, in canonical form. Two are equal just when they are the same game
/// in every sum.
///
/// It is read and written as CGSuite does: `-5/8`, `*3`, `^*`, `{2|1||0}`, `+-1`, `Tiny(1)`, and sums and
/// differences of those. A form's text can be exponentially longer than the form, so `Display` stops with
/// `…` after a million characters, or after as many as a precision such as `{:.80}` allows.
///
/// The order is partial: `partial_cmp` gives `None` for values that are confused with each other.
///
/// # Panics
/// A number plus ups plus a nimber is kept in closed form, at any size. Arithmetic that mixes it with any
/// other form must write it out, and panics if it has over 4,096 ups or a nimber over `*4096`.
/// [`checked_add`](Self::checked_add) returns an error instead.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Value(Arc<[Node]>);

/// A value lists each form within it once: by depth, and then in the order of this type. So equal values
/// have equal lists, and the whole comes last.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Node {
    Nus(Nus),
    /// The places of Left's options and of Right's, ascending.
    Options([Box<[u32]>; 2]),
}

impl Calculator<'_> {
    /// The form of a value.
    pub fn import(&mut self, value: &Value) -> Result<Form> {
        let mut forms: Vec<Form> = Vec::new();
        for node in value.nodes() {
            let form = self.step(|own| match node {
                Node::Nus(nus) => own.forms.nus(nus.clone()),
                Node::Options(sides) => {
                    let [left, right] = sides
                        .each_ref()
                        .map(|it| it.iter().map(|&i| forms[i as usize]).collect_vec());
                    own.forms.canonical([&left, &right])
                }
            })?;
            forms.push(form);
        }
        Ok(forms[forms.len() - 1])
    }

    /// The value of a form.
    pub fn export(&mut self, form: Form) -> Result<Value> {
        let (forms, mut seen, mut within) =
            (self.forms, HashSet::<_>::from_iter([form]), vec![form]);
        let options =
            |form, side| forms.options(form, side).expect("it is no number-up-star").iter();
        let mut next = 0;
        while let Some(&form) = within.get(next) {
            next += self.step(|_| Ok(1))?;
            let sides = Side::BOTH.into_iter().filter(|_| forms.node(form).nus.is_none());
            within
                .extend(sides.flat_map(|side| options(form, side)).filter(|&&it| seen.insert(it)));
        }
        within.sort_unstable_by_key(|&form| forms.node(form).depth);
        let (mut nodes, mut places) = (Vec::new(), HashMap::<Form, u32>::new());
        for level in within.chunk_by(|&a, &b| forms.node(a).depth == forms.node(b).depth) {
            let node = |form| match &forms.node(form).nus {
                Some(nus) => Node::Nus(Nus::clone(nus)),
                None => Node::Options(
                    Side::BOTH
                        .map(|side| options(form, side).map(|it| places[it]).sorted().collect()),
                ),
            };
            for (node, form) in level.iter().map(|&form| (node(form), form)).sorted_unstable() {
                places.insert(form, nodes.len() as u32);
                nodes.push(node);
            }
        }
        Ok(Value(nodes.into()))
    }
}

/// The result of work that only a huge nimber, or very many ups, can make fail.
fn sure<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| panic!("{error}"))
}

impl Value {
    pub(crate) fn nodes(&self) -> &[Node] {
        &self.0
    }

    fn of(nus: Nus) -> Self {
        Self([Node::Nus(nus)].into())
    }

    /// Does `work` on its form, in a store of its own.
    fn with<T>(&self, work: impl FnOnce(&mut Calculator<'_>, Form) -> Result<T>) -> Result<T> {
        let forms = Forms::default();
        let mut calculator = Calculator::new(&forms, Watchdog::default());
        calculator.import(self).and_then(|form| work(&mut calculator, form))
    }

    fn changed(
        &self,
        change: impl FnOnce(&mut Calculator<'_>, Form) -> Result<Form>,
    ) -> Result<Self> {
        self.with(|own, form| change(own, form).and_then(|form| own.export(form)))
    }

    /// The value of the game `{left | right}`.
    pub fn new(left: &[Self], right: &[Self]) -> Self {
        sure(Self::default().changed(|own, _| {
            let [left, right] = [left, right]
                .map(|side| side.iter().map(|it| own.import(it)).collect::<Result<Vec<_>>>());
            own.form([&left?, &right?])
        }))
    }

    /// The nimber `*n`.
    pub fn nimber(n: u64) -> Self {
        Self::of(Nus { nimber: n, ..Nus::default() })
    }

    /// So many ups, or downs if the count is negative.
    pub fn ups(count: i64) -> Self {
        Self::of(Nus { ups: count.into(), ..Nus::default() })
    }

    /// The number that it is, if it is one.
    pub fn as_number(&self) -> Option<&Dyadic> {
        match self.nodes() {
            [Node::Nus(nus)] if nus.is_number() => Some(&nus.number),
            _ => None,
        }
    }

    /// `side`'s options in the canonical form, always in the same order.
    pub fn options(&self, side: Side) -> impl Iterator<Item = Self> + use<> {
        let value = self.clone();
        match &self.0[self.0.len() - 1] {
            Node::Nus(nus) => itertools::Either::Left(nus.options(side).map(Self::of)),
            Node::Options(sides) => {
                let places = sides[side as usize].clone().into_iter();
                itertools::Either::Right(places.map(move |place| value.at(place)))
            }
        }
    }

    /// The value at a place in its list. The forms within that one keep their order.
    fn at(&self, place: u32) -> Self {
        let mut is_within = vec![false; place as usize + 1];
        is_within[place as usize] = true;
        for i in (0..is_within.len()).rev() {
            if let (Node::Options(sides), true) = (&self.0[i], is_within[i]) {
                sides.iter().flatten().for_each(|&option| is_within[option as usize] = true);
            }
        }
        let kept = is_within.into_iter().positions(|is_within| is_within).collect_vec();
        let moved = |&option: &u32| kept.partition_point(|&i| i < option as usize) as u32;
        let node = |&i: &usize| match &self.0[i] {
            Node::Nus(nus) => Node::Nus(nus.clone()),
            Node::Options(sides) => {
                Node::Options(sides.each_ref().map(|it| it.iter().map(moved).collect()))
            }
        };
        Self(kept.iter().map(node).collect())
    }

    /// The sum, or an error of kind [`Limit`](strategic_core::ErrorKind::Limit) where `+` would panic.
    pub fn checked_add(&self, other: &Self) -> Result<Self> {
        self.changed(|own, form| own.import(other).and_then(|other| own.sum(form, other)))
    }

    /// Who wins.
    pub fn class(&self) -> OutcomeClass {
        OutcomeClass::of(self.partial_cmp(&Self::default()))
    }

    /// The number that is reached if `side` moves first, and both play well until the game is a number.
    pub fn stop(&self, side: Side) -> Dyadic {
        sure(self.with(|own, form| {
            Ok(own.forms.number(own.forms.node(form).stops[side as usize]).clone())
        }))
    }

    /// Its thermograph, which also gives its temperature and its mean.
    pub fn thermograph(&self) -> Thermograph {
        sure(self.with(|own, form| own.thermograph(form)))
    }

    /// How urgent it is to move. That of a number m/2^k is −1/2^k.
    pub fn temperature(&self) -> Dyadic {
        self.thermograph().temperature().clone()
    }

    /// What each of many copies of it is worth.
    pub fn mean(&self) -> Dyadic {
        self.thermograph().mean().clone()
    }

    /// The value with a tax of `by` on each move.
    ///
    /// # Errors
    /// [`Input`](strategic_core::ErrorKind::Input) if the tax is negative.
    pub fn cooled(&self, by: &Dyadic) -> Result<Self> {
        self.changed(|own, form| own.cooled(form, by))
    }

    /// About how many ups it is worth. `None` unless it is all-small: wherever one side has a move in its
    /// canonical form, so has the other.
    pub fn atomic_weight(&self) -> Option<Self> {
        sure(self.with(|own, form| {
            own.atomic_weight(form)?.map(|weight| own.export(weight)).transpose()
        }))
    }

    /// The reduced canonical form: the simplest value that differs from it by an infinitesimal.
    #[must_use]
    pub fn reduced(&self) -> Self {
        sure(self.changed(|own, form| own.reduced(form)))
    }
}

/// The value 0.
impl Default for Value {
    fn default() -> Self {
        Self::of(Nus::default())
    }
}

impl From<Dyadic> for Value {
    fn from(number: Dyadic) -> Self {
        Self::of(number.into())
    }
}

impl From<i64> for Value {
    fn from(integer: i64) -> Self {
        Dyadic::from(integer).into()
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        sure(self.with(|own, form| own.import(other).and_then(|other| own.compare(form, other))))
    }
}

impl Neg for &Value {
    type Output = Value;

    fn neg(self) -> Value {
        sure(self.changed(|own, form| own.negative(form)))
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}

macro_rules! operators {
    ($($one:ty, $other:ty;)*) => {$(
        impl Add<$other> for $one {
            type Output = Value;

            fn add(self, other: $other) -> Value {
                sure(self.checked_add(&other))
            }
        }

        impl Sub<$other> for $one {
            type Output = Value;

            fn sub(self, other: $other) -> Value {
                sure(self.checked_add(&-other))
            }
        }
    )*};
}

operators!(Value, Value; Value, &Value; &Value, Value; &Value, &Value;);

impl std::iter::Sum for Value {
    fn sum<I: Iterator<Item = Self>>(mut values: I) -> Self {
        sure(Self::default().changed(|own, zero| {
            values
                .try_fold(zero, |sum, value| own.import(&value).and_then(|form| own.sum(sum, form)))
        }))
    }
}
