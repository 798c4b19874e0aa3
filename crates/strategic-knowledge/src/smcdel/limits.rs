//! The fixed limits on a puzzle.

/// The most atoms in a file.
pub const MAX_ATOMS: usize = 4096;
/// How deep a formula may be nested.
pub const MAX_DEPTH: usize = 10_000;
/// The most announcements that need a variable of their own: those of "whether", and those to a
/// group.
pub const MAX_SECRETS: usize = 4096;
/// The most worlds in an answer.
pub const MAX_WORLDS: usize = 1_000_000;

/// The worker's stack size. A quarter of it is enough for one operation on diagrams that have the
/// largest allowed number of variables.
pub(super) const STACK: usize = 32 << 20;
