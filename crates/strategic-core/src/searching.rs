//! What a search and a script tell each other on one thread.
//!
//! During a search, rules may answer by a faster way that is not all safe Rust. No check runs inside a search,
//! so no verdict rests on that way.

use std::cell::Cell;

use crate::system::MemoryLimit;

thread_local! {
    static ALLOWANCE: Cell<Option<usize>> = const { Cell::new(None) };
    static SCRIPT_CALLS: Cell<u64> = const { Cell::new(0) };
}

/// Counts a call of a script, which may take seconds.
#[inline]
pub fn count_script_call() {
    SCRIPT_CALLS.set(SCRIPT_CALLS.get() + 1);
}

/// How many there have been on this thread.
#[inline]
pub fn script_calls() -> u64 {
    SCRIPT_CALLS.get()
}

/// Inside [`searching`], the bytes that a script may keep of answers that it could give again.
#[inline]
pub fn allowance() -> Option<usize> {
    ALLOWANCE.get()
}

/// Does `work` as part of a search that has this limit.
pub fn searching<R>(memory: &MemoryLimit, work: impl FnOnce() -> R) -> R {
    struct Restore(Option<usize>);
    impl Drop for Restore {
        fn drop(&mut self) {
            ALLOWANCE.set(self.0);
        }
    }
    let _restore = Restore(ALLOWANCE.replace(Some(memory.limit() / 4)));
    work()
}
