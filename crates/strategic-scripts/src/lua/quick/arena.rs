//! The memory of a Lua state, as one block that can be put back as it was.
//!
//! Memory is handed out from the top and never freed, so the collector is off. Restoring the bytes below
//! an earlier top restores the whole state, which holds no pointer to memory that changes elsewhere.

use std::cell::Cell;
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};

/// A quarter of what the sandbox allows, so that what fits here fits there. The system provides the
/// pages as they are touched.
const BYTES: usize = super::super::sandbox::MAX_MEMORY / 4;

/// As aligned as anything that Lua stores.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Unit(#[expect(dead_code, reason = "it is only copied")] [u8; 16]);

const UNIT: usize = size_of::<Unit>();

pub(super) struct Arena {
    /// From a box, and reached only through raw pointers, since Lua holds some too.
    units: NonNull<[MaybeUninit<Unit>]>,
    /// How many units are in use.
    top: Cell<usize>,
    /// Whether a request has been refused.
    pub(super) is_full: Cell<bool>,
}

/// The units that were in use at some time.
pub(super) struct Snapshot(Box<[MaybeUninit<Unit>]>);

impl Arena {
    pub(super) fn new() -> Self {
        let units = NonNull::from(Box::leak(Box::new_uninit_slice(BYTES / UNIT)));
        Self { units, top: Cell::new(0), is_full: Cell::new(false) }
    }

    fn base(&self) -> *mut MaybeUninit<Unit> {
        self.units.as_ptr().cast()
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        // SAFETY: these units are in the block, may hold any bytes, and are not written meanwhile.
        Snapshot(unsafe { std::slice::from_raw_parts(self.base(), self.top.get()) }.into())
    }

    /// # Safety
    /// The snapshot must be of this arena, and Lua must not be running, now or when it was taken.
    pub(super) unsafe fn restore(&self, Snapshot(units): &Snapshot) {
        // SAFETY: the snapshot is a separate block, and no longer than this one.
        unsafe { ptr::copy_nonoverlapping(units.as_ptr(), self.base(), units.len()) };
        self.top.set(units.len());
        self.is_full.set(false);
    }

    /// Lua's allocator function.
    ///
    /// # Safety
    /// `old` is null, or a block of `old_size` bytes from this arena.
    #[inline]
    pub(super) unsafe fn resize(
        &self,
        old: *mut c_void,
        old_size: usize,
        size: usize,
    ) -> *mut c_void {
        if size == 0 {
            return ptr::null_mut();
        }
        if !old.is_null() && size <= old_size {
            return old;
        }
        let (start, units) = (self.top.get(), size.div_ceil(UNIT));
        if units > self.units.len() - start {
            self.is_full.set(true);
            return ptr::null_mut();
        }
        self.top.set(start + units);
        // SAFETY: the new block is within the arena, above the old one, and longer than it.
        unsafe {
            let new = self.base().add(start).cast::<u8>();
            if !old.is_null() {
                ptr::copy_nonoverlapping(old.cast(), new, old_size);
            }
            new.cast()
        }
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        // SAFETY: it was leaked from a box. The state in it has no finaliser, so it needs no closing.
        drop(unsafe { Box::from_raw(self.units.as_ptr()) });
    }
}
