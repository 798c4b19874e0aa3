//! Recursion that a long game cannot overflow.

/// Runs `work`, on a new stack segment from the heap if the present one is nearly spent.
///
/// Every recursion whose depth follows the length of a play passes through here. Destructors do
/// too: a closure hides what it captures, so no work list could take such a chain apart.
#[inline]
pub fn deep<R>(work: impl FnOnce() -> R) -> R {
    /// Room for one level of ours and whatever the user's rules call.
    const RED_ZONE: usize = 256 << 10;
    const SEGMENT: usize = 16 << 20;
    stacker::maybe_grow(RED_ZONE, SEGMENT, work)
}
