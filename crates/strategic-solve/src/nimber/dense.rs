//! Nimbers in an array, each the mex of all its options, for games in which a search would visit
//! nearly every position.
//!
//! An entry is written only once it is known and the rules have not failed, so the array stays right
//! whatever stops the work. It is asked for as zeros, which the system supplies page by page as they
//! are written.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use strategic_core::system::Instant;

use hashbrown::HashMap;
use strategic_core::game::{DenseMarks, Position, Rules};
use strategic_core::{Error, ErrorKind, Result};

use crate::Limits;
use crate::checkpoint::{Lists, Section};
use crate::trail::Trail;
use strategic_core::limits::{MAX_MOVES, check_moves};

/// An entry is a nimber plus one, or one of these. [`Rules::mark_options`] reads them too.
const UNKNOWN: u16 = 0;
const OVERSIZE: u16 = u16::MAX;

/// The name of the array in a checkpoint.
const LIST: &str = "nimbers";

/// How many positions may be begun between two looks at the clock.
const POSITIONS_PER_POLL: u64 = 32;

pub(super) struct Dense {
    size: usize,
    table: Mutex<Table>,
    section: Option<Section>,
}

#[derive(Default)]
struct Table {
    /// Empty until it is needed.
    entries: Vec<u16>,
    /// The nimbers that do not fit an entry.
    oversize: HashMap<usize, u32>,
}

impl Dense {
    pub(super) fn new(size: usize, limits: &Limits) -> Self {
        Self { size, table: Mutex::default(), section: limits.next_section() }
    }

    pub(super) fn nimber<P: Position>(
        &self,
        game: &dyn Rules<P>,
        limits: &Limits,
        at: &P,
    ) -> Result<u64> {
        let mut table = self.table.lock().unwrap_or_else(PoisonError::into_inner);
        let Table { entries, oversize } = &mut *table;
        if entries.len() != self.size {
            *entries = bytemuck::try_zeroed_vec(self.size).map_err(|()| no_room(self.size))?;
            self.section.iter().for_each(|section| load(section, entries));
        }
        let entries = Cell::from_mut(entries.as_mut_slice()).as_slice_of_cells();
        let marks = Vec::new();
        let (section, asked) =
            (self.section.as_ref(), self.section.as_ref().map(|_| Instant::now()));
        let mut pass =
            Pass { game, limits, section, entries, oversize, marks, begun: 0, stored: 0 };
        let nimber = pass.answer(at);
        limits.count_stored(pass.stored);
        if let Some((section, asked)) = section.zip(asked) {
            section.conclude(asked, limits.stored(), &|lists| save(entries, lists))?;
        }
        // Rules that have failed may have returned anything, so their fault is the real cause.
        game.check_fault().and(nimber).map(u64::from)
    }
}

/// An oversize nimber is left out, and so computed again.
fn save(entries: &[Cell<u16>], lists: &mut Lists<'_, '_>) -> Result<()> {
    let record = |entry: &Cell<u16>| {
        if entry.get() == OVERSIZE { UNKNOWN } else { entry.get() }.to_le_bytes()
    };
    lists.write(LIST, entries.iter().map(record))
}

fn load(section: &Section, entries: &mut [u16]) {
    let mut entries = entries.iter_mut();
    section.load(&mut |list, records| {
        let saved = if list == LIST.as_bytes() { records } else { &[] }
            .as_chunks()
            .0
            .iter()
            .map(|&record| u16::from_le_bytes(record))
            .zip(&mut entries);
        // A page that is not written takes no memory.
        saved.filter(|&(saved, _)| saved != UNKNOWN).for_each(|(saved, entry)| *entry = saved);
    });
}

/// One depth-first pass over the positions that are not yet known.
struct Pass<'p, P> {
    game: &'p dyn Rules<P>,
    limits: &'p Limits,
    section: Option<&'p Section>,
    entries: &'p [Cell<u16>],
    oversize: &'p mut HashMap<usize, u32>,
    marks: Vec<bool>,
    begun: u64,
    /// The positions stored and not yet reported.
    stored: u64,
}

