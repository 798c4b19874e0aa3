//! The moves that a user's code has listed, and where they are known to lead.

use std::fmt;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use strategic_core::searching::allowance;

use crate::failure::{has_raised, keep};

/// A position's number, and its mover's, which is 0 or 1.
pub type Turn = (u32, usize);

const UNKNOWN: u32 = u32::MAX;
/// How many lists are kept, and about how many bytes they may take. A search asks for most of them again.
const MAX_LISTS: usize = 1 << 15;
const MAX_BYTES: usize = 128 << 20;
const BYTES_PER_MOVE: usize = 40;

/// What one call has returned.
pub struct List {
    turn: Turn,
    /// Whether it is from `moves`, and not from `candidates`.
    is_whole: bool,
    pub objects: Py<PyTuple>,
    /// The number of the position after each move.
    options: Box<[AtomicU32]>,
}

impl List {
    pub fn new(turn: Turn, is_whole: bool, objects: Bound<'_, PyTuple>) -> Arc<Self> {
        let options = (0..objects.len()).map(|_| UNKNOWN.into()).collect();
        Arc::new(Self { turn, is_whole, objects: objects.unbind(), options })
    }

    /// Where a move leads, if that is known and the list is about this turn.
    #[inline]
    pub fn option(&self, turn: Turn, rank: usize) -> Option<u32> {
        let option = self.options.get(rank)?.load(Relaxed);
        (option != UNKNOWN && turn == self.turn).then_some(option)
    }

    #[inline]
    pub fn learn(&self, turn: Turn, rank: usize, option: u32) {
        if turn == self.turn {
            self.options[rank].store(option, Relaxed);
        }
    }
}

/// Each move of a list, if there is one.
#[inline]
pub fn each(list: Option<Arc<List>>) -> impl Iterator<Item = Move> {
    let ranks = 0..list.as_ref().map_or(0, |list| list.options.len());
    ranks.map_while(move |rank| Some(Move { list: list.clone()?, rank }))
}

/// The latest lists, and the number of their moves.
#[derive(Default)]
pub struct Kept(Mutex<(Vec<Option<Arc<List>>>, usize)>);

impl Kept {
    fn line((at, mover): Turn) -> usize {
        (at as usize + mover * MAX_LISTS / 2) % MAX_LISTS
    }

    #[inline]
    pub fn get(&self, turn: Turn) -> Option<Arc<List>> {
        let kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.0.get(Self::line(turn))?.as_ref().filter(|list| list.turn == turn).cloned()
    }

    pub fn insert(&self, list: &Arc<List>) {
        let (line, most) = (
            Self::line(list.turn),
            allowance().unwrap_or(MAX_BYTES).min(MAX_BYTES) / BYTES_PER_MOVE,
        );
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let cleared = (kept.1 > most).then(|| std::mem::take(&mut *kept));
        let (lists, moves) = &mut *kept;
        lists.resize(lists.len().max(line + 1), None);
        let replaced = lists[line].replace(Arc::clone(list));
        *moves = *moves + list.options.len() - replaced.as_ref().map_or(0, |it| it.options.len());
        // Dropping a user's objects can run Python code, so the lock goes first.
        drop((kept, cleared, replaced));
    }
}

/// A move, which is compared by `==` and spelled by `str`.
#[derive(Clone)]
pub struct Move {
    pub(super) list: Arc<List>,
    pub(super) rank: usize,
}

impl Move {
    #[inline]
    pub fn object<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        self.list.objects.bind(py).get_item(self.rank).expect("a tuple does not change")
    }
}

/// What `call` gives, unless it raises or something has raised already.
pub fn attempt<T>(call: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
    if has_raised() { None } else { Python::attach(call).map_err(keep).ok() }
}

impl PartialEq for Move {
    /// The same place in `moves` is the same move, even if its class has no `==`.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let place = |it: &Self| (it.rank, it.list.turn, it.list.is_whole);
        let are_equal = |py: Python<'_>| {
            let (one, other) = (self.object(py), other.object(py));
            Ok(one.is(&other) || one.eq(other)?)
        };
        place(self) == place(other) || attempt(are_equal) == Some(true)
    }
}

impl Eq for Move {}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = attempt(|py| self.object(py).str()?.extract::<String>()).unwrap_or_default();
        f.write_str(&without_addresses(text))
    }
}

/// Python's default text holds an address, which would differ when a proof is checked.
pub fn without_addresses(text: String) -> String {
    if !text.contains(" at 0x") {
        return text;
    }
    let mut pieces = text.split(" at 0x");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| {
        match piece.trim_start_matches(|c: char| c.is_ascii_hexdigit()) {
            rest if rest.starts_with('>') => text + rest,
            _ => text + " at 0x" + piece,
        }
    })
}
