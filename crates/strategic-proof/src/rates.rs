//! What a unit of the checker's budget pays for. The writer estimates a proof's needs by the same
//! rates.

/// The moves that each record pays for. The largest graph has this many at a position.
pub(crate) const MOVES_PER_RECORD: u64 = 1024;
/// A heap's option costs about a nanosecond, where a move may cost a thousand.
pub(crate) const OPTIONS_PER_UNIT: u64 = 50_000;
/// A call of a puzzle's rules costs about so many options. A look at its table costs one.
pub(crate) const OPTIONS_PER_STEP: u64 = 50;
