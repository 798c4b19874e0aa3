//! Nimbers in an array, each the mex of all its options, for games in which a search would visit
//! nearly every position.
//!
//! An entry is written only once it is known and the rules have not failed, so the array stays right
//! whatever stops the work. It is asked for as zeros, which the system supplies page by page as they
//! are written.

use std::cell::Cell;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use hashbrown::HashMap;
use strategic_core::game::{check_fault, end_score};
use strategic_core::stack::deep;
use strategic_core::{Error, ErrorKind, Game, Result};

use crate::Limits;
use crate::checkpoint::{Lists, Section};
use crate::limits::{MAX_MOVES, check_moves};
use crate::trail::Trail;

/// An entry is a nimber plus one, or one of these.
const UNKNOWN: u16 = 0;
const OVERSIZE: u16 = u16::MAX;

/// The nimbers below this are marked in an array on the stack, a byte each: setting a bit would
/// have to wait for the bit set before it.
const SMALL: usize = 256;

/// How many positions may be begun, and how many moves tried at one, between looks at the clock.
const POSITIONS_PER_POLL: u64 = 32;
const MOVES_PER_POLL: usize = 1024;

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

    pub(super) fn nimber<G: Game>(
        &self,
        game: &G,
        limits: &Limits,
        at: &G::Position,
    ) -> Result<u64> {
        let mut table = self.table.lock().unwrap_or_else(PoisonError::into_inner);
        let Table { entries, oversize } = &mut *table;
        if entries.len() != self.size {
            *entries = bytemuck::try_zeroed_vec(self.size).map_err(|()| no_room(self.size))?;
            self.section.iter().for_each(|section| load(section, entries));
        }
        let entries = Cell::from_mut(entries.as_mut_slice()).as_slice_of_cells();
        let (large, marks) = Default::default();
        let (section, asked) =
            (self.section.as_ref(), self.section.as_ref().map(|_| Instant::now()));
        let mut pass =
            Pass { game, limits, section, entries, oversize, large, marks, begun: 0, stored: 0 };
        let nimber = pass.answer(at);
        limits.count_stored(pass.stored);
        if let Some((section, asked)) = section.zip(asked) {
            section.conclude(asked, |lists| save(entries, lists))?;
        }
        // Rules that have failed may have returned anything, so their fault is the real cause.
        check_fault(game).and(nimber).map(u64::from)
    }
}

/// An oversize nimber is left out, and so computed again.
fn save(entries: &[Cell<u16>], lists: &mut Lists<'_, '_>) -> Result<()> {
    let record = |entry: &Cell<u16>| {
        if entry.get() == OVERSIZE { UNKNOWN } else { entry.get() }.to_le_bytes()
    };
    lists.write("nimbers", entries.iter().map(record))
}

fn load(section: &Section, entries: &mut [u16]) {
    let mut entries = entries.iter_mut();
    section.load(|_, records| {
        let saved = records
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
struct Pass<'p, G> {
    game: &'p G,
    limits: &'p Limits,
    section: Option<&'p Section>,
    entries: &'p [Cell<u16>],
    oversize: &'p mut HashMap<usize, u32>,
    /// A stack of the options' nimbers from `SMALL` up, for each position that is being worked on.
    large: Vec<u32>,
    marks: Vec<bool>,
    begun: u64,
    /// The positions stored and not yet reported.
    stored: u64,
}

impl<G: Game> Pass<'_, G> {
    fn answer(&mut self, at: &G::Position) -> Result<u32> {
        let index = self.game.dense_index(at);
        if let Some(nimber) = self.known(index)? {
            return Ok(nimber);
        }
        // The pass would find this out only after the first two million options.
        check_moves(self.game.moves(at).take(MAX_MOVES + 1).count())?;
        self.compute(at, index, &Trail::START)
    }

    fn known(&self, index: usize) -> Result<Option<u32>> {
        let entry = self.entries.get(index).ok_or_else(|| past_size(index, self.entries.len()))?;
        Ok(match entry.get() {
            UNKNOWN => None,
            OVERSIZE => self.oversize.get(&index).copied(),
            entry => Some(u32::from(entry) - 1),
        })
    }

    /// The nimber after a move. It plays the move again, so that the loop over the moves never needs
    /// more of a position than its index does.
    #[cold]
    #[inline(never)]
    fn after(
        &mut self,
        at: &G::Position,
        mv: G::Move,
        index: usize,
        trail: &Trail<'_, G::Position>,
    ) -> Result<u32> {
        match self.known(index)? {
            Some(nimber) => Ok(nimber),
            None => deep(|| self.compute(&self.game.play(at, &mv), index, trail)),
        }
    }

    fn compute(
        &mut self,
        at: &G::Position,
        index: usize,
        trail: &Trail<'_, G::Position>,
    ) -> Result<u32> {
        if self.begun.is_multiple_of(POSITIONS_PER_POLL) {
            self.poll()?;
        }
        self.begun += 1;
        let (game, entries, base, trail) =
            (self.game, self.entries, self.large.len(), trail.to(at)?);
        let mut small = [0_u8; SMALL];
        let mut moves = 0_usize;
        for mv in game.moves(at) {
            let index = game.dense_index(&game.play(at, &mv));
            let nimber = match entries.get(index).map_or(UNKNOWN, Cell::get) {
                UNKNOWN | OVERSIZE => self.after(at, mv, index, &trail)?,
                entry => u32::from(entry) - 1,
            };
            match small.get_mut(nimber as usize) {
                Some(mark) => *mark = u8::MAX,
                None => self.large.push(nimber),
            }
            moves += 1;
            if moves.is_multiple_of(MOVES_PER_POLL) {
                check_moves(moves)?;
                self.poll()?;
            }
        }
        check_moves(moves)?;
        if moves == 0 {
            end_score(game, at)?;
        }
        check_fault(game)?;
        let nimber = self.mex(&small, base);
        self.store(index, nimber);
        Ok(nimber)
    }

    /// The least number that is neither in `small` nor in `large` from `base` on, which it pops.
    #[inline]
    fn mex(&mut self, small: &[u8; SMALL], base: usize) -> u32 {
        let words = small.as_chunks().0.iter().map(|&marks| u128::from_le_bytes(marks));
        let mex = match words.enumerate().find(|&(_, word)| word != u128::MAX) {
            Some((i, word)) => 16 * i + word.trailing_ones() as usize / 8,
            None => {
                self.marks.clear();
                self.marks.resize(self.large.len() - base, false);
                for &nimber in &self.large[base..] {
                    if let Some(mark) = self.marks.get_mut(nimber as usize - SMALL) {
                        *mark = true;
                    }
                }
                SMALL + self.marks.iter().take_while(|&&mark| mark).count()
            }
        };
        self.large.truncate(base);
        mex as u32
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
        check_fault(self.game)?;
        self.limits.report(std::mem::take(&mut self.stored))?;
        self.section.map_or(Ok(()), |section| section.keep_up(|lists| save(self.entries, lists)))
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
