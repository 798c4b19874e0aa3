//! A table that threads use without locks, and that one of them must now and then have to itself.
//!
//! A thread holds the table open for as long as it works. One that needs the table to grow raises a
//! flag, and the others let go of it at their next step.

use std::ops::Deref;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

#[derive(Default)]
pub(crate) struct Shared<T> {
    table: RwLock<T>,
    /// How many threads are waiting to alter it.
    waiting: AtomicUsize,
}

/// One thread's hold on a table. A thread must not have two on the same table at once.
pub(crate) struct Lease<'s, T> {
    shared: &'s Shared<T>,
    /// `None` only while it waits.
    table: Option<RwLockReadGuard<'s, T>>,
}

impl<T> Shared<T> {
    pub(crate) fn lease(&self) -> Lease<'_, T> {
        let table = self.table.read().unwrap_or_else(PoisonError::into_inner);
        Lease { shared: self, table: Some(table) }
    }
}

impl<T> Lease<'_, T> {
    /// Lets another thread alter the table, if one is waiting to.
    #[inline]
    pub(crate) fn give_way(&mut self) {
        if self.shared.waiting.load(Relaxed) > 0 {
            self.table = None;
            while self.shared.waiting.load(Relaxed) > 0 {
                std::thread::yield_now();
            }
            *self = self.shared.lease();
        }
    }

    /// Does `work` once every other thread has given way.
    #[cold]
    pub(crate) fn alter<R>(&mut self, work: impl FnOnce(&mut T) -> R) -> R {
        self.table = None;
        self.shared.waiting.fetch_add(1, Relaxed);
        let mut table = self.shared.table.write().unwrap_or_else(PoisonError::into_inner);
        // The others now wait for the lock, which a panic in `work` releases too.
        self.shared.waiting.fetch_sub(1, Relaxed);
        let result = work(&mut table);
        drop(table);
        *self = self.shared.lease();
        result
    }
}

impl<T> Deref for Lease<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.table.as_ref().expect("the table is open between steps")
    }
}
