//! A set of states as the rules see it, and the numbers that stand for states elsewhere.

use std::fmt;
use std::hash::Hash;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use hashbrown::HashMap;

use super::Set;

/// A number for each state that has been met. The puzzle's start has the first numbers, in its order.
pub(super) struct Numbering<S>(RwLock<(Vec<S>, HashMap<S, u32>)>);

impl<S: Clone + Eq + Hash> Numbering<S> {
    pub(super) fn new() -> Self {
        Self(RwLock::new((Vec::new(), HashMap::new())))
    }

    pub(super) fn number(&self, state: S) -> u32 {
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner).1.get(&state).copied();
        known.unwrap_or_else(|| {
            let (states, numbers) = &mut *self.0.write().unwrap_or_else(PoisonError::into_inner);
            *numbers.entry(state).or_insert_with_key(|state| {
                states.push(state.clone());
                u32::try_from(states.len() - 1).expect("the memory limit comes before 2^32 states")
            })
        })
    }
}

impl<S: Clone> Numbering<S> {
    pub(super) fn states(&self, numbers: &[u32]) -> Vec<S> {
        let states = &self.0.read().unwrap_or_else(PoisonError::into_inner).0;
        numbers.iter().map(|&number| states[number as usize].clone()).collect()
    }
}

/// How much of a [`Known`] some rule has read. Its answer is the same for all sets that agree in that much.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    Nothing,
    Size,
    States,
}

/// The states that the player thinks possible. There is at least one.
///
/// Those that the puzzle may start in come first, in their order. No rule may depend on the order of the others.
///
/// It notes what is read of it. Search and proofs are far quicker if
/// [`actions`](super::HiddenGame::actions) reads nothing, and [`done`](super::HiddenGame::done) only
/// [`len`](Self::len).
#[derive(Clone)]
pub struct Known<S> {
    numbering: Arc<Numbering<S>>,
    /// The first `size` of these are the set.
    numbers: Set,
    size: usize,
    states: OnceLock<Vec<S>>,
    look: Arc<AtomicU8>,
}

impl<S: Clone> Known<S> {
    pub(super) fn new(numbering: &Arc<Numbering<S>>, numbers: &Set, size: usize) -> Self {
        let (numbering, numbers) = (Arc::clone(numbering), Arc::clone(numbers));
        Self { numbering, numbers, size, states: OnceLock::new(), look: Arc::default() }
    }

    pub(super) fn look(&self) -> Look {
        [Look::Nothing, Look::Size, Look::States][usize::from(self.look.load(Relaxed))]
    }

    /// How many there are.
    #[expect(clippy::len_without_is_empty, reason = "it is never empty")]
    pub fn len(&self) -> usize {
        self.look.fetch_max(Look::Size as u8, Relaxed);
        self.size
    }

    /// The same without a note of it, for a caller that goes on to call `len` if its answer depends on this.
    #[doc(hidden)]
    pub fn unnoted_len(&self) -> usize {
        self.size
    }

    /// The states.
    pub fn states(&self) -> &[S] {
        self.look.fetch_max(Look::States as u8, Relaxed);
        self.states.get_or_init(|| self.numbering.states(&self.numbers[..self.size]))
    }
}

impl<S: Clone + fmt::Debug> fmt::Debug for Known<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.states()).finish()
    }
}
