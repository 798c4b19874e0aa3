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

/// A link in a chain that may be too long to drop on one stack segment.
#[derive(Clone)]
pub(crate) struct Link<T>(Option<T>);

impl<T> Link<T> {
    pub(crate) fn new(next: T) -> Self {
        Self(Some(next))
    }
}

impl<T> std::ops::Deref for Link<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.as_ref().expect("a link is emptied only as it is dropped")
    }
}

impl<T> Drop for Link<T> {
    fn drop(&mut self) {
        deep(|| drop(self.0.take()));
    }
}
