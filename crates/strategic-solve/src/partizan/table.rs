//! What is known of parts and of sums: a part's value, or whether the mover wins a sum.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use strategic_core::Result;
use strategic_core::system::MemoryLimit;
use strategic_values::Form;

use crate::classes::{Classes, Knowledge, MAX_CULLS};
use crate::lease::{Lease, Shared};

#[derive(Default)]
pub(super) struct Table {
    classes: Shared<Box<Classes>>,
    /// How often a shard has forgotten during the present question.
    culls: AtomicUsize,
}

/// One more than a form's number, or than whether the mover wins. An answer never changes.
#[derive(Clone, Copy)]
struct Answer(u32);

impl Knowledge for Answer {
    fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    fn bits(self) -> u32 {
        self.0
    }

    fn and(self, _: Self) -> Self {
        self
    }
}

impl Table {
    pub(super) fn begin_question(&self) {
        self.culls.store(0, Relaxed);
    }

    pub(super) fn open<'t>(&'t self, limit: &'t MemoryLimit) -> Memory<'t> {
        Memory { classes: self.classes.lease(), culls: &self.culls, limit, stored: 0 }
    }
}

/// One thread's view of a [`Table`]. A thread must not have two of the same table at once.
pub(super) struct Memory<'t> {
    classes: Lease<'t, Box<Classes>>,
    culls: &'t AtomicUsize,
    limit: &'t MemoryLimit,
    /// The positions stored, and not yet reported.
    pub(super) stored: u64,
}

impl Memory<'_> {
    #[inline]
    pub(super) fn prefetch(&self, fingerprint: u128) {
        self.classes.prefetch(fingerprint.into());
    }

    #[inline]
    fn read(&self, fingerprint: u128) -> Option<u32> {
        self.classes.read::<Answer>(fingerprint.into()).0.checked_sub(1)
    }

    #[inline]
    pub(super) fn has(&self, fingerprint: u128) -> bool {
        self.read(fingerprint).is_some()
    }

    #[inline]
    pub(super) fn value(&self, part: u128) -> Option<Form> {
        self.read(part).map(Form::from_index)
    }

    #[inline]
    pub(super) fn wins(&self, sum: u128) -> Option<bool> {
        self.read(sum).map(|wins| wins == 1)
    }

    pub(super) fn learn_value(&mut self, part: u128, value: Form, work: u8) -> Result<()> {
        self.learn(part, value.index(), work)
    }

    pub(super) fn learn_wins(&mut self, sum: u128, wins: bool, work: u8) -> Result<()> {
        self.learn(sum, wins.into(), work)
    }

    fn learn(&mut self, fingerprint: u128, answer: u32, work: u8) -> Result<()> {
        loop {
            if let Ok(is_new) = self.classes.learn(fingerprint.into(), Answer(answer + 1), work) {
                self.stored += u64::from(is_new);
                return Ok(());
            }
            let has_forgotten =
                self.classes.alter(|it| it.free_a_slot(fingerprint.into(), self.limit));
            if self.culls.fetch_add(has_forgotten.into(), Relaxed) > MAX_CULLS {
                return Err(self.limit.exceeded());
            }
        }
    }

    /// Lets the table grow, if another thread is waiting for that.
    #[inline]
    pub(super) fn give_way(&mut self) {
        self.classes.give_way();
    }
}
