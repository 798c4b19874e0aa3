//! How a wrapper's positions and moves stand for those of the game inside it.

use std::hash::Hash;

/// What every game's positions are.
pub trait Position: Clone + Eq + Hash + Send + Sync + 'static {}

impl<P: Clone + Eq + Hash + Send + Sync + 'static> Position for P {}

/// A way to write an `Inner` value as an `Outer` one, and to read it back.
pub trait Coding<Inner, Outer>: Copy + Send + Sync + 'static {
    /// The value as the wrapper has it.
    fn encode(self, inner: Inner) -> Outer;

    /// Shows `read` the value that `outer` stands for.
    fn decode<R>(self, outer: &Outer, read: impl FnOnce(&Inner) -> R) -> R;

    /// Appends what `fill` gives.
    fn append(self, all: &mut Vec<Outer>, fill: impl FnOnce(&mut Vec<Inner>)) {
        let mut own = Vec::new();
        fill(&mut own);
        all.extend(own.into_iter().map(|inner| self.encode(inner)));
    }

    /// The same for values that each have a number.
    fn append_numbered<R>(
        self,
        all: &mut Vec<(u32, Outer)>,
        fill: impl FnOnce(&mut Vec<(u32, Inner)>) -> R,
    ) -> R {
        let mut own = Vec::new();
        let result = fill(&mut own);
        all.extend(own.into_iter().map(|(number, inner)| (number, self.encode(inner))));
        result
    }
}

/// The wrapper has the game's own type.
#[derive(Clone, Copy)]
pub struct Same;

impl<T> Coding<T, T> for Same {
    #[inline(always)]
    fn encode(self, inner: T) -> T {
        inner
    }

    #[inline(always)]
    fn decode<R>(self, outer: &T, read: impl FnOnce(&T) -> R) -> R {
        read(outer)
    }

    #[inline(always)]
    fn append(self, all: &mut Vec<T>, fill: impl FnOnce(&mut Vec<T>)) {
        fill(all);
    }

    #[inline(always)]
    fn append_numbered<R>(
        self,
        all: &mut Vec<(u32, T)>,
        fill: impl FnOnce(&mut Vec<(u32, T)>) -> R,
    ) -> R {
        fill(all)
    }
}
