//! Which hooks of scripts a check has called.
//!
//! A script may be hidden inside a game type of the user's own, where the checker cannot see it. So
//! the script itself reports each use of a hook, to the thread that calls it.

use std::cell::Cell;

/// The hooks of scripts that were called.
#[derive(Clone, Copy, Debug, Default)]
pub struct HookUse {
    /// Whether some script's `parts` was.
    pub parts: bool,
    /// Whether some script's `canonical` was.
    pub canonical: bool,
    /// Whether some script's `distinct` was.
    pub distinct: bool,
    /// Whether some script's `capacity` was.
    pub capacity: bool,
}

thread_local! {
    static USED: Cell<HookUse> = const { Cell::new(HookUse::NONE) };
}

impl HookUse {
    pub(crate) const NONE: Self =
        Self { parts: false, canonical: false, distinct: false, capacity: false };

    /// What `work` gives, and the hooks that it called on this thread.
    pub fn during<R>(work: impl FnOnce() -> R) -> (R, Self) {
        let before = USED.take();
        let (result, used) = (work(), USED.get());
        // An enclosing check keeps what it had noted.
        before.note();
        (result, used)
    }

    pub(crate) fn note(self) {
        let Self { parts, canonical, distinct, capacity } = USED.get();
        USED.set(Self {
            parts: parts || self.parts,
            canonical: canonical || self.canonical,
            distinct: distinct || self.distinct,
            capacity: capacity || self.capacity,
        });
    }
}
