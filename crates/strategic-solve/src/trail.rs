//! Notices, with next to no memory, that a line of play goes round in a circle or on for too long.

use strategic_core::Result;

use crate::team::{Halt, Searched};
use strategic_core::limits::{check_play, cycle};

/// The line of play that a depth-first search is on.
///
/// A search that meets a cycle goes round it for ever, so it is enough to compare each position
/// with the one at the last depth that was a power of two (Brent's method).
pub(crate) struct Trail<'t, P> {
    depth: usize,
    landmark: Option<&'t P>,
}

impl<'t, P: Eq> Trail<'t, P> {
    pub(crate) const START: Self = Self { depth: 0, landmark: None };

    /// How many moves lead here.
    pub(crate) fn depth(&self) -> usize {
        self.depth
    }

    /// The trail one move longer, at `position`.
    #[inline]
    pub(crate) fn to<'u>(&self, position: &'u P) -> Searched<Trail<'u, P>>
    where
        't: 'u,
    {
        check_play(self.depth)?;
        if self.landmark == Some(position) {
            return Err(Halt::Cycle);
        }
        let depth = self.depth + 1;
        Ok(Trail {
            depth,
            landmark: if depth.is_power_of_two() { Some(position) } else { self.landmark },
        })
    }
}

/// The same as a [`Trail`], for a walk that is shown its positions in preorder.
pub(crate) struct Landmarks<P>(Vec<P>);

impl<P: Clone + Eq> Landmarks<P> {
    pub(crate) const START: Self = Self(Vec::new());

    /// Moves on to `position`, which `length` moves lead to, at least one.
    pub(crate) fn reach(&mut self, length: usize, position: &P) -> Result<()> {
        check_play(length)?;
        self.0.truncate(length.next_power_of_two().ilog2() as usize);
        if self.0.last() == Some(position) {
            return Err(cycle());
        }
        if length.is_power_of_two() {
            self.0.push(position.clone());
        }
        Ok(())
    }
}
