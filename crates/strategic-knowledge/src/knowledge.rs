//! Knowledge, stored as a partition of the worlds and a set of worlds that are ruled out.
//!
//! Invariant: if w is the true world, the possible worlds are exactly those in w's class that are
//! not ruled out. `about`, `is_true` and `and` all keep this shape, so however much has been
//! learnt, each operation is one pass over the worlds.

use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use hashbrown::HashMap;

use crate::{Fact, Worlds};

/// A piece of knowledge: for each world that might be the true one, the worlds that would still
/// seem possible. [`about`] and [`is_true`] make one. Cloning is cheap.
pub struct Knowledge<W> {
    /// The worlds that are not ruled out.
    pub(crate) open: Fact<W>,
    /// Each world's class. Classes are numbered from 0, so each number is below the number of
    /// worlds.
    pub(crate) classes: Arc<[usize]>,
}

/// Numbers the distinct values.
fn classes<T: Eq + Hash>(values: impl Iterator<Item = T>) -> Arc<[usize]> {
    let mut numbers = HashMap::new();
    let number = |value| {
        let fresh = numbers.len();
        *numbers.entry(value).or_insert(fresh)
    };
    values.map(number).collect()
}

/// Knowing the fact's value, whatever that is.
pub fn about<W, T: Eq + Hash>(fact: &Fact<W, T>) -> Knowledge<W> {
    Knowledge { open: fact.map(|_| true), classes: classes(fact.values.iter()) }
}

/// Knowing that the fact holds.
pub fn is_true<W>(fact: &Fact<W>) -> Knowledge<W> {
    Knowledge { open: fact.clone(), classes: fact.values.iter().map(|_| 0).collect() }
}

/// The fact that anyone who has the knowledge `first` also has `second`. It holds where every world
/// that `first` leaves possible is also left possible by `second`.
#[track_caller]
pub fn implies<W>(first: &Knowledge<W>, second: &Knowledge<W>) -> Fact<W> {
    /// How the worlds in one class of `first`, other than those ruled out, are spread over the
    /// classes of `second`.
    #[derive(Clone, Copy, PartialEq)]
    enum Spread {
        Nowhere,
        Within(usize),
        Wider,
    }
    let (worlds, is_open) = (first.worlds(), second.open.over(first.worlds()));
    let mut spreads = vec![Spread::Nowhere; worlds.len()];
    for world in (0..worlds.len()).filter(|&world| first.open.values[world]) {
        let (spread, own) = (&mut spreads[first.classes[world]], second.classes[world]);
        let fits = [Spread::Nowhere, Spread::Within(own)].contains(spread) && is_open[world];
        *spread = if fits { Spread::Within(own) } else { Spread::Wider };
    }
    let holds = |(&class, &own): (&usize, &usize)| {
        [Spread::Nowhere, Spread::Within(own)].contains(&spreads[class])
    };
    Fact::new(worlds, first.classes.iter().zip(second.classes.iter()).map(holds))
}

impl<W> Knowledge<W> {
    pub(crate) fn worlds(&self) -> &Worlds<W> {
        &self.open.worlds
    }

    /// The knowledge of someone who has both `self` and `other`.
    #[must_use]
    #[track_caller]
    pub fn and(&self, other: &Self) -> Self {
        let open = self.open.and(&other.open);
        Self { open, classes: classes(self.classes.iter().zip(other.classes.iter())) }
    }

    /// The worlds that still seem possible if `world` is the true one. The iterator is empty if
    /// `world` is not one of the worlds.
    pub fn possible<'k>(&'k self, world: &W) -> impl Iterator<Item = &'k W> + use<'k, W>
    where
        W: Eq + Hash,
    {
        let own = self.worlds().number(world).map(|number| self.classes[number]);
        let worlds = self.open.iter().zip(self.classes.iter());
        worlds.filter_map(move |((world, &is_open), &class)| {
            (is_open && Some(class) == own).then_some(world)
        })
    }
}

impl<W> Clone for Knowledge<W> {
    fn clone(&self) -> Self {
        Self { open: self.open.clone(), classes: Arc::clone(&self.classes) }
    }
}

/// Each world that is not ruled out, with its class.
impl<W: fmt::Debug> fmt::Debug for Knowledge<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let open = self.open.iter().zip(self.classes.iter()).filter(|((_, is_open), _)| **is_open);
        f.debug_map().entries(open.map(|((world, _), class)| (world, class))).finish()
    }
}
