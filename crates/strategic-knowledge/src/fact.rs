//! Facts: functions of the world, kept as tables.

use std::borrow::Borrow;
use std::fmt;
use std::hash::Hash;
use std::ops::Not;
use std::sync::Arc;

use crate::Worlds;

/// A function from the world to a `T`: a cap's colour, a sum, or whether someone knows something.
/// [`Worlds::fact`] makes one. Cloning is cheap.
pub struct Fact<W, T = bool> {
    pub(crate) worlds: Worlds<W>,
    pub(crate) values: Arc<[T]>,
}

impl<W, T> Fact<W, T> {
    pub(crate) fn new(worlds: &Worlds<W>, values: impl IntoIterator<Item = T>) -> Self {
        Self { worlds: worlds.clone(), values: values.into_iter().collect() }
    }

    /// The fact's value in each world. Panics if the fact was made from other `Worlds`.
    #[track_caller]
    pub(crate) fn over(&self, worlds: &Worlds<W>) -> &[T] {
        self.worlds.assert_same(worlds);
        &self.values
    }

    /// The fact's value in `world`, or `None` if `world` is not one of the worlds.
    pub fn at(&self, world: &W) -> Option<&T>
    where
        W: Eq + Hash,
    {
        self.worlds.number(world).map(|number| &self.values[number])
    }

    /// Each world, with the fact's value in that world.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&W, &T)> {
        self.worlds.iter().zip(self.values.iter())
    }

    /// A new fact, whose value in each world is `function` of this fact's value.
    pub fn map<U>(&self, function: impl FnMut(&T) -> U) -> Fact<W, U> {
        Fact::new(&self.worlds, self.values.iter().map(function))
    }

    /// A new fact, whose value in each world is `function` of the values of this fact and `other`.
    #[track_caller]
    pub fn zip_with<U, V>(
        &self,
        other: &Fact<W, U>,
        mut function: impl FnMut(&T, &U) -> V,
    ) -> Fact<W, V> {
        let pairs = self.values.iter().zip(other.over(&self.worlds));
        Fact::new(&self.worlds, pairs.map(|(own, other)| function(own, other)))
    }
}

impl<W> Worlds<W> {
    /// The fact whose value in each world is `function(world)`.
    pub fn fact<T>(&self, function: impl FnMut(&W) -> T) -> Fact<W, T> {
        Fact::new(self, self.iter().map(function))
    }

    /// Combines several facts into one, whose value in each world is the list of their values.
    pub fn list<T: Clone, F: Borrow<Fact<W, T>>>(
        &self,
        facts: impl IntoIterator<Item = F>,
    ) -> Fact<W, Vec<T>> {
        let facts: Vec<F> = facts.into_iter().collect();
        let columns: Vec<&[T]> = facts.iter().map(|fact| fact.borrow().over(self)).collect();
        let row = |i: usize| columns.iter().map(|values| values[i].clone()).collect();
        Fact::new(self, (0..self.len()).map(row))
    }
}

impl<W> Fact<W> {
    /// The worlds in which the fact holds, including any that an announcement has ruled out. To
    /// leave those out, use [`Model::worlds_where`](crate::Model::worlds_where).
    pub fn worlds(&self) -> impl Iterator<Item = &W> {
        self.iter().filter_map(|(world, &holds)| holds.then_some(world))
    }

    /// The fact that both `self` and `other` hold.
    #[must_use]
    #[track_caller]
    pub fn and(&self, other: &Self) -> Self {
        self.zip_with(other, |&own, &other| own && other)
    }

    /// The fact that at least one of `self` and `other` holds.
    #[must_use]
    #[track_caller]
    pub fn or(&self, other: &Self) -> Self {
        self.zip_with(other, |&own, &other| own || other)
    }
}

impl<W> Not for &Fact<W> {
    type Output = Fact<W>;

    fn not(self) -> Fact<W> {
        self.map(|holds| !holds)
    }
}

impl<W> Not for Fact<W> {
    type Output = Self;

    fn not(self) -> Self {
        !&self
    }
}

impl<W, T> Clone for Fact<W, T> {
    fn clone(&self) -> Self {
        Self { worlds: self.worlds.clone(), values: Arc::clone(&self.values) }
    }
}

impl<W: fmt::Debug, T: fmt::Debug> fmt::Debug for Fact<W, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
