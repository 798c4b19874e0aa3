//! How much work a search is likely to take, by the number of moves from its part.

/// Parts with more moves get no forecast.
const MAX_MOVES: usize = 255;
/// Each search counts for one part in so many of the mean.
const MEMORY: u64 = 16;

/// The mean work of recent searches, in moves generated.
pub(super) struct Forecast([u64; MAX_MOVES + 1]);

impl Forecast {
    pub(super) fn new() -> Self {
        Self([0; _])
    }

    #[inline]
    pub(super) fn record(&mut self, moves: usize, work: u64) {
        if let Some(mean) = self.0.get_mut(moves) {
            *mean = *mean - *mean / MEMORY + work / MEMORY;
        }
    }

    /// Whether the search should take at least twice the work of listing every option's options.
    #[inline]
    pub(super) fn is_costly(&self, moves: usize) -> bool {
        self.0.get(moves).is_some_and(|&work| work > 2 * (moves * moves) as u64)
    }
}