impl<P: Position> Pass<'_, P> {
    fn answer(&mut self, at: &P) -> Result<u32> {
        let index = self.game.dense_index(at);
        if let Some(nimber) = self.known(index)? {
            return Ok(nimber);
        }
        // The pass would find this out only after the first two million options.
        let mut moves = 0;
        self.game.each_move(at, &mut |_| {
            moves += 1;
            if moves > MAX_MOVES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        check_moves(moves)?;
        Trail::search(at, index, |at, index, trail| {
            trail.enter(at, index, |trail| self.compute(at, index, trail, &mut Vec::new()))
        })
    }

    fn known(&self, index: usize) -> Result<Option<u32>> {
        let entry = self.entries.get(index).ok_or_else(|| past_size(index, self.entries.len()))?;
        Ok(match entry.get() {
            UNKNOWN => None,
            OVERSIZE => self.oversize.get(&index).copied(),
            entry => Some(u32::from(entry) - 1),
        })
    }

    /// `large` is a stack of the options' large nimbers, for each position that is being worked on.
    fn compute(
        &mut self,
        at: &P,
        index: usize,
        trail: &Trail<'_, P, usize>,
        large: &mut Vec<u32>,
    ) -> Result<u32> {
        if self.begun.is_multiple_of(POSITIONS_PER_POLL) {
            self.poll()?;
        }
        self.begun += 1;
        let Self { game, limits, entries, .. } = *self;
        let base = large.len();
        let mut marks = DenseMarks { small: [0; 256], large };
        let mut solve = |option, index, large: &mut Vec<u32>| match self.known(index)? {
            Some(nimber) => Ok(nimber),
            None => trail.enter(&option, index, |trail| self.compute(&option, index, trail, large)),
        };
        if game.mark_options(at, entries, &mut marks, &limits.watchdog, &mut solve)? == 0 {
            game.end_score(at)?;
        }
        game.check_fault()?;
        let nimber = self.mex(&marks.small, &marks.large[base..]);
        large.truncate(base);
        self.store(index, nimber);
        Ok(nimber)
    }

    /// The least number that is neither marked in `small` nor listed in `large`.
    #[inline]
    fn mex(&mut self, small: &[u8], large: &[u32]) -> u32 {
        let words = small.as_chunks().0.iter().map(|&marks| u128::from_le_bytes(marks));
        if let Some((i, word)) = words.enumerate().find(|&(_, word)| word != u128::MAX) {
            return 16 * i as u32 + word.trailing_ones() / 8;
        }
        self.marks.clear();
        self.marks.resize(large.len(), false);
        for &nimber in large {
            if let Some(mark) = self.marks.get_mut(nimber as usize - small.len()) {
                *mark = true;
            }
        }
        (small.len() + self.marks.iter().take_while(|&&mark| mark).count()) as u32
    }

    #[inline]
    fn store(&mut self, index: usize, nimber: u32) {
        let entry = u16::try_from(nimber + 1).unwrap_or(OVERSIZE);
        if entry == OVERSIZE {
            self.oversize.insert(index, nimber);
        }
        self.entries[index].set(entry);
        self.stored += 1;
    }

    #[cold]
    fn poll(&mut self) -> Result<()> {
        self.game.check_fault()?;
        self.limits.report(std::mem::take(&mut self.stored))?;
        self.section.map_or(Ok(()), |section| section.keep_up(&|lists| save(self.entries, lists)))
    }
}

fn no_room(size: usize) -> Error {
    let cause = format!("there is no memory for an array of {size} nimbers");
    Error::new(ErrorKind::Limit, cause)
        .with_help("use a smaller game, or let `dense_size` return `None`")
}

fn past_size(index: usize, size: usize) -> Error {
    let cause =
        format!("`dense_index` gives {index}, which is not below the `dense_size` of {size}");
    Error::new(ErrorKind::Input, cause).with_help("number every position from 0, below that size")
}
