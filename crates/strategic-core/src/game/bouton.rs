//! Bouton's rule for misère Nim: play as in normal Nim, unless that leaves only heaps of 1; then
//! leave an odd number of them.

use super::{HeapRules, Heaps, Score};

/// A position of misère Nim.
pub struct MisereNim<'g>(Heaps<'g>);

impl<'g> MisereNim<'g> {
    /// These heaps as misère Nim, if that is what they are once `is_flipped` has flipped their end.
    #[inline]
    pub fn of(heaps: Option<Heaps<'g>>, is_flipped: bool) -> Option<Self> {
        let heaps = heaps.filter(|heaps| heaps.is_misere() != is_flipped)?;
        heaps.as_slice().iter().all(|heap| heap.rules() == HeapRules::Nim).then_some(Self(heaps))
    }

    fn sizes(&self) -> impl Iterator<Item = u64> {
        self.0.as_slice().iter().map(|heap| heap.size())
    }

    fn nim_sum(&self) -> u64 {
        self.sizes().fold(0, |sum, size| sum ^ size)
    }

    fn large_heaps(&self) -> usize {
        self.sizes().filter(|&size| size > 1).count()
    }

    /// Whether the mover wins.
    pub fn value(&self) -> Score {
        if self.nim_sum() == u64::from(self.large_heaps() == 0) { Score::LOSS } else { Score::WIN }
    }

    /// Which heap to lower, and to what.
    pub fn winning_move(&self) -> Option<(usize, u64)> {
        let large_heaps = self.large_heaps();
        let change = self.nim_sum() ^ u64::from(large_heaps <= 1);
        self.sizes().enumerate().find_map(|(i, size)| {
            let may_move = large_heaps != 1 || size > 1;
            (may_move && size ^ change < size).then_some((i, size ^ change))
        })
    }
}
