//! The array of a dense pass, which threads share without locks.
//!
//! A nimber is written only once it is known and the rules have not failed, so the array stays right
//! whatever stops the work. Every thread that writes one writes the same. A claim is only a hint.
//! The array is asked for as zeros, which the system supplies page by page as they are written.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU16, AtomicU32, Ordering::Relaxed};

use strategic_core::{Error, ErrorKind, Result};

use crate::checkpoint::{Lists, Section};

/// An entry is a nimber plus one, or one of these. `Rules::mark_options` reads them too.
const UNKNOWN: u16 = 0;
/// The nimber is oversize, or else a thread has claimed the position.
const ASIDE: u16 = u16::MAX;

/// The name of the array in a checkpoint.
const LIST: &str = "nimbers";

pub(super) enum Entry {
    Unknown,
    /// A thread is working on it.
    Claimed,
    Nimber(u32),
}

pub(super) struct Array {
    entries: Box<[AtomicU16]>,
    /// The nimbers that do not fit an entry, at the same indices, once there is one. The rest are 0.
    oversize: OnceLock<Box<[AtomicU32]>>,
}

fn zeros<T: bytemuck::Zeroable>(size: usize) -> Result<Box<[T]>> {
    bytemuck::try_zeroed_slice_box(size).map_err(|()| {
        Error::new(ErrorKind::Limit, format!("there is no memory for an array of {size} nimbers"))
            .with_help("use a smaller game, or let `dense_size` return `None`")
    })
}

impl Array {
    /// The array for so many positions, with what the checkpoint has.
    pub(super) fn new(size: usize, section: Option<&Section>) -> Result<Self> {
        let array = Self { entries: zeros(size)?, oversize: OnceLock::new() };
        section.inspect(|section| array.load(section));
        Ok(array)
    }

    #[inline]
    pub(super) fn entries(&self) -> &[AtomicU16] {
        &self.entries
    }

    /// Fails if the index is past the size. The other methods take only an index that has been read.
    #[inline]
    pub(super) fn read(&self, index: usize) -> Result<Entry> {
        let entry = self.entries.get(index).ok_or_else(|| past_size(index, self.entries.len()))?;
        Ok(match entry.load(Relaxed) {
            UNKNOWN => Entry::Unknown,
            ASIDE => self.oversize(index).map_or(Entry::Claimed, Entry::Nimber),
            entry => Entry::Nimber(u32::from(entry) - 1),
        })
    }

    #[inline]
    fn oversize(&self, index: usize) -> Option<u32> {
        Some(self.oversize.get()?[index].load(Relaxed)).filter(|&nimber| nimber > 0)
    }

    /// Tells other threads to do something else first. False if one of them was quicker.
    #[inline]
    pub(super) fn claim(&self, index: usize) -> bool {
        self.entries[index].compare_exchange(UNKNOWN, ASIDE, Relaxed, Relaxed).is_ok()
    }

    /// Gives up a claim on a position that has not been solved.
    #[cold]
    pub(super) fn release(&self, index: usize) {
        if self.oversize(index).is_none() {
            let _ = self.entries[index].compare_exchange(ASIDE, UNKNOWN, Relaxed, Relaxed);
        }
    }

    /// Says whether the nimber is new.
    #[inline]
    pub(super) fn write(&self, index: usize, nimber: u32) -> Result<bool> {
        let is_new = !matches!(self.read(index)?, Entry::Nimber(_));
        let entry = u16::try_from(nimber + 1).unwrap_or(ASIDE);
        if entry == ASIDE {
            self.write_oversize(index, nimber)?;
        }
        self.entries[index].store(entry, Relaxed);
        Ok(is_new)
    }

    #[cold]
    fn write_oversize(&self, index: usize, nimber: u32) -> Result<()> {
        let oversize = match self.oversize.get() {
            Some(oversize) => oversize,
            None => zeros(self.entries.len()).map(|zeros| self.oversize.get_or_init(|| zeros))?,
        };
        oversize[index].store(nimber, Relaxed);
        Ok(())
    }

    /// Claims are left out. So are oversize nimbers, which are then computed again.
    pub(super) fn save(&self, lists: &mut Lists<'_, '_>) -> Result<()> {
        let entries = self.entries.iter().map(|entry| entry.load(Relaxed));
        lists.write(LIST, entries.map(|it| if it == ASIDE { UNKNOWN } else { it }.to_le_bytes()))
    }

    fn load(&self, section: &Section) {
        let mut entries = self.entries.iter();
        section.load(&mut |list, records| {
            let saved = if list == LIST.as_bytes() { records } else { &[] }
                .as_chunks()
                .0
                .iter()
                .map(|&record| u16::from_le_bytes(record))
                .zip(&mut entries);
            // A page that is not written takes no memory.
            let known = saved.filter(|&(saved, _)| saved != UNKNOWN);
            known.for_each(|(saved, entry)| entry.store(saved, Relaxed));
        });
    }
}

#[cold]
fn past_size(index: usize, size: usize) -> Error {
    let cause =
        format!("`dense_index` gives {index}, which is not below the `dense_size` of {size}");
    Error::new(ErrorKind::Input, cause).with_help("number every position from 0, below that size")
}
